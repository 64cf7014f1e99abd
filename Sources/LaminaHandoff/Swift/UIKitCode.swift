import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Generates UIKit code, using property animators where they suffice and Core Animation otherwise.
struct UIKitCode {
    private let code: CodeWriter = CodeWriter(.swift)

    var text: String { code.text }

    init(_ model: HandoffModel) {
        code.comment("Tokens and motion from \(model.fileName), for iOS 17 or later.")
        code.line("import UIKit")
        code.writeSwiftTokens(of: model, color: "UIColor", alpha: "alpha") {
            $0
        } curve: { curve in
            let (first, second) = curve.controlPoints("CGPoint")
            return "(CGPoint, CGPoint) { (\(first), \(second)) }"
        }
        let (timed, keyframed) = model.split { motion in
            motion.loopNote != nil || motion.mayStartEarly || motion.timing.isOverdamped
                || motion.propertyAnimations.contains(where: \.rotatesHalfTurnOrMore)
        }
        if !timed.isEmpty {
            code.line()
            code.block("@MainActor enum Motion") { timed.forEach(write) }
        }
        for animation in keyframed + model.sequences { CoreAnimationCode(code: code, animation: animation).write() }
        for (name, gesture) in model.gestures { UIKitGestures(code: code).write(gesture, named: name) }
        for element in model.sharedElements { UIKitGestures(code: code).write(element) }
        for transition in model.transitions { UIKitTransition(code: code, transition: transition).write() }
        code.writeOmissions(of: model)
        code.writeHelpers()
    }

    private func write(_ timed: HandoffModel.NamedTiming) {
        let name = code.identifier(timed.name)
        let timing = timed.timing
        code.line()
        code.comment(timed.notes + Self.limitations(in: timing))
        if let stagger = timed.motion?.stagger {
            let delay = code.identifier(timed.name + " delay")
            let formula = stagger.serialized(in: .swift)
            let isClamped = timed.motion?.staggerMayBeNegative == true
            code.comment(
                ["Start it with startAnimation(afterDelay: Motion.\(delay)(index: index))."]
                    + (isClamped ? ["Not expressed: a delay below 0."] : []))
            code.line(
                "static func \(delay)(index: Int) -> TimeInterval { \(isClamped ? "max(\(formula), 0)" : formula) }")
        } else if timing.delay > 0 {
            code.comment("Start it with startAnimation(afterDelay: \(timing.delay.short)).")
        } else if timing.delay < 0 {
            code.comment(
                "It begins part of the way: set fractionComplete to \(timing.progress(after: .zero).short), then startAnimation()."
            )
        }
        code.block("static func \(name)() -> UIViewPropertyAnimator") { code.line(Self.animator(timing)) }
    }

    static func limitations(in timing: Timing) -> [String] {
        guard timing.isOverdamped else { return [] }
        return [
            "UIKit has no overdamped spring. This curve keeps within \((timing.nearestCurve.miss * 1000).rounded(.up) / 10)% of it (\(timing.undelayed.summary))."
        ]
    }

    /// Returns the code that creates a property animator. For a spring with a mass and a stiffness, UIKit computes the
    /// duration itself.
    static func animator(_ timing: Timing) -> String {
        let parameters: String
        switch timing.isOverdamped ? .curve(timing.nearestCurve.curve) : timing.easing {
        case .curve(let curve):
            let (first, second) = curve.controlPoints("CGPoint")
            parameters = "UICubicTimingParameters(controlPoint1: \(first), controlPoint2: \(second))"
        case .spring(let spring):
            parameters =
                "UISpringTimingParameters(mass: 1, stiffness: \(spring.stiffness.short), damping: \(spring.damping.short), initialVelocity: .zero)"
        }
        return "UIViewPropertyAnimator(\n    duration: \(timing.duration.short),\n    timingParameters: \(parameters))"
    }
}

extension PropertyAnimation {
    /// True if two successive keyframes differ by 180 degrees or more. UIKit interpolates transforms along the shortest
    /// rotation, so it cannot play that directly.
    var rotatesHalfTurnOrMore: Bool {
        [.rotate, .rotateX, .rotateY].contains(property)
            && zip(keyframes, keyframes.dropFirst()).contains { abs($0[0].points - $1[0].points) >= 180 }
    }
}
