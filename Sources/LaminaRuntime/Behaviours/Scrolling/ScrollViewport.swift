import LaminaGraphics
import LaminaScene

/// The part of a scroller in which content can be seen: inside its insets, under its sticky headers, and above the
/// keyboard and the foot of the screen.
struct ScrollViewport {
    private let scrolling: Scrolling

    init(of scrolling: Scrolling) { self.scrolling = scrolling }

    private var node: Node { scrolling.node }

    func insets(_ axis: Axis) -> (start: Double, end: Double) {
        let own = node.sides(.inset, axis)
        guard axis == .vertical else { return own }
        return (own.start, own.end + partBelowSheet + (KeyboardAvoidance(of: node)?.inset ?? 0))
    }

    /// How much of the scroller stays out of sight when its sheet is as high as it goes.
    private var partBelowSheet: Double {
        var bottom = node.size(.vertical)
        for outer in node.lineage {
            if outer !== node, outer.scrolling?.axes.contains(.vertical) == true { return 0 }
            if let entry = outer.entry, let transition = entry.passage?.transition, transition.isSheet,
                ![.left, .right, .bottom].contains(transition.gesture), let highest = entry.detents.max(), highest < 1
            {
                let hidden = bottom - highest * outer.size(.vertical)
                return hidden < node.size(.vertical) ? max(hidden, 0) : 0
            }
            guard outer.isInLowSheet else { return 0 }
            bottom += outer.position(.vertical)
        }
        return 0
    }

    /// Returns the offset at which a layer inside the scroller lies at the start of the viewport.
    func offset(aligningStartOf target: Node) -> Point {
        let corner = target.lineage.prefix { $0 !== node }.reduce(.zero) { $0 + $1.position }
        return Point {
            (corner[$0] - headerLength(over: target, along: $0)) * scrolling.zoomScale - scrolling.origin($0)
        }
    }

    /// Returns how far to scroll so that a box of a layer, in the scroller's points, lies in the viewport.
    func travel(toReveal box: Rect, of target: Node, margin: Double) -> Point {
        Point { axis in
            guard scrolling.axes.contains(axis) else { return 0 }
            let insets = insets(axis)
            let start = insets.start + headerLength(over: target, along: axis) * scrolling.zoomScale
            let (before, after) = (box.minimum[axis] - start, box.maximum[axis] - (node.size(axis) - insets.end))
            guard (before < -0.5) != (after > 0.5) else { return 0 }
            let travel = before < -0.5 ? max(before - margin, after) : min(after + margin, before)
            let offset = scrolling.offset(axis)
            // A pager stops only on whole pages.
            let page = node.flag(.paging) ? max(node.size(axis), 1) : nil
            let goal = page.map { ((offset + travel) / $0).rounded(travel > 0 ? .up : .down) * $0 } ?? offset + travel
            return goal.clamped(0, scrolling.range[axis]) - offset
        }
    }

    /// Measures the sticky layers that would lie over a layer if that were scrolled to the start.
    private func headerLength(over target: Node, along axis: Axis) -> Double {
        guard axis == scrolling.mainAxis else { return 0 }
        var length = 0.0
        var corner = Point.zero
        for inner in target.lineage.prefix(while: { $0 !== node }) {
            corner += inner.position
            let siblings = inner.parent?.children ?? []
            for header in siblings where header !== inner && header.isShown && header.flag(.sticky) {
                let box = Rect(origin: header.position, size: header.size)
                let across = axis.other
                let overlaps =
                    box.minimum[across] < corner[across] + max(target.size(across), 1)
                    && corner[across] < box.maximum[across]
                guard overlaps, box.minimum[axis] < corner[axis], Sticking(node: header).limit(axis) > corner[axis]
                else {
                    continue
                }
                length = max(length, box.size[axis])
            }
        }
        return length
    }
}

extension Node {
    /// Whether it lies in a screen that has detents. This is known without working out any layout.
    fileprivate var isInLowSheet: Bool {
        lineage.contains { $0.entry?.firstScreen.template.declared.contains(.detents) == true }
    }
}
