import LaminaGraphics
import LaminaScene

/// The layers that the pointer rests on. A layer is hovered while one inside it is, wherever that lies.
struct Hover {
    /// Only those that something may ask about, innermost first.
    private(set) var nodes: [Node] = []

    init(at point: Point, in world: World) {
        guard world.scene.readsHover else { return }
        var seen: Set<NodeID> = []
        for hit in Hits(at: point, in: world, takesAll: true).nodes {
            for node in hit.lineage where seen.insert(node.id).inserted {
                if node.template.holdsHoverReader || Self.stops(at: node) { nodes.append(node) }
            }
            if Self.stops(at: hit) || Hits.takesPointer(hit) { break }
        }
    }

    /// A layer that has no use for the pointer lets it through to those behind.
    private static func stops(at node: Node) -> Bool {
        let named = node.world.scene.hoveredNames
        return node.template.handlesPointer || node.template.readsHover
            || (!named.isEmpty && node.name.map(named.contains) == true)
    }
}
