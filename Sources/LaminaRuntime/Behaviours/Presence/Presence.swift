import LaminaGraphics
import LaminaModel

/// A layer's lifecycle: whether it is shown, its enter and exit, and the `appear`, `disappear`, `after` and `when`
/// handlers that depend on that.
struct Presence: Behaviour {
    struct Flags: Equatable, Sendable {
        /// True once the layer has been visited after an event.
        fileprivate(set) var isRegistered: Bool = false
        /// The effective visibility of a layer that has an enter or exit animation. It is toggled after an event, as
        /// that animation starts.
        fileprivate var isHidden: Bool = false
        /// True if the layer's item has been removed from its list.
        fileprivate(set) var isRemoved: Bool = false
        /// True while the layer flies to the layer that replaced it. Its frozen values then affect only its appearance,
        /// not its `hidden` property.
        fileprivate var isAppearanceFrozen: Bool = false
        /// True while `Animations` has an exit. Layout asks for this so often that it is kept here too.
        fileprivate var hasExit: Bool = false
    }

    /// The enter and exit animations of a layer.
    fileprivate struct Animations: Sendable {
        var enteredAt: Time?
        var exit: Exit?
        var lastToggle: Toggle?
    }

    /// The state of a layer while it and all its ancestors are shown on the front screen.
    fileprivate struct Appearance: Sendable {
        let start: Time
        /// The indices of the `when` handlers whose conditions were true when last checked.
        var trueConditions: Set<Int> = []
    }

    /// Values that a layer reads instead of the current state while it or an ancestor is leaving a list.
    fileprivate typealias FrozenValues = [(variable: VariableReference, value: Value)]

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

    private var flags: Flags {
        @inline(__always) get {
            node.recordRead(of: .presence)
            return node.state.presence
        }
        nonmutating set {
            guard newValue != node.state.presence else { return }
            node.state.presence = newValue
            node.recordWrite(to: .presence)
        }
    }

    private var now: Time { node.evaluation.now }
    @inline(__always) var hasExit: Bool { node.archetype.hasEnterOrExit && flags.hasExit }
    private var exit: Exit? { hasExit ? animations.exit : nil }

    private var animations: Animations {
        get { node[.enterAndExit] ?? Animations() }
        nonmutating set {
            node[.enterAndExit] = newValue
            flags.hasExit = newValue.exit != nil
        }
    }

    private var enteredAt: Time? {
        node.template.hasEnterOrExit ? node.read(.enterAndExit) { $0.enteredAt } ?? nil : nil
    }
    var isRegistered: Bool { flags.isRegistered }
    var isRemoved: Bool { node.archetype.isListItem && flags.isRemoved }
    /// True once the layer has been removed from its list and no exit, flight or feature still needs it.
    var isGone: Bool {
        guard isRemoved, exit == nil, !node.isShown, let parent = node.parent else { return false }
        return !MatchedGeometry.needs(node) && !parent.anyFeature { $0.retains(node, in: parent) }
    }
    /// True while the layer is the outgoing endpoint of a matched-geometry flight.
    var isFlyingOff: Bool { flags.isAppearanceFrozen }
    var appearedAt: Time? { node.read(.appearance) { $0.start } }
    var enterStart: Time? { node.evaluation.isAtRest ? nil : enteredAt }
    var exitStart: Time? { exit?.start }
    var exitEnd: Time? { exit?.end }
    var frozenFrame: Rect? { exit?.box }

    fileprivate var isExiting: Bool {
        guard let end = exit?.end, now < end, !node.evaluation.isAtRest else { return false }
        node.evaluation.recordChange(from: end, until: end + Time(flicks: 1))
        return true
    }

    /// True if the scene's state says that the layer should be shown. Its enter or exit may not have begun yet.
    @inline(never) fileprivate var shouldBeShown: Bool { !isRemoved && !node.flag(.hidden) }

    @inline(__always) fileprivate var isShown: Bool {
        guard node.template.hasEnterOrExit else { return shouldBeShown }
        let flags = flags
        return !flags.isHidden && (flags.isRegistered || shouldBeShown)
    }

    /// Returns true if the layer is exiting by shrinking to zero along an axis, and so still takes up space in a row or
    /// column.
    func isCollapsing(along axis: Axis) -> Bool {
        guard isExiting else { return false }
        return sizeTrack(axis, startedBy: .exit)?.keyframes.last?[0].constant == .number(0)
    }

    /// Returns the fraction of the adjacent layout gap that applies while the layer grows from zero or shrinks to zero.
    @inline(__always) func gapFraction(along axis: Axis) -> Double {
        node.archetype.mayCollapse ? collapsedGapFraction(along: axis) : 1
    }

    private func collapsedGapFraction(along axis: Axis) -> Double {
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
        guard node.has(.frozenValues), let frozen = node[.frozenValues]?.first(where: { $0.variable == variable })
        else {
            return nil
        }
        let isEvaluatingHidden =
            flags.isAppearanceFrozen
            && node.template.bindingIndex(of: .hidden).map { node.isEvaluating(binding: $0) } == true
        return isEvaluatingHidden ? nil : frozen.value
    }

    // MARK: Lists

    /// Marks a repeated layer as removed from its list. While it exits, it reads the list's source state as it was
    /// before, because otherwise its `index` and `item` would no longer match that state. With `staysDrawn`, it may be
    /// drawn for a while even without an exit.
    func leave(listFrom source: Expression, staysDrawn: Bool) {
        guard !isRemoved else { return }
        defer { flags.isRemoved = true }
        guard node.template.hasAnimation(.exit) || staysDrawn else { return }
        let frozen = source.variablesRead.compactMap { variable in
            node.variables.owner(of: variable).replacedValue(variable.slot).map { (variable: variable, value: $0) }
        }
        if !frozen.isEmpty { freeze(frozen) }
    }

    private func freeze(_ values: FrozenValues) {
        node.forEachNode { $0[.frozenValues] = values.isEmpty ? nil : values }
    }

    /// Makes the layer and its descendants keep reading the enclosing state as it was just before this instant.
    func freezeState() {
        var frozen: FrozenValues = []
        for owner in node.selfAndAncestors.filter({
            $0.role == .root || $0.ancestor(atDepth: 0) === node.ancestor(atDepth: 0)
        }) {
            for slot in owner.template.variables.indices {
                let variable = VariableReference(
                    depth: owner.role == .root ? -1 : Int16(owner.template.depth), slot: slot)
                if let value = owner.variables.shownBeforeEvent(slot) { frozen.append((variable, value)) }
            }
        }

        freeze(frozen)
        flags.isAppearanceFrozen = true
    }

    /// Copies the parent's frozen values to a layer that is created inside it.
    func inheritFrozenValues(from parent: Presence) {
        node.state.keyed.set(.frozenValues, to: parent.node.state.keyed.read(.frozenValues) { copy $0 })
    }

    func unfreezeState() {
        guard flags.isAppearanceFrozen else { return }
        flags.isAppearanceFrozen = false
        if !node.selfAndAncestors.contains(where: { $0.presence.isRemoved }) { freeze([]) }
    }

    /// Keeps a newly inserted list item hidden until its enter animation begins.
    func joinList() {
        if node.template.hasEnterOrExit, node.parent?.state.presence.isRegistered == true { flags.isHidden = true }
    }

    func returnToList() {
        guard node.state.presence.isRemoved else { return }
        freeze([])
        flags.isRemoved = false
    }

    // MARK: After an event

    /// Initialises the layer's visibility on its first visit, and returns true if this was that visit. If `isParentNew`
    /// is true, the layer appears with its parent and plays no enter animation.
    func register(isParentNew: Bool) -> Bool {
        guard !isRegistered else { return false }
        var registered = flags
        registered.isHidden = node.template.hasEnterOrExit && (!isParentNew || !shouldBeShown)
        registered.isRegistered = true
        flags = registered
        return true
    }

    /// True if the layer's enter or exit animation has to begin.
    var needsToggle: Bool { node.template.hasEnterOrExit && flags.isHidden == shouldBeShown }
    var hasJustToggled: Bool { animations.lastToggle?.time == now }

    /// True if all ancestors are shown and in front.
    private var isParentAppearing: Bool {
        guard let parent = node.parent else { return true }
        return parent.presence.appearedAt != nil && (node.role != .screen || parent.stack?.top?.node === node)
    }

    /// Runs the lifecycle handlers that are due and ends a finished exit. Returns true if the layer and all its
    /// ancestors are shown and in front.
    func update(by observer: LifecycleObserver) -> Bool {
        if needsToggle { observer.needsPresenceAnimation = true }
        let isAppearing = isParentAppearing && isShown
        if isAppearing != (appearedAt != nil) { recordAppearance(isAppearing: isAppearing, by: observer) }
        if isAppearing, !node.template.handlers.isEmpty { checkConditions(by: observer) }
        if let exit, now >= exit.end {
            animations.exit = nil
            observer.recordChange()
        } else if let exit {
            observer.schedulePoll(at: exit.end)
        }
        return isAppearing
    }

    /// Runs the `disappear` handlers throughout a screen that has left its stack.
    func disappear(by observer: LifecycleObserver) {
        guard appearedAt != nil else { return }
        node.forEachNode(containing: .observed) {
            if $0.presence.appearedAt != nil { $0.presence.recordAppearance(isAppearing: false, by: observer) }
        }
    }

    /// Toggles the layer's visibility and starts its enter or exit animation. An exiting layer keeps the frame `box`.
    func toggleVisibility(keeping box: Rect) {
        let old = animations
        let wasHidden = flags.isHidden
        let handovers = node.motion.animations.filter { $0.isOverAnimations }
        flags.isHidden = !wasHidden
        if !node.isDrawn || hasJustToggled { node.motion.removeAnimations { $0.isOverAnimations } }
        if hasJustToggled, let toggle = old.lastToggle {
            animations = Animations(enteredAt: toggle.enteredAt, exit: toggle.exit)
            return toggle.handovers.forEach(node.motion.add)
        }
        let toggle = Toggle(time: now, enteredAt: old.enteredAt, exit: old.exit, handovers: handovers)
        let length = wasHidden ? nil : node.playback.length(ofAnimations: .exit)
        let exit = length.map { Exit(start: now, end: now + $0, box: box) }
        animations = Animations(enteredAt: wasHidden ? now : nil, exit: exit, lastToggle: toggle)
    }

    private func recordAppearance(isAppearing: Bool, by observer: LifecycleObserver) {
        node[.appearance] = isAppearing ? Appearance(start: now) : nil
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

    private func checkConditions(by observer: LifecycleObserver) {
        for (index, handler) in node.template.handlers.enumerated() where handler.trigger == .when {
            let isTrue = handler.parameter?.isTrue(in: node) ?? false
            guard isTrue != node.read(.appearance, { $0.trueConditions.contains(index) }) else { continue }
            node[.appearance]?.trueConditions.formSymmetricDifference([index])
            if isTrue { observer.enqueue(handler, on: node) }
        }
    }

    func carryOver(from old: Presence, in reload: Reload) {
        guard old.isRegistered, node.template.isObserved || node.role == .screen else { return }
        let isHidden = node.template.hasEnterOrExit && !old.node.isShown
        flags = Flags(isRegistered: true, isHidden: isHidden, isRemoved: old.isRemoved)
        node[.appearance] = old.node[.appearance]
        if node.template.hasEnterOrExit { animations = Animations(enteredAt: old.enteredAt, exit: old.exit) }
        if let appearedAt { scheduleDelays(appearedAt: appearedAt, after: now) }
    }

    /// Lists nothing: `Playback` lists enter and exit animations.
    func listActivities(in list: ActivityCollector) {}
}

extension Node {
    var presence: Presence { Presence(of: self) }
    /// True if the layer takes part in layout and input.
    @inline(__always) var isShown: Bool { presence.isShown }
    /// True if the layer is drawn, because it is shown or is still animating out.
    @inline(__always) var isDrawn: Bool { isShown || presence.isExiting || presence.isFlyingOff }
}

extension StateKey<Presence.Animations> {
    fileprivate static var enterAndExit: Self { Self(.enterAndExit) }
}

extension StateKey<Presence.Appearance> {
    fileprivate static let appearance: Self = Self()
}

extension StateKey<Presence.FrozenValues> {
    fileprivate static var frozenValues: Self { Self(.frozenValues) }
}
