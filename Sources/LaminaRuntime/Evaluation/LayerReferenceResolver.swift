import LaminaGraphics
import LaminaModel

/// Resolves the references that one layer's expressions make to other layers, such as `header.height`.
struct LayerReferenceResolver {
    /// The node whose expression is being evaluated.
    let reader: Node

    func value(of reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        if case .visibleCount = reference.field { return visibleCount(reference, operands: operands, at: location) }
        guard !reference.segments.isEmpty else {
            let node = LayerPathResolver(root: reader).layer(
                addressed: operands[0].text(in: reader), near: reader, at: location)
            return node.map { read(reference, of: $0) }
        }
        let indices = operands.map { $0.number(in: reader).floored }
        if let node = node(at: reference.segments[...], from: reference.depth, indices: indices) {
            return read(reference, of: node)
        }
        guard !reader.isUnmounted else { return nil }
        var remainingIndices = indices[...]
        let segments = reference.segments.map { $0.isIndexed ? "\($0.id)[\(remainingIndices.popFirst() ?? 0)]" : $0.id }
        reader.fail(Diagnostic("there is no layer '\(segments.joined(separator: "."))' in this screen", at: location))
        return nil
    }

    /// Counts the copies of a repeat. There may be none, so the repeat is found through its parent.
    private func visibleCount(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        var name = reference.segments.last?.id ?? ""
        var scopes = Array(reader.ancestor(atDepth: reference.depth).selfAndAncestors)
        if reference.segments.count > 1 {
            let indices = operands.map { $0.number(in: reader).floored }
            scopes = node(at: reference.segments.dropLast(), from: reference.depth, indices: indices).map { [$0] } ?? []
        } else if reference.segments.isEmpty {
            let address = operands[0].text(in: reader)
            let separator = address.lastIndex { $0 == "." || $0 == "/" }
            name = separator.map { String(address[$0...].dropFirst()) } ?? address
            if let separator {
                let outer = String(address[..<separator])
                let scope = LayerPathResolver(root: reader).layer(addressed: outer, near: reader, at: location)
                scopes = scope.map { [$0] } ?? []
            }
        }
        for scope in scopes {
            if let count = Self.countCopies(named: name, in: scope) { return .number(Double(count)) }
        }
        if !reader.isUnmounted { reader.fail(Diagnostic("there is no repeated layer '\(name)' here", at: location)) }
        return nil
    }

    private static func countCopies(named name: String, in node: Node) -> Int? {
        let repeated = node.archetype.children.first {
            $0.template.repeatSpec != nil && $0.template.id?.constantText == name
        }
        if let repeated { return node.children { $0 === repeated }.count { !$0.presence.isRemoved } }
        let filter = NameFilter(address: name)
        var count: Int?
        node.forEachSubnode(.active, where: { filter.intersects($0.names) }) { subnode in
            if !subnode.isAddressScope { count = countCopies(named: name, in: subnode) ?? count }
        }
        return count
    }

    private static func nodesByName(in scope: Node) -> [String: [Node]] {
        scope.memoize(.nameIndex) { scope.extraCaches.nodesByName = indexByName(scope) }
        return scope.extraCaches.nodesByName
    }

    private static func indexByName(_ scope: Node) -> [String: [Node]] {
        var nodes: [String: [Node]] = [:]
        func gather(in node: Node) {
            node.forEachSubnode(.all, where: { !$0.names.isEmpty }) { subnode in
                guard subnode.role != .screen, !subnode.presence.isRemoved else { return }
                let name = subnode.name
                if let name { nodes[name, default: []].append(subnode) }
                if name == nil || !subnode.isAddressScope { gather(in: subnode) }
            }
        }
        gather(in: scope)
        return nodes
    }

    private func node(at segments: ArraySlice<(id: String, isIndexed: Bool)>, from depth: Int, indices: [Int]) -> Node?
    {
        let scopes = reader.ancestor(atDepth: depth).selfAndAncestors.lazy.filter {
            $0.isAddressScope || $0.template.depth == 0
        }
        var found = scopes.first { Self.nodesByName(in: $0)[segments[0].id] != nil }
        var indices = indices[...]
        for segment in segments {
            guard let scope = found else { return nil }
            let candidates = Self.nodesByName(in: scope)[segment.id] ?? []
            if segment.isIndexed, let index = indices.popFirst() {
                let isInPlace = candidates.indices.contains(index) && candidates[index].index == index
                found = isInPlace ? candidates[index] : candidates.last { $0.index == index }
            } else {
                // From inside a copy, its id alone means that copy.
                let enclosingCopy = reader.selfAndAncestors.first {
                    $0.template.repeatSpec != nil && $0.name == segment.id
                }
                found = enclosingCopy ?? candidates.last { $0.template.repeatSpec == nil }
            }
        }
        return found
    }

    private func read(_ reference: LayerReference, of node: Node) -> Value {
        switch reference.field {
        case .property(let property): return node.presentedValue(property)
        case .scroll(let axis): return .number(node.scrolling?.offset(axis) ?? 0)
        case .page: return .number(node.scrolling?.shownPage ?? 0)
        case .drag(let axis): return .number(node.dragging.offset(axis))
        case .scrollVelocity(let axis): return .number(node.scrolling?.speed(axis) ?? 0)
        case .dragVelocity(let axis): return .number(node.dragging.velocity(axis))
        case .visibleCount: preconditionFailure("a count is read from the repeat's parent")
        case .zoomScale: return .number(node.scrolling?.zoomScale ?? 1)
        case .hovered: return .boolean(node.interaction.isHovered)
        case .pressed: return .boolean(node.interaction.isPressed)
        case .focused: return .boolean(node.world.textInputClient?.node.lies(inside: node) == true)
        case .bounds(let axis, let isSize):
            node.sharedElement.updateFlightGeometry()
            let box = node.placement.finiteSceneBounds
            return .number(isSize ? box.size[axis] : box.minimum[axis])
        case .edge(let axis, let fraction):
            let space = reader.ancestor(atDepth: reference.depth).parent ?? reader
            let common = node.selfAndAncestors.first(where: space.lies(inside:))
            let edge = Self.origin(of: node, axis, in: common) + (fraction == 0 ? 0 : fraction * node.size(axis))
            // Both edges are in the common ancestor's content space, so that ancestor's own scroll offset is not read.
            let start = space === common ? 0 : Self.origin(of: space, axis, in: common) + space.contentShift(axis)
            return .number(edge - start - (node === common ? node.contentShift(axis) : 0))
        }
    }

    /// Returns the origin of `inner` in an ancestor's content space. It includes translation, dragging and scrolling,
    /// but not scale or rotation.
    private static func origin(of inner: Node, _ axis: Axis, in ancestor: Node?) -> Double {
        inner.selfAndAncestors.prefix { $0 !== ancestor }.reduce(0) { sum, node in
            let shift = node === inner ? 0 : node.contentShift(axis)
            return sum + node.position(axis) + node.placement.translation(axis) + shift
        }
    }
}
