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
        var pairs: [(host: Node, old: Sighting, new: Node, timing: Timing)] = []
        for (key, new) in elements(in: world.root) where !known.contains(new.id) {
            let screen = new.ancestor(atDepth: 0)
            guard let place = departed[key]?.lastIndex(where: { $0.node.ancestor(atDepth: 0) === screen }),
                let timing = new.template.bindings.lazy.compactMap(\.motion).first?.resolve(in: new),
                timing.length > .zero,
                let old = departed[key]?.remove(at: place),
                let host = new.lineage.dropFirst().first(where: { old.node !== $0 && old.node.lies(inside: $0) })
            else { continue }
            pairs.append((host, old, new, timing))
        }
        guard !pairs.isEmpty else { return }
        // The old layer goes back to how it looked. That is a step too, which cancels the one that the event has made.
        let look = world.scratch.look
        let isSameEvent = look.time == world.now
        world.animate(timing: isSameEvent ? look.timing : nil, isInstant: isSameEvent && look.isInstant) {
            for (host, old, new, timing) in pairs { Swaps(of: host).add(from: old, to: new, timing: timing) }
        }
        world.scratch.sightings = nil
    }

    private func add(from old: Sighting, to new: Node, timing: Timing) {
        let toScene = host.placement.projection()
        guard toScene.isInvertible, !old.box.isEmpty else { return }
        let progress = Glide(from: 0, to: 1, timing: timing, start: host.world.now)
        let flier = old.node.lineage.allSatisfy(\.isShown) ? Self.double(of: old.node) : old.node
        let pair = Flights.takeOff(from: flier, to: new)
        swaps.append(Swap(key: old.key, pair: pair, origin: toScene.inverse.apply(to: old.box), progress: progress))
        for passage in old.node.flights.passages { passage.replaceEnd(old.node, with: new) }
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

    /// Returns the flights whose last end passes a test, in the points of the host or of a layer around it.
    func flights(in space: Node, resting: (Node) -> Transform?, endingOn isWanted: (Node) -> Bool) -> [Flight] {
        var chains: [[(swap: Swap, old: Node, new: Node)]] = []
        for swap in swaps {
            let ends = host.world.tree[[swap.pair.lower, swap.pair.upper]].filter { !$0.state.isDismantled }
            guard ends.count == 2 else { continue }
            let index = chains.firstIndex { $0.contains { $0.old === ends[0] || $0.new === ends[0] } } ?? chains.count
            if index == chains.count { chains.append([]) }
            chains[index].append((swap, ends[0], ends[1]))
        }
        let toSpace = host.lineage.prefix { $0 !== space }.reduce(Transform.identity) { map, outer in
            ((outer.parent === space ? resting(outer) : nil) ?? outer.placement.flatToParent) * map
        }
        return chains.filter { isWanted($0[$0.count - 1].new) }.map { chain in
            var start = FlightEnd(chain[0].old, in: space, resting: resting)
            start.move(into: toSpace.apply(to: chain[0].swap.origin))
            var flight = Flight(from: start, in: space)
            for (swap, _, new) in chain {
                let goal = Flight(from: FlightEnd(new, in: space, resting: resting), in: space)
                flight.move(towards: goal, by: swap.progress.value(in: host.moment))
            }
            return flight
        }
    }

    /// A transition that carries an element draws its flight too.
    var layers: [Layer] {
        let flights = flights(in: host, resting: { _ in nil }, endingOn: { !$0.flights.isTakenByTransition })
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
