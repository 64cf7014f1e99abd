import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Entries that come and go by transitions. A layer with `stack` has one of modals, and each modal one of screens.
struct Stack: Behaviour, Equatable {
    struct State: Sendable {
        /// Back to front, with those that are on their way out.
        fileprivate var entries: [NodeID] = []
    }

    let host: Node

    init?(of node: Node) {
        guard node.state.$stack.exists else { return nil }
        host = node
    }

    /// Gives a node an empty one.
    @discardableResult
    init(openedOn node: Node) {
        host = node
        node.state.stack = State()
    }

    private var world: World { host.world }

    var entries: [StackEntry] { (host.state.stack?.entries ?? []).compactMap { world.tree[$0]?.entry } }
    /// The first, and those near the top. The others are not drawn, and hear of no event until they come up again.
    var awakeEntries: [StackEntry] {
        let ids = host.state.stack?.entries ?? []
        return (ids.prefix(1) + ids.dropFirst().suffix(Limits.screensAwake)).compactMap { world.tree[$0]?.entry }
    }

    /// The layer with `stack` that this belongs to.
    var navigator: Node { host.role == .screen ? host.parent ?? host : host }
    var count: Int { host.state.stack?.entries.count ?? 0 }
    /// As they will be once all transitions have ended.
    var standing: [StackEntry] { entries.filter { $0.standing == .inStack } }
    var top: StackEntry? { standingFromTop.first { _ in true } }
    var poppable: StackEntry? { standingFromTop.dropFirst().contains { _ in true } ? top : nil }

    private var standingFromTop: some Sequence<StackEntry> {
        let tree = world.tree
        return (host.state.stack?.entries ?? []).reversed().lazy.compactMap { tree[$0]?.entry }.filter {
            $0.standing == .inStack
        }
    }

    /// For a stack of modals: the screens as they will be, bottom first.
    var screenNames: [String] { standing.flatMap { $0.node.stack?.standing.compactMap(\.screenName) ?? [] } }

    // MARK: Drawing

    /// Back to front, down to the first that has come to rest and hides those below.
    var drawnEntries: [StackEntry] {
        let entries = awakeEntries
        let bottom = entries.lastIndex { $0.standing != .leaving && $0.passage?.isInEffect != true } ?? 0
        return entries[bottom...].filter { $0.standing != .leaving || $0.passage?.isRunning == true }
    }

    var background: PremultipliedColor? {
        let colors = drawnEntries.lazy.compactMap(\.passage).filter(\.isInEffect).compactMap(\.transition.background)
        return colors.first?.color(in: host).premultiplied
    }

    /// The layers of its entries and of the elements that fly between them, back to front.
    func layers() -> [Layer] {
        let drawn = drawnEntries
        for entry in drawn { entry.node.drawing.update() }
        let flights = Flight.all(in: self)
        let flying = zip(flights, Flight.layers(of: flights))
        return drawn.flatMap { entry in [entry.node.layer] + flying.filter { $0.0.screen === entry.node }.map(\.1) }
    }

    // MARK: Coming and going

    /// Adds an entry at rest. It has no passage yet.
    func append(_ template: LayerTemplate, screenName: String?, birth: Time, given: [Int: Value] = [:]) -> StackEntry? {
        let node = host.make(template, as: .screen, birth: birth)
        node.state.entry = StackEntry.State(screenName: screenName, givenSlots: Array(given.keys))
        host.state.stack?.entries.append(node.id)
        node.start(given: given)
        if screenName == nil { Stack(openedOn: node) }
        return node.entry
    }

    /// Brings the entry that was appended last in over `lower`.
    func bringIn(_ entry: StackEntry, over lower: StackEntry, by transition: Transition, isReplacing: Bool) {
        // A back gesture on the screen below is over.
        if let held = lower.passage, held.isHeld { held.spring(to: held.restingPresence, velocity: 0) }
        let source = TransitionSource(world.scratch.sender, in: host)
        let passage = Passage(transition, upper: entry.node, lower: lower, source: source)
        if isReplacing { lower.standing = .buried }
        // A detent may go by the size that the transition gives the screen.
        world.invalidate()
        passage.push(to: entry.detents[0])
    }

    func pop() { if let top = poppable { popAll(from: top) } }

    /// Pops an entry and all above it. Those that cannot be seen go at once.
    func popAll(from lowest: StackEntry) {
        guard let index = entries.firstIndex(of: lowest),
            let base = entries[..<index].lastIndex(where: { $0.standing == .inStack })
        else { return }
        let drawn = drawnEntries
        for entry in entries[(base + 1)...] where !drawn.contains(entry) { remove(entry, passingOn: true) }
        for entry in entries[(base + 1)...] where entry.standing != .leaving {
            entry.standing = .leaving
            entry.passage?.pop()
        }
    }

    /// With `passingOn`, what came over it now comes over the one that it came over.
    private func remove(_ entry: StackEntry, passingOn: Bool) {
        host.state.stack?.entries.removeAll { $0 == entry.node.id }
        for cover in entry.covers { cover.lower = passingOn ? entry.passage?.lower : nil }
        entry.passage?.finish(isFinal: true)
        entry.passage?.discard()
        world.scratch.departedScreens.append(entry.node)
    }

    /// When the next of its transitions ends.
    var nextEnd: Time { awakeEntries.reduce(.never) { min($0, end(of: $1)) } }

    private func isNeeded(_ entry: StackEntry) -> Bool { entry.covers.contains(where: \.isRunning) }

    /// Transitions that carry shared elements end in order, as each goes on from where another has them: a pop waits
    /// for the pops above it, and a push for all that is below it.
    private func end(of entry: StackEntry) -> Time {
        guard let passage = entry.passage, passage.isRunning else { return .never }
        guard passage.hasFlights else { return passage.end }
        if entry.standing == .leaving { return isNeeded(entry) ? .never : passage.end }
        let isWaiting = entries.prefix { $0 != entry }.contains { $0.passage?.hasFlights == true }
        return isWaiting ? .never : passage.end
    }

    /// Brings to rest the transitions that have ended, and drops the entries that are no longer needed.
    func finishTransitions() {
        let entries = awakeEntries
        for entry in entries.reversed() where end(of: entry) <= world.now { entry.passage?.finish() }
        for entry in entries.reversed() where entry.standing != .inStack {
            guard !isNeeded(entry), entry.standing == .buried || entry.passage?.isRunning != true else { continue }
            remove(entry, passingOn: entry.standing == .buried)
        }
        if let first = awakeEntries.first, first.passage?.isRunning == false { first.passage?.discard() }
    }

    // MARK: Behaviour

    /// Screens that the new scene no longer has drop out.
    func carryOver(from old: Stack, in reload: Reload) {
        let scene = world.scene
        func isKept(_ entry: StackEntry) -> Bool {
            entry.screenName.map { scene.screens[$0] != nil }
                ?? (entry.node.stack?.standing.contains(where: isKept) == true)
        }
        let kept = old.standing.filter(isKept)
        guard old.host.text(.stack) == host.text(.stack), !kept.isEmpty else { return }
        for entry in entries { entry.node.dismantle() }
        host.state.stack = State()
        for entry in kept {
            let lower = top
            let template = entry.screenName.flatMap { scene.screens[$0] } ?? scene.modalFrame
            let given = Self.props(of: entry.node, fitting: template)
            guard let heir = append(template, screenName: entry.screenName, birth: entry.node.birth, given: given)
            else { continue }
            reload.carry(entry.node, to: heir.node)
            guard let lower, let passage = entry.passage,
                let transition = scene.transitions[passage.transition.name] ?? scene.transitions["ios"]
            else { continue }
            let resumed = Passage(transition, upper: heir.node, lower: lower, source: passage.state.source)
            resumed.resume(passage, detents: heir.detents)
        }
    }

    /// Those that a push gave a screen, by their slots in another version of it.
    private static func props(of screen: Node, fitting template: LayerTemplate) -> [Int: Value] {
        var given: [Int: Value] = [:]
        for slot in screen.state.entry?.givenSlots ?? [] {
            let prop = screen.template.variables[slot]
            let newSlot = template.variables.firstIndex {
                $0.name == prop.name && $0.role == .prop && $0.initial.type.accepts(prop.initial.type)
            }
            if let newSlot { given[newSlot] = screen.variables[slot] }
        }
        return given
    }

    /// Each entry lists its own transition.
    func listActivities(in list: ActivityList) {}

    var inspected: [(String, JSON)] { host.role == .screen ? [] : [("stack", .list(screenNames.map(JSON.text)))] }
}

extension Node {
    var stack: Stack? { Stack(of: self) }
}
