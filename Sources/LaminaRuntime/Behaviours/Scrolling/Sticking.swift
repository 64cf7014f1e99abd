import LaminaGraphics
import LaminaScene

/// Holds a layer at its scroller's start, until the next sticky one, or the end of its parent, pushes it away.
struct Sticking {
    let node: Node

    func offset(_ axis: Axis) -> Double {
        guard node.flag(.sticky), let parent = node.parent,
            let scrolling = parent.lineage.lazy.compactMap(\.scrolling).first, scrolling.mainAxis == axis
        else { return 0 }
        let start = node.lineage.prefix { $0 !== scrolling.node }.reduce(0) { $0 + $1.position(axis) }
        let wanted = scrolling.offset(axis) / scrolling.zoomScale - start
        guard wanted > 0 else { return 0 }
        let next = parent.children.dropFirst(node.caches.placeAmongSiblings + 1).first {
            $0.isShown && $0.flag(.sticky)
        }
        let end = next?.position(axis) ?? (parent === scrolling.node ? .infinity : parent.size(axis))
        return min(wanted, max(end - node.position(axis) - node.size(axis), 0))
    }
}
