import LaminaModel
import LaminaRuntime

/// Identifies the layer that something belongs to, with its screen and its location in the source.
package struct LayerSource: Hashable, Sendable {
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
    /// The values of all properties that the layer sets, without any motion, animation or sequence.
    var restingValues: [Property: [Double]] {
        Dictionary(uniqueKeysWithValues: template.bindings.map { ($0.property, baseValue(of: $0)) })
    }

    /// The corresponding layer in each copy of the nearest repeat, and that repeat's depth. It is nil outside a repeat.
    var counterparts: (nodes: [Node], depth: Int)? {
        guard let copy = selfAndAncestors.first(where: { $0.template.repeatSpec != nil }) else { return nil }
        let pathFromCopy = selfAndAncestors.prefix { $0 !== copy }.reversed()
        let nodes = (copy.parent?.children ?? []).filter { $0.template === copy.template }.prefix(1000).compactMap {
            top in
            pathFromCopy.reduce(Optional(top)) { outer, step in
                var found: Node?
                outer?.forEachSubnode(.all) { if found == nil, $0.template === step.template { found = $0 } }
                return found
            }
        }
        return (nodes.isEmpty ? [self] : nodes, copy.template.depth)
    }
}
