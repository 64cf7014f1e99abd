import LaminaGraphics

// The keywords that some properties choose among. The first case of each is the default.

/// The light or dark appearance of a layer and its descendants.
package enum Appearance: String, CaseIterable, Sendable { case inherit, light, dark }
/// The writing direction inside a layer.
package enum LayoutDirection: String, CaseIterable, Sendable { case inherit, ltr, rtl }

/// The visibility of a layer that has turned its back to the viewer.
package enum Backface: String, CaseIterable, Sendable { case visible, hidden }
/// The shape of rounded corners. Continuous corners are the smooth ones of iOS.
package enum CornerStyle: String, CaseIterable, Sendable { case circular, continuous }
/// The placement of a layout's children on the cross axis.
package enum Alignment: String, CaseIterable, Sendable { case stretch, start, center, end }
/// The placement of a layout's children on the main axis.
package enum Justification: String, CaseIterable, Sendable { case start, center, end, between }
/// The placement of text in a box that is higher than it.
package enum VerticalAlignment: String, CaseIterable, Sendable {
    case top, center, bottom

    /// The fraction of the free space that lies above the text.
    package var topFraction: Double { self == .top ? 0 : self == .center ? 0.5 : 1 }
}

/// The end of its content that a scroller starts at and sticks to.
package enum ScrollAnchor: String, CaseIterable, Sendable { case start, end }
/// The place in a scroller at which a snapped child or step rests.
package enum SnapAlignment: String, CaseIterable, Sendable { case start, center }
/// The way in which a shared element's content follows its box in flight.
package enum SharedContent: String, CaseIterable, Sendable { case scale, stretch, keep }
/// The way in which one content of a shared element gives way to the other.
package enum SharedFade: String, CaseIterable, Sendable { case cross, through }
/// The mouse pointer that a layer asks for.
package enum CursorKind: String, CaseIterable, Sendable { case arrow, hand, text, grab, resize }
/// The gesture that begins a drag.
package enum DragStart: String, CaseIterable, Sendable { case move, longPress }
/// The animation that plays when a layer's text, image or icon changes.
package enum ContentTransition: String, CaseIterable, Sendable { case none, fade, roll }
/// The rate at which a flung scroller slows down.
package enum Deceleration: String, CaseIterable, Sendable { case normal, fast }

/// The way in which a layer arranges its children.
package enum LayoutKind: String, CaseIterable, Sendable {
    case none, row, column, grid

    /// The main axis of a row or a column, or nil for the other kinds.
    package var axis: Axis? {
        switch self {
        case .none, .grid: nil
        case .row: .horizontal
        case .column: .vertical
        }
    }
}

/// The axes along which a layer scrolls.
package enum ScrollAxes: String, CaseIterable, Sendable {
    case none, vertical, horizontal, both

    package func contains(_ axis: Axis) -> Bool {
        self == .both || self == (axis == .vertical ? .vertical : .horizontal)
    }
}

/// The axes along which a layer can be dragged.
package enum DragAxes: String, CaseIterable, Sendable {
    case both, x, y

    package func contains(_ axis: Axis) -> Bool { self == .both || self == (axis == .vertical ? .y : .x) }
}

/// The back gesture that a screen or a stack asks for.
package enum BackEdge: String, CaseIterable, Sendable {
    case auto, left, right, top, bottom, none, any
    case horizontal = "[left, right]", vertical = "[top, bottom]"

    /// The gesture, or nil for `auto`, which leaves the choice to the transition.
    package var gesture: Transition.Gesture? { Transition.Gesture(rawValue: rawValue) }
}
