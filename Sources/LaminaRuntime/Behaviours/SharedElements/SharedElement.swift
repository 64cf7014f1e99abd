import LaminaGraphics
import LaminaModel

/// A layer's role as a shared element, which flies between two screens during a transition.
package struct SharedElement {
    struct State: Sendable {
        /// The number of flights in which the layer is an endpoint.
        fileprivate var flightCount: Int = 0
        /// The matching element on the screen above, which replaces this one while this screen stays visible beneath
        /// it.
        fileprivate var lentTo: NodeID?
    }

    /// Where the flight was drawn in the last frame, in the coordinates of its host.
    struct Cache {
        let host: Node
        let appearance: FlightAppearance
        /// The transform from the layer's coordinates to those of the flight's box.
        let contentTransform: Transform
    }

    /// The two layers that represent one element on two screens.
    struct Pair: Sendable {
        let lower: NodeID
        let upper: NodeID
    }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node[.flights] ?? State() }
        nonmutating set { node[.flights] = newValue }
    }

    private var hasState: Bool {
        (node.template.bindingIndex(of: .shared) != nil || node.template.isInteractive) && node.has(.flights)
    }
    var isFlying: Bool { hasState && state.flightCount > 0 }
    /// True unless the layer is in flight or has been lent to the screen above.
    var isInPlace: Bool { !hasState || (state.flightCount == 0 && state.lentTo == nil) }
    /// True if the layer or one of its ancestors is drawn out of place.
    package var isDisplaced: Bool {
        node.selfAndAncestors.contains { !$0.sharedElement.isInPlace } || node.matchingHost != nil
    }

    var cache: Cache? { isFlying ? node.extras?.flight : nil }

    /// The render layer to draw at this layer's position among its siblings, or nil while it is lent.
    var layerInPlace: Layer? { isInPlace ? node.layer : isFlying ? placeholderLayer : nil }

    /// The render layer that takes this layer's position during a flight. It is empty except for an in-place copy near
    /// the flight's endpoints.
    var placeholderLayer: Layer {
        let placeholder = node.extraCaches.flightPlaceholder ?? node.makeLayer("placeholder")
        node.extraCaches.flightPlaceholder = placeholder
        return placeholder
    }

    /// The part of the placeholder that belongs to the flight, if the placeholder also holds the layer itself.
    var copyBesideOriginal: Layer? {
        let parts = placeholderLayer.children
        return parts.count == 2 && parts[0].children.first === node.layer ? parts[1] : nil
    }

    /// Returns one shared element of this screen for each key. Among duplicates it prefers the one closest in the tree
    /// to the tapped layer, then one that is on screen.
    private func elements(near sender: Node?) -> [(key: String, node: Node)] {
        let all = sharedElements
        let senderAncestors = Set(sender?.selfAndAncestors.map { $0.id } ?? [])
        // This uses the layout position. The in-flight position is computed only when a frame is drawn, which an event
        // must not depend on.
        func frame(of node: Node) -> Rect { node.placement.projection().apply(to: Rect(size: node.size)) }
        let screen = frame(of: node)
        func rank(_ node: Node) -> (Int, Int) {
            (
                node.selfAndAncestors.count { senderAncestors.contains($0.id) },
                frame(of: node).intersection(screen).isEmpty ? 0 : 1
            )
        }
        let chosen = Dictionary(pairs: all.map { ($0.key, $0.node) }) { rank($1) < rank($0) ? $0 : $1 }
        return all.filter { chosen[$0.key] === $0.node }
    }

    /// Starts a flight for each shared element that both screens have.
    static func beginFlights(from lower: Node?, to upper: Node, sender: Node?) -> [Pair] {
        let arriving = upper.sharedElement.elements(near: nil)
        guard !arriving.isEmpty else { return [] }
        let partners = Dictionary(pairs: lower?.sharedElement.elements(near: sender).map { ($0.key, $0.node) } ?? [])
        return arriving.compactMap { key, node in
            partners[key].map { beginFlight(from: $0, to: node) }
        }
    }

    /// Leaves only a placeholder among the layer's siblings, until `returnToPlace`.
    func leavePlace() { state.flightCount += 1 }

    func returnToPlace() {
        state.flightCount -= 1
        node.extras?.flight = nil
        node.extras?.flightPlaceholder = nil
    }

    static func beginFlight(from old: Node, to new: Node) -> Pair {
        for end in [old, new] { end.sharedElement.leavePlace() }
        return Pair(lower: old.id, upper: new.id)
    }

    static func replacing(_ old: Node, with new: Node, in pair: Pair) -> Pair {
        guard pair.lower == old.id || pair.upper == old.id else { return pair }
        old.sharedElement.state.flightCount -= 1
        new.sharedElement.state.flightCount += 1
        return pair.lower == old.id ? Pair(lower: new.id, upper: pair.upper) : Pair(lower: pair.lower, upper: new.id)
    }

    /// The screen transitions in which the layer is an endpoint of a flight.
    var screenTransitions: [ScreenTransition] {
        node.selfAndAncestors.compactMap { $0.entry }.flatMap {
            [$0.screenTransition].compactMap { $0 } + $0.coveringTransitions
        }.filter {
            $0.carries(node)
        }
    }

    /// True if a screen transition draws the layer or has lent it to the screen above.
    var isTakenByTransition: Bool { state.lentTo != nil || !screenTransitions.isEmpty }

    static func endFlights(_ pairs: [Pair], in tree: NodeTree) {
        for end in tree[pairs.flatMap { [$0.lower, $0.upper] }] { end.sharedElement.returnToPlace() }
    }

    /// Hides the lower element of each pair for as long as the upper one represents it.
    static func lend(_ pairs: [Pair], in tree: NodeTree) {
        for pair in pairs { tree[pair.lower]?.sharedElement.state.lentTo = pair.upper }
    }

    /// Reverses `lend`, so that the lower elements are drawn again.
    static func takeBack(_ pairs: [Pair], in tree: NodeTree) {
        for pair in pairs {
            if let lower = tree[pair.lower]?.sharedElement, lower.state.lentTo == pair.upper {
                lower.state.lentTo = nil
            }
        }
    }

    /// The visible layers in this subtree that have a `shared` key, back to front.
    private var sharedElements: [(key: String, node: Node)] {
        var found: [(key: String, node: Node)] = []
        if node.role != .screen, let key = node.text(.shared), !key.isEmpty { found.append((key, node)) }
        node.forEachSubnode(.drawn) { part in
            let isIncluded = part.role == .screen ? part.entry == node.stack?.top : part.role == .child && part.isShown
            if isIncluded { found += part.sharedElement.sharedElements }
        }
        return found
    }

    /// Updates the render tree if the layer is displaced. In-flight positions are computed during drawing, and an event
    /// cannot assume that a frame has been drawn.
    func updateFlightGeometry() { if isDisplaced { node.world.root.rendering.update() } }

    /// The layer's bounds in scene coordinates if it is displaced, and otherwise nil.
    var sceneBounds: Rect? {
        if let partner = node[.flights]?.lentTo.flatMap({ node.world.tree[$0] }), !partner.isUnmounted {
            return partner.placement.sceneBounds
        }
        guard let flyingNode = node.selfAndAncestors.first(where: { $0.sharedElement.isFlying }),
            let flight = flyingNode.extras?.flight
        else {
            guard let host = node.matchingHost, let bounds = host.extras?.matchedBounds[node.id] else { return nil }
            return host.placement.projection().apply(to: bounds)
        }
        let toScene = flight.host.placement.projection() * Homography(flight.appearance.transform)
        if flyingNode === node { return toScene.apply(to: Rect(size: flight.appearance.size)) }
        return (toScene * Homography(flight.contentTransform) * node.placement.projection(to: flyingNode)).apply(
            to: Rect(size: node.size))
    }
}

extension Node {
    package var sharedElement: SharedElement { SharedElement(of: self) }
}

extension StateKey<SharedElement.State> {
    static let flights: Self = Self()
}
