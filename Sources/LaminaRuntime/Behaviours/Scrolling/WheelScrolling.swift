import LaminaGraphics
import LaminaModel

/// Applies mouse wheel input to the scrollers under the pointer.
package struct WheelScrolling {
    private static let timing: Timing = Timing(curve: Curve(0.2, 0.6, 0.3, 1), duration: 0.2)

    /// The scrollers under the pointer, front to back.
    package let scrollers: [Scrolling]

    package init(at point: Point, in world: World) {
        scrollers = HitTest(at: point, in: world).nodes.compactMap { $0.scrolling }
    }

    func scroll(by amount: Point) {
        // A vertical wheel scrolls a horizontal scroller if there is no vertical one under the pointer.
        let swapsAxes = amount.mainAxis == .vertical && !scrollers.contains { $0.axes.contains(.vertical) }
        let step = swapsAxes ? Point(amount.y, 0) : amount
        let axis = swapsAxes ? .horizontal : amount.mainAxis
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
