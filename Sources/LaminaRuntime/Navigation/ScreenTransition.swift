import LaminaGraphics
import LaminaModel

/// The transition between a screen and the one below it. Its progress is the screen's presence, from 0 (absent) to 1
/// (fully presented). An uninterrupted push or pop plays with its declared timings. Once a drag or another navigation
/// interrupts it, it is scrubbed: every property follows the presence, which the finger or a spring then drives from
/// its current value.
struct ScreenTransition: Equatable {
    /// The stored state of a transition. It starts at rest, with the screen fully presented.
    struct State: Sendable {
        let transition: Transition
        fileprivate var lower: NodeID?
        var source: TransitionSource = TransitionSource()
        /// The layer whose handler started the transition.
        fileprivate var sender: NodeID?
        /// True while the sender is drawn as a `LiftedSource`.
        fileprivate var isSenderLifted: Bool = false
        /// The shared elements that are in flight.
        fileprivate var pairs: [SharedElement.Pair] = []
        /// The shared elements that are hidden on the lower screen while it stays visible beneath the upper one.
        fileprivate var lentPairs: [SharedElement.Pair] = []
        fileprivate var activeDrag: ActiveDrag?
        /// The state of a drag in any direction: its translation at release, and the weight with which that still
        /// applies.
        fileprivate var freeDrag: (travel: Point, weight: ScalarAnimation)?
        fileprivate(set) var isRunning: Bool = false
        fileprivate(set) var trajectory: Trajectory = Trajectory()

        init(_ transition: Transition) { self.transition = transition }
    }

    /// The animation of the presence.
    struct Trajectory: Sendable {
        var animation: ScalarAnimation = ScalarAnimation(at: 1)
        /// The presence at which the screen last rested, or will rest.
        var restingPresence: Double = 1
        var end: Time = .zero
        /// True if the transition's pop animation is used instead of its push animation.
        var isPopping: Bool = false
        var isScrubbed: Bool = true
        /// The part that the transition's `gesture` plays.
        var gesturePhase: GesturePhase = .none
        /// The bounds of a scrubbed presence. They may exceed 0...1, because a spring may have overshot when it is
        /// interrupted.
        var limits: ClosedRange<Double> = 0...1
    }

    /// The stages of a pop in a transition that has a `gesture`.
    enum GesturePhase: Sendable {
        case none
        /// The gesture's values follow the presence: under the finger, or on the way back after a release. `weight`
        /// then takes the finger's last translation back to zero.
        case scrubbed(travel: Point, weight: ScalarAnimation)
        /// The pop plays by its own timing, from where the gesture left the screens.
        case committed

        var isScrubbed: Bool { if case .scrubbed = self { true } else { false } }
    }

    fileprivate struct ActiveDrag: Sendable {
        let grip: DragAnchor
        let origin: Double
        let axis: Axis
        /// The signed drag distance that closes the screen completely.
        let length: Double
        let maxPresence: Double
    }

    /// The timing that blends a property from its declared animation to its scrubbed value.
    private static let blendTiming: Timing = Timing(curve: .ease, duration: 0.2)

    let upper: Node
    let transition: Transition

    init?(of upper: Node) {
        guard let transition = upper.read(.screenTransition, { $0.transition }) else { return nil }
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

    static func == (left: ScreenTransition, right: ScreenTransition) -> Bool { left.upper === right.upper }

    private(set) var state: State {
        get { upper[.screenTransition] ?? State(transition) }
        nonmutating set { upper[.screenTransition] = newValue }
    }

    private var world: World { upper.world }

    var lower: StackEntry? {
        get { state.lower.flatMap { world.tree[$0]?.entry } }
        nonmutating set {
            lower?.node[.entry]?.coveredBy.removeAll { $0 == upper.id }
            state.lower = newValue?.node.id
            newValue?.node[.entry]?.coveredBy.append(upper.id)
        }
    }

    var isRunning: Bool { upper.read(.screenTransition) { $0.isRunning } ?? false }
    var isHeld: Bool { state.activeDrag != nil }
    /// True if the transition currently affects the appearance of the two screens.
    var isInEffect: Bool { transition.keepsBelow || isRunning }
    var restingPresence: Double { state.trajectory.restingPresence }
    var end: Time { upper.read(.screenTransition) { $0.trajectory.end } ?? .zero }
    var transitionValues: TransitionValues { TransitionValues(screenTransition: self) }

    var presence: Double {
        let state = state
        if let activeDrag = state.activeDrag {
            return (activeDrag.origin - activeDrag.grip.travel(in: world)[activeDrag.axis] / activeDrag.length).clamped(
                0, activeDrag.maxPresence)
        }
        let trajectory = state.trajectory
        let value = trajectory.animation.value(in: world.evaluation)
        return trajectory.isScrubbed ? value.clamped(trajectory.limits.lowerBound, trajectory.limits.upperBound) : value
    }

    /// The velocity of the dragging finger, in presence per second.
    var dragVelocity: Double { state.activeDrag.map { -$0.grip.velocity(in: world)[$0.axis] / $0.length } ?? 0 }

    /// The distance that the dragging finger has to cover to close the screen.
    var dragLength: Double { abs(state.activeDrag?.length ?? 1) }

    /// The translation of the finger, as the transition's `gesture` reads it.
    var gestureTravel: Point {
        let state = state
        guard case .scrubbed(let travel, let weight) = state.trajectory.gesturePhase else { return .zero }
        return state.activeDrag?.grip.travel(in: world) ?? travel * weight.value(in: world.evaluation)
    }

    /// The translation of a screen that is dragged in any direction, and the weight with which it replaces the
    /// transition's own movement.
    var freeDrag: (travel: Point, weight: Double)? {
        guard let freeDrag = upper.read(.screenTransition, { $0.freeDrag }) ?? nil else { return nil }
        return (
            state.activeDrag?.grip.travel(in: world) ?? freeDrag.travel, freeDrag.weight.value(in: world.evaluation)
        )
    }

    // MARK: Shared elements

    var hasFlights: Bool { upper.read(.screenTransition) { !$0.pairs.isEmpty } ?? false }

    /// True if something moves between the screens, from where an earlier transition may have left it.
    var movesLayers: Bool { hasFlights || (transition.matches && isRunning) }

    /// How far shared and matched layers have come. In a sheet, they arrive once it reaches its lowest detent.
    var flightFraction: Double {
        let lowest = upper.entry?.detents.min() ?? 1
        return lowest < 1 ? min(presence / lowest, 1) : presence
    }

    func carries(_ node: Node) -> Bool { state.pairs.contains { $0.lower == node.id || $0.upper == node.id } }

    var flyingNodes: [(lower: Node, upper: Node)] {
        state.pairs.compactMap { pair in
            guard let lower = world.tree[pair.lower], let upper = world.tree[pair.upper] else { return nil }
            return lower.isUnmounted || upper.isUnmounted ? nil : (lower, upper)
        }
    }

    /// Continues a flight with the layer that has replaced one of its endpoints.
    func replaceEndpoint(_ old: Node, with new: Node) {
        state.pairs = state.pairs.map { SharedElement.replacing(old, with: new, in: $0) }
    }

    var liftedSource: Node? {
        guard transition.liftsSource, state.isSenderLifted else { return nil }
        return state.sender.flatMap { world.tree[$0] }
    }

    private func liftSender() {
        guard transition.liftsSource, let sender = state.sender.flatMap({ world.tree[$0] }), let lower,
            LiftedSource.canLift(sender, from: lower.node)
        else { return }
        sender.sharedElement.leavePlace()
        state.isSenderLifted = true
    }

    private func takeBackLent() {
        SharedElement.takeBack(state.lentPairs, in: world.tree)
        state.lentPairs = []
    }

    // MARK: Moving

    func push(to detent: Double) {
        state.trajectory.isPopping = false
        state.trajectory.restingPresence = detent
        play(from: 0, to: detent)
    }

    func pop() {
        if isRunning { return spring(to: 0, velocity: isHeld ? 0 : state.trajectory.animation.velocity(at: world.now)) }
        state.trajectory.isPopping = true
        play(from: presence, to: 0)
    }

    private func play(from: Double, to: Double) {
        var trajectory = state.trajectory
        trajectory.animation = ScalarAnimation(
            from: from, to: to, timing: transitionValues.timing, velocity: transition.initialVelocity * (to - from),
            tolerance: 0.0005, start: world.now)
        trajectory.isScrubbed = abs(to - from) < 1
        trajectory.end =
            trajectory.isScrubbed
            ? trajectory.animation.end : max(trajectory.animation.end, world.now + transitionValues.longestPartDuration)
        state.trajectory = trajectory
        begin()
    }

    private func begin() {
        guard !isRunning else { return }
        state.isRunning = true
        guard end > world.now || transition.keepsBelow else { return }
        takeBackLent()
        state.pairs = SharedElement.beginFlights(
            from: lower?.node, to: upper, sender: state.sender.flatMap { world.tree[$0] })
        liftSender()
    }

    /// Brings the transition to rest. `isFinal` is true if its screen is leaving the stack.
    func finish(isFinal: Bool = false) {
        SharedElement.endFlights(state.pairs, in: world.tree)
        if !transition.keepsBelow || state.trajectory.animation.to == 0 || isFinal {
            liftedSource?.sharedElement.returnToPlace()
            state.isSenderLifted = false
        }
        takeBackLent()
        var state = state
        let goal = state.trajectory.animation.to
        // A screen that stays visible beneath another lends its shared elements for as long as it is covered.
        if transition.keepsBelow, goal > 0, !isFinal { state.lentPairs = state.pairs }
        SharedElement.lend(state.lentPairs, in: world.tree)
        state.pairs = []
        state.isRunning = false
        state.freeDrag = nil
        state.activeDrag = nil
        state.trajectory.isScrubbed = true
        state.trajectory.gesturePhase = .none
        state.trajectory.limits = 0...1
        state.trajectory.animation = ScalarAnimation(at: goal)
        if goal > 0 { state.trajectory.isPopping = false }
        self.state = state
    }

    /// Removes the transition from a screen that no longer lies over another.
    func discard() {
        lower = nil
        upper[.screenTransition] = nil
    }

    /// Continues from the state of the matching transition before a hot reload. A drag in progress is released.
    func resume(_ old: ScreenTransition, detents: [Double]) {
        state.trajectory = old.state.trajectory
        begin()
        if !old.isRunning { finish() }
        if old.isHeld {
            state.trajectory.animation = ScalarAnimation(at: old.presence)
            spring(to: restingPresence, velocity: 0)
        }
        guard !old.isRunning, !detents.contains(restingPresence) else { return }
        state.trajectory.animation = ScalarAnimation(at: detents[0])
        state.trajectory.restingPresence = detents[0]
    }

    private var screens: [Node] { [upper] + [lower?.node].compactMap { $0 } }

    /// Makes a change and switches a running transition to scrubbing, without a visible jump.
    private func scrub(_ change: () -> Void) {
        let maySwitchValues = transition.dragged != nil && isInEffect
        guard maySwitchValues || (isRunning && !state.trajectory.isScrubbed) else { return change() }
        Motion.withoutJump(screens, timing: Self.blendTiming) {
            change()
            state.trajectory.isScrubbed = true
        }
    }

    /// Springs the presence to `goal`. `velocity` is in presence per second.
    func spring(to goal: Double, velocity: Double, by preferred: Spring? = nil) {
        let isGesture = state.trajectory.gesturePhase.isScrubbed
        if isGesture, goal == 0 { return commitGesture() }
        let travel = gestureTravel
        let from = presence
        let declaredTiming = transitionValues.timing
        var response = (declaredTiming.duration * 1.1).clamped(0.2, 0.45)
        if case .spring(let spring) = declaredTiming.easing { response = min(2 * .pi / spring.frequency, 1) }
        let spring = preferred ?? Spring(response: response, dampingFraction: 1)
        if isHeld, let freeDrag {
            let weight = ScalarAnimation(
                from: freeDrag.weight, to: 0, spring: spring, velocity: 0, tolerance: 0.0005, start: world.now)
            state.freeDrag = (freeDrag.travel, weight)
        }
        scrub {
            state.activeDrag = nil
            if isGesture {
                let weight = ScalarAnimation(
                    from: 1, to: 0, spring: spring, velocity: 0, tolerance: 0.0005, start: world.now)
                state.trajectory.gesturePhase = goal == 1 ? .scrubbed(travel: travel, weight: weight) : .none
            }
            state.trajectory.limits = min(from, 0)...max(from, 1)
            state.trajectory.animation = ScalarAnimation(
                from: from, to: goal, spring: spring, velocity: velocity, tolerance: 0.0005, start: world.now)
        }
        if goal > 0 { state.trajectory.restingPresence = goal }
        var end = max(state.trajectory.animation.end, state.freeDrag?.weight.end ?? .zero)
        if case .scrubbed(_, let weight) = state.trajectory.gesturePhase { end = max(end, weight.end) }
        state.trajectory.end = screens.map { $0.motion.endOverAnimations }.reduce(end, max)
    }

    /// Plays the whole pop. Each property sets off from where the gesture has left it, by its own timing in the pop.
    private func commitGesture() {
        let from = presence
        if let freeDrag {
            let weight = ScalarAnimation(
                from: freeDrag.weight, to: 0, timing: transitionValues.timing, start: world.now)
            state.freeDrag = (freeDrag.travel, weight)
        }
        Motion.withoutJump(screens, timing: { transitionValues.timing(of: $0, on: $1) }) {
            state.activeDrag = nil
            state.trajectory.isPopping = true
            state.trajectory.gesturePhase = .committed
            state.trajectory.isScrubbed = false
            state.trajectory.animation = ScalarAnimation(
                from: from, to: 0, timing: transitionValues.timing, start: world.now)
            state.trajectory.end = max(state.trajectory.animation.end, world.now + transitionValues.longestPartDuration)
        }
    }

    func beginDrag(
        _ grip: DragAnchor, along closingAxis: (axis: Axis, sign: Double), by gesture: Transition.Gesture,
        isOpening: Bool
    ) {
        let (axis, sign) = closingAxis
        let previousFreeDrag = freeDrag
        let origin = max(presence, 0)
        let space = gesture == .pull ? upper : upper.parent ?? upper
        let maxPresence = max(upper.entry?.detents.max() ?? 1, origin)
        if !isRunning { state.trajectory.isPopping = true }
        let activeDrag = ActiveDrag(
            grip: grip, origin: origin, axis: axis, length: max(space.size(axis), 1) * sign, maxPresence: maxPresence)
        scrub {
            state.activeDrag = activeDrag
            if transition.dragged != nil, !isOpening {
                state.trajectory.isPopping = true
                state.trajectory.gesturePhase = .scrubbed(travel: .zero, weight: ScalarAnimation(at: 1))
            }
            state.trajectory.isScrubbed = true
        }
        if gesture == .any {
            let blendIn = ScalarAnimation(from: 0, to: 1, timing: Self.blendTiming, start: world.now)
            Motion.withoutJump(previousFreeDrag == nil ? [] : [upper], timing: Self.blendTiming) {
                state.freeDrag = (.zero, isRunning ? blendIn : ScalarAnimation(at: 1))
            }
        }
        state.trajectory.end = .never
        begin()
    }
}

extension StateKey<ScreenTransition.State> {
    static let screenTransition: Self = Self()
}
