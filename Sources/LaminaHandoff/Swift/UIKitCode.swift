import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// Property animators where they will do, and Core Animation where they will not.
struct UIKitCode {
    private let code: Code = Code(.swift)

    var text: String { code.text }

    init(_ sheet: Sheet) {
        code.comment("Tokens and motion from \(sheet.fileName), for iOS 17 or later.")
        code.line("import UIKit")
        code.swiftTokens(of: sheet, color: "UIColor", alpha: "alpha") {
            $0
        } curve: { curve in
            let (first, second) = curve.controlPoints("CGPoint")
            return "(CGPoint, CGPoint) { (\(first), \(second)) }"
        }
        let (timed, scores) = sheet.split { motion in
            motion.loopNote != nil || motion.mayStartEarly || motion.timing.isOverdamped
                || motion.moves.contains(where: \.turnsHalfWay)
        }
        if !timed.isEmpty {
            code.line()
            code.block("@MainActor enum Motion") { timed.forEach(write) }
        }
        for score in scores + sheet.sequences { CoreAnimationCode(code: code, score: score).write() }
        for (name, gesture) in sheet.gestures { UIKitGestures(code: code).write(gesture, named: name) }
        for share in sheet.shares { UIKitGestures(code: code).write(share) }
        for crossing in sheet.crossings { UIKitTransition(code: code, crossing: crossing).write() }
        code.omissions(of: sheet)
        code.writeHelpers()
    }

    private func write(_ timed: Sheet.Timed) {
        let name = code.identifier(timed.name)
        let timing = timed.timing
        code.line()
        code.comment(timed.notes + Self.losses(in: timing))
        if let stagger = timed.motion?.stagger {
            let delay = code.identifier(timed.name + " delay")
            let formula = stagger.spelled(in: .swift)
            let isCut = timed.motion?.staggerMayBeNegative == true
            code.comment(
                ["Start it with startAnimation(afterDelay: Motion.\(delay)(index: index))."]
                    + (isCut ? ["Not expressed: a delay below 0."] : []))
            code.line("static func \(delay)(index: Int) -> TimeInterval { \(isCut ? "max(\(formula), 0)" : formula) }")
        } else if timing.delay > 0 {
            code.comment("Start it with startAnimation(afterDelay: \(timing.delay.short)).")
        } else if timing.delay < 0 {
            code.comment(
                "It begins part of the way: set fractionComplete to \(timing.progress(after: .zero).short), then startAnimation()."
            )
        }
        code.block("static func \(name)() -> UIViewPropertyAnimator") { code.line(Self.animator(timing)) }
    }

    static func losses(in timing: Timing) -> [String] {
        guard timing.isOverdamped else { return [] }
        return [
            "UIKit has no overdamped spring. This curve keeps within \((timing.nearestCurve.miss * 1000).rounded(.up) / 10)% of it (\(timing.undelayed.summary))."
        ]
    }

    /// With a mass and a stiffness, UIKit works the duration out for itself.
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

extension Move {
    /// UIKit goes from one matrix to the next by the shortest turn.
    var turnsHalfWay: Bool {
        [.rotate, .rotateX, .rotateY].contains(property)
            && zip(keyframes, keyframes.dropFirst()).contains { abs($0[0].points - $1[0].points) >= 180 }
    }
}
