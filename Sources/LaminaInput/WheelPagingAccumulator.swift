import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Decides when a run of wheel events turns a pager's page. A mouse wheel's notch turns a page at once. A touchpad
/// sends many small amounts, which turn one page once they add up to a swipe.
package struct WheelPagingAccumulator {
    private static let swipeDistance: Double = WheelScrolling.minNotchDistance
    private static let resetInterval: Time = Time(milliseconds: 200)

    private var lastEventTime: Time?
    private var travel: Point = .zero
    private var isTouchpad: Bool = false
    private var hasTurned: Bool = false

    package init() {}

    /// Adds a wheel event, and returns true if it should turn a page.
    package mutating func turnsPage(by amount: Point, at time: Time) -> Bool {
        if lastEventTime.map({ time < $0 || time - $0 > Self.resetInterval }) ?? true {
            self = WheelPagingAccumulator()
            isTouchpad = amount.length < Self.swipeDistance
        }
        lastEventTime = time
        travel += amount
        guard isTouchpad else { return true }
        guard !hasTurned, travel.length >= Self.swipeDistance else { return false }
        hasTurned = true
        return true
    }
}

extension WheelScrolling {
    /// Returns true if the scroller that would receive this amount has paging on.
    package func pages(by amount: Point) -> Bool {
        let swapsAxis = amount.mainAxis == .vertical && !scrollers.contains { $0.axes.contains(.vertical) }
        let axis = swapsAxis ? .horizontal : amount.mainAxis
        return scrollers.first { $0.canScroll(axis, by: amount[amount.mainAxis]) }?.node.flag(.paging) == true
    }
}
