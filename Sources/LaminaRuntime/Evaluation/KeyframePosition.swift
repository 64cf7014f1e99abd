import LaminaGraphics

/// A place between two keyframes. `share` may overshoot.
struct KeyframePosition {
    let index: Int
    let share: Double

    init(index: Int, share: Double) {
        self.index = index
        self.share = share
    }

    /// `ease` acts on each stretch between two keyframes.
    init(fraction: Double, times: [Double]?, count: Int, ease: (Double) -> Double) {
        guard let times else {
            let scaled = fraction * Double(count - 1)
            index = scaled.floored.clamped(0, count - 2)
            share = ease(scaled - Double(index))
            return
        }
        index = min(times.lastIndex { $0 <= fraction } ?? 0, count - 2)
        let length = times[index + 1] - times[index]
        // Values hold outside the times that are given, and swing on only past the very ends.
        let inside = fraction.clamped(
            times[0] > 0 ? times[0] : -.infinity, times[count - 1] < 1 ? times[count - 1] : .infinity)
        share = length > 0 ? ease((inside - times[index]) / length) : fraction < times[index] ? 0 : 1
    }

    /// The same place, counted from the other end of `count` keyframes.
    func mirrored(count: Int) -> KeyframePosition { KeyframePosition(index: count - 2 - index, share: 1 - share) }
}
