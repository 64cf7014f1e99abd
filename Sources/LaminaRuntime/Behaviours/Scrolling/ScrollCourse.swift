import Glibc
import LaminaGraphics
import LaminaScene

/// How content gives way when it is pulled past an end.
struct RubberBand {
    private static var softness: Double { 0.55 }

    /// The largest offset.
    let range: Double
    /// The scroller's own length.
    let side: Double

    func shown(forPull pulled: Double) -> Double {
        let inside = pulled.clamped(0, range)
        let stretch = (1 - 1 / (Self.softness * abs(pulled - inside) / side + 1)) * side
        return pulled < inside ? inside - stretch : inside + stretch
    }

    func pull(forShown shown: Double) -> Double {
        let inside = shown.clamped(0, range)
        let pull = (1 / max(1 - abs(shown - inside) / side, 1e-3) - 1) * side / Self.softness
        return shown < inside ? inside - pull : inside + pull
    }

    /// The share of the finger's speed that content has at an offset past an end.
    func slope(at shown: Double) -> Double { Self.softness * pow(1 - abs(shown - shown.clamped(0, range)) / side, 2) }
}

/// A scroller's way to rest along one axis: a glide, and the bounce that takes over when it reaches an end.
struct ScrollCourse: Sendable {
    private static let bounce: Spring = Spring(response: 0.45, dampingFraction: 1)
    static let pageTurn: Spring = Spring(response: 0.4, dampingFraction: 1)
    /// In points a second. A slower release goes to the nearest page.
    private static var pageFling: Double { 200 }
    private static var tolerance: Double { 0.02 }

    private let first: Glide
    private var then: Glide?

    /// Where it was asked to go. It ends as near to that as the content then allows.
    var wanted: Double
    /// For a pager: the length of a page when it set off. Its offsets grow and shrink with the pages.
    var pageLength: Double?
    /// Whether it is running out after a fling, with no goal of its own.
    private(set) var isCoasting: Bool = false

    init(at offset: Double) {
        first = Glide(at: offset)
        wanted = offset
    }

    /// By any spring it keeps the speed that it has.
    init(from: Double, to wanted: Double, within range: Double, timing: Timing?, velocity: Double, start: Time) {
        self.wanted = wanted
        first = Self.glide(by: timing, from: from, to: wanted.clamped(0, range), velocity: velocity, start: start)
    }

    /// `pageSpring` takes the place of a pager's own.
    init(
        releasedAt offset: Double, velocity: Double, within band: RubberBand, isPaged: Bool, pageSpring: Timing?,
        _ deceleration: Deceleration, start: Time
    ) {
        wanted = 0
        defer { wanted = target }
        let inside = offset.clamped(0, band.range)
        if offset != inside {
            first = Self.glide(
                Self.bounce, from: offset, to: inside, velocity: velocity * band.slope(at: offset), start: start)
        } else if isPaged {
            let onwards: FloatingPointRoundingRule = velocity > 0 ? .up : .down
            let page = (offset / band.side).rounded(abs(velocity) < Self.pageFling ? .toNearestOrAwayFromZero : onwards)
            let goal = (page * band.side).clamped(0, band.range)
            first = Self.glide(by: pageSpring, from: offset, to: goal, velocity: velocity, start: start)
        } else {
            isCoasting = true
            first = Glide(
                from: offset, velocity: velocity, decayingBy: deceleration == .fast ? 0.99 : 0.998, start: start)
            let limit = first.to.clamped(0, band.range)
            guard limit != first.to else { return }
            let hit = first.time(reaching: limit)
            then = Self.glide(Self.bounce, from: limit, to: limit, velocity: first.velocity(at: hit), start: hit)
        }
    }

    private static func glide(_ spring: Spring, from: Double, to: Double, velocity: Double, start: Time) -> Glide {
        Glide(from: from, to: to, spring: spring, velocity: velocity, tolerance: tolerance, start: start)
    }

    private static func glide(by timing: Timing?, from: Double, to: Double, velocity: Double, start: Time) -> Glide {
        guard let timing else { return glide(pageTurn, from: from, to: to, velocity: velocity, start: start) }
        return Glide(from: from, to: to, timing: timing, velocity: velocity, start: start)
    }

    /// How much of a change in where it can end shows by now: none as it sets off, and all at its end.
    func lean(at time: Time) -> Double {
        guard time < end else { return 1 }
        let share = (time - start).seconds / (end - start).seconds
        return share * share * (3 - 2 * share)
    }

    var start: Time { first.start }
    var timing: Timing? { first.timing }
    var end: Time { (then ?? first).end }
    var target: Double { (then ?? first).to }

    func glide(at time: Time) -> Glide { then.flatMap { $0.start <= time ? $0 : nil } ?? first }
    func velocity(at time: Time) -> Double { glide(at: time).velocity(at: time) }
}
