import LaminaGraphics
import LaminaScene

/// What one layer's expressions read of other layers.
struct References {
    /// The layers inside a node that one name reaches, hidden ones too.
    struct Cache {
        let epoch: Int
        let nodes: [String: [Node]]
    }

    let reader: Node

    func value(of reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        guard !reference.segments.isEmpty else {
            let node = Addresses(root: reader).layer(
                addressed: operands[0].text(in: reader), near: reader, at: location)
            return node.map { read(reference, of: $0) }
        }
        let indices = operands.map { $0.number(in: reader).floored }
        if let node = node(for: reference, indices: indices) { return read(reference, of: node) }
        guard !reader.state.isDismantled else { return nil }
        var rest = indices[...]
        let segments = reference.segments.map { $0.isIndexed ? "\($0.id)[\(rest.popFirst() ?? 0)]" : $0.id }
        reader.fail(Diagnostic("there is no layer '\(segments.joined(separator: "."))' in this screen", at: location))
        return nil
    }

    private static func nodesByName(in scope: Node) -> [String: [Node]] {
        if let known = scope.caches.extras?.references, known.epoch == scope.moment.epoch { return known.nodes }
        var nodes: [String: [Node]] = [:]
        func gather(in node: Node) {
            node.forEachPart(.all) { part in
                guard part.role != .screen, !part.presence.isRemoved else { return }
                let name = part.name
                if let name { nodes[name, default: []].append(part) }
                if name == nil || !part.isAddressScope { gather(in: part) }
            }
        }
        gather(in: scope)
        scope.extraCaches.references = Cache(epoch: scope.moment.epoch, nodes: nodes)
        return nodes
    }

    private func node(for reference: LayerReference, indices: [Int]) -> Node? {
        let scopes = reader.ancestor(atDepth: reference.depth).lineage.lazy.filter {
            $0.isAddressScope || $0.template.depth == 0
        }
        var found = scopes.first { Self.nodesByName(in: $0)[reference.segments[0].id] != nil }
        var indices = indices[...]
        for segment in reference.segments {
            guard let scope = found else { return nil }
            let candidates = Self.nodesByName(in: scope)[segment.id] ?? []
            if segment.isIndexed, let index = indices.popFirst() {
                let isInPlace = candidates.indices.contains(index) && candidates[index].state.index == index
                found = isInPlace ? candidates[index] : candidates.last { $0.state.index == index }
            } else {
                // From inside a copy, its id alone means that copy.
                let own = reader.lineage.first { $0.template.repetition != nil && $0.name == segment.id }
                found = own ?? candidates.last { $0.template.repetition == nil }
            }
        }
        return found
    }

    private func read(_ reference: LayerReference, of node: Node) -> Value {
        switch reference.field {
        case .property(let property): return node.shown(property)
        case .scroll(let axis): return .number(node.scrolling?.offset(axis) ?? 0)
        case .page: return .number(node.scrolling?.shownPage ?? 0)
        case .drag(let axis): return .number(node.dragging.offset(axis))
        case .scrollVelocity(let axis): return .number(node.scrolling?.speed(axis) ?? 0)
        case .dragVelocity(let axis): return .number(node.dragging.velocity(axis))
        case .zoomScale: return .number(node.scrolling?.zoomScale ?? 1)
        case .hovered: return .boolean(node.state.touch.isHovered)
        case .pressed: return .boolean(node.state.touch.isPressed)
        case .focused: return .boolean(node.world.focus.isIn(node))
        case .bounds(let axis, let isSize):
            node.flights.bringUpToDate()
            let box = node.placement.finiteSceneBounds
            return .number(isSize ? box.size[axis] : box.minimum[axis])
        case .edge(let axis, let share):
            let space = reader.ancestor(atDepth: reference.depth).parent ?? reader
            let common = node.lineage.first(where: space.lies(inside:))
            let edge = Self.origin(of: node, axis, in: common) + (share == 0 ? 0 : share * node.size(axis))
            // Both sides are in the points of the common ancestor's content, so its own scrolling is not read.
            let start = space === common ? 0 : Self.origin(of: space, axis, in: common) + space.contentShift(axis)
            return .number(edge - start - (node === common ? node.contentShift(axis) : 0))
        }
    }

    /// A corner among an ancestor's children, with translation, dragging and scrolling but no scaling or turning.
    private static func origin(of inner: Node, _ axis: Axis, in ancestor: Node?) -> Double {
        inner.lineage.prefix { $0 !== ancestor }.reduce(0) { sum, node in
            let shift = node === inner ? 0 : node.contentShift(axis)
            return sum + node.position(axis) + node.placement.translation(axis) + shift
        }
    }
}
