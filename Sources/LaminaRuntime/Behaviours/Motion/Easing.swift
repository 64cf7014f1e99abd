import LaminaGraphics
import LaminaScene

/// A step in a value, which is added back and eased away. Steps add up, so nothing jumps and a spring keeps its speed.
struct Easing: Sendable {
    /// The index of a binding, or of a variable.
    var place: Int
    let differences: [Double]
    let timing: Timing
    let start: Time
    /// Whether it hides a jump in an animation, and so counts even while one has the property.
    var isOverAnimations: Bool = false

    var end: Time { start + timing.length }

    /// The share of the step that is still on show.
    func remainder(in moment: Moment) -> Double {
        moment.changes(from: start + Time(seconds: timing.delay), until: end)
        return 1 - timing.progress(after: moment.now - start)
    }
}
