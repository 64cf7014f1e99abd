import LaminaGraphics
import LaminaScene

/// Measures how far a scroller can go.
struct ScrollRange {
    let scrolling: Scrolling

    private var node: Node { scrolling.node }

    /// The largest offset on each axis.
    var measured: Size { node.template.contentFollowsScroll ? atTheStart { plain } : plain }

    private var plain: Size {
        Size { axis in
            guard scrolling.axes.contains(axis) else { return 0 }
            let inset = node.sides(.inset, axis)
            let extent = node.children.reduce(0) { max($0, reach(of: $1, axis)) } + node.sides(.padding, axis).end
            return max(inset.start + extent * scrolling.zoomScale + inset.end - node.size(axis), 0)
        }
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
    private func atTheStart(_ measure: () -> Size) -> Size {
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
        let size = measure()
        scrolling.cache.isAtStart = false
        node.moment.phase = phase
        node.forEachNode(.made) { inner in
            let before = aside[inner.id] ?? inner.caches
            inner.caches.values = before.values
            inner.caches.sizing = before.sizing
            inner.caches.cells = before.cells.map { $0.isBusy ? .busy : .unknown }
        }
        return size
    }
}
