import LaminaGraphics
import LaminaModel

/// Shared-element flights within one screen, like SwiftUI's `matchedGeometryEffect`. A flight starts when one event
/// removes a layer, or its key, and shows another layer with that key. It is drawn among the children of their nearest
/// common ancestor, the host.
struct MatchedGeometry: Behaviour {
    struct State: Sendable {
        fileprivate var matches: [Match]
    }

    /// One flight from an outgoing layer to the incoming layer with the same key.
    fileprivate struct Match: Sendable {
        let key: String
        let pair: SharedElement.Pair
        /// The outgoing layer's frame, in the host's coordinates.
        let sourceFrame: Rect
        let progress: ScalarAnimation
    }

    /// A layer with a `shared` key, and its frame in scene coordinates just before the current event.
    typealias CapturedElement = (key: String, node: Node, box: Rect)

    let host: Node

    init(of node: Node) { host = node }

    private var matches: [Match] {
        get { host[.matchedGeometry]?.matches ?? [] }
        nonmutating set { host[.matchedGeometry] = newValue.isEmpty ? nil : State(matches: newValue) }
    }

    private static func elements(in node: Node) -> [(key: String, node: Node)] {
        guard node.role == .screen || (node.template.isObserved && node.isShown) else { return [] }
        var found: [(key: String, node: Node)] = []
        if node.role == .child, let key = node.text(.shared) { found.append((key, node)) }
        node.forEachSubnode(.active, where: { $0.contains(.sharedElement) }) { found += elements(in: $0) }
        return found
    }

    static func captureElements(in world: World) -> [CapturedElement] {
        elements(in: world.root).map {
            ($0.key, $0.node, $0.node.placement.projection().apply(to: Rect(size: $0.node.size)))
        }
    }

    /// Starts the flights that an event has caused. Call this once all of the event's actions have run.
    static func start(after captured: [CapturedElement], in world: World) {
        let gone = captured.filter { key, node, _ in
            !key.isEmpty && !node.isUnmounted
                && (!node.selfAndAncestors.allSatisfy { $0.isShown } || node.text(.shared) != key)
        }
        guard !gone.isEmpty else { return }
        var departed = Dictionary(grouping: gone, by: { $0.key })
        let existingIDs = Set(captured.map { $0.node.id })
        var pairs: [(host: Node, old: CapturedElement, new: Node, timing: Timing)] = []
        for (key, new) in elements(in: world.root) where !existingIDs.contains(new.id) {
            let screen = new.ancestor(atDepth: 0)
            guard let index = departed[key]?.lastIndex(where: { $0.node.ancestor(atDepth: 0) === screen }),
                let timing = new.template.bindings.lazy.compactMap({ $0.motion }).first?.resolve(in: new),
                timing.length > .zero,
                let old = departed[key]?.remove(at: index),
                let host = new.selfAndAncestors.dropFirst().first(where: {
                    old.node !== $0 && old.node.lies(inside: $0)
                })
            else { continue }
            pairs.append((host, old, new, timing))
        }
        guard !pairs.isEmpty else { return }
        // Reverting the outgoing layer to its earlier appearance is a jump too, which cancels the jump that the event
        // caused.
        let transaction = world.scratch.capture
        let isSameEvent = transaction.time == world.now
        world.animate(timing: isSameEvent ? transaction.timing : nil, isInstant: isSameEvent && transaction.isInstant) {
            for (host, old, new, timing) in pairs { MatchedGeometry(of: host).add(from: old, to: new, timing: timing) }
        }
        world.scratch.sharedElementsBefore = nil
    }

    private func add(from old: CapturedElement, to new: Node, timing: Timing) {
        let toScene = host.placement.projection()
        guard toScene.isInvertible, !old.box.isEmpty else { return }
        let progress = ScalarAnimation(from: 0, to: 1, timing: timing, start: host.world.now)
        let flyingNode =
            old.node.selfAndAncestors.allSatisfy { $0.isShown } ? Self.makeDuplicate(of: old.node) : old.node
        let pair = SharedElement.beginFlight(from: flyingNode, to: new)
        matches.append(
            Match(key: old.key, pair: pair, sourceFrame: toScene.inverse.apply(to: old.box), progress: progress))
        for screenTransition in old.node.sharedElement.screenTransitions {
            screenTransition.replaceEndpoint(old.node, with: new)
        }
        new.presence.unfreezeState()
        flyingNode.presence.freezeState()
    }

    /// Makes a temporary duplicate to fly in place of a layer that only lost its key, and so remains visible.
    private static func makeDuplicate(of node: Node) -> Node {
        let layerID = node.layer.id.part("duplicate").copy(keyed: String(node.world.now.flicks))
        let duplicate = (node.parent ?? node).makeSubnode(node.template, as: .frozenCopy, layerID: layerID)
        duplicate.index = node.index
        duplicate.mount(
            given: Dictionary(
                pairs: node.template.variables.indices.map {
                    ($0, node.variables.replacedValue($0) ?? node.variables[$0])
                }))
        return duplicate
    }

    private func finish(_ finished: [Match]) {
        SharedElement.endFlights(finished.map { $0.pair }, in: host.world.tree)
        for old in host.world.tree[finished.map({ $0.pair.lower })] {
            if old.role == .frozenCopy { old.unmount() } else { old.presence.unfreezeState() }
        }
    }

    /// Ends all flights at once, when the host is unmounted.
    func cancelAll() {
        finish(matches)
        matches = []
    }

    /// Ends the flights that are complete, and returns true if there were any. Flights with the same key end together,
    /// because each interpolates from the previous one.
    func update(by observer: LifecycleObserver) -> Bool {
        let now = host.world.now
        let flying = Set(matches.filter { now < $0.progress.end }.map { $0.key })
        for swap in matches where now < swap.progress.end { observer.schedulePoll(at: swap.progress.end) }
        let finished = matches.filter { !flying.contains($0.key) }
        guard !finished.isEmpty else { return false }
        finish(finished)
        matches.removeAll { !flying.contains($0.key) }
        return true
    }

    /// Returns true if a layer that has been removed from its list is still needed for a flight.
    static func needs(_ removedNode: Node) -> Bool {
        removedNode.selfAndAncestors.contains { host in
            host.world.tree[MatchedGeometry(of: host).matches.map { $0.pair.lower }].contains {
                $0.lies(inside: removedNode)
            }
        }
    }

    /// Returns the flights whose last endpoint satisfies `isWanted`, in the coordinates of `space`, which is the host
    /// or one of its ancestors.
    func flights(in space: Node, resting: (Node) -> Transform?, endingOn isWanted: (Node) -> Bool) -> [Flight] {
        var chains: [[(match: Match, old: Node, new: Node)]] = []
        for swap in matches {
            let ends = host.world.tree[[swap.pair.lower, swap.pair.upper]].filter { !$0.isUnmounted }
            guard ends.count == 2 else { continue }
            let index = chains.firstIndex { $0.contains { $0.old === ends[0] || $0.new === ends[0] } } ?? chains.count
            if index == chains.count { chains.append([]) }
            chains[index].append((swap, ends[0], ends[1]))
        }
        let toSpace = host.selfAndAncestors.prefix { $0 !== space }.reduce(Transform.identity) { map, outer in
            ((outer.parent === space ? resting(outer) : nil) ?? outer.placement.affineToParent) * map
        }
        return chains.filter { isWanted($0[$0.count - 1].new) }.map { chain in
            var start = FlightEndpoint(chain[0].old, in: space, resting: resting)
            start.move(into: toSpace.apply(to: chain[0].match.sourceFrame))
            var flight = Flight(from: start, in: space)
            for (swap, _, new) in chain {
                let goal = Flight(from: FlightEndpoint(new, in: space, resting: resting), in: space)
                flight.interpolate(towards: goal, by: swap.progress.value(in: host.evaluation))
            }
            return flight
        }
    }

    /// The render layers of the flights, except those that a screen transition carries and draws itself.
    var layers: [Layer] {
        let flights = flights(in: host, resting: { _ in nil }, endingOn: { !$0.sharedElement.isTakenByTransition })
        let container = host.makeLayer("flights")
        container.children = Flight.layers(of: flights)
        container.transform = host.scrolling?.contentTransform.inverse ?? .identity
        container.commit()
        return [container]
    }

    /// Carries nothing over: a hot reload ends the flights.
    func carryOver(from old: MatchedGeometry, in reload: Reload) {}

    func listActivities(in list: ActivityCollector) {
        for swap in matches {
            guard let new = host.world.tree[swap.pair.upper] else { continue }
            list.add(.motion, from: swap.progress.start, to: swap.progress.end, of: new, by: swap.progress.timing) {
                "shared"
            }
        }
    }
}

extension StateKey<MatchedGeometry.State> {
    static let matchedGeometry: Self = Self()
}
