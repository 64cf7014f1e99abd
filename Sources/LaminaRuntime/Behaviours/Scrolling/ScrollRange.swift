import LaminaGraphics
import LaminaModel

/// Measures how far a scroller can scroll.
struct ScrollRange {
    /// The content's measurements along one axis, from which the range at any zoom follows.
    struct Extent {
        /// The position of the content's trailing edge, before zooming.
        fileprivate var contentEnd: Double = 0
        /// The scroller's length minus its insets.
        fileprivate var availableSpace: Double = 0
        /// The empty space on both sides of the content in a scroller that zooms. It is not scaled with the content.
        fileprivate var margin: Double = 0

        /// Returns the maximum scroll offset.
        func range(atZoom zoom: Double) -> Double { max((contentEnd - margin) * zoom - availableSpace, 0) }

        /// Returns the length of the zoomed content that lies before offset 0. This keeps content that is smaller than
        /// the scroller in position.
        func origin(atZoom zoom: Double) -> Double {
            guard margin > 0 else { return 0 }
            let fraction = margin / (availableSpace - contentEnd + margin)
            return margin * zoom - fraction * max(availableSpace - (contentEnd - margin) * zoom, 0)
        }
    }
    let scrolling: Scrolling

    private var node: Node { scrolling.node }

    var measured: PerAxis<Extent> {
        node.template.contentFollowsScroll ? withZeroOffset { currentExtents } : currentExtents
    }

    private var currentExtents: PerAxis<Extent> {
        PerAxis { axis in
            guard scrolling.axes.contains(axis) else { return Extent() }
            let inset = ScrollViewport(of: scrolling).insets(axis)
            let contentEnd = node.children.reduce(reorderedEnd(axis)) { max($0, trailingEdge(of: $1, axis)) }
            let end = contentEnd + node.sides(.padding, axis).end
            var extent = Extent(contentEnd: end, availableSpace: node.size(axis) - inset.start - inset.end)
            if scrolling.zooming != nil, end < extent.availableSpace {
                let start = node.children.filter { trailingEdge(of: $0, axis) > 0 }.map { $0.position(axis) }.min() ?? 0
                extent.margin = max(min(start, extent.availableSpace - end), 0)
            }
            return extent
        }
    }

    /// Returns where the rows of a list that is being reordered will end. Two rows that swap pass each other, and the
    /// list must not shrink meanwhile.
    private func reorderedEnd(_ axis: Axis) -> Double {
        guard node.template.children.contains(where: { $0.traits.contains(.reorder) }),
            node.children.contains(where: { Reordering(of: $0)?.isLifted == true })
        else { return 0 }
        let rows = node.children.filter { $0.template.traits.contains(.reorder) && $0.isShown }
        return rows.map { $0.restingPosition(axis) + $0.size(axis) }.max() ?? 0
    }

    /// Returns the position of a child's trailing edge. A child whose frame depends on the scroll offset, such as a
    /// stretchy header, does not count.
    private func trailingEdge(of child: Node, _ axis: Axis) -> Double {
        guard child.isShown || child.presence.isCollapsing(along: axis) else { return 0 }
        func readsScroll(_ bindingIndex: Int) -> Bool {
            child.template.bindings[bindingIndex].components.first?.reads.contains(.scroll) == true
        }
        let dependsOnScroll =
            readsScroll(LayerTemplate.bindingIndex(ofPosition: axis))
            || readsScroll(LayerTemplate.bindingIndex(ofSize: axis))
        if dependsOnScroll, !node.template.traits.contains(.layout) || child.flag(.absolute) { return 0 }
        let end = child.position(axis) + child.size(axis)
        guard child.template.hasEnterOrExit, let line = FlexLayout(of: node), line.axis == axis else { return end }
        // The gap before the last row grows and shrinks with that row.
        return end - line.gap * (1 - child.presence.gapFraction(along: axis))
    }

    /// Measures content whose layout depends on the scroll offset as if the offset were zero. Evaluations in progress
    /// are saved and restored, and the hypothetical values are not cached.
    private func withZeroOffset(_ measure: () -> PerAxis<Extent>) -> PerAxis<Extent> {
        var savedCaches: [NodeID: NodeCaches] = [:]
        node.forEachNode(.existing) { inner in
            savedCaches[inner.id] = inner.caches
            if inner !== node { inner.caches.stamps = inner.caches.stamps.map { _ in .dirty } }
        }
        for key in [DerivedValueKey.growUnit, .linePositions, .rowHeights, .naturalWidth, .naturalHeight] {
            node.invalidate(key)
        }
        for bindingIndex in node.template.bindings.indices where bindingIndex >= Property.box.count {
            node.caches.stamps[bindingIndex] = .dirty
        }
        let phase = node.evaluation.phase
        node.evaluation.phase = .speculative
        scrolling.cache.isAtStart = true
        let extents = measure()
        scrolling.cache.isAtStart = false
        node.evaluation.phase = phase
        node.forEachNode(.existing) { inner in
            let before = savedCaches[inner.id] ?? inner.caches
            inner.caches.values = before.values
            inner.caches.sizing = before.sizing
            inner.caches.stamps = before.stamps.map { $0.isEvaluating ? .evaluating : .dirty }
        }
        return extents
    }
}
