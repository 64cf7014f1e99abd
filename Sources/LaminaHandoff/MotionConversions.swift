import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

extension LayerMotion {
    /// The timing with the playback speed applied.
    var effectiveTiming: Timing { timing.faster(by: speed) }

    var propertyAnimations: [PropertyAnimation] {
        tracks.map { track in
            PropertyAnimation(
                property: track.property,
                keyframes: track.keyframes.map { $0.map { ScreenRelativeValue(points: $0) } },
                times: times, timing: effectiveTiming, easings: easings)
        }
    }

    /// True if no platform can play the motion with a timing alone. That includes a finite autoreverse, since an even
    /// number of passes would end with a jump.
    var requiresKeyframes: Bool {
        propertyAnimations.contains { !$0.isFromTo } || (loops.isFinite && (autoreverses || loops != loops.rounded()))
    }

    /// True if the motion, or a copy of it, may have a negative delay and so start part of the way through.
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

    /// True for a spring with a damping ratio above 1. UIKit's springs are at most critically damped.
    var isOverdamped: Bool { spring.map { $0.dampingRatio > 1.001 } ?? false }
}

extension Spring {
    var response: Double { 2 * .pi / frequency }
    /// The stiffness for a mass of 1.
    var stiffness: Double { frequency * frequency }
    var damping: Double { 2 * dampingRatio * frequency }
}

extension Curve {
    var points: String { [x1, y1, x2, y2].map(\.short).joined(separator: ", ") + approximationNote }
    /// A comment for code that takes a single cubic curve, if that cannot be this curve.
    var approximationNote: String {
        isEmphasized ? " /* Not expressed: emphasized. This keeps within 15% of it. */" : ""
    }
    var summary: String { isEmphasized ? "(emphasized)" : "(\(points))" }
}

extension Color {
    /// The colour as eight hexadecimal digits, RRGGBBAA.
    var hexDigits: String { String((hex.dropFirst() + "ff").prefix(8)).uppercased() }
}

extension Double {
    /// The number formatted with at most four decimals.
    var short: String { isFinite ? ((self * 10_000).rounded() / 10_000 + 0).formatted : "0" }
    var milliseconds: Int { (self * 1000 + 0.5).floored }
}
