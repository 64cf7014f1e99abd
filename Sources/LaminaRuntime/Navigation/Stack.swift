import LaminaGraphics
import LaminaModel

/// A navigation stack, whose entries are added and removed with transitions. A layer that declares `stack` has a stack
/// of modals, and each modal has a stack of screens.
package struct Stack: Behaviour, Equatable {
    struct State: Sendable {
        /// The entries from back to front, including those that are animating out.
        fileprivate var entries: [NodeID] = []
        /// The number of entries that have ever been added.
        fileprivate var entryCount: Int = 0
    }

    let host: Node

    init?(of node: Node) {
        guard node.role == .screen || node.template.traits.contains(.navigator), node.has(.stack) else { return nil }
        host = node
    }

    /// Creates an empty stack on a node.
    @discardableResult
    init(openedOn node: Node) {
        host = node
        node[.stack] = State()
    }

    private var world: World { host.world }

    var entries: [StackEntry] { (host[.stack]?.entries ?? []).compactMap { world.tree[$0]?.entry } }
    /// The first entry and those near the top. The others are not drawn and receive no events until they are near the
    /// top again.
    var awakeEntries: [StackEntry] {
        let ids = host[.stack]?.entries ?? []
        return (ids.prefix(1) + ids.dropFirst().suffix(Limits.activeScreens)).compactMap { world.tree[$0]?.entry }
    }

    /// Tells invalidation which entries are awake, after one was added or removed.
    private func updateDormancy() {
        let subnodes = host.allocatedSubnodes
        for entry in awakeEntries { subnodes.setDormant(false, of: entry.node) }
        for id in (host[.stack]?.entries ?? []).dropFirst().dropLast(Limits.activeScreens).reversed() {
            guard let screen = world.tree[id], !subnodes.sleeps(screen) else { return }
            subnodes.setDormant(true, of: screen)
        }
    }

    /// The layer that declares `stack` and that this stack belongs to.
    var navigator: Node { host.role == .screen ? host.parent ?? host : host }
    var count: Int { host[.stack]?.entries.count ?? 0 }
    /// The entries that will remain once all transitions have ended.
    var activeEntries: [StackEntry] { entries.filter { $0.status == .inStack } }
    var top: StackEntry? { activeEntriesFromTop.first { _ in true } }
    /// The top entry, or nil if there is no entry below it to go back to.
    var poppable: StackEntry? { activeEntriesFromTop.dropFirst().contains { _ in true } ? top : nil }

    private var activeEntriesFromTop: some Sequence<StackEntry> {
        let tree = world.tree
        return (host[.stack]?.entries ?? []).reversed().lazy.compactMap { tree[$0]?.entry }.filter {
            $0.status == .inStack
        }
    }

    /// The names of the screens in a stack of modals once all transitions have ended, bottom first.
    var screenNames: [String] {
        activeEntries.flatMap { $0.node.stack?.activeEntries.compactMap { $0.screenName } ?? [] }
    }

    // MARK: Drawing

    /// The entries to draw, back to front, starting at the topmost one that is at rest and hides those below.
    var drawnEntries: [StackEntry] {
        let entries = awakeEntries
        let bottom = entries.lastIndex { $0.status != .leaving && $0.screenTransition?.isInEffect != true } ?? 0
        return entries[bottom...].filter { $0.status != .leaving || $0.screenTransition?.isRunning == true }
    }

    var background: PremultipliedColor? {
        let colors = drawnEntries.lazy.compactMap { $0.screenTransition }.filter { $0.isInEffect }.compactMap {
            $0.transition.background
        }
        return colors.first?.color(in: host).premultiplied
    }

    /// Returns the render layers of the entries and of the shared elements that fly between them, back to front.
    func layers() -> [Layer] {
        let drawn = drawnEntries
        for entry in drawn { entry.node.rendering.update() }
        let lifted = drawn.compactMap { $0.screenTransition.flatMap { LiftedSource(of: $0) } }.map {
            (screen: $0.screen, layer: $0.draw())
        }
        let flights = Flight.all(in: self)
        let flying = zip(flights, Flight.layers(of: flights))
        let matching = ScreenMatching(of: drawn, in: host)
        var layers: [Layer] = []
        for entry in drawn {
            if let source = lifted.first(where: { $0.screen === entry.node }) { layers.append(source.layer) }
            if let matching { matching.add(entry.node, to: &layers) } else { layers.append(entry.node.layer) }
            layers += flying.filter { $0.0.screen === entry.node }.map { $0.1 }
        }
        return layers
    }

    // MARK: Coming and going

    /// Adds an entry at rest, without a transition.
    func append(_ template: LayerTemplate, screenName: String?, birth: Time, given: [Int: Value] = [:]) -> StackEntry? {
        let layerID = host.layer.id.part("screen", host[.stack]?.entryCount ?? 0)
        let node = host.makeSubnode(template, as: .screen, layerID: layerID, screenEntryTime: birth)
        node[.entry] = StackEntry.State(screenName: screenName, givenSlots: Array(given.keys))
        host[.stack]?.entryCount += 1
        host[.stack]?.entries.append(node.id)
        updateDormancy()
        node.mount(given: given)
        if screenName == nil { Stack(openedOn: node) }
        return node.entry
    }

    /// Starts the transition of the most recently appended entry over `lower`.
    func transitionIn(_ entry: StackEntry, over lower: StackEntry, by transition: Transition, isReplacing: Bool) {
        // A back gesture on the screen below is cancelled.
        if let dragged = lower.screenTransition, dragged.isHeld {
            dragged.spring(to: dragged.restingPresence, velocity: 0)
        }
        let source = TransitionSource(world.scratch.sender, in: host)
        let screenTransition = ScreenTransition(transition, upper: entry.node, lower: lower, source: source)
        if isReplacing { lower.status = .replaced }
        screenTransition.push(to: entry.detents[0])
    }

    func pop() { if let top = poppable { popAll(from: top) } }

    /// Pops an entry and all above it. Entries that are not visible are removed at once.
    func popAll(from lowest: StackEntry) {
        guard let index = entries.firstIndex(of: lowest),
            let base = entries[..<index].lastIndex(where: { $0.status == .inStack })
        else { return }
        let drawn = drawnEntries
        for entry in entries[(base + 1)...] where !drawn.contains(entry) { remove(entry, relinking: true) }
        for entry in entries[(base + 1)...] where entry.status != .leaving {
            entry.status = .leaving
            entry.screenTransition?.pop()
        }
    }

    /// Removes an entry. If `relinking` is true, the entries that covered it now cover the entry below it.
    private func remove(_ entry: StackEntry, relinking: Bool) {
        host[.stack]?.entries.removeAll { $0 == entry.node.id }
        for covering in entry.coveringTransitions { covering.lower = relinking ? entry.screenTransition?.lower : nil }
        entry.screenTransition?.finish(isFinal: true)
        entry.screenTransition?.discard()
        world.scratch.departedScreens.append(entry.node)
        updateDormancy()
    }

    /// The time at which the next of the stack's transitions ends.
    var nextEnd: Time { awakeEntries.reduce(.never) { min($0, end(of: $1)) } }

    private func isNeeded(_ entry: StackEntry) -> Bool { entry.coveringTransitions.contains { $0.isRunning } }

    /// Returns the time at which an entry's transition may finish. Transitions with shared elements finish in order,
    /// because each interpolates from another's result: a pop waits for the pops above it, and a push for everything
    /// below it.
    private func end(of entry: StackEntry) -> Time {
        guard let screenTransition = entry.screenTransition, screenTransition.isRunning else { return .never }
        guard screenTransition.movesLayers else { return screenTransition.end }
        let end = screenTransition.transition.matches ? max(screenTransition.end, endOfMatching) : screenTransition.end
        if entry.status == .leaving { return isNeeded(entry) ? .never : end }
        // A dormant transition cannot finish, so nothing waits for it.
        let isWaiting = awakeEntries.prefix { $0 != entry }.contains { $0.screenTransition?.movesLayers == true }
        return isWaiting ? .never : end
    }

    /// The time at which the last matching transition ends. Each morphs what the one before has made of a layer, so
    /// they end together, unless one more push would make the lower screen of the first dormant.
    private var endOfMatching: Time {
        func isMatching(_ transition: ScreenTransition) -> Bool {
            transition.transition.matches && transition.isRunning
        }
        let fromFirst = awakeEntries.compactMap { $0.screenTransition }.drop { !isMatching($0) }
        guard fromFirst.count < Limits.activeScreens - 1 else { return .zero }
        return fromFirst.filter(isMatching).reduce(.zero) { max($0, $1.end) }
    }

    /// Brings to rest the transitions that have ended, and drops the entries that are no longer needed.
    func finishTransitions() {
        let entries = awakeEntries
        for entry in entries.reversed() where end(of: entry) <= world.now { entry.screenTransition?.finish() }
        for entry in entries.reversed() where entry.status != .inStack {
            guard !isNeeded(entry), entry.status == .replaced || entry.screenTransition?.isRunning != true else {
                continue
            }
            remove(entry, relinking: entry.status == .replaced)
        }
        if let first = awakeEntries.first, first.screenTransition?.isRunning == false {
            first.screenTransition?.discard()
        }
    }

    // MARK: Behaviour

    /// Rebuilds the stack after a hot reload, without the screens that the new scene no longer has.
    func carryOver(from old: Stack, in reload: Reload) {
        let scene = world.scene
        func isKept(_ entry: StackEntry) -> Bool {
            entry.screenName.map { scene.screens[$0] != nil }
                ?? (entry.node.stack?.activeEntries.contains(where: isKept) == true)
        }
        let kept = old.activeEntries.filter(isKept)
        guard old.host.text(.stack) == host.text(.stack), !kept.isEmpty else { return }
        for entry in entries { entry.node.unmount() }
        host[.stack] = State()
        for entry in kept {
            let lower = top
            let template = entry.screenName.flatMap { scene.screens[$0] } ?? scene.modalFrame
            let given = Self.props(of: entry.node, fitting: template)
            guard
                let newEntry = append(
                    template, screenName: entry.screenName, birth: entry.node.screenEntryTime, given: given)
            else { continue }
            reload.carry(entry.node, to: newEntry.node)
            guard let lower, let screenTransition = entry.screenTransition,
                let transition = successor(of: screenTransition.transition, in: old.world.scene)
            else { continue }
            let resumed = ScreenTransition(
                transition, upper: newEntry.node, lower: lower, source: screenTransition.state.source)
            resumed.resume(screenTransition, detents: newEntry.detents)
        }
    }

    /// Returns the transition that takes the place of one in an earlier scene. The default push follows the platform.
    private func successor(of transition: Transition, in earlier: Scene) -> Transition? {
        let scene = world.scene
        let standard = scene.transitions[scene.settings.platform.pushTransition]
        guard transition.name != earlier.settings.platform.pushTransition else { return standard }
        return scene.transitions[transition.name] ?? standard
    }

    /// Returns the props that a push passed to a screen, keyed by their slots in a reloaded version of its template.
    private static func props(of screen: Node, fitting template: LayerTemplate) -> [Int: Value] {
        var given: [Int: Value] = [:]
        for slot in screen[.entry]?.givenSlots ?? [] {
            let prop = screen.template.variables[slot]
            let newSlot = template.variables.firstIndex {
                $0.name == prop.name && $0.role == .prop && $0.initial.type.accepts(prop.initial.type)
            }
            if let newSlot { given[newSlot] = screen.variables[slot] }
        }
        return given
    }

    /// Lists nothing: each entry lists its own transition.
    func listActivities(in list: ActivityCollector) {}

    var inspectionFields: [(String, JSON)] {
        host.role == .screen ? [] : [("stack", .list(screenNames.map(JSON.text)))]
    }
}

extension Node {
    package var stack: Stack? { Stack(of: self) }
}

extension StateKey<Stack.State> {
    static var stack: Self { Self(.stack) }
}
