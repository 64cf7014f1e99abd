import LaminaGraphics

/// A position between the keyframes `index` and `index + 1`. `progress` is the eased fraction between them, and may
/// overshoot.
struct KeyframePosition {
    let index: Int
    let progress: Double

    init(index: Int, progress: Double) {
        self.index = index
        self.progress = progress
    }

    /// Locates a fraction of the whole animation among `count` keyframes. `ease` applies to each interval separately.
    init(fraction: Double, times: [Double]?, count: Int, ease: (Double) -> Double) {
        guard let times else {
            let scaled = fraction * Double(count - 1)
            index = scaled.floored.clamped(0, count - 2)
            progress = ease(scaled - Double(index))
            return
        }
        index = min(times.lastIndex { $0 <= fraction } ?? 0, count - 2)
        let length = times[index + 1] - times[index]
        // The value is constant outside the given times. It extrapolates only past keyframes at exactly 0 and 1.
        let inside = fraction.clamped(
            times[0] > 0 ? times[0] : -.infinity, times[count - 1] < 1 ? times[count - 1] : .infinity)
        progress = length > 0 ? ease((inside - times[index]) / length) : fraction < times[index] ? 0 : 1
    }

    /// Returns the same position, counted from the other end of `count` keyframes.
    func mirrored(count: Int) -> KeyframePosition { KeyframePosition(index: count - 2 - index, progress: 1 - progress) }
}
