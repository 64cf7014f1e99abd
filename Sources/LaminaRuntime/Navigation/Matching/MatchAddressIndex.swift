import LaminaGraphics
import LaminaModel

/// The layers of the scene that are drawn below a screen or an SVG part, with their addresses from there.
struct MatchAddressIndex {
    /// The entries by the identity of their render layers.
    private(set) var entries: [ObjectIdentifier: (node: Node, address: LayerID?)] = [:]
    /// The render layers that stand in for shared elements, which have flights of their own.
    private(set) var placeholders: Set<ObjectIdentifier> = []

    init(below root: Node) { add(root, address: nil, prefix: .root) }

    private mutating func add(_ node: Node, address: LayerID?, prefix: LayerID) {
        entries[ObjectIdentifier(node.layer)] = (node, address)
        for entry in node.stack?.drawnEntries ?? [] { add(entry.node, address: nil, prefix: prefix) }
        for child in node.renderedChildren {
            if !child.sharedElement.isInPlace {
                let copy = child.sharedElement.copyBesideOriginal
                placeholders.insert(ObjectIdentifier(copy ?? child.sharedElement.placeholderLayer))
                guard copy != nil else { continue }
            }
            let address = child.name.map { name in
                prefix.copy(keyed: name).copy(at: child.template.repeatSpec == nil ? -1 : child.index)
            }
            add(child, address: address, prefix: child.isAddressScope ? address ?? prefix : prefix)
        }
    }
}
