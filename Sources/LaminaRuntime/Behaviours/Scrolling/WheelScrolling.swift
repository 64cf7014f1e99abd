import LaminaGraphics
import LaminaModel

/// Applies mouse wheel input to the scrollers under the pointer.
package struct WheelScrolling {
    private static let timing: Timing = Timing(curve: Curve(0.2, 0.6, 0.3, 1), duration: 0.2)

    /// The least distance of a mouse wheel's notch, in points. A touchpad sends smaller amounts.
    package static var minNotchDistance: Double { 40 }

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
            return scroll(scrolling, from: from, by: step)
        }
        let page = scrolling.node.size(axis)
        guard abs(scrolling.target[axis] - scrolling.offset(axis)) < page / 4 else { return }
        var goal = scrolling.target
        goal[axis] += step[axis] > 0 ? page : -page
        scrolling.scroll(to: goal, timing: nil)
    }

    /// Scrolls freely, or to a snap point. A notch moves at least to the next one, and smaller amounts add up.
    private func scroll(_ scrolling: Scrolling, from start: Point, by step: Point) {
        var goal = start + step
        var remainder = Point.zero
        for axis in Axis.allCases {
            guard let snapping = ScrollSnapping(of: scrolling, along: axis) else { continue }
            let isNotch = abs(step[axis]) >= Self.minNotchDistance
            let wanted = (goal[axis] + scrolling.state.wheelRemainder[axis]).clamped(0, scrolling.range[axis])
            goal[axis] = snapping.offset(nearestTo: wanted, from: start[axis], direction: isNotch ? step[axis] : 0)
            remainder[axis] = isNotch ? 0 : wanted - goal[axis]
        }
        scrolling.scroll(to: goal, timing: Self.timing)
        scrolling.state.wheelRemainder = remainder
    }
}
