import LaminaGraphics
import LaminaRuntime
import LaminaScene

struct UIKitCode {
    private static let transforms: [Property] = [.translateX, .translateY, .rotate, .scale, .scaleX, .scaleY]

    private let code: Code = Code(.swift)

    var text: String { code.text }

    init(_ sheet: Sheet) {
        code.comment("Tokens and motion from \(sheet.fileName).")
        code.line("import UIKit")
        code.swiftTokens(of: sheet, color: "UIColor", alpha: "alpha") {
            $0
        } curve: { curve in
            let (first, second) = curve.controlPoints("CGPoint")
            return "(CGPoint, CGPoint) { (\(first), \(second)) }"
        }
        code.line()
        code.block("@MainActor enum Motion") {
            for (name, timing, notes, motion) in sheet.allTimings {
                code.line()
                code.comment(
                    notes
                        + (timing.delay == 0
                            ? [] : ["Start it with startAnimation(afterDelay: \(timing.delay.short))."]))
                code.comment(motion?.loopNote.map { ["Not expressed: \($0)"] } ?? [])
                code.block("static func \(code.identifier(name))() -> UIViewPropertyAnimator") {
                    code.line(Self.animator(timing))
                }
            }
        }
        for crossing in sheet.crossings { write(crossing) }
    }

    /// With a mass and a stiffness, UIKit works the duration out for itself.
    private static func animator(_ timing: Timing) -> String {
        let parameters: String
        switch timing.easing {
        case .curve(let curve):
            let (first, second) = curve.controlPoints("CGPoint")
            parameters = "UICubicTimingParameters(controlPoint1: \(first), controlPoint2: \(second))"
        case .spring(let spring):
            parameters =
                "UISpringTimingParameters(mass: 1, stiffness: \(spring.stiffness.short), damping: \(spring.damping.short), initialVelocity: .zero)"
        }
        return "UIViewPropertyAnimator(\n    duration: \(timing.duration.short),\n    timingParameters: \(parameters))"
    }

    private func write(_ crossing: Sheet.Crossing) {
        let all = [crossing.push.upper, crossing.push.lower, crossing.pop.upper, crossing.pop.lower]
        let length = all.joined().map(\.timing.length.seconds).max() ?? 0
        code.line()
        code.comment(["Return it from navigationController(_:animationControllerFor:from:to:)."] + crossing.notes)
        code.block(
            "final class \(code.identifier(crossing.name + " transition", isType: true)): NSObject, UIViewControllerAnimatedTransitioning"
        ) {
            code.line(
                """
                private let isPush: Bool

                init(operation: UINavigationController.Operation) { isPush = operation == .push }

                func transitionDuration(using context: (any UIViewControllerContextTransitioning)?) -> TimeInterval { \(length.short) }

                """)
            code.block("func animateTransition(using context: any UIViewControllerContextTransitioning)") {
                code.line(Self.prologue)
                code.block("if isPush", closer: "} else {") {
                    write(upper: crossing.push.upper, lower: crossing.push.lower, timing: crossing.timing)
                }
                code.indented { write(upper: crossing.pop.upper, lower: crossing.pop.lower, timing: crossing.timing) }
                code.line("}\n" + Self.epilogue)
            }
        }
    }

    private func write(upper: [Move], lower: [Move], timing: Timing) {
        for (side, all) in [("upper", upper), ("lower", lower)] {
            // A view has one transform, so the parts of that can have only one timing.
            let leader = all.first { Self.transforms.contains($0.property) }
            let (moves, notes) = all.sorted { move in
                guard Self.transforms.contains(move.property) else {
                    return [.opacity, .dim, .clip, .corners].contains(move.property)
                        || (move.property == .radius && move.keyframes[0].count == 1)
                }
                return move.timing == leader?.timing && move.stops == leader?.stops
            }
            code.comment(notes.map { "\($0) (\(side))" })
            for group in moves.grouped(by: { $0.timing == $1.timing && $0.stops == $1.stops }) {
                write(group, on: side)
            }
        }
    }

    private func write(_ group: [Move], on view: String) {
        let first = group[0]
        let stops = first.stops
        code.line(assignments(group, on: view, at: 0))
        guard !group.allSatisfy(\.isConstant) else { return }
        code.block("run(\(Self.animator(first.timing)), after: \(first.timing.delay.short))") {
            guard !group.allSatisfy(\.isPlain) else {
                return code.line(assignments(group, on: view, at: stops.count - 1))
            }
            code.comment(
                first.followsProgress ? [] : ["Not expressed: the curve acts on each stretch, and here on the whole."])
            code.block("UIView.animateKeyframes(withDuration: 0, delay: 0)") {
                for index in stops.indices.dropFirst() {
                    code.block(
                        "UIView.addKeyframe(withRelativeStartTime: \(stops[index - 1].short), relativeDuration: \((stops[index] - stops[index - 1]).short))"
                    ) {
                        code.line(assignments(group, on: view, at: index))
                    }
                }
            }
        }
    }

    private func assignments(_ group: [Move], on view: String, at index: Int) -> String {
        func value(_ property: Property) -> String? {
            group.last { $0.property == property }?.keyframes[index][0].formula(
                width: "size.width", height: "size.height")
        }
        func scale(_ axis: Property) -> String? {
            let factors = [value(.scale), value(axis)].compactMap(\.self)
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
