import LaminaGraphics
import LaminaScene

/// How a screen came over the one below it, and how far it is there: its presence, from 0 to 1.
///
/// Left alone, a push or a pop plays by its own timings. Once a finger or another navigation cuts in, it is scrubbed:
/// every property follows the presence, which a finger or a spring then drives from where it is.
struct Passage: Equatable {
    /// It begins at rest, fully there.
    struct State: Sendable {
        let transition: Transition
        fileprivate var lower: NodeID?
        var source: TransitionSource = TransitionSource()
        /// The layer whose handler began it.
        fileprivate var sender: NodeID?
        fileprivate var pairs: [Flights.Pair] = []
        fileprivate var lent: [Flights.Pair] = []
        fileprivate var hold: Hold?
        /// After a pull in any direction: where the finger let go, and how much of that still shows.
        fileprivate var pull: (travel: Point, weight: Glide)?
        fileprivate(set) var isRunning: Bool = false
        fileprivate(set) var course: Course = Course()

        init(_ transition: Transition) { self.transition = transition }
    }

    struct Course: Sendable {
        var glide: Glide = Glide(at: 1)
        /// The presence at which it last rested, or will.
        var restingPresence: Double = 1
        var end: Time = .zero
        /// Whether it plays the transition's pop.
        var isPopping: Bool = false
        var isScrubbed: Bool = true
        /// What a scrubbed presence stays within. A spring may have overshot by the time it is cut into.
        var limits: ClosedRange<Double> = 0...1
    }

    fileprivate struct Hold: Sendable {
        let grip: Grip
        let origin: Double
        let axis: Axis
        /// The travel, with its sign, that closes the screen.
        let length: Double
        let ceiling: Double
    }

    /// How long the difference between a property's own timing and the scrubbed one takes to go.
    private static let blend: Timing = Timing(curve: .ease, duration: 0.2)

    let upper: Node
    let transition: Transition

    init?(of upper: Node) {
        guard let transition = upper.state.$passage.read({ $0.transition }) else { return nil }
        self.upper = upper
        self.transition = transition
    }

    @discardableResult
    init(_ transition: Transition, upper: Node, lower: StackEntry, source: TransitionSource) {
        self.upper = upper
        self.transition = transition
        var state = State(transition)
        state.source = source
        state.sender = upper.world.scratch.sender?.id
        self.state = state
        self.lower = lower
    }

    static func == (left: Passage, right: Passage) -> Bool { left.upper === right.upper }

    private(set) var state: State {
        get { upper.state.passage ?? State(transition) }
        nonmutating set { upper.state.passage = newValue }
    }

    private var world: World { upper.world }

    var lower: StackEntry? {
        get { state.lower.flatMap { world.tree[$0]?.entry } }
        nonmutating set {
            lower?.node.state.entry?.coveredBy.removeAll { $0 == upper.id }
            state.lower = newValue?.node.id
            newValue?.node.state.entry?.coveredBy.append(upper.id)
        }
    }

    var isRunning: Bool { upper.state.$passage.read { $0.isRunning } ?? false }
    var isHeld: Bool { state.hold != nil }
    /// Whether it has a say in how the two screens look.
    var isInEffect: Bool { transition.keepsBelow || isRunning }
    var restingPresence: Double { state.course.restingPresence }
    var end: Time { upper.state.$passage.read { $0.course.end } ?? .zero }
    var look: PassageLook { PassageLook(passage: self) }

    var presence: Double {
        let state = state
        if let hold = state.hold {
            return (hold.origin - hold.grip.travel(in: world)[hold.axis] / hold.length).clamped(0, hold.ceiling)
        }
        let course = state.course
        let value = course.glide.value(in: world.moment)
        return course.isScrubbed ? value.clamped(course.limits.lowerBound, course.limits.upperBound) : value
    }

    /// The speed of the finger that holds it, in presences a second.
    var heldVelocity: Double { state.hold.map { -$0.grip.velocity(in: world)[$0.axis] / $0.length } ?? 0 }

    /// For a screen that is pulled in any direction: how far, and how much that takes the place of its transition's way.
    var pull: (travel: Point, weight: Double)? {
        guard let pull = upper.state.$passage.read({ $0.pull }) ?? nil else { return nil }
        return (state.hold?.grip.travel(in: world) ?? pull.travel, pull.weight.value(in: world.moment))
    }

    // MARK: Shared elements

    var hasFlights: Bool { upper.state.$passage.read { !$0.pairs.isEmpty } ?? false }

    func carries(_ node: Node) -> Bool { state.pairs.contains { $0.lower == node.id || $0.upper == node.id } }

    var flyingNodes: [(lower: Node, upper: Node)] {
        state.pairs.compactMap { pair in
            guard let lower = world.tree[pair.lower], let upper = world.tree[pair.upper] else { return nil }
            return lower.state.isDismantled || upper.state.isDismantled ? nil : (lower, upper)
        }
    }

    /// Has a flight go on with the layer that has taken the place of one of its ends.
    func replaceEnd(_ old: Node, with new: Node) {
        state.pairs = state.pairs.map { Flights.replacing(old, with: new, in: $0) }
    }

    private func takeBackLent() {
        Flights.takeBack(state.lent, in: world.tree)
        state.lent = []
    }

    // MARK: Moving

    func push(to detent: Double) {
        state.course.isPopping = false
        state.course.restingPresence = detent
        play(from: 0, to: detent)
    }

    func pop() {
        if isRunning { return spring(to: 0, velocity: isHeld ? 0 : state.course.glide.velocity(at: world.now)) }
        state.course.isPopping = true
        play(from: presence, to: 0)
    }

    private func play(from: Double, to: Double) {
        var course = state.course
        course.glide = Glide(from: from, to: to, timing: look.timing, start: world.now)
        course.isScrubbed = abs(to - from) < 1
        course.end = course.isScrubbed ? course.glide.end : max(course.glide.end, world.now + look.longestPart)
        state.course = course
        begin()
    }

    private func begin() {
        guard !isRunning else { return }
        state.isRunning = true
        guard end > world.now || transition.keepsBelow else { return }
        takeBackLent()
        state.pairs = Flights.takeOff(from: lower?.node, to: upper, sender: state.sender.flatMap { world.tree[$0] })
    }

    /// With `isFinal`, its screen is leaving the stack.
    func finish(isFinal: Bool = false) {
        Flights.land(state.pairs, in: world.tree)
        takeBackLent()
        var state = state
        let goal = state.course.glide.to
        // A screen that stays in view below has given its elements away for as long as it is covered.
        if transition.keepsBelow, goal > 0, !isFinal { state.lent = state.pairs }
        Flights.lend(state.lent, in: world.tree)
        state.pairs = []
        state.isRunning = false
        state.pull = nil
        state.hold = nil
        state.course.isScrubbed = true
        state.course.limits = 0...1
        state.course.glide = Glide(at: goal)
        if goal > 0 { state.course.isPopping = false }
        self.state = state
    }

    /// For a screen that no longer lies over another.
    func discard() {
        lower = nil
        upper.state.passage = nil
    }

    /// Goes on where the passage of a scene that was reloaded is. A finger lets go.
    func resume(_ old: Passage, detents: [Double]) {
        state.course = old.state.course
        begin()
        if !old.isRunning { finish() }
        if old.isHeld {
            state.course.glide = Glide(at: old.presence)
            spring(to: restingPresence, velocity: 0)
        }
        guard !old.isRunning, !detents.contains(restingPresence) else { return }
        state.course.glide = Glide(at: detents[0])
        state.course.restingPresence = detents[0]
    }

    private var screens: [Node] { [upper] + [lower?.node].compactMap(\.self) }

    private func scrub(_ change: () -> Void) {
        guard isRunning, !state.course.isScrubbed else { return change() }
        Motion.withoutJump(screens, timing: Self.blend) {
            change()
            state.course.isScrubbed = true
        }
    }

    /// `velocity` is in presences a second.
    func spring(to goal: Double, velocity: Double) {
        let from = presence
        let own = look.timing
        var response = (own.duration * 1.1).clamped(0.2, 0.45)
        if case .spring(let spring) = own.easing { response = min(2 * .pi / spring.frequency, 1) }
        let spring = Spring(response: response, dampingFraction: 1)
        if isHeld, let pull {
            let weight = Glide(
                from: pull.weight, to: 0, spring: spring, velocity: 0, tolerance: 0.0005, start: world.now)
            state.pull = (pull.travel, weight)
        }
        scrub {
            state.hold = nil
            state.course.limits = min(from, 0)...max(from, 1)
            state.course.glide = Glide(
                from: from, to: goal, spring: spring, velocity: velocity, tolerance: 0.0005, start: world.now)
        }
        if goal > 0 { state.course.restingPresence = goal }
        state.course.end = screens.map(\.motion.endOverAnimations).reduce(
            max(state.course.glide.end, state.pull?.weight.end ?? .zero), max)
    }

    func grab(_ grip: Grip, along course: (axis: Axis, sign: Double), by gesture: Transition.Gesture) {
        let (axis, sign) = course
        let pulled = pull
        let origin = max(presence, 0)
        let space = gesture == .pull ? upper : upper.parent ?? upper
        let ceiling = max(upper.entry?.detents.max() ?? 1, origin)
        if !isRunning { state.course.isPopping = true }
        let hold = Hold(
            grip: grip, origin: origin, axis: axis, length: max(space.size(axis), 1) * sign, ceiling: ceiling)
        scrub {
            state.hold = hold
            state.course.isScrubbed = true
        }
        if gesture == .any {
            let takeUp = Glide(from: 0, to: 1, timing: Self.blend, start: world.now)
            Motion.withoutJump(pulled == nil ? [] : [upper], timing: Self.blend) {
                state.pull = (.zero, isRunning ? takeUp : Glide(at: 1))
            }
        }
        state.course.end = .never
        begin()
    }
}
