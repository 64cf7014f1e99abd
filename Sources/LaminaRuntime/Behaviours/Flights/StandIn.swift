import LaminaGraphics
import LaminaScene

/// A flight is drawn above everything. Near an end that something covers, cuts or masks, it is also drawn in that
/// layer's own place, and the two are cross-faded. So what lies over it gives way gradually.
struct StandIn {
    /// The part of the way in which it does.
    private static var stretch: Double { 0.3 }

    let end: FlightEnd
    let host: Node
    /// 1 at that end, and 0 from some way off.
    let nearness: Double

    /// `weight` is the end's share of the flight.
    init(for end: FlightEnd, weight: Double, in host: Node) {
        self.end = end
        self.host = host
        let near = ((weight - 1) / Self.stretch + 1).clamped(0, 1)
        let hasPlace = end.node.lineage.prefix { $0 !== host }.allSatisfy {
            $0.role == .screen || ($0.isDrawn && $0.role != .double)
        }
        nearness = near > 0 && hasPlace && Self.isObscured(end.node, in: host) ? near * near * (3 - 2 * near) : 0
    }

    /// By anything but an upright, square clip, which a flight can take along.
    private static func isObscured(_ node: Node, in host: Node) -> Bool {
        var area = node.layer.extent
        for inner in node.lineage.prefix(while: { $0 !== host }) {
            let layer = inner.layer
            if inner.role != .screen, layer.projection != nil || layer.blend != .normal { return true }
            if inner !== node, acts(inner, on: area) { return true }
            guard let parent = inner.parent else { break }
            // What flies on this screen is drawn above all of its host's children.
            if parent !== host, parent.state.$swaps.exists { return true }
            let placed = layer.transform.apply(to: area)
            let siblings = parent.caches.drawing.children
            let above =
                inner.role == .screen
                ? (parent === host ? [] : siblings[...]) : siblings.drop { $0 !== inner }.dropFirst()
            if above.contains(where: {
                $0.text(.shared) != node.text(.shared) && !restingExtent(of: $0).intersection(placed).isEmpty
            }) {
                return true
            }
            area = inner.placement.flatToParent.apply(to: area)
        }
        return false
    }

    /// Measures what a layer draws as if nothing inside it were in flight. Its own layer may hold the stand-ins of an
    /// earlier frame, and no frame may depend on another.
    private static func restingExtent(of node: Node) -> Rect {
        var holdsFlier = false
        if node.template.hasWatchedChildren {
            node.forEachNode(.made) { holdsFlier = holdsFlier || ($0 !== node && $0.flights.isFlying) }
        }
        guard holdsFlier else { return node.layer.extentInParent }
        let inside = node.caches.drawing.children.reduce(Rect(size: node.size)) { $0.union(restingExtent(of: $1)) }
        return node.layer.projection?.apply(to: inside) ?? node.layer.transform.apply(to: inside)
    }

    private static func acts(_ outer: Node, on area: Rect) -> Bool {
        let layer = outer.layer
        if outer.mask != nil || layer.isFiltered || (layer.dim > 0 && outer.role != .screen) { return true }
        if let width = layer.border?.width,
            !layer.box.inset(by: width).surelyContains(area.moved(by: Point(-width, -width)))
        {
            return true
        }
        let isPlainCut = layer.box.largestRadius == 0 && layer.transform.isUpright && !outer.flights.isFlying
        return layer.clips && !isPlainCut && !layer.box.surelyContains(area)
    }

    /// From the node's points to the host's, as things are now.
    private var toHost: Transform {
        var map = end.node.placement.flatToParent
        for outer in end.node.lineage.dropFirst().prefix(while: { $0 !== host }) {
            if let flight = outer.flights.cache, flight.host === host {
                return flight.look.transform * flight.face * map
            }
            map = outer.placement.flatToParent * map
        }
        return map
    }

    /// `flying` is the flight's own layer, in the host's points.
    func show(_ flying: Layer) {
        let place = end.node.flights.placeInFlight
        guard nearness > 0 || !place.children.isEmpty else { return }
        place.children = []
        let toHost = toHost
        if nearness > 0, toHost.isInvertible {
            let copy = Layer(copying: flying)
            copy.transform = toHost.inverse * flying.transform
            let rest = (1 - nearness) * (1 - nearness)
            // It stays nearly whole while the flight fades in over it, so that the two never let the ground through.
            copy.opacity = min(flying.opacity / max(end.outerOpacity, 1e-6), 1) * (1 - rest * rest)
            copy.commit()
            place.transform = end.node.layer.transform
            place.projection = end.node.layer.projection
            place.blend = end.node.layer.blend
            place.children = [copy]
        }
        place.commit()
        for outer in end.node.lineage.dropFirst().prefix(while: { $0 !== host }) { outer.drawing.commitAgain() }
    }
}
