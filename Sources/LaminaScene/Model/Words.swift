import LaminaGraphics

// The words that some properties choose among. The first of each is the default.

package enum Appearance: String, CaseIterable, Sendable { case inherit, light, dark }
package enum Backface: String, CaseIterable, Sendable { case visible, hidden }
package enum CornerStyle: String, CaseIterable, Sendable { case circular, continuous }
package enum Alignment: String, CaseIterable, Sendable { case stretch, start, center, end }
package enum Justification: String, CaseIterable, Sendable { case start, center, end, between }
package enum ScrollAnchor: String, CaseIterable, Sendable { case start, end }
package enum DragStart: String, CaseIterable, Sendable { case move, longPress }
package enum ContentTransition: String, CaseIterable, Sendable { case none, fade, roll }
package enum Deceleration: String, CaseIterable, Sendable { case normal, fast }

package enum LayoutKind: String, CaseIterable, Sendable {
    case none, row, column, grid

    /// The axis that the children are lined up along.
    package var axis: Axis? {
        switch self {
        case .none, .grid: nil
        case .row: .horizontal
        case .column: .vertical
        }
    }
}

package enum ScrollAxes: String, CaseIterable, Sendable {
    case none, vertical, horizontal, both

    package func contains(_ axis: Axis) -> Bool {
        self == .both || self == (axis == .vertical ? .vertical : .horizontal)
    }
}

package enum DragAxes: String, CaseIterable, Sendable {
    case both, x, y

    package func contains(_ axis: Axis) -> Bool { self == .both || self == (axis == .vertical ? .y : .x) }
}

package enum BackEdge: String, CaseIterable, Sendable {
    case auto, left, right, top, bottom, none, any

    /// Nil where it is left to the transition.
    package var gesture: Transition.Gesture? { Transition.Gesture(rawValue: rawValue) }
}
