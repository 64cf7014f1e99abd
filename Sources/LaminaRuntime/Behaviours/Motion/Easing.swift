import LaminaGraphics
import LaminaScene

/// A step in a value, which is added back and eased away. Steps add up, so nothing jumps and a spring keeps its speed.
struct Easing: Sendable {
    /// In seconds: the longest that a step in speed takes to go.
    private static var coasting: Double { 0.3 }

    /// The index of a binding, or of a variable.
    var place: Int
    let differences: [Double]
    let timing: Timing
    let start: Time
    let end: Time
    /// Whether it hides a jump in an animation, and so counts even while one has the property.
    let isOverAnimations: Bool
    /// A step in the speed of each number, a second. Empty where there is none.
    var speeds: [Double] = []

    init(place: Int, differences: [Double], timing: Timing, start: Time, isOverAnimations: Bool = false) {
        self.place = place
        self.differences = differences
        self.timing = timing
        self.start = start
        self.isOverAnimations = isOverAnimations
        end = start + timing.length
    }

    /// The share of the step that is still on show.
    func remainder(in moment: Moment) -> Double {
        moment.changes(from: speeds.isEmpty ? start + Time(seconds: timing.delay) : start, until: end)
        return moment.isAtRest ? 0 : remainder(at: moment.now)
    }

    func remainder(at time: Time) -> Double { time < end ? 1 - timing.progress(after: time - start) : 0 }

    /// How far a step of one unit a second in speed has carried a number, and not yet brought it back.
    func drift(at time: Time) -> Double {
        let elapsed = (time - start).seconds
        let rest = 1 - elapsed / min(Self.coasting, (end - start).seconds)
        return rest > 0 ? elapsed * rest * rest : 0
    }

    /// What it adds to one of the numbers.
    func offset(_ index: Int, at time: Time) -> Double {
        differences[index] * remainder(at: time) + (speeds.isEmpty ? 0 : speeds[index] * drift(at: time))
    }

    func speed(_ index: Int, at time: Time) -> Double {
        (offset(index, at: time + .glimpse) - offset(index, at: time)) / Time.glimpse.seconds
    }
}

extension Time {
    /// The stretch over which a speed is measured.
    static let glimpse: Time = Time(seconds: 1e-5)
}
