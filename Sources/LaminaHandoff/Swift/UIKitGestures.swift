import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates UIKit code for drags, scroll views, sheets and shared elements.
struct UIKitGestures {
    let code: CodeWriter

    func write(_ gesture: LayerGesture, named name: String) {
        let type = code.identifier(name, isType: true)
        code.line()
        code.comment(gesture.notes)
        code.block("enum \(type)") {
            switch gesture.kind {
            case .drag(let bounds, let snaps, let moves):
                code.writeSwiftDragRule(of: gesture, bounds: bounds, snaps: snaps)
                code.requireHelper(Self.draggerHelper)
                code.line()
                code.comment(
                    "Keep the result. `follow` gets the offset in each frame\(moves ? ": move the view by it" : "").")
                code.block(
                    "@MainActor static func attach(to view: UIView, follow: @escaping (CGPoint) -> Void) -> Dragger"
                ) {
                    code.line(
                        "Dragger(view, rule: rule, stiffness: \(gesture.releaseSpring.stiffness.short), damping: \(gesture.releaseSpring.damping.short), follow: follow)"
                    )
                }
            case .scroll(let isPaged, let deceleration):
                if isPaged {
                    code.comment(
                        "Not expressed: UIKit turns a page by its own timing, and not by this \(Timing(spring: gesture.releaseSpring).summary)."
                    )
                }
                code.block("@MainActor static func configure(_ view: UIScrollView)") {
                    code.line("view.isPagingEnabled = \(isPaged)\nview.decelerationRate = .\(deceleration.rawValue)")
                }
                if !gesture.mappings.isEmpty {
                    code.comment(
                        "The offset is 0 at the start: contentOffset plus adjustedContentInset, in scrollViewDidScroll."
                    )
                }
            case .sheet(let detents):
                let sizes = detents.sorted().map {
                    $0 == 1 ? ".large()" : ".custom { \($0.short) * $0.maximumDetentValue }"
                }
                code.block("@MainActor static func configure(_ sheet: UISheetPresentationController)") {
                    code.line("sheet.detents = [\(sizes.joined(separator: ", "))]")
                    code.line(
                        "sheet.selectedDetentIdentifier = sheet.detents[\(detents.sorted().firstIndex(of: detents[0]) ?? 0)].identifier"
                    )
                }
            }
            code.writeSwiftMappings(gesture.mappings, in: type, color: "UIColor", alpha: "alpha")
        }
    }

    func write(_ element: HandoffModel.SharedElement) {
        code.requireHelper(Self.flightHelper)
        code.line()
        code.comment(
            element.notes + UIKitCode.limitations(in: element.timing) + [
                "Call it once both views are laid out, as in animateTransition(using:)."
            ])
        code.block(
            "@MainActor func \(code.identifier("fly " + element.name, space: "flights"))(from source: UIView, to target: UIView, in container: UIView)"
        ) {
            code.line("let animator = \(UIKitCode.animator(element.timing))")
            code.line("fly(from: source, to: target, in: container, by: animator)")
            code.line("animator.startAnimation(afterDelay: \(max(element.timing.delay, 0).short))")
        }
    }

    private static let draggerHelper: String = """
        /// Works the release out frame by frame, so that what follows the offset keeps to its ranges, and a finger can catch it.
        @MainActor final class Dragger: NSObject {
            private let rule: DragRule
            private let stiffness: CGFloat
            private let damping: CGFloat
            private let follow: (CGPoint) -> Void
            private var offset = CGPoint.zero
            private var origin = CGPoint.zero
            private var goal = CGPoint.zero
            private var velocity = CGPoint.zero
            private var link: CADisplayLink?

            init(_ view: UIView, rule: DragRule, stiffness: CGFloat, damping: CGFloat, follow: @escaping (CGPoint) -> Void) {
                (self.rule, self.stiffness, self.damping, self.follow) = (rule, stiffness, damping, follow)
                super.init()
                view.addGestureRecognizer(UIPanGestureRecognizer(target: self, action: #selector(pan)))
            }

            func send(to target: CGPoint) {
                goal = target
                guard link == nil else { return }
                link = CADisplayLink(target: self, selector: #selector(step))
                link?.add(to: .main, forMode: .common)
            }

            private func stop() {
                link?.invalidate()
                link = nil
            }

            @objc private func pan(_ pan: UIPanGestureRecognizer) {
                if pan.state == .began {
                    stop()
                    origin = offset
                }
                let travel = pan.translation(in: pan.view?.superview)
                let wanted = CGPoint(x: origin.x + travel.x, y: origin.y + travel.y)
                offset = rule.bounded(wanted)
                follow(offset)
                guard pan.state == .ended || pan.state == .cancelled else { return }
                let speed = pan.velocity(in: pan.view?.superview)
                velocity = CGPoint(x: offset.x == wanted.x && !rule.x.isPoint ? speed.x : 0, y: offset.y == wanted.y && !rule.y.isPoint ? speed.y : 0)
                send(to: rule.target(from: offset, velocity: speed))
            }

            @objc private func step(_ link: CADisplayLink) {
                let slice = CGFloat(link.targetTimestamp - link.timestamp) / 32
                for _ in 0..<32 {
                    velocity.x += (stiffness * (goal.x - offset.x) - damping * velocity.x) * slice
                    velocity.y += (stiffness * (goal.y - offset.y) - damping * velocity.y) * slice
                    offset = CGPoint(x: offset.x + velocity.x * slice, y: offset.y + velocity.y * slice)
                }
                if hypot(goal.x - offset.x, goal.y - offset.y) < 0.1, hypot(velocity.x, velocity.y) < 2 {
                    (offset, velocity) = (goal, .zero)
                    stop()
                }
                follow(offset)
            }
        }

        extension ClosedRange {
            fileprivate var isPoint: Bool { lowerBound == upperBound }
        }
        """

    private static let flightHelper: String = """
        /// Flies pictures of two views from the place of one to that of the other, and fades between them.
        @MainActor private func fly(from source: UIView, to target: UIView, in container: UIView, by animator: UIViewPropertyAnimator) {
            guard let old = source.snapshotView(afterScreenUpdates: false), let new = target.snapshotView(afterScreenUpdates: true) else { return }
            for picture in [old, new] {
                picture.frame = container.convert(source.bounds, from: source)
                picture.layer.cornerRadius = source.layer.cornerRadius
                picture.clipsToBounds = true
                container.addSubview(picture)
            }
            (source.isHidden, target.isHidden, new.alpha) = (true, true, 0)
            let frame = container.convert(target.bounds, from: target)
            animator.addAnimations {
                new.alpha = 1
                for picture in [old, new] { (picture.frame, picture.layer.cornerRadius) = (frame, target.layer.cornerRadius) }
            }
            animator.addCompletion { _ in
                (source.isHidden, target.isHidden) = (false, false)
                for picture in [old, new] { picture.removeFromSuperview() }
            }
        }
        """
}
