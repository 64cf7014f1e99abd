import LaminaGraphics

/// Adds a layer's nodes to those behind it, by its blend mode.
struct BlendBuilder {
    /// The most copies of backdrops that the copy behind a blend may hold.
    private static let maxNestedCopies: Int = 7

    let context: BuildContext
    let attributes: VectorNode.Attributes

    func add(_ nodes: [VectorNode], by mode: BlendMode, to backdrop: Backdrop) {
        guard mode != .normal, let bounds = nodes.first?.boundsInParent,
            let behind = VectorNode.make(.group, backdrop.copyForBlend(of: bounds, attributes), attributes).first
        else { return backdrop.inside += nodes }
        let adds = mode == .plus || mode == .plusLighter
        let isCrossFade = adds && backdrop.isIsolated && backdrop.behind.isEmpty
        if context.format == .lottie {
            let loss: Loss =
                isCrossFade ? .crossFade : adds ? .plusBlend : mode == .plusDarker ? .plusDarker : .blendMode
            context.record(loss, at: attributes.site)
            backdrop.inside += VectorNode.make(.blend(mode, backdrop: nil), nodes, attributes)
        } else if isCrossFade {
            addSum(of: nodes, to: backdrop)
        } else if behind.backdropCount <= Self.maxNestedCopies {
            backdrop.inside += VectorNode.make(.blend(mode, backdrop: behind), nodes, attributes)
        } else {
            context.record(.tooManyBlends, at: attributes.site)
            backdrop.inside += nodes
        }
    }

    /// A sum of translucent things cannot be drawn over one of them, so it takes their place for as long as it shows.
    private func addSum(of nodes: [VectorNode], to backdrop: Backdrop) {
        let spans = attributes.spans
        let added = backdrop.inside.filter { $0.spans.overlaps(spans) }
        guard let other = VectorNode.make(.group, added, attributes).first else { return backdrop.inside += nodes }
        backdrop.inside = backdrop.inside.flatMap { node -> [VectorNode] in
            let rest = node.spans.subtracting(spans)
            return rest.isEmpty ? [] : VectorNode.make(.group, [node], node.attributes.during(rest))
        }
        backdrop.inside += VectorNode.make(.sum(other), nodes, attributes)
    }
}
