import LaminaGraphics
import LaminaModel

/// Android's overscroll: the offset stops at an end, and the pull beyond it stretches the content instead.
struct ScrollStretch {
    /// The spring by which a pull returns to zero.
    static let spring: Spring = Spring(response: 2 * .pi / 24.657, dampingFraction: 0.98)
    /// The factor from the speed of a fling that hits an end to the speed at which the pull then grows.
    static var absorption: Double { 13 }

    let scrolling: Scrolling

    /// Returns the distance by which the content is pulled past an end. It is negative at the start.
    func pull(_ axis: Axis) -> Double {
        guard scrolling.hasMoved, scrolling.axes.contains(axis) else { return 0 }
        let offset = scrolling.unclampedOffset(axis) - scrolling.jumps.offset(axis)
        return offset > 0 ? max(offset - scrolling.range[axis], 0) : offset
    }

    /// Returns the pull with its jumps smoothed. It jumps when an event moves the end of the content.
    func shownPull(_ axis: Axis) -> Double { scrolling.hasMoved ? pull(axis) + scrolling.jumps.pull(axis) : 0 }

    /// The distance past the start that a rubber band shows, or would show in place of the stretch.
    var pullAtStart: Double {
        let axis = scrolling.mainAxis
        guard scrolling.stretches else { return max(-scrolling.offset(axis), 0) }
        let band = RubberBand(maxOffset: 0, viewportLength: max(scrolling.node.size(axis), 1))
        return band.displayedOffset(forPull: max(-shownPull(axis), 0))
    }

    /// The stretch in the scroller's coordinates. The edge that is pulled stays in place.
    var transform: Transform {
        var scale = Size.one
        var shift = Point.zero
        for axis in Axis.allCases {
            guard case let pull = shownPull(axis), pull != 0 else { continue }
            let length = max(scrolling.node.size(axis), 1)
            let share = min(abs(pull) / length, 1)
            let strength = 0.016 * share + 0.016 * (1 - exp(-share * exp(1.0) / 0.33))
            scale[axis] = 1 + strength
            shift[axis] = pull > 0 ? -strength * length : 0
        }
        return Transform(scale: scale, translation: shift)
    }
}

extension ScalarAnimation {
    /// Creates Android's fling, whose duration and distance are powers of its speed.
    init(flungFrom offset: Double, velocity: Double, _ deceleration: Deceleration, start: Time) {
        // Android's friction, gravity in inches, points per inch, and its tuning factor.
        let coefficient = 0.015 * 9.80665 * 39.37 * 160 * 0.84 * (deceleration == .fast ? 5 : 1)
        let rate = log(0.78) / log(0.9)
        let duration = pow(0.35 * abs(velocity) / coefficient, 1 / (rate - 1))
        let timing = Timing(curve: Curve(0.175, 0.5, 0.35, 1), duration: duration)
        self.init(from: offset, to: offset + 0.35 * velocity * duration, timing: timing, start: start)
    }
}
