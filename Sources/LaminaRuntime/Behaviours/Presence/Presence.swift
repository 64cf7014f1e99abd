import LaminaGraphics
import LaminaScene

/// Coming and going: whether a layer is there, since when, and the handlers that wait on that.
struct Presence: Behaviour {
    struct State: Sendable {
        /// Whether it has been looked at after an event.
        fileprivate var isKnown: Bool = false
        fileprivate var isHidden: Bool = false
        /// Its item has left the list.
        fileprivate var isRemoved: Bool = false
        /// Set while it and all around it are shown, on the screen in front.
        fileprivate var appearedAt: Time?
        fileprivate var enteredAt: Time?
        @Sparse fileprivate var exit: Exit?
        @Sparse fileprivate var lastBox: Rect?
        /// What it reads in place of some state, while it or a layer around it is leaving a list.
        fileprivate var pastValues: [(variable: VariableReference, value: Value)] = []
        /// For each `when` handler, whether its condition held.
        fileprivate var conditions: [Int: Bool] = [:]
    }

    fileprivate struct Exit: Sendable {
        let start: Time
        let end: Time
        /// It keeps the box that it had.
        let box: Rect
    }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node.state.presence }
        nonmutating set { node.state.presence = newValue }
    }

    private var now: Time { node.moment.now }
    private var exit: Exit? { node.state.presence.exit }
    private var frame: Rect { Rect(origin: node.position, size: node.size) }

    var isKnown: Bool { node.state.presence.isKnown }
    var isRemoved: Bool { node.state.presence.isRemoved }
    /// Whether it has left its list, and its exit is over.
    var isGone: Bool { isRemoved && exit == nil }
    var appearedAt: Time? { node.state.presence.appearedAt }
    var enterStart: Time? { node.state.presence.enteredAt }
    var exitStart: Time? { exit?.start }
    var frozenBox: Rect? { exit?.box }

    fileprivate var isExiting: Bool {
        guard let end = exit?.end, now < end else { return false }
        node.moment.changes(from: end, until: end + Time(flicks: 1))
        return true
    }

    func pastValue(of variable: VariableReference) -> Value? {
        node.state.presence.pastValues.first { $0.variable == variable }?.value
    }

    // MARK: Lists

    /// A copy that is leaving goes on reading the state that its list came from as that was, or else its `index` and
    /// `item` would no longer fit it.
    func leave(listFrom source: Expression) {
        guard !isRemoved else { return }
        defer { state.isRemoved = true }
        guard node.template.hasAnimation(.exit) else { return }
        let past = source.variablesRead.compactMap { variable in
            node.variables.holder(of: variable).replacedValue(variable.slot).map { (variable, $0) }
        }
        if !past.isEmpty { node.forEachNode { $0.presence.state.pastValues = past } }
    }

    func returnToList() {
        guard isRemoved else { return }
        node.forEachNode { $0.state.presence.pastValues = [] }
        state.isRemoved = false
    }

    // MARK: After an event

    /// `isAppearing` is whether all around it is shown and in front. With `isNew`, its parent has only just come, so
    /// it does not enter by itself. Gives the same two for the layers inside it.
    func watch(isAppearing outer: Bool, isNew: Bool, by watcher: inout Watcher) -> (isAppearing: Bool, isNew: Bool) {
        let isShown = node.isShown
        let isFirstLook = !isKnown
        if isFirstLook || state.isHidden == isShown { change(toShown: isShown, isAnimated: !(isFirstLook && isNew)) }
        let isAppearing = outer && isShown
        if isAppearing != (appearedAt != nil) { note(isAppearing: isAppearing, by: &watcher) }
        if isAppearing { checkConditions(by: &watcher) }
        if isShown, node.template.hasAnimation(.exit) { state.lastBox = frame }
        if let exit, now >= exit.end {
            state.exit = nil
            node.world.invalidate()
        } else if let exit {
            watcher.lookAgain(at: exit.end)
        }
        return (isAppearing, isFirstLook)
    }

    /// For a screen that has left its stack.
    func disappear(by watcher: inout Watcher) {
        guard appearedAt != nil else { return }
        node.forEachNode { if $0.presence.appearedAt != nil { $0.presence.note(isAppearing: false, by: &watcher) } }
    }

    /// Starts its enter or its exit. If the other was still playing, it goes on from what is on show.
    private func change(toShown isShown: Bool, isAnimated: Bool) {
        let old = state
        state.isKnown = true
        state.isHidden = !isShown
        guard isAnimated, old.isKnown || isShown,
            node.template.hasAnimation(.enter) || node.template.hasAnimation(.exit)
        else { return }
        let length = node.playback.length(ofAnimations: isShown ? .enter : .exit)
        func start() {
            state.enteredAt = isShown ? now : nil
            state.exit = isShown ? nil : length.map { Exit(start: now, end: now + $0, box: old.lastBox ?? frame) }
            node.world.invalidate()
        }
        let enterEnd = old.enteredAt.map { $0 + (node.playback.length(ofAnimations: .enter) ?? .zero) }
        guard now < enterEnd ?? now || old.exit != nil else { return start() }
        Motion.withoutJump([node], timing: Timing(curve: .ease, duration: min(length?.seconds ?? 0.25, 1)), start)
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
        if let appearedAt { scheduleDelays(appearedAt: appearedAt, after: now) }
    }

    /// An enter and an exit are animations, which `Playback` lists.
    func listActivities(in list: ActivityList) {}
}

extension Node {
    var presence: Presence { Presence(of: self) }
    /// Whether it counts for layout and input.
    var isShown: Bool { !presence.isRemoved && !flag(.hidden) }
    /// Whether it is drawn: shown, or still on its way out.
    var isDrawn: Bool { presence.isExiting || isShown }
}
