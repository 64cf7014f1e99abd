import LaminaGraphics
import LaminaModel

/// Prevents a pop at a flight's endpoint. A flight is drawn above everything, so near an endpoint that is overlapped,
/// clipped or masked, a copy is also drawn at that layer's own position in the tree. Cross-fading the two makes the
/// overlap appear and disappear gradually. Where another transition is matching the endpoint's screen, the layer itself
/// stays in the tree for that transition to move, and cross-fades with the flight in the same way.
struct InPlaceCrossfade {
    /// The fraction of the flight over which the cross-fade happens.
    private static var fadeSpan: Double { 0.3 }

    let endpoint: FlightEndpoint
    let host: Node
    /// It is 1 at the endpoint, and falls to 0 at `fadeSpan` from it.
    private let nearness: Double
    private let needsCopy: Bool
    /// How far matching transitions have taken the screen from its rest, from 0 to 1. It is nil if there are none.
    private let matchWeight: Double?

    /// The share of the flight that is drawn in place, and not above the screens.
    var strength: Double { nearness * (needsCopy ? 1 : matchWeight ?? 0) }

    /// `weight` is the endpoint's cross-fade weight in the flight.
    init(for endpoint: FlightEndpoint, weight: Double, in host: Node) {
        self.endpoint = endpoint
        self.host = host
        let near = ((weight - 1) / Self.fadeSpan + 1).clamped(0, 1)
        let isInRenderTree = endpoint.node.selfAndAncestors.prefix { $0 !== host }.allSatisfy {
            $0.role == .screen || ($0.isDrawn && $0.role != .frozenCopy)
        }
        nearness = near * near * (3 - 2 * near)
        needsCopy = near > 0 && isInRenderTree && Self.isObscured(endpoint.node, in: host)
        matchWeight = isInRenderTree ? Self.matchWeight(of: endpoint.node, in: host) : nil
    }

    /// Looks only at the transitions that do not carry the layer in a flight of their own.
    private static func matchWeight(of node: Node, in host: Node) -> Double? {
        guard let entry = node.selfAndAncestors.first(where: { $0.parent === host })?.entry else { return nil }
        let matching = entry.transitionsInEffect.filter { $0.transition.matches && !$0.carries(node) }
        let distances = matching.map { abs($0.flightFraction - ($0.upper === entry.node ? 1 : 0)) }
        // A spring ends a little short of its goal, and the weight has to be zero by then.
        return distances.max().map { (($0 - 0.001) / 0.002).clamped(0, 1) }
    }

    /// Returns true if anything overlaps or alters the layer, other than an axis-aligned rectangular clip, which the
    /// flight applies itself.
    private static func isObscured(_ node: Node, in host: Node) -> Bool {
        var area = node.layer.extent
        for inner in node.selfAndAncestors.prefix(while: { $0 !== host }) {
            let layer = inner.layer
            if inner.role != .screen, layer.projection != nil || layer.blend != .normal { return true }
            if inner !== node, affects(inner, on: area) { return true }
            // The rest of an SVG may lie over a part, or mask it.
            if inner.template.svgPartContent?.part != nil { return true }
            guard let parent = inner.parent else { break }
            // Matched-geometry flights within this screen are drawn above all of their host's children.
            if parent !== host, parent.has(.matchedGeometry) { return true }
            let placed = layer.transform.apply(to: area)
            let siblings = parent.renderedChildren
            let above =
                inner.role == .screen
                ? (parent === host ? [] : siblings[...]) : siblings.drop { $0 !== inner }.dropFirst()
            if above.contains(where: {
                $0.text(.shared) != node.text(.shared) && !restingExtent(of: $0).intersection(placed).isEmpty
            }) {
                return true
            }
            area = inner.placement.affineToParent.apply(to: area)
        }
        return false
    }

    /// Measures what a layer draws as if nothing inside it were in flight. Its render layer may still contain in-place
    /// copies from an earlier frame, and no frame may depend on another.
    private static func restingExtent(of node: Node) -> Rect {
        var containsFlight = false
        if node.template.hasObservedChildren {
            node.forEachNode(.existing) {
                containsFlight = containsFlight || ($0 !== node && $0.sharedElement.isFlying)
            }
        }
        guard containsFlight else { return node.layer.extentInParent }
        let inside = node.renderedChildren.reduce(Rect(size: node.size)) { $0.union(restingExtent(of: $1)) }
        return node.layer.projection?.apply(to: inside) ?? node.layer.transform.apply(to: inside)
    }

    /// Returns true if an ancestor's mask, filter, dimming, border or clip changes how `area` looks. `area` is in the
    /// ancestor's coordinates.
    private static func affects(_ ancestor: Node, on area: Rect) -> Bool {
        let layer = ancestor.layer
        if ancestor.mask != nil || layer.isFiltered || (layer.dim > 0 && ancestor.role != .screen) { return true }
        if let width = layer.border?.width,
            !layer.box.inset(by: width).conservativelyContains(area.moved(by: Point(-width, -width)))
        {
            return true
        }
        let isRectangularClip =
            layer.box.largestRadius == 0 && layer.transform.isAxisAligned && !ancestor.sharedElement.isFlying
        // A clip also thins the smoothed edge of a layer that only touches it.
        return layer.clips && !isRectangularClip && !layer.box.conservativelyContains(area.grown(by: 1))
    }

    /// The current transform from the node's coordinates to the host's.
    private var toHost: Transform {
        var transform = endpoint.node.placement.affineToParent
        for ancestor in endpoint.node.selfAndAncestors.dropFirst().prefix(while: { $0 !== host }) {
            if let flight = ancestor.sharedElement.cache, flight.host === host {
                return flight.appearance.transform * flight.contentTransform * transform
            }
            transform = ancestor.placement.affineToParent * transform
        }
        return transform
    }

    /// Installs or removes the in-place copy. `flying` is the flight's render layer, in the host's coordinates.
    func show(_ flying: Layer) {
        let placeholder = endpoint.node.sharedElement.placeholderLayer
        guard needsCopy || matchWeight != nil || !placeholder.children.isEmpty else { return }
        placeholder.assign(from: Layer(id: placeholder.id))
        let toHost = toHost
        if needsCopy, toHost.isInvertible {
            let copy = Layer(copying: flying)
            copy.transform = toHost.inverse * flying.transform
            copy.opacity = min(flying.opacity / max(endpoint.ancestorOpacity, 1e-6), 1) * Self.opacity(for: nearness)
            copy.commit()
            placeholder.transform = endpoint.node.layer.transform
            placeholder.projection = endpoint.node.layer.projection
            placeholder.blend = endpoint.node.layer.blend
            placeholder.children = [copy]
        }
        placeholder.commit()
        if let matchWeight { addOriginal(to: placeholder, weight: matchWeight) }
        for ancestor in endpoint.node.selfAndAncestors.dropFirst().prefix(while: { $0 !== host }) {
            ancestor.rendering.recommit()
        }
    }

    /// Puts the layer itself behind what the placeholder shows. It stays there when it has faded out, so that its
    /// partner on the other screen is still matched.
    private func addOriginal(to placeholder: Layer, weight: Double) {
        let original = Layer.group([endpoint.node.layer], id: placeholder.id.part("original"))
        original.opacity = Self.opacity(for: nearness * weight)
        original.commit()
        let copy = Layer(copying: placeholder)
        copy.id = placeholder.id.part("copy")
        copy.opacity = Self.opacity(for: 1 - weight)
        copy.commit()
        placeholder.assign(from: Layer(id: placeholder.id))
        placeholder.children = [original, copy]
        placeholder.commit()
    }

    /// A layer stays nearly opaque while another fades in over it, so that the background never shows through both.
    private static func opacity(for strength: Double) -> Double {
        let falloff = (1 - strength) * (1 - strength)
        return 1 - falloff * falloff
    }
}
