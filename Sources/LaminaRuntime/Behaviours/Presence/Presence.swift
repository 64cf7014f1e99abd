import LaminaGraphics
import LaminaScene

/// Coming and going: whether a layer is there, since when, and the handlers that wait on that.
struct Presence: Behaviour {
    struct State: Sendable {
        /// Whether it has been looked at after an event.
        fileprivate var isKnown: Bool = false
        /// A layer with an enter or an exit comes and goes by this, which an event turns.
        fileprivate var isHidden: Bool = false
        /// Its item has left the list.
        fileprivate var isRemoved: Bool = false
        /// Set while it and all around it are shown, on the screen in front.
        fileprivate var appearedAt: Time?
        fileprivate var enteredAt: Time?
        @Sparse fileprivate var exit: Exit?
        @Sparse fileprivate var lastTurn: Turn?
        /// What it reads in place of some state, while it or a layer around it is leaving a list.
        fileprivate var pastValues: [(variable: VariableReference, value: Value)] = []
        /// Set while it flies to the layer that has taken its place. Only its look then goes by those, and not whether it is hidden.
        fileprivate var isOnlyLookOfPast: Bool = false
        /// For each `when` handler, whether its condition held.
        fileprivate var conditions: [Int: Bool] = [:]
    }

    fileprivate struct Exit: Sendable {
        let start: Time
        let end: Time
        /// It keeps the box that it had, or was on its way to.
        let box: Rect
    }

    /// What a turn replaced, so that another at the same instant undoes it.
    fileprivate struct Turn: Sendable {
        let time: Time
        let enteredAt: Time?
        let exit: Exit?
        let handovers: [Easing]
    }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node.state.presence }
        nonmutating set { node.state.presence = newValue }
    }

    private var now: Time { node.moment.now }
    private var exit: Exit? { node.state.presence.exit }

    var isKnown: Bool { node.state.presence.isKnown }
    var isRemoved: Bool { node.state.presence.isRemoved }
    /// Whether it has left its list, and its exit is over.
    var isGone: Bool { isRemoved && exit == nil && !node.isShown && !Swaps.needs(node) && !Emitter.needs(node) }
    var isFlyingOff: Bool { node.state.presence.isOnlyLookOfPast }
    var appearedAt: Time? { node.state.presence.appearedAt }
    var enterStart: Time? { node.moment.isAtRest ? nil : node.state.presence.enteredAt }
    var exitStart: Time? { exit?.start }
    var exitEnd: Time? { exit?.end }
    var frozenBox: Rect? { exit?.box }

    fileprivate var isExiting: Bool {
        guard let end = exit?.end, now < end, !node.moment.isAtRest else { return false }
        node.moment.changes(from: end, until: end + Time(flicks: 1))
        return true
    }

    /// Whether the scene says that it is there. An enter or an exit may have yet to begin.
    fileprivate var isWanted: Bool { !isRemoved && !node.flag(.hidden) }

    fileprivate var isShown: Bool {
        guard node.template.comesAndGoes else { return isWanted }
        return !node.state.presence.isHidden && (isKnown || isWanted)
    }

    /// Whether it is on its way out by shrinking to nothing along an axis, and so still has room in a line.
    func isCollapsing(along axis: Axis) -> Bool {
        guard node.state.presence.$exit.exists, isExiting else { return false }
        return sizeTrack(axis, startedBy: .exit)?.keyframes.last?[0].constant == .number(0)
    }

    /// How much of the gap beside it is there, while it grows from nothing or shrinks to it.
    func gapShare(along axis: Axis) -> Double {
        guard node.template.comesAndGoes else { return 1 }
        let grows = enterStart != nil && sizeTrack(axis, startedBy: .enter)?.keyframes[0][0].constant == .number(0)
        guard grows || isCollapsing(along: axis) else { return 1 }
        let whole =
            frozenBox?.size[axis] ?? node.sizing.basis(axis)
            + node.motion.easedAmount(at: LayerTemplate.place(ofSize: axis))
        return whole > 0 ? min(node.size(axis) / whole, 1) : 1
    }

    private func sizeTrack(_ axis: Axis, startedBy start: Animation.Start) -> Track? {
        node.template.bindings[LayerTemplate.place(ofSize: axis)].drivers.last { $0.chain[0].start == start }?.track
    }

    func pastValue(of variable: VariableReference) -> Value? {
        guard let past = node.state.presence.pastValues.first(where: { $0.variable == variable }) else { return nil }
        let isOfHidden =
            state.isOnlyLookOfPast && node.template.place(of: .hidden).map { node.caches.cells[$0].isBusy } == true
        return isOfHidden ? nil : past.value
    }

    // MARK: Lists

    /// A copy that is leaving goes on reading the state that its list came from as that was, or else its `index` and
    /// `item` would no longer fit it.
    func leave(listFrom source: Expression) {
        guard !isRemoved else { return }
        defer { state.isRemoved = true }
        guard node.template.hasAnimation(.exit) || node.parent.flatMap(Emitter.init) != nil else { return }
        let past = source.variablesRead.compactMap { variable in
            node.variables.holder(of: variable).replacedValue(variable.slot).map { (variable, $0) }
        }
        if !past.isEmpty { node.forEachNode { $0.presence.state.pastValues = past } }
    }

    /// It and all inside it go on reading the state around it as that was just before this instant.
    func stayInThePast() {
        var past: [(variable: VariableReference, value: Value)] = []
        for holder in node.lineage.filter({ $0.role == .root || $0.ancestor(atDepth: 0) === node.ancestor(atDepth: 0) })
        {
            for slot in holder.template.variables.indices {
                let variable = VariableReference(
                    depth: holder.role == .root ? -1 : Int16(holder.template.depth), slot: slot)
                if let value = holder.variables.shownBeforeEvent(slot) { past.append((variable, value)) }
            }
        }

        node.forEachNode { $0.presence.state.pastValues = past }
        state.isOnlyLookOfPast = true
    }

    /// A layer that is made inside one that reads past values reads them too.
    func inheritPast(from parent: Presence) {
        let past = parent.node.state.presence.pastValues
        if !past.isEmpty { node.state.presence.pastValues = past }
    }

    func returnToPresent() {
        guard state.isOnlyLookOfPast else { return }
        state.isOnlyLookOfPast = false
        if !node.lineage.contains(where: \.presence.isRemoved) {
            node.forEachNode { $0.presence.state.pastValues = [] }
        }
    }

    /// A new copy stays out of sight until its enter begins.
    func joinList() { if node.template.comesAndGoes, node.parent?.presence.isKnown == true { state.isHidden = true } }

    func returnToList() {
        guard isRemoved else { return }
        node.forEachNode { $0.state.presence.pastValues = [] }
        state.isRemoved = false
    }

    // MARK: After an event

    /// With `isNew`, its parent has only just come, so it does not enter by itself. Says whether it is new itself.
    func meet(isNew: Bool) -> Bool {
        guard !isKnown else { return false }
        state.isHidden = node.template.comesAndGoes && (!isNew || !isWanted)
        state.isKnown = true
        return true
    }

    /// Whether its enter or its exit has to begin.
    var isDue: Bool { node.template.comesAndGoes && node.state.presence.isHidden == isWanted }
    var hasJustTurned: Bool { node.state.presence.lastTurn?.time == now }

    /// `isAppearing` is whether all around it is shown and in front. Gives the same for the layers inside it.
    func watch(isAppearing outer: Bool, by watcher: inout Watcher) -> Bool {
        if isDue { watcher.hasComings = true }
        let isAppearing = outer && isShown
        if isAppearing != (appearedAt != nil) { note(isAppearing: isAppearing, by: &watcher) }
        if isAppearing, !node.template.handlers.isEmpty { checkConditions(by: &watcher) }
        if let exit, now >= exit.end {
            state.exit = nil
            watcher.hasChanges = true
        } else if let exit {
            watcher.lookAgain(at: exit.end)
        }
        return isAppearing
    }

    /// For a screen that has left its stack.
    func disappear(by watcher: inout Watcher) {
        guard appearedAt != nil else { return }
        node.forEachNode { if $0.presence.appearedAt != nil { $0.presence.note(isAppearing: false, by: &watcher) } }
    }

    /// Starts its enter or its exit.
    func turn(keeping box: Rect) {
        let old = state
        let handovers = node.state.motion.easings.filter(\.isOverAnimations)
        state.isHidden.toggle()
        if !node.isDrawn || hasJustTurned { node.state.motion.easings.removeAll(where: \.isOverAnimations) }
        if hasJustTurned, let turn = old.lastTurn {
            state.enteredAt = turn.enteredAt
            state.exit = turn.exit
            state.lastTurn = nil
            return node.state.motion.easings += turn.handovers
        }
        state.lastTurn = Turn(time: now, enteredAt: old.enteredAt, exit: old.exit, handovers: handovers)
        state.enteredAt = old.isHidden ? now : nil
        let length = old.isHidden ? nil : node.playback.length(ofAnimations: .exit)
        state.exit = length.map { Exit(start: now, end: now + $0, box: box) }
    }

    private func note(isAppearing: Bool, by watcher: inout Watcher) {
        state.appearedAt = isAppearing ? now : nil
        state.conditions = [:]
        for handler in node.template.handlers where handler.trigger == (isAppearing ? .appear : .disappear) {
            watcher.run(handler, on: node)
        }
        if isAppearing { scheduleDelays(appearedAt: now, after: nil) }
    }

    /// Leaves out those that were due by `after`.
    private func scheduleDelays(appearedAt: Time, after: Time?) {
        for (index, handler) in node.template.handlers.enumerated() where handler.trigger == .after {
            let delay = Time(seconds: handler.parameter?.number(in: node) ?? 0)
            let time = appearedAt + (delay > .zero ? max(delay, Timeline.tick) : .zero)
            if let after, time <= after { continue }
            node.world.state.agenda.add(.after(handler: index, node.id, appearedAt: appearedAt), at: time)
        }
    }

    private func checkConditions(by watcher: inout Watcher) {
        for (index, handler) in node.template.handlers.enumerated() where handler.trigger == .when {
            let holds = handler.parameter?.isTrue(in: node) ?? false
            let held = state.conditions[index] ?? false
            guard holds != held else { continue }
            state.conditions[index] = holds
            if holds { watcher.run(handler, on: node) }
        }
    }

    func carryOver(from old: Presence, in reload: Reload) {
        guard old.isKnown, node.template.isWatched || node.role == .screen else { return }
        state = old.state
        state.pastValues = []
        state.isOnlyLookOfPast = false
        state.lastTurn = nil
        state.isHidden = node.template.comesAndGoes && !old.node.isShown
        if let appearedAt { scheduleDelays(appearedAt: appearedAt, after: now) }
    }

    /// An enter and an exit are animations, which `Playback` lists.
    func listActivities(in list: ActivityList) {}
}

extension Node {
    var presence: Presence { Presence(of: self) }
    /// Whether it counts for layout and input.
    var isShown: Bool { presence.isShown }
    /// Whether it is drawn: shown, or still on its way out.
    var isDrawn: Bool { presence.isExiting || isShown || presence.isFlyingOff }
}
