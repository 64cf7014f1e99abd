import LaminaGraphics
import LaminaScene

/// Scrolls what lies under a mouse wheel.
struct Wheel {
    private static let timing: Timing = Timing(curve: Curve(0.2, 0.6, 0.3, 1), duration: 0.2)

    /// Front to back.
    let scrollers: [Scrolling]

    init(at point: Point, in world: World) { scrollers = Hits(at: point, in: world).nodes.compactMap(\.scrolling) }

    func turn(by amount: Point) {
        // A plain wheel also turns a sideways scroller, if there is no upright one under it.
        let isTurned = amount.mainAxis == .vertical && !scrollers.contains { $0.axes.contains(.vertical) }
        let step = isTurned ? Point(amount.y, 0) : amount
        let axis = isTurned ? .horizontal : amount.mainAxis
        guard let scrolling = scrollers.first(where: { $0.canScroll(axis, by: step[axis]) }), !scrolling.isHeld else {
            return
        }
        guard scrolling.node.flag(.paging) else {
            let from = scrolling.node.world.now < scrolling.end ? scrolling.target : Point(along: scrolling.offset)
            return scrolling.scroll(to: from + step, timing: Self.timing)
        }
        let page = scrolling.node.size(axis)
        guard abs(scrolling.target[axis] - scrolling.offset(axis)) < page / 4 else { return }
        var goal = scrolling.target
        goal[axis] += step[axis] > 0 ? page : -page
        scrolling.scroll(to: goal, timing: nil)
    }
}
