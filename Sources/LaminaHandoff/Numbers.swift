import LaminaGraphics
import LaminaRuntime
import LaminaScene

extension LayerMotion {
    /// With its speed worked in.
    var paced: Timing { timing.faster(by: speed) }

    var moves: [Move] {
        courses.map { course in
            Move(
                property: course.property, keyframes: course.keyframes.map { $0.map { Length(points: $0) } },
                times: times, timing: paced, easings: easings)
        }
    }

    /// Whether a timing alone cannot play it on any platform. An even count of passes would end with a jump.
    var hasKeyframes: Bool {
        moves.contains { !$0.isPlain } || (loops.isFinite && (autoreverses || loops != loops.rounded()))
    }

    /// Whether it, or a copy of it, may begin part of the way through.
    var mayStartEarly: Bool { timing.delay < 0 || staggerMayBeNegative }
}

extension Timing {
    func faster(by speed: Double) -> Timing {
        var timing = self
        guard speed > 0, speed != 1 else { return timing }
        timing.duration /= speed
        if let spring {
            timing.easing = .spring(Spring(response: spring.response / speed, dampingFraction: spring.dampingRatio))
        }
        return timing
    }

    var undelayed: Timing {
        var timing = self
        timing.delay = 0
        return timing
    }

    /// UIKit's springs are critically damped at most.
    var isOverdamped: Bool { spring.map { $0.dampingRatio > 1.001 } ?? false }
}

extension Spring {
    var response: Double { 2 * .pi / frequency }
    /// With a mass of 1.
    var stiffness: Double { frequency * frequency }
    var damping: Double { 2 * dampingRatio * frequency }
}

extension Curve {
    var points: String { [x1, y1, x2, y2].map(\.short).joined(separator: ", ") }
}

extension Color {
    /// Eight digits, with the alpha last.
    var digits: String { String((hex.dropFirst() + "ff").prefix(8)).uppercased() }
}

extension Double {
    /// With four decimals at most.
    var short: String { isFinite ? ((self * 10_000).rounded() / 10_000 + 0).formatted : "0" }
    var milliseconds: Int { (self * 1000 + 0.5).floored }
}
