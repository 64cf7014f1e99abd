import LaminaGraphics
import LaminaScene

/// Measures how far a scroller can go.
struct ScrollRange {
    /// The room that the content takes along one axis, from which the range at any zoom follows.
    struct Extent {
        /// Where the content ends, before it is zoomed.
        fileprivate var end: Double = 0
        /// The scroller's length without its insets.
        fileprivate var room: Double = 0
        /// For a scroller that zooms: the empty room that its content has on both sides. It does not zoom along.
        fileprivate var margin: Double = 0

        /// The largest offset.
        func range(atZoom zoom: Double) -> Double { max((end - margin) * zoom - room, 0) }

        /// How much of the zoomed content lies before offset 0. It keeps a small picture where it is in the scroller.
        func origin(atZoom zoom: Double) -> Double {
            guard margin > 0 else { return 0 }
            let share = margin / (room - end + margin)
            return margin * zoom - share * max(room - (end - margin) * zoom, 0)
        }
    }
    let scrolling: Scrolling

    private var node: Node { scrolling.node }

    var measured: PerAxis<Extent> { node.template.contentFollowsScroll ? atTheStart { plain } : plain }

    private var plain: PerAxis<Extent> {
        PerAxis { axis in
            guard scrolling.axes.contains(axis) else { return Extent() }
            let inset = ScrollViewport(of: scrolling).insets(axis)
            let contentEnd = node.children.reduce(reorderedEnd(axis)) { max($0, reach(of: $1, axis)) }
            let end = contentEnd + node.sides(.padding, axis).end
            var extent = Extent(end: end, room: node.size(axis) - inset.start - inset.end)
            if scrolling.zooming != nil, end < extent.room {
                let start = node.children.filter { reach(of: $0, axis) > 0 }.map { $0.position(axis) }.min() ?? 0
                extent.margin = max(min(start, extent.room - end), 0)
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

    /// A child that places itself by the scrolling, like a header that stretches, does not count.
    private func reach(of child: Node, _ axis: Axis) -> Double {
        guard child.isShown || child.presence.isCollapsing(along: axis) else { return 0 }
        func follows(_ place: Int) -> Bool {
            child.template.bindings[place].components.first?.reads.contains(.scroll) == true
        }
        let isLoose = follows(LayerTemplate.place(ofPosition: axis)) || follows(LayerTemplate.place(ofSize: axis))
        if isLoose, !node.template.traits.contains(.layout) || child.flag(.absolute) { return 0 }
        let end = child.position(axis) + child.size(axis)
        guard child.template.comesAndGoes, let line = Container(of: node), line.axis == axis else { return end }
        // The gap before a last row comes and goes with that row.
        return end - line.gap * (1 - child.presence.gapShare(along: axis))
    }

    /// Content whose layout goes by the scrolling is measured as it lies when not scrolled. What is being worked out
    /// meanwhile is put aside, and nothing that is supposed here is remembered.
    private func atTheStart(_ measure: () -> PerAxis<Extent>) -> PerAxis<Extent> {
        var aside: [NodeID: NodeCaches] = [:]
        node.forEachNode(.made) { inner in
            aside[inner.id] = inner.caches
            if inner !== node { inner.caches.cells = inner.caches.cells.map { _ in .unknown } }
        }
        for memo in [Memo.freeShare, .linePositions, .rowHeights, .naturalWidth, .naturalHeight] { node.forget(memo) }
        for place in node.template.bindings.indices where place >= Property.box.count {
            node.caches.cells[place] = .unknown
        }
        let phase = node.moment.phase
        node.moment.phase = .supposing
        scrolling.cache.isAtStart = true
        let extents = measure()
        scrolling.cache.isAtStart = false
        node.moment.phase = phase
        node.forEachNode(.made) { inner in
            let before = aside[inner.id] ?? inner.caches
            inner.caches.values = before.values
            inner.caches.sizing = before.sizing
            inner.caches.cells = before.cells.map { $0.isBusy ? .busy : .unknown }
        }
        return extents
    }
}
