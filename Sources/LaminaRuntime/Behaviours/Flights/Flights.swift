import LaminaGraphics
import LaminaScene

/// A layer's part as a shared element, which flies between two screens.
struct Flights: Behaviour {
    struct State: Sendable {
        /// How many transitions it flies in.
        fileprivate var count: Int = 0
        /// The element that stands for it while its screen is kept in view below another.
        fileprivate var lentTo: NodeID?
    }

    /// Where the last frame had it, in its stack's points.
    struct Cache {
        let host: Node
        let look: FlightLook
        /// From its own points to those of the box in flight.
        let face: Transform
    }

    /// One element on two screens.
    struct Pair: Sendable {
        let lower: NodeID
        let upper: NodeID
    }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node.state.flights ?? State() }
        nonmutating set { node.state.flights = newValue }
    }

    var isFlying: Bool { node.state.$flights.exists && state.count > 0 }
    /// False if it is drawn elsewhere.
    var isInPlace: Bool { !node.state.$flights.exists || (state.count == 0 && state.lentTo == nil) }
    /// Whether it, or a layer around it, is drawn elsewhere.
    var isCarried: Bool { node.lineage.contains { !$0.flights.isInPlace } }

    var cache: Cache? { isFlying ? node.caches.extras?.flight : nil }

    /// What is drawn in its place among its siblings.
    var layerInPlace: Layer? { isInPlace ? node.layer : isFlying ? placeInFlight : nil }

    /// Empty, but for a stand-in near the ends of the flight.
    var placeInFlight: Layer {
        let place = node.extraCaches.placeInFlight ?? Layer()
        node.extraCaches.placeInFlight = place
        return place
    }

    /// One for each key. Of several it is the one nearest to the layer that was tapped, else one that is in sight.
    private func elements(near sender: Node?) -> [(key: String, node: Node)] {
        let all = sharedElements
        let around = Set(sender?.lineage.map(\.id) ?? [])
        // Not where it flies: only a frame works that out, and an event cannot count on one.
        func place(of node: Node) -> Rect { node.placement.projection().apply(to: Rect(size: node.size)) }
        let screen = place(of: node)
        func rank(_ node: Node) -> (Int, Int) {
            (node.lineage.count { around.contains($0.id) }, place(of: node).intersection(screen).isEmpty ? 0 : 1)
        }
        let chosen = Dictionary(all) { rank($1) < rank($0) ? $0 : $1 }
        return all.filter { chosen[$0.key] === $0.node }
    }

    /// Sets the elements flying that two screens have in common.
    static func takeOff(from lower: Node?, to upper: Node, sender: Node?) -> [Pair] {
        let arriving = upper.flights.elements(near: nil)
        guard !arriving.isEmpty else { return [] }
        let partners = Dictionary(uniqueKeysWithValues: lower?.flights.elements(near: sender) ?? [])
        return arriving.compactMap { key, node in
            partners[key].map { takeOff(from: $0, to: node) }
        }
    }

    static func takeOff(from old: Node, to new: Node) -> Pair {
        for end in [old, new] { end.flights.state.count += 1 }
        return Pair(lower: old.id, upper: new.id)
    }

    static func replacing(_ old: Node, with new: Node, in pair: Pair) -> Pair {
        guard pair.lower == old.id || pair.upper == old.id else { return pair }
        old.flights.state.count -= 1
        new.flights.state.count += 1
        return pair.lower == old.id ? Pair(lower: new.id, upper: pair.upper) : Pair(lower: pair.lower, upper: new.id)
    }

    /// The transitions that carry it between two screens.
    var passages: [Passage] {
        node.lineage.compactMap(\.entry).flatMap { [$0.passage].compactMap(\.self) + $0.covers }.filter {
            $0.carries(node)
        }
    }

    /// Whether a transition draws it, or has given it to the screen above.
    var isTakenByTransition: Bool { state.lentTo != nil || !passages.isEmpty }

    static func land(_ pairs: [Pair], in tree: NodeTree) {
        for end in tree[pairs.flatMap { [$0.lower, $0.upper] }] {
            end.flights.state.count -= 1
            end.caches.extras?.flight = nil
            end.caches.extras?.placeInFlight = nil
        }
    }

    static func lend(_ pairs: [Pair], in tree: NodeTree) {
        for pair in pairs { tree[pair.lower]?.flights.state.lentTo = pair.upper }
    }

    static func takeBack(_ pairs: [Pair], in tree: NodeTree) {
        for pair in pairs {
            if let lower = tree[pair.lower]?.flights, lower.state.lentTo == pair.upper { lower.state.lentTo = nil }
        }
    }

    /// The layers on show inside it that have a `shared` key, back to front.
    private var sharedElements: [(key: String, node: Node)] {
        var found: [(key: String, node: Node)] = []
        if node.role != .screen, let key = node.text(.shared), !key.isEmpty { found.append((key, node)) }
        node.forEachPart(.drawn) { part in
            let counts = part.role == .screen ? part.entry == node.stack?.top : part.role == .child && part.isShown
            if counts { found += part.flights.sharedElements }
        }
        return found
    }

    /// Where an element flies is worked out with a frame, which an event cannot count on having been drawn.
    func bringUpToDate() { if isCarried { node.world.root.drawing.update() } }

    /// Its box in the scene, if it is lent or lies in something that flies.
    var sceneBounds: Rect? {
        if let partner = node.state.flights?.lentTo.flatMap({ node.world.tree[$0] }), !partner.state.isDismantled {
            return partner.placement.sceneBounds
        }
        guard let flier = node.lineage.first(where: \.flights.isFlying), let flight = flier.caches.extras?.flight else {
            return nil
        }
        let toScene = flight.host.placement.projection() * Projection(flight.look.transform)
        if flier === node { return toScene.apply(to: Rect(size: flight.look.size)) }
        return (toScene * Projection(flight.face) * node.placement.projection(to: flier)).apply(
            to: Rect(size: node.size))
    }

    /// The passage that carries it pairs the elements of the new scene afresh.
    func carryOver(from old: Flights, in reload: Reload) {}

    /// It shows as a part of its transition's bar.
    func listActivities(in list: ActivityList) {}
}

extension Node {
    var flights: Flights { Flights(of: self) }
}
