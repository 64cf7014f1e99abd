import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates a UIKit animation controller for a screen transition.
struct UIKitTransition {
    private static let transforms: [Property] = [.translateX, .translateY, .rotate, .scale, .scaleX, .scaleY]

    let code: CodeWriter
    let transition: HandoffModel.ScreenTransition

    func write() {
        code.line()
        code.comment(["Return it from navigationController(_:animationControllerFor:from:to:)."] + transition.notes)
        code.block(
            "final class \(code.identifier(transition.name + " transition", isType: true)): NSObject, UIViewControllerAnimatedTransitioning"
        ) {
            code.line(
                """
                private let isPush: Bool

                init(operation: UINavigationController.Operation) { isPush = operation == .push }

                func transitionDuration(using context: (any UIViewControllerContextTransitioning)?) -> TimeInterval { \(transition.length.short) }

                """)
            code.block("func animateTransition(using context: any UIViewControllerContextTransitioning)") {
                code.line(Self.prologue)
                code.block("if isPush", closer: "} else {") {
                    write(upper: transition.push.upper, lower: transition.push.lower)
                }
                code.indented { write(upper: transition.pop.upper, lower: transition.pop.lower) }
                code.line("}\n" + Self.epilogue)
            }
        }
    }

    private func write(upper: [PropertyAnimation], lower: [PropertyAnimation]) {
        for (side, all) in [("upper", upper), ("lower", lower)] {
            // A view has a single transform, so all its components must share one timing.
            let leader = all.first { Self.transforms.contains($0.property) }
            let (animations, notes) = all.partitioned { animation in
                guard Self.transforms.contains(animation.property) else {
                    return [.opacity, .dim, .clip, .corners].contains(animation.property)
                        || (animation.property == .radius && animation.keyframes[0].count == 1)
                }
                return animation.timing == leader?.timing && animation.stops == leader?.stops
                    && animation.followsProgress == leader?.followsProgress
            }
            code.comment(notes.map { "\($0) (\(side))" })
            for group in animations.grouped(by: {
                $0.timing == $1.timing && $0.stops == $1.stops && $0.followsProgress == $1.followsProgress
            }) {
                write(group, on: side)
            }
        }
    }

    private func write(_ group: [PropertyAnimation], on view: String) {
        let timing = group[0].timing
        let skipped = timing.fraction(after: .zero)
        let isSampled =
            timing.delay < 0 || timing.isOverdamped || group.contains { !$0.isFromTo || $0.rotatesHalfTurnOrMore }
        code.line(assignments(group, on: view, at: timing.delay < 0 ? group[0].position(at: skipped) : (0, 0)))
        guard !group.allSatisfy(\.isConstant), timing.delay >= 0 || skipped < 1 else { return }
        guard isSampled else {
            return code.block("run(\(UIKitCode.animator(timing)), after: \(timing.delay.short))") {
                code.line(assignments(group, on: view, at: (group[0].stops.count - 2, 1)))
            }
        }
        let begin = timing.delay < 0 ? skipped : 0
        let fractions = Self.samples(of: group, from: begin)
        code.comment(
            ["An animator's own timing cannot play this, so it goes in straight pieces: \(timing.summary)."]
                + group.map(\.summary))
        code.block(
            "run(UIViewPropertyAnimator(duration: \((timing.duration * (1 - begin)).short), curve: .linear), after: \(max(timing.delay, 0).short))"
        ) {
            code.block("UIView.animateKeyframes(withDuration: 0, delay: 0)") {
                for (from, to) in zip(fractions, fractions.dropFirst()) {
                    let changes = assignments(group, on: view, at: group[0].position(at: to)).replacing("\n", by: "; ")
                    code.line(
                        "UIView.addKeyframe(withRelativeStartTime: \(((from - begin) / (1 - begin)).short), relativeDuration: \(((to - from) / (1 - begin)).short)) { \(changes) }"
                    )
                }
            }
        }
    }

    /// Returns the fractions of the duration between which the animation is nearly linear and rotates by at most 90
    /// degrees.
    private static func samples(of group: [PropertyAnimation], from begin: Double) -> [Double] {
        func progress(_ fraction: Double) -> [Double] {
            let (index, weight) = group[0].position(at: fraction)
            return [(Double(index) + weight) / Double(group[0].stops.count)]
        }
        func angle(_ fraction: Double) -> Double {
            let (index, weight) = group[0].position(at: fraction)
            return group.last { $0.property == .rotate }?.blend(from: index, by: weight)[0].points ?? 0
        }
        let grid = (0...64).map { begin + (1 - begin) * Double($0) / 64 }
        let breakpoints =
            PiecewiseLinear(grid: grid, gridValues: grid.map(progress), step: 1e-4, maxPoints: 24, value: progress)?
            .inputs ?? []
        var fractions = [begin]
        for next in breakpoints.filter({ $0 > begin + 1e-4 && $0 < 1 }) + [1] {
            let last = fractions[fractions.count - 1]
            let count = (abs(angle(next) - angle(last)) / 90).ceiled.clamped(1, 100)
            fractions += (1...count).map { last + (next - last) * Double($0) / Double(count) }
        }
        return fractions
    }

    private func assignments(_ group: [PropertyAnimation], on view: String, at position: (index: Int, fraction: Double))
        -> String
    {
        func value(_ property: Property) -> String? {
            let weight =
                property.definition.kind.isContinuous ? position.fraction : position.fraction.rounded().clamped(0, 1)
            return group.last { $0.property == property }?.blend(from: position.index, by: weight)[0].formula(
                width: "size.width", height: "size.height")
        }
        func scale(_ axis: Property) -> String? {
            // UIKit cannot decompose a singular matrix, so avoid a scale of 0.
            let factors = [value(.scale), value(axis)].compactMap(\.self).map { $0 == "0" ? "0.001" : $0 }
            return factors.count > 1 ? "(\(factors[0])) * (\(factors[1]))" : factors.first
        }
        var transform = "CGAffineTransform(translationX: \(value(.translateX) ?? "0"), y: \(value(.translateY) ?? "0"))"
        if let degrees = value(.rotate) { transform += ".rotated(by: (\(degrees)) * .pi / 180)" }
        if scale(.scaleX) != nil || scale(.scaleY) != nil {
            transform += ".scaledBy(x: \(scale(.scaleX) ?? "1"), y: \(scale(.scaleY) ?? "1"))"
        }
        let lines = [
            group.contains { Self.transforms.contains($0.property) } ? "\(view).transform = \(transform)" : nil,
            value(.opacity).map { "\(view).alpha = \($0)" }, value(.dim).map { "\(view)Veil.alpha = \($0)" },
            value(.radius).map { "\(view).layer.cornerRadius = \($0)" },
            value(.clip).map { "\(view).clipsToBounds = \($0 != "0")" },
            value(.corners).map { "\(view).layer.cornerCurve = \($0 == "0" ? ".circular" : ".continuous")" },
        ]
        return lines.compactMap(\.self).joined(separator: "\n")
    }

    private static let prologue: String = """
        guard let from = context.viewController(forKey: .from), let to = context.viewController(forKey: .to) else {
            return context.completeTransition(false)
        }
        let upper: UIView = isPush ? to.view : from.view
        let lower: UIView = isPush ? from.view : to.view
        let size = context.containerView.bounds.size
        to.view.frame = context.finalFrame(for: to)
        context.containerView.addSubview(lower)
        context.containerView.addSubview(upper)
        let (upperVeil, lowerVeil) = (UIView(), UIView())
        for (veil, view) in [(upperVeil, upper), (lowerVeil, lower)] {
            (veil.frame, veil.backgroundColor, veil.alpha) = (CGRect(origin: .zero, size: size), .black, 0)
            view.addSubview(veil)
        }
        let running = DispatchGroup()
        func run(_ animator: UIViewPropertyAnimator, after delay: TimeInterval, _ changes: @escaping () -> Void) {
            running.enter()
            animator.addAnimations(changes)
            animator.addCompletion { _ in running.leave() }
            animator.startAnimation(afterDelay: delay)
        }
        """

    private static let epilogue: String = """
        running.notify(queue: .main) {
            for view in [upper, lower] { (view.transform, view.alpha) = (.identity, 1) }
            for veil in [upperVeil, lowerVeil] { veil.removeFromSuperview() }
            context.completeTransition(!context.transitionWasCancelled)
        }
        """
}
