import LaminaGraphics
import LaminaModel

/// Finds the layers that the pointer hovers over. A layer is hovered while any descendant is, even one outside its
/// bounds.
package struct HoverTest {
    /// The hovered layers whose hover state something may read, innermost first.
    package private(set) var nodes: [Node] = []

    package init(at point: Point, in world: World) {
        if world.scene.readsHover { self.init(under: point, in: world) } else { self.init() }
    }

    private init() {}

    private init(under point: Point, in world: World) {
        var seen: Set<NodeID> = []
        var names = NameFilter(id: nil)
        for name in world.scene.hoveredNames { names.formUnion(NameFilter(address: name)) }
        for hit in HitTest(at: point, in: world, including: .hoverable(names: names)).nodes {
            for node in hit.selfAndAncestors where seen.insert(node.id).inserted {
                if node.template.subtreeReadsHover || Self.stops(at: node) { nodes.append(node) }
            }
            if Self.stops(at: hit) || HitTest.capturesPointer(hit) { break }
        }
    }

    /// Returns the layers under a point, in scene coordinates, whose `hovered` or `pressed` another layer reads by
    /// name.
    static func referencedByName(at point: Point, in world: World) -> [Node] {
        let names = world.scene.hoveredNames
        return names.isEmpty
            ? [] : HoverTest(under: point, in: world).nodes.filter { $0.name.map(names.contains) == true }
    }

    /// Returns true if the node blocks hovering. A layer that has no use for the pointer lets it through to those
    /// behind.
    private static func stops(at node: Node) -> Bool {
        let names = node.world.scene.hoveredNames
        return node.template.handlesPointer || node.template.readsHover
            || (!names.isEmpty && node.name.map(names.contains) == true)
    }
}
