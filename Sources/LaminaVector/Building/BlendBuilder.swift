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
            if isCrossFade, nodes.count == 1, addCrossFade(to: nodes[0], in: backdrop) { return }
            context.record(adds ? .plusBlend : mode == .plusDarker ? .plusDarker : .blendMode, at: attributes.site)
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

    /// Lottie's players do not agree on a sum, so the two sides of a cross-fade are simply drawn over each other. Where
    /// both are opaque, that leaves a gap in the alpha, which a copy of the lower side fills from behind. Returns false
    /// if the nodes are no cross-fade.
    private func addCrossFade(to upper: VectorNode, in backdrop: Backdrop) -> Bool {
        let sides = backdrop.inside.filter {
            $0.spans.overlaps(upper.spans) && !backdrop.fillers.contains(ObjectIdentifier($0))
        }
        var fillers: [VectorNode] = []
        var uncovered = upper.spans
        var isExact = true
        for lower in sides {
            var both = attributes.during(lower.spans.intersection(upper.spans))
            let weights = lower.weight(during: both.spans).joined(with: upper.weight(during: both.spans))
            guard weights.maximum(of: { $0 + $1 }) < 1.01 else { return false }
            isExact = isExact && lower.isSolid && upper.isSolid && uncovered.contains(both.spans)
            uncovered = uncovered.subtracting(both.spans)
            guard lower.isSolid, upper.isSolid else { continue }
            let gap = weights.map { $0 + $1 > 0.999 ? 1 : $0 * $1 / ((1 - $0) * (1 - $1)) }
            both.opacity = gap.values == [1] ? nil : gap
            fillers += VectorNode.masking([lower.unfaded], by: [upper.unfaded], both)
        }
        if !isExact { context.record(.crossFade, at: attributes.site) }
        backdrop.fillers.formUnion(fillers.map { ObjectIdentifier($0) })
        backdrop.inside = fillers + backdrop.inside + [upper]
        return true
    }
}

extension VectorNode {
    fileprivate func weight(during spans: Spans) -> Signal<Double> {
        attributes.opacity?.during(spans) ?? Signal(constant: 1)
    }

    fileprivate var unfaded: VectorNode {
        var plain = attributes.plain
        plain.transform = attributes.transform
        return VectorNode(operation, children, plain)
    }

    /// True if the backmost thing that the node draws is opaque, apart from the node's own opacity.
    fileprivate var isSolid: Bool {
        switch operation {
        case .shape(let shape): shape.paint.values.allSatisfy { $0.minAlpha > 0.99 }
        case .image(let bitmap): bitmap.isOpaque
        case .group, .clip, .filter: children.first.map { $0.attributes.opacity == nil && $0.isSolid } ?? false
        default: false
        }
    }
}
