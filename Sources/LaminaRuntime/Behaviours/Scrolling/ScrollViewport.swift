import LaminaGraphics
import LaminaModel

/// The part of a scroller in which content is visible: inside its insets, below its sticky headers, and above the
/// keyboard and the bottom of the screen.
struct ScrollViewport {
    /// A sticky layer, with its box in its parent and the position at which it stops sticking.
    private typealias Header = (node: Node, box: Rect, limit: Double)
    /// The sticky children of the parents that have been searched so far.
    private typealias HeaderCache = [ObjectIdentifier: [Header]]

    private let scrolling: Scrolling

    init(of scrolling: Scrolling) { self.scrolling = scrolling }

    private var node: Node { scrolling.node }

    func insets(_ axis: Axis) -> (start: Double, end: Double) {
        let declared = node.sides(.inset, axis)
        guard axis == .vertical else { return declared }
        let extra = node.firstFromFeatures { $0.bottomInset(of: scrolling) } ?? 0
        return (declared.start, declared.end + heightBelowScreen + extra)
    }

    /// The height of the scroller that stays off screen when its sheet is at its highest detent.
    private var heightBelowScreen: Double {
        var bottom = node.size(.vertical)
        for ancestor in node.selfAndAncestors {
            if ancestor !== node, ancestor.scrolling?.axes.contains(.vertical) == true { return 0 }
            if let entry = ancestor.entry, let transition = entry.screenTransition?.transition, transition.isSheet,
                ![.left, .right, .horizontal, .bottom].contains(transition.gesture), let highest = entry.detents.max(),
                highest < 1
            {
                let hidden = bottom - highest * ancestor.size(.vertical)
                return hidden < node.size(.vertical) ? max(hidden, 0) : 0
            }
            guard ancestor.isInScreenWithDetents else { return 0 }
            bottom += ancestor.position(.vertical)
        }
        return 0
    }

    /// Returns the offset at which a layer inside the scroller lies at the start of the viewport.
    func offset(aligningStartOf target: Node) -> Point {
        Point { offsets(aligningStartsOf: [target], along: $0)[0] }
    }

    /// Returns that offset for each of many layers, whose siblings are searched for headers only once.
    func offsets(aligningStartsOf targets: [Node], along axis: Axis) -> [Double] {
        var cache: HeaderCache = [:]
        return targets.map { target in
            let corner: Point = target.selfAndAncestors.prefix { $0 !== node }.reduce(.zero) { $0 + $1.position }
            let covered = headerLength(over: target, along: axis, cache: &cache)
            return (corner[axis] - covered) * scrolling.zoomScale - scrolling.origin(axis)
        }
    }

    /// Returns the distance to scroll to bring a rectangle of `target` into the viewport. `box` is in the scroller's
    /// coordinates.
    func scrollDistance(toReveal box: Rect, of target: Node, margin: Double) -> Point {
        Point { axis in
            guard scrolling.axes.contains(axis) else { return 0 }
            let insets = insets(axis)
            var cache: HeaderCache = [:]
            let start = insets.start + headerLength(over: target, along: axis, cache: &cache) * scrolling.zoomScale
            let (before, after) = (box.minimum[axis] - start, box.maximum[axis] - (node.size(axis) - insets.end))
            guard (before < -0.5) != (after > 0.5) else { return 0 }
            let travel = before < -0.5 ? max(before - margin, after) : min(after + margin, before)
            let offset = scrolling.offset(axis)
            // A paging scroller stops only on whole pages.
            let page = node.flag(.paging) ? max(node.size(axis), 1) : nil
            let goal = page.map { ((offset + travel) / $0).rounded(travel > 0 ? .up : .down) * $0 } ?? offset + travel
            return goal.clamped(0, scrolling.range[axis]) - offset
        }
    }

    /// Returns the length of the sticky headers that would cover `target` if it were scrolled to the start.
    private func headerLength(over target: Node, along axis: Axis, cache: inout HeaderCache) -> Double {
        guard axis == scrolling.mainAxis else { return 0 }
        var length = 0.0
        var corner = Point.zero
        for inner in target.selfAndAncestors.prefix(while: { $0 !== node }) {
            corner += inner.position
            guard let parent = inner.parent else { continue }
            let headers = cache[ObjectIdentifier(parent)] ?? Self.headers(in: parent, along: axis)
            cache[ObjectIdentifier(parent)] = headers
            for (header, box, limit) in headers where header !== inner && limit > corner[axis] {
                let across = axis.other
                let overlaps =
                    box.minimum[across] < corner[across] + max(target.size(across), 1)
                    && corner[across] < box.maximum[across]
                if overlaps, box.minimum[axis] < corner[axis] { length = max(length, box.size[axis]) }
            }
        }
        return length
    }

    private static func headers(in parent: Node, along axis: Axis) -> [Header] {
        parent.children.filter { $0.isShown && $0.flag(.sticky) }.map { header -> Header in
            let box = Rect(origin: header.position, size: header.size)
            return (node: header, box: box, limit: StickyPosition(node: header).limit(axis))
        }
    }
}

extension Node {
    /// True if the node is in a screen that declares detents. This does not evaluate any layout.
    fileprivate var isInScreenWithDetents: Bool {
        selfAndAncestors.contains { $0.entry?.firstScreen.template.declared.contains(.detents) == true }
    }
}
