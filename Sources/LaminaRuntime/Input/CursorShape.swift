import LaminaGraphics
import LaminaModel

/// The shape of the mouse pointer. The raw value is its name in CSS.
package enum CursorShape: String, CaseIterable, Sendable {
    case arrow = "default"
    case hand = "pointer"
    case text, grab, grabbing
    case resizeHorizontally = "ew-resize"
    case resizeVertically = "ns-resize"
    case resizeDownRight = "nwse-resize"
    case resizeDownLeft = "nesw-resize"

    /// Returns the cursor that a layer asks for, or nil if it leaves that to others.
    fileprivate init?(of node: Node, isPressed: Bool) {
        guard node.template.declared.contains(.cursor) else {
            guard node.template.editedText != nil else { return nil }
            self = .text
            return
        }
        switch node.keyword(.cursor) as CursorKind {
        case .arrow: self = .arrow
        case .hand: self = .hand
        case .text: self = .text
        case .grab: self = isPressed ? .grabbing : .grab
        case .resize:
            // A divider that does not say how it is dragged moves across its longer side.
            let axes = node.dragging.axes
            let isVertical = axes == .y || (axes == .both && node.size.x > node.size.y)
            self = isVertical ? .resizeVertically : .resizeHorizontally
        }
    }
}

extension Simulation {
    /// Returns the cursor at a point in scene coordinates. A press keeps the cursor of the layer on which it began.
    package func cursor(at point: Point) -> CursorShape {
        let press = world.pointer.state.press
        let hits = press.map { world.tree[$0.hits].filter { !$0.isUnmounted } } ?? HitTest(at: point, in: world).nodes
        for hit in hits {
            let cursors = hit.selfAndAncestors.lazy.compactMap { CursorShape(of: $0, isPressed: press != nil) }
            if let cursor = cursors.first(where: { _ in true }) { return cursor }
            if HitTest.capturesPointer(hit) { break }
        }
        return .arrow
    }

    /// The pointer's position in scene coordinates, or nil before it has entered the scene and after it has left.
    package var pointerPosition: Point? { world.pointer.state.isInScene ? world.pointer.position : nil }
}
