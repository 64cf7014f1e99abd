import LaminaGraphics
import LaminaScene

/// Shared elements that fly on one screen, as one event takes a layer, or its key, away and brings another with that key. They fly
/// among the children of the nearest layer around both.
struct Swaps: Behaviour {
    struct State: Sendable {
        fileprivate var swaps: [Swap]
    }

    fileprivate struct Swap: Sendable {
        let key: String
        let pair: Flights.Pair
        /// Where the old one was, in the host's points.
        let origin: Rect
        let progress: Glide
    }

    /// A layer with a key, and its box in the scene, just before the event in hand.
    typealias Sighting = (key: String, node: Node, box: Rect)

    let host: Node

    init(of node: Node) { host = node }

    private var swaps: [Swap] {
        get { host.state.swaps?.swaps ?? [] }
        nonmutating set { host.state.swaps = newValue.isEmpty ? nil : State(swaps: newValue) }
    }

    private static func elements(in node: Node) -> [(key: String, node: Node)] {
        guard node.role == .screen || (node.template.isWatched && node.isShown) else { return [] }
        var found: [(key: String, node: Node)] = []
        if node.role == .child, let key = node.text(.shared) { found.append((key, node)) }
        node.forEachPart(.awake) { found += elements(in: $0) }
        return found
    }

    static func sightings(in world: World) -> [Sighting] {
        elements(in: world.root).map {
            ($0.key, $0.node, $0.node.placement.projection().apply(to: Rect(size: $0.node.size)))
        }
    }

    /// Once all the actions of an event have run.
    static func start(after sightings: [Sighting], in world: World) {
        let gone = sightings.filter { key, node, _ in
            !key.isEmpty && !node.state.isDismantled
                && (!node.lineage.allSatisfy(\.isShown) || node.text(.shared) != key)
        }
        guard !gone.isEmpty else { return }
        var departed = Dictionary(grouping: gone, by: \.key)
        let known = Set(sightings.map(\.node.id))
        for (key, new) in elements(in: world.root) where !known.contains(new.id) {
            let screen = new.ancestor(atDepth: 0)
            guard let place = departed[key]?.lastIndex(where: { $0.node.ancestor(atDepth: 0) === screen }),
                let timing = new.template.bindings.lazy.compactMap(\.motion).first?.resolve(in: new),
                timing.length > .zero,
                let old = departed[key]?.remove(at: place),
                let host = new.lineage.dropFirst().first(where: { old.node !== $0 && old.node.lies(inside: $0) })
            else { continue }
            Swaps(of: host).add(from: old, to: new, timing: timing)
        }
        world.invalidate()
    }

    private func add(from old: Sighting, to new: Node, timing: Timing) {
        let toScene = host.placement.projection()
        guard toScene.isInvertible, !old.box.isEmpty else { return }
        let progress = Glide(from: 0, to: 1, timing: timing, start: host.world.now)
        let flier = old.node.lineage.allSatisfy(\.isShown) ? Self.double(of: old.node) : old.node
        let pair = Flights.takeOff(from: flier, to: new)
        swaps.append(Swap(key: old.key, pair: pair, origin: toScene.inverse.apply(to: old.box), progress: progress))
        new.presence.returnToPresent()
        flier.presence.stayInThePast()
    }

    /// For one that has only given its key up, and so stays where it is.
    private static func double(of node: Node) -> Node {
        let double = (node.parent ?? node).make(node.template, as: .double)
        double.state.index = node.state.index
        double.start(
            given: Dictionary(
                uniqueKeysWithValues: node.template.variables.indices.map {
                    ($0, node.variables.replacedValue($0) ?? node.variables[$0])
                }))
        return double
    }

    private func land(_ landed: [Swap]) {
        Flights.land(landed.map(\.pair), in: host.world.tree)
        for old in host.world.tree[landed.map(\.pair.lower)] {
            if old.role == .double { old.dismantle() } else { old.presence.returnToPresent() }
        }
    }

    /// For a host that is dismantled.
    func abandon() {
        land(swaps)
        swaps = []
    }

    /// Lands those of each key together, as each goes on from where the one before has it. Says whether any has.
    func watch(by watcher: Watcher) -> Bool {
        let now = host.world.now
        let flying = Set(swaps.filter { now < $0.progress.end }.map(\.key))
        for swap in swaps where now < swap.progress.end { watcher.lookAgain(at: swap.progress.end) }
        let landed = swaps.filter { !flying.contains($0.key) }
        land(landed)
        swaps.removeAll { !flying.contains($0.key) }
        return !landed.isEmpty
    }

    /// Whether a layer that has left its list is still needed for a flight.
    static func needs(_ leaver: Node) -> Bool {
        leaver.lineage.contains { host in
            host.world.tree[Swaps(of: host).swaps.map(\.pair.lower)].contains { $0.lies(inside: leaver) }
        }
    }

    var layers: [Layer] {
        var flights: [Flight] = []
        for swap in swaps {
            let ends = host.world.tree[[swap.pair.lower, swap.pair.upper]].filter { !$0.state.isDismantled }
            guard ends.count == 2 else { continue }
            let index = flights.firstIndex { $0.stands(for: ends[0]) } ?? flights.count
            if index == flights.count {
                var start = FlightEnd(ends[0], in: host) { _ in nil }
                start.move(into: swap.origin)
                flights.append(Flight(from: start, in: host))
            }
            flights[index].move(
                towards: FlightEnd(ends[1], in: host) { _ in nil }, by: swap.progress.value(in: host.moment))
        }
        let holder = Layer()
        holder.children = Flight.layers(of: flights)
        holder.transform = host.scrolling?.contentTransform.inverse ?? .identity
        holder.commit()
        return [holder]
    }

    /// After a save they have landed.
    func carryOver(from old: Swaps, in reload: Reload) {}

    func listActivities(in list: ActivityList) {
        for swap in swaps {
            guard let new = host.world.tree[swap.pair.upper] else { continue }
            list.add(.motion, from: swap.progress.start, to: swap.progress.end, of: new, by: swap.progress.timing) {
                "shared"
            }
        }
    }
}
