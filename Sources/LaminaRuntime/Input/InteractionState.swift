import LaminaGraphics
import LaminaModel

/// The pointer state that a layer's expressions read as `pressed`, `hovered` and `dragging`.
struct InteractionFlags: Equatable, Sendable {
    fileprivate(set) var isPressed: Bool = false
    fileprivate(set) var isHovered: Bool = false
    fileprivate(set) var isDragged: Bool = false
}

/// Marks layers as pressed, hovered or dragged. Each change is an event, so the properties that depend on it animate.
package struct InteractionState {
    struct State: Sendable {
        fileprivate(set) var pressed: [NodeID] = []
        fileprivate(set) var hovered: [NodeID] = []
    }

    let world: World

    var pressed: [Node] { world.tree[world.state.interaction.pressed] }
    package var hovered: [Node] { world.tree[world.state.interaction.hovered] }

    /// Replaces the pressed layers, and the hovered ones if they are given, and fires the `hover` and `unhover`
    /// handlers.
    func update(pressed newPressed: [Node], hovered newHovered: [Node]? = nil) {
        let hovered = hovered
        let newHovered = newHovered ?? hovered
        guard newPressed != pressed || newHovered != hovered else { return }
        if newHovered != hovered { world.scratch.hoverHistory.append(hovered) }
        world.animate {
            for node in pressed where !newPressed.contains(node) { node.interaction.isPressed = false }
            for node in hovered where !newHovered.contains(node) { node.interaction.isHovered = false }
            for node in newPressed { node.interaction.isPressed = true }
            for node in newHovered { node.interaction.isHovered = true }
        }
        world.state.interaction = State(pressed: newPressed.map { $0.id }, hovered: newHovered.map { $0.id })
        for node in hovered where !newHovered.contains(node) { world.pointer.fire(.unhover, on: node) }
        for node in newHovered.reversed() where !hovered.contains(node) { world.pointer.fire(.hover, on: node) }
    }

    /// Marks layers as hovered without animating or firing handlers, for a scene that was reloaded under the pointer.
    func restore(hovered: [Node]) {
        for node in hovered { node.interaction.isHovered = true }
        world.state.interaction.hovered = hovered.map { $0.id }
    }

    func setDragged(_ isDragged: Bool, on node: Node) {
        if isDragged { world.state.eventQueue.cancelSettling(of: node.id) }
        world.animate { node.interaction.isDragged = isDragged }
    }
}
