import LaminaGraphics

/// What has been drawn so far in one layer, and around it. Neither format can read the pixels behind a shape, so glass
/// and blends get a copy of the nodes that lie there.
final class Backdrop {
    /// The most copies that one copy may hold. Without a limit, each pane would double the work of a player.
    private static let maxNestedCopies: Int = 2

    /// The nodes that lie behind the layer's clip, such as its shadows.
    var behind: [VectorNode] = []
    var clip: Outline?
    /// The nodes inside the clip.
    var inside: [VectorNode] = []
    /// True if a blend inside the layer cannot see what lies behind the layer.
    var isIsolated: Bool = false
    /// True if the inside of the clip is covered, so that a blend has no need of what lies behind.
    var isOpaque: Bool = false
    /// The nodes inside that only fill the gap in a cross-fade.
    var fillers: Set<ObjectIdentifier> = []
    private let outer: (backdrop: Backdrop, placement: Signal<Transform>)?

    init() { outer = nil }

    /// Creates the backdrop of a layer that is placed in another by a transform.
    init(inside backdrop: Backdrop, at placement: Signal<Transform>) { outer = (backdrop, placement) }

    /// Returns what a blur of this region reads. Where too many other panes lie in it, their blurs are left out.
    func copyForBlur(of region: Rect, _ attributes: VectorNode.Attributes) -> [VectorNode] {
        let nodes = copy(of: region, attributes, isForBlend: false)
        guard nodes.reduce(0, { $0 + $1.backdropCount }) > Self.maxNestedCopies else { return nodes }
        return nodes.map(Self.withoutCopies)
    }

    func copyForBlend(of region: Rect, _ attributes: VectorNode.Attributes) -> [VectorNode] {
        copy(of: region, attributes, isForBlend: true)
    }

    private func copy(of region: Rect, _ attributes: VectorNode.Attributes, isForBlend: Bool) -> [VectorNode] {
        func visible(_ nodes: [VectorNode]) -> [VectorNode] {
            nodes.filter { !$0.boundsInParent.intersection(region).isEmpty && $0.spans.overlaps(attributes.spans) }
        }
        var nodes: [VectorNode] = []
        if let outer, !(isForBlend && (isIsolated || isOpaque)),
            let placement = outer.placement.during(attributes.spans).compactMap({ $0.isInvertible ? $0 : nil })
        {
            let around = outer.backdrop.copy(
                of: placement.union { $0.apply(to: region) }, attributes, isForBlend: isForBlend)
            nodes = VectorNode.placing(around, by: placement.map { $0.inverse }, attributes)
        }
        nodes += visible(behind)
        guard let clip else { return nodes + visible(inside) }
        return nodes + VectorNode.make(.clip(clip), visible(inside), attributes)
    }

    private static func withoutCopies(_ node: VectorNode) -> VectorNode {
        guard node.backdropCount > 0 else { return node }
        guard node.operation.copiesBackdrop else { return node.mappingSubnodes(withoutCopies) }
        return VectorNode(.group, node.operation.isBlur ? [] : node.children.map(withoutCopies), node.attributes)
    }
}
