import LaminaGraphics
import LaminaModel

/// A curve or a spring, with the parameters that a scene file would specify.
package struct FittedTiming: Equatable, Sendable {
    package enum Shape: Equatable, Sendable {
        case curve(Curve)
        case spring(dampingFraction: Double)
    }

    /// Material's standard and emphasised curves, and Tailwind's. Lamina has no names for them, but apps commonly use
    /// them unchanged.
    private static let commonCurves: [Curve] = [
        Curve(0.4, 0, 0.2, 1), Curve(0, 0, 0.2, 1), Curve(0.4, 0, 1, 1), Curve(0.2, 0, 0, 1), Curve(0.05, 0.7, 0.1, 1),
    ]
    static let namedCurves: [Shape] = Curve.named.filter { $0.name != "easeInEaseOut" && !$0.curve.isEmphasized }.map {
        .curve($0.curve)
    }
    static let otherCurves: [Shape] = commonCurves.map(Shape.curve)
    static let presets: [FittedTiming] = Spring.named.map { FittedTiming($0.spring) }

    package var shape: Shape
    /// A curve's duration or a spring's response, in seconds.
    package var seconds: Double

    init(shape: Shape, seconds: Double) {
        self.shape = shape
        self.seconds = seconds
    }

    private init(_ spring: Spring) {
        self.init(
            shape: .spring(dampingFraction: (spring.dampingRatio * 1000).rounded() / 1000),
            seconds: (2000 * .pi / spring.frequency).rounded() / 1000)
    }

    /// The time until the motion comes to rest, in seconds.
    package var duration: Double {
        guard case .spring(let damping) = shape else { return seconds }
        return Spring(response: seconds, dampingFraction: damping).settlingTime()
    }

    /// Returns the progress `elapsed` seconds after the start. `velocity` is a spring's initial velocity, in progress
    /// per second.
    func progress(after elapsed: Double, velocity: Double = 0) -> Double {
        guard elapsed > 0 else { return 0 }
        switch shape {
        case .curve(let curve): return curve.value(at: elapsed / seconds)
        case .spring(let damping):
            return 1
                - Spring(response: seconds, dampingFraction: damping).displacement(at: elapsed, velocity: -velocity)
        }
    }

    /// The timing in scene file syntax, ready to paste.
    package var text: String {
        switch shape {
        case .curve(let curve):
            let points = "[" + [curve.x1, curve.y1, curve.x2, curve.y2].map(\.formatted).joined(separator: ", ") + "]"
            return
                "{duration: \(seconds.formatted)s, curve: \(Curve.named.first { $0.curve == curve }?.name ?? points)}"
        case .spring(let damping):
            let preset = Spring.named.first { FittedTiming($0.spring) == self }?.name
            return "{spring: \(preset ?? "{response: \(seconds.formatted), dampingFraction: \(damping.formatted)}")}"
        }
    }

    package var json: JSON {
        switch shape {
        case .curve(let curve):
            JSON([
                ("duration", .number(seconds)),
                ("curve", .list([curve.x1, curve.y1, curve.x2, curve.y2].map(JSON.number))),
            ])
        case .spring(let damping):
            JSON([("spring", JSON([("response", .number(seconds)), ("dampingFraction", .number(damping))]))])
        }
    }
}
