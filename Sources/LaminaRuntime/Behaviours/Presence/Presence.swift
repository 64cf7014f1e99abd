import LaminaGraphics
import LaminaModel

/// A layer's lifecycle: whether it is shown, its enter and exit, and the `appear`, `disappear`, `after` and `when`
/// handlers that depend on that.
struct Presence: Behaviour {
    struct State: Sendable {
        /// True once the layer has been visited after an event.
        fileprivate var isRegistered: Bool = false
        /// The effective visibility of a layer that has an enter or exit animation. It is toggled after an event, as
        /// that animation starts.
        fileprivate var isHidden: Bool = false
        /// True if the layer's item has been removed from its list.
        fileprivate var isRemoved: Bool = false
        /// The time at which the layer appeared. It is set while the layer and all its ancestors are shown on the front
        /// screen.
        fileprivate var appearedAt: Time?
        fileprivate var enteredAt: Time?
        @Sparse fileprivate var exit: Exit?
        @Sparse fileprivate var lastToggle: Toggle?
        /// Frozen values that the layer reads instead of the current state while it or an ancestor is leaving a list.
        fileprivate var frozenValues: [(variable: VariableReference, value: Value)] = []
        /// True while the layer flies to the layer that replaced it. The frozen values then affect only its appearance,
        /// not its `hidden` property.
        fileprivate var isAppearanceFrozen: Bool = false
        /// The last value of each `when` handler's condition, by handler index.
        fileprivate var conditions: [Int: Bool] = [:]
    }

    /// An exit animation in progress.
    fileprivate struct Exit: Sendable {
        let start: Time
        let end: Time
        /// The frame that the layer keeps while it exits: the one that it had, or was animating to.
        let box: Rect
    }

    /// The state that a visibility toggle replaced, so that a second toggle at the same instant can restore it.
    fileprivate struct Toggle: Sendable {
        let time: Time
        let enteredAt: Time?
        let exit: Exit?
        let handovers: [AdditiveAnimation]
    }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node.state.presence }
        nonmutating set { node.state.presence = newValue }
    }

    private var now: Time { node.evaluation.now }
    private var exit: Exit? { node.state.presence.exit }

    var isRegistered: Bool { node.state.presence.isRegistered }
    var isRemoved: Bool { node.state.presence.isRemoved }
    /// True once the layer has been removed from its list and no exit, flight or particle still needs it.
    var isGone: Bool {
        isRemoved && exit == nil && !node.isShown && !MatchedGeometry.needs(node) && !Emitter.needs(node)
    }
    /// True while the layer is the outgoing endpoint of a matched-geometry flight.
    var isFlyingOff: Bool { node.state.presence.isAppearanceFrozen }
    var appearedAt: Time? { node.state.presence.appearedAt }
    var enterStart: Time? { node.evaluation.isAtRest ? nil : node.state.presence.enteredAt }
    var exitStart: Time? { exit?.start }
    var exitEnd: Time? { exit?.end }
    var frozenFrame: Rect? { exit?.box }

    fileprivate var isExiting: Bool {
        guard let end = exit?.end, now < end, !node.evaluation.isAtRest else { return false }
        node.evaluation.recordChange(from: end, until: end + Time(flicks: 1))
        return true
    }

    /// True if the scene's state says that the layer should be shown. Its enter or exit may not have begun yet.
    fileprivate var shouldBeShown: Bool { !isRemoved && !node.flag(.hidden) }

    fileprivate var isShown: Bool {
        guard node.template.hasEnterOrExit else { return shouldBeShown }
        return !node.state.presence.isHidden && (isRegistered || shouldBeShown)
    }

    /// Returns true if the layer is exiting by shrinking to zero along an axis, and so still takes up space in a row or
    /// column.
    func isCollapsing(along axis: Axis) -> Bool {
        guard node.state.presence.$exit.exists, isExiting else { return false }
        return sizeTrack(axis, startedBy: .exit)?.keyframes.last?[0].constant == .number(0)
    }

    /// Returns the fraction of the adjacent layout gap that applies while the layer grows from zero or shrinks to zero.
    func gapFraction(along axis: Axis) -> Double {
        guard node.template.hasEnterOrExit else { return 1 }
        let grows = enterStart != nil && sizeTrack(axis, startedBy: .enter)?.keyframes[0][0].constant == .number(0)
        guard grows || isCollapsing(along: axis) else { return 1 }
        let fullSize =
            frozenFrame?.size[axis] ?? node.sizing.basis(axis)
            + node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: axis))
        return fullSize > 0 ? min(node.size(axis) / fullSize, 1) : 1
    }

    private func sizeTrack(_ axis: Axis, startedBy start: Animation.Start) -> AnimationTrack? {
        node.template.bindings[LayerTemplate.bindingIndex(ofSize: axis)].trackBindings.last {
            $0.chain[0].start == start
        }?.track
    }

    /// Returns the frozen value that the layer reads for a variable, or nil if it reads the current one.
    func frozenValue(of variable: VariableReference) -> Value? {
        guard let frozen = node.state.presence.frozenValues.first(where: { $0.variable == variable }) else {
            return nil
        }
        let isEvaluatingHidden =
            state.isAppearanceFrozen
            && node.template.bindingIndex(of: .hidden).map { node.caches.stamps[$0].isEvaluating } == true
        return isEvaluatingHidden ? nil : frozen.value
    }

    // MARK: Lists

    /// Marks a repeated layer as removed from its list. While it exits, it reads the list's source state as it was
    /// before, because otherwise its `index` and `item` would no longer match that state.
    func leave(listFrom source: Expression) {
        guard !isRemoved else { return }
        defer { state.isRemoved = true }
        guard node.template.hasAnimation(.exit) || node.parent.flatMap(Emitter.init) != nil else { return }
        let frozen = source.variablesRead.compactMap { variable in
            node.variables.owner(of: variable).replacedValue(variable.slot).map { (variable, $0) }
        }
        if !frozen.isEmpty { node.forEachNode { $0.presence.state.frozenValues = frozen } }
    }

    /// Makes the layer and its descendants keep reading the enclosing state as it was just before this instant.
    func freezeState() {
        var frozen: [(variable: VariableReference, value: Value)] = []
        for owner in node.selfAndAncestors.filter({
            $0.role == .root || $0.ancestor(atDepth: 0) === node.ancestor(atDepth: 0)
        }) {
            for slot in owner.template.variables.indices {
                let variable = VariableReference(
                    depth: owner.role == .root ? -1 : Int16(owner.template.depth), slot: slot)
                if let value = owner.variables.shownBeforeEvent(slot) { frozen.append((variable, value)) }
            }
        }

        node.forEachNode { $0.presence.state.frozenValues = frozen }
        state.isAppearanceFrozen = true
    }

    /// Copies the parent's frozen values to a layer that is created inside it.
    func inheritFrozenValues(from parent: Presence) {
        let frozen = parent.node.state.presence.frozenValues
        if !frozen.isEmpty { node.state.presence.frozenValues = frozen }
    }

    func unfreezeState() {
        guard state.isAppearanceFrozen else { return }
        state.isAppearanceFrozen = false
        if !node.selfAndAncestors.contains(where: \.presence.isRemoved) {
            node.forEachNode { $0.presence.state.frozenValues = [] }
        }
    }

    /// Keeps a newly inserted list item hidden until its enter animation begins.
    func joinList() {
        if node.template.hasEnterOrExit, node.parent?.presence.isRegistered == true { state.isHidden = true }
    }

    func returnToList() {
        guard isRemoved else { return }
        node.forEachNode { $0.state.presence.frozenValues = [] }
        state.isRemoved = false
    }

    // MARK: After an event

    /// Initialises the layer's visibility on its first visit, and returns true if this was that visit. If `isParentNew`
    /// is true, the layer appears with its parent and plays no enter animation.
    func register(isParentNew: Bool) -> Bool {
        guard !isRegistered else { return false }
        state.isHidden = node.template.hasEnterOrExit && (!isParentNew || !shouldBeShown)
        state.isRegistered = true
        return true
    }

    /// True if the layer's enter or exit animation has to begin.
    var needsToggle: Bool { node.template.hasEnterOrExit && node.state.presence.isHidden == shouldBeShown }
    var hasJustToggled: Bool { node.state.presence.lastToggle?.time == now }

    /// Runs the lifecycle handlers that are due and ends a finished exit. `isAppearing` is true if all ancestors are
    /// shown and in front. Returns that value for the layer's children.
    func update(isAppearing isParentAppearing: Bool, by observer: inout LifecycleObserver) -> Bool {
        if needsToggle { observer.needsPresenceAnimation = true }
        let isAppearing = isParentAppearing && isShown
        if isAppearing != (appearedAt != nil) { recordAppearance(isAppearing: isAppearing, by: &observer) }
        if isAppearing, !node.template.handlers.isEmpty { checkConditions(by: &observer) }
        if let exit, now >= exit.end {
            state.exit = nil
            observer.needsInvalidation = true
        } else if let exit {
            observer.schedulePoll(at: exit.end)
        }
        return isAppearing
    }

    /// Runs the `disappear` handlers throughout a screen that has left its stack.
    func disappear(by observer: inout LifecycleObserver) {
        guard appearedAt != nil else { return }
        node.forEachNode {
            if $0.presence.appearedAt != nil { $0.presence.recordAppearance(isAppearing: false, by: &observer) }
        }
    }

    /// Toggles the layer's visibility and starts its enter or exit animation. An exiting layer keeps the frame `box`.
    func toggleVisibility(keeping box: Rect) {
        let old = state
        let handovers = node.state.motion.animations.filter(\.isOverAnimations)
        state.isHidden.toggle()
        if !node.isDrawn || hasJustToggled { node.state.motion.animations.removeAll(where: \.isOverAnimations) }
        if hasJustToggled, let toggle = old.lastToggle {
            state.enteredAt = toggle.enteredAt
            state.exit = toggle.exit
            state.lastToggle = nil
            return node.state.motion.animations += toggle.handovers
        }
        state.lastToggle = Toggle(time: now, enteredAt: old.enteredAt, exit: old.exit, handovers: handovers)
        state.enteredAt = old.isHidden ? now : nil
        let length = old.isHidden ? nil : node.playback.length(ofAnimations: .exit)
        state.exit = length.map { Exit(start: now, end: now + $0, box: box) }
    }

    private func recordAppearance(isAppearing: Bool, by observer: inout LifecycleObserver) {
        state.appearedAt = isAppearing ? now : nil
        state.conditions = [:]
        for handler in node.template.handlers where handler.trigger == (isAppearing ? .appear : .disappear) {
            observer.enqueue(handler, on: node)
        }
        if isAppearing { scheduleDelays(appearedAt: now, after: nil) }
    }

    /// Schedules the layer's `after` handlers, except those that were due by the time `after`.
    private func scheduleDelays(appearedAt: Time, after: Time?) {
        for (index, handler) in node.template.handlers.enumerated() where handler.trigger == .after {
            let delay = Time(seconds: handler.parameter?.number(in: node) ?? 0)
            let time = appearedAt + (delay > .zero ? max(delay, Time.tick) : .zero)
            if let after, time <= after { continue }
            node.world.state.eventQueue.add(.after(handler: index, node.id, appearedAt: appearedAt), at: time)
        }
    }

    private func checkConditions(by observer: inout LifecycleObserver) {
        for (index, handler) in node.template.handlers.enumerated() where handler.trigger == .when {
            let isTrue = handler.parameter?.isTrue(in: node) ?? false
            let wasTrue = state.conditions[index] ?? false
            guard isTrue != wasTrue else { continue }
            state.conditions[index] = isTrue
            if isTrue { observer.enqueue(handler, on: node) }
        }
    }

    func carryOver(from old: Presence, in reload: Reload) {
        guard old.isRegistered, node.template.isObserved || node.role == .screen else { return }
        state = old.state
        state.frozenValues = []
        state.isAppearanceFrozen = false
        state.lastToggle = nil
        state.isHidden = node.template.hasEnterOrExit && !old.node.isShown
        if let appearedAt { scheduleDelays(appearedAt: appearedAt, after: now) }
    }

    /// Lists nothing: `Playback` lists enter and exit animations.
    func listActivities(in list: ActivityCollector) {}
}

extension Node {
    var presence: Presence { Presence(of: self) }
    /// True if the layer takes part in layout and input.
    var isShown: Bool { presence.isShown }
    /// True if the layer is drawn, because it is shown or is still animating out.
    var isDrawn: Bool { presence.isExiting || isShown || presence.isFlyingOff }
}
