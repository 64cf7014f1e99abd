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
            let minimumEnd = node.firstFromFeatures { $0.minimumContentEnd(of: scrolling, along: axis) } ?? 0
            let contentEnd = node.children.reduce(minimumEnd) { max($0, trailingEdge(of: $1, axis)) }
            let end = contentEnd + node.sides(.padding, axis).end
            var extent = Extent(contentEnd: end, availableSpace: node.size(axis) - inset.start - inset.end)
            if scrolling.scalesContent, end < extent.availableSpace {
                let start = node.children.filter { trailingEdge(of: $0, axis) > 0 }.map { $0.position(axis) }.min() ?? 0
                extent.margin = max(min(start, extent.availableSpace - end), 0)
            }
            return extent
        }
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
        var saved: [(node: Node, words: [Int64])] = []
        node.forEachNode(.existing) { inner in
            let count = min(inner.storage.count, inner.slots.eventStamps.lowerBound)
            saved.append((inner, (0..<count).map { inner.storage[$0] }))
            for slot in inner.slots.valueStamps where slot < count && (inner !== node || dependsOnContent(slot)) {
                inner[stamp: slot] = .stale
            }
        }
        let phase = node.evaluation.phase
        node.evaluation.phase = .speculative
        scrolling.cache.isAtStart = true
        let extents = measure()
        scrolling.cache.isAtStart = false
        node.evaluation.phase = phase
        for (inner, words) in saved {
            // A value that was dirty has been read since, so it must pass on the next change again.
            for (index, word) in words.enumerated() {
                let wasDirty = inner.slots.valueStamps.contains(index) && CacheStamp(bits: word) == .dirty
                inner.storage[index] = wasDirty ? CacheStamp.stale.bits : word
            }
        }
        node.forEachNode(.existing) { $0.markValuesStale() }
        return extents
    }

    /// Returns true if one of the scroller's own cached values has to be evaluated again to measure its content.
    private func dependsOnContent(_ slot: Int) -> Bool {
        if let bindingIndex = node.slots.bindingIndex(ofStamp: slot) { return bindingIndex >= Property.box.count }
        let keys: [DerivedValueKey] = [.growUnit, .linePositions, .rowHeights, .naturalWidth, .naturalHeight]
        return keys.contains { node.slots.stamp(of: $0) == slot }
    }
}
