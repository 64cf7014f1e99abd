import LaminaGraphics

/// Picks the two fingers of a pinch out of all that are on a touch screen.
package struct TouchScreen {
    /// In the order in which they came down.
    private var fingers: [(number: Int64, place: Point)] = []
    /// After a pinch, the next begins only once all fingers have been lifted.
    private var isSpent: Bool = false

    package init() {}

    /// With no place, the finger lifts. Gives the two if they have changed, and none when either has gone.
    package mutating func move(_ number: Int64, to place: Point?) -> [Point]? {
        let index = fingers.firstIndex { $0.number == number } ?? fingers.count
        let isOfPinch = !isSpent && index < 2 && max(fingers.count, index + 1) >= 2
        guard let place else {
            guard index < fingers.count else { return nil }
            fingers.remove(at: index)
            isSpent = (isSpent || isOfPinch) && !fingers.isEmpty
            return isOfPinch ? [] : nil
        }
        fingers.replaceSubrange(index..<min(index + 1, fingers.count), with: [(number, place)])
        return isOfPinch ? fingers.prefix(2).map(\.place) : nil
    }
}
