import LaminaScene

/// Which layer something belongs to, and where that is written.
package struct LayerPlace: Sendable {
    package var layer: String
    package let screen: String?
    package let template: ObjectIdentifier
    package var location: Location

    init(of node: Node) {
        let outermost = node.ancestor(atDepth: 0).template

        screen = node.world.scene.screens.first { $0.value === outermost }?.key
        layer = node.role == .screen ? screen ?? node.title : node.title
        template = ObjectIdentifier(node.template)
        location = node.template.location
    }
}

extension Node {
    /// The numbers of all that it sets, as they are without any motion, animation or sequence.
    var restingValues: [Property: [Double]] {
        Dictionary(uniqueKeysWithValues: template.bindings.map { ($0.property, ownValue(of: $0)) })
    }

    /// The same layer in each copy of the nearest repeat, and the depth of that repeat. Nil outside any.
    var counterparts: (nodes: [Node], depth: Int)? {
        guard let copy = lineage.first(where: { $0.template.repetition != nil }) else { return nil }
        let way = lineage.prefix { $0 !== copy }.reversed()
        let nodes = (copy.parent?.children ?? []).filter { $0.template === copy.template }.prefix(1000).compactMap {
            top in
            way.reduce(Optional(top)) { outer, step in
                var found: Node?
                outer?.forEachPart(.all) { if found == nil, $0.template === step.template { found = $0 } }
                return found
            }
        }
        return (nodes.isEmpty ? [self] : nodes, copy.template.depth)
    }
}
