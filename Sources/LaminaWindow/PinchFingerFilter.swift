import LaminaGraphics

/// Picks the two fingers of a pinch from all the fingers on a touch screen.
package struct PinchFingerFilter {
    /// The fingers that are down, in the order in which they landed.
    private var fingers: [(number: Int64, position: Point)] = []
    /// True from the end of a pinch until all fingers have lifted. No new pinch starts in that time.
    private var awaitsAllLifted: Bool = false

    package init() {}

    /// Moves a finger, or lifts it if `position` is nil. Returns the pinch's two positions if they changed, an empty
    /// array if the pinch ended, and nil otherwise.
    package mutating func move(_ number: Int64, to position: Point?) -> [Point]? {
        let index = fingers.firstIndex { $0.number == number } ?? fingers.count
        let isPinchFinger = !awaitsAllLifted && index < 2 && max(fingers.count, index + 1) >= 2
        guard let position else {
            guard index < fingers.count else { return nil }
            fingers.remove(at: index)
            awaitsAllLifted = (awaitsAllLifted || isPinchFinger) && !fingers.isEmpty
            return isPinchFinger ? [] : nil
        }
        fingers.replaceSubrange(index..<min(index + 1, fingers.count), with: [(number, position)])
        return isPinchFinger ? fingers.prefix(2).map(\.position) : nil
    }
}
