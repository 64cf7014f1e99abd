import LaminaGraphics
import LaminaModel

/// The rubber-band resistance of content that is dragged past an end.
struct RubberBand {
    private static var coefficient: Double { 0.55 }

    /// The maximum scroll offset.
    let maxOffset: Double
    /// The length of the scroller along the axis.
    let viewportLength: Double
    /// True if a pull meets no resistance, because it shows as a `ScrollStretch` and not as an offset.
    var stretches: Bool = false

    /// Returns the displayed offset for the offset that the finger alone would give.
    func displayedOffset(forPull pulled: Double) -> Double {
        if stretches { return pulled.clamped(-viewportLength, maxOffset + viewportLength) }
        let inside = pulled.clamped(0, maxOffset)
        let overscroll = (1 - 1 / (Self.coefficient * abs(pulled - inside) / viewportLength + 1)) * viewportLength
        return pulled < inside ? inside - overscroll : inside + overscroll
    }

    /// Returns the offset that the finger alone would give for a displayed offset. This is the inverse of
    /// `displayedOffset`.
    func unresistedOffset(forShown shown: Double) -> Double {
        if stretches { return displayedOffset(forPull: shown) }
        let inside = shown.clamped(0, maxOffset)
        let pull = (1 / max(1 - abs(shown - inside) / viewportLength, 1e-3) - 1) * viewportLength / Self.coefficient
        return shown < inside ? inside - pull : inside + pull
    }

    /// Returns the ratio of the content's velocity to the finger's at an offset past an end.
    func slope(at shown: Double) -> Double {
        stretches ? 0 : Self.coefficient * pow(1 - abs(shown - shown.clamped(0, maxOffset)) / viewportLength, 2)
    }
}

/// The path on which a scroller comes to rest along one axis: an animation, followed by a bounce if it hits an end.
package struct ScrollTrajectory: Sendable {
    private static let bounce: Spring = Spring(response: 0.45, dampingFraction: 1)
    package static let pageTurn: Spring = Spring(response: 0.4, dampingFraction: 1)
    /// The minimum release speed that turns a page, in points per second. A slower release settles on the nearest page.
    private static var minPageFlingSpeed: Double { 200 }
    private static var tolerance: Double { 0.02 }

    private let primary: ScalarAnimation
    private var rebound: ScalarAnimation?

    /// The requested offset. The scroller stops as close to it as the content then allows.
    var requestedOffset: Double
    /// The page length of a paging scroller when the trajectory began. Offsets are scaled if the page length changes.
    var pageLength: Double?
    /// True if the scroller is decelerating freely after a fling, with no chosen target.
    private(set) var isCoasting: Bool = false

    init(at offset: Double) {
        primary = ScalarAnimation(at: offset)
        requestedOffset = offset
    }

    /// Creates a trajectory to a given offset. A spring keeps the current velocity.
    init(from: Double, to requestedOffset: Double, within range: Double, timing: Timing?, velocity: Double, start: Time)
    {
        self.requestedOffset = requestedOffset
        primary = Self.makeAnimation(
            by: timing, from: from, to: requestedOffset.clamped(0, range), velocity: velocity, start: start)
    }

    /// Creates the trajectory that follows a release. `pageSpring` overrides the default spring for paging.
    init(
        releasedAt offset: Double, velocity: Double, within band: RubberBand, isPaged: Bool, pageSpring: Timing?,
        _ deceleration: Deceleration, start: Time
    ) {
        requestedOffset = 0
        defer { requestedOffset = target }
        let inside = offset.clamped(0, band.maxOffset)
        let bounce = band.stretches ? ScrollStretch.spring : Self.bounce
        if offset != inside {
            primary = Self.makeAnimation(
                bounce, from: offset, to: inside, velocity: velocity * band.slope(at: offset), start: start)
        } else if isPaged {
            let onwards: FloatingPointRoundingRule = velocity > 0 ? .up : .down
            let page = (offset / band.viewportLength).rounded(
                abs(velocity) < Self.minPageFlingSpeed ? .toNearestOrAwayFromZero : onwards)
            let goal = (page * band.viewportLength).clamped(0, band.maxOffset)
            primary = Self.makeAnimation(by: pageSpring, from: offset, to: goal, velocity: velocity, start: start)
        } else {
            isCoasting = true
            primary =
                band.stretches
                ? ScalarAnimation(flungFrom: offset, velocity: velocity, deceleration, start: start)
                : ScalarAnimation(
                    from: offset, velocity: velocity, decayingBy: deceleration == .fast ? 0.99 : 0.998, start: start)
            let limit = primary.to.clamped(0, band.maxOffset)
            guard limit != primary.to else { return }
            let hit = primary.time(reaching: limit)
            let impact = primary.velocity(at: hit) * (band.stretches ? ScrollStretch.absorption : 1)
            rebound = Self.makeAnimation(bounce, from: limit, to: limit, velocity: impact, start: hit)
        }
    }

    private static func makeAnimation(_ spring: Spring, from: Double, to: Double, velocity: Double, start: Time)
        -> ScalarAnimation
    {
        ScalarAnimation(from: from, to: to, spring: spring, velocity: velocity, tolerance: tolerance, start: start)
    }

    private static func makeAnimation(by timing: Timing?, from: Double, to: Double, velocity: Double, start: Time)
        -> ScalarAnimation
    {
        guard let timing else { return makeAnimation(pageTurn, from: from, to: to, velocity: velocity, start: start) }
        return ScalarAnimation(from: from, to: to, timing: timing, velocity: velocity, start: start)
    }

    /// Returns the weight with which a change of the reachable target applies. It is a smoothstep from 0 at the start
    /// to 1 at the end.
    func retargetWeight(at time: Time) -> Double {
        guard time < end else { return 1 }
        let fraction = (time - start).seconds / (end - start).seconds
        return fraction * fraction * (3 - 2 * fraction)
    }

    var start: Time { primary.start }
    var timing: Timing? { primary.timing }
    var end: Time { (rebound ?? primary).end }
    var target: Double { (rebound ?? primary).to }

    func animation(at time: Time) -> ScalarAnimation { rebound.flatMap { $0.start <= time ? $0 : nil } ?? primary }
    func velocity(at time: Time) -> Double { animation(at: time).velocity(at: time) }
}
