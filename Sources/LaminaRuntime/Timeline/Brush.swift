import LaminaGraphics

/// A run of wheel events over a pager. A wheel's notch turns a page at once. A touchpad sends many small amounts, which
/// turn one page once they have come to a swipe.
struct Brush {
    private static let swipe: Double = 40
    private static let pause: Time = Time(milliseconds: 200)

    private var last: Time?
    private var travel: Point = .zero
    private var isFine: Bool = false
    private var hasTurned: Bool = false

    mutating func turnsPage(by amount: Point, at time: Time) -> Bool {
        if last.map({ time < $0 || time - $0 > Self.pause }) ?? true {
            self = Brush()
            isFine = amount.length < Self.swipe
        }
        last = time
        travel += amount
        guard isFine else { return true }
        guard !hasTurned, travel.length >= Self.swipe else { return false }
        hasTurned = true
        return true
    }
}

extension Wheel {
    /// Whether the scroller that would take this amount goes by pages.
    func pages(by amount: Point) -> Bool {
        let isTurned = amount.mainAxis == .vertical && !scrollers.contains { $0.axes.contains(.vertical) }
        let axis = isTurned ? .horizontal : amount.mainAxis
        return scrollers.first { $0.canScroll(axis, by: amount[amount.mainAxis]) }?.node.flag(.paging) == true
    }
}
