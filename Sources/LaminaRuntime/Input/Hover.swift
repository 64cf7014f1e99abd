import LaminaGraphics
import LaminaScene

/// The layers that the pointer rests on. A layer is hovered while one inside it is, wherever that lies.
struct Hover {
    /// Only those that something may ask about, innermost first.
    private(set) var nodes: [Node] = []

    init(at point: Point, in world: World) {
        if world.scene.readsHover { self.init(under: point, in: world) } else { self.init() }
    }

    private init() {}

    private init(under point: Point, in world: World) {
        var seen: Set<NodeID> = []
        for hit in Hits(at: point, in: world, takesAll: true).nodes {
            for node in hit.lineage where seen.insert(node.id).inserted {
                if node.template.holdsHoverReader || Self.stops(at: node) { nodes.append(node) }
            }
            if Self.stops(at: hit) || Hits.takesPointer(hit) { break }
        }
    }

    /// The layers under a point whose `hovered` or `pressed` is read from elsewhere.
    static func named(at point: Point, in world: World) -> [Node] {
        let names = world.scene.hoveredNames
        return names.isEmpty ? [] : Hover(under: point, in: world).nodes.filter { $0.name.map(names.contains) == true }
    }

    /// A layer that has no use for the pointer lets it through to those behind.
    private static func stops(at node: Node) -> Bool {
        let named = node.world.scene.hoveredNames
        return node.template.handlesPointer || node.template.readsHover
            || (!named.isEmpty && node.name.map(named.contains) == true)
    }
}
