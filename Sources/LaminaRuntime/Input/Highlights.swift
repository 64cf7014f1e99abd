import LaminaGraphics

/// What a layer's expressions know of the pointer.
struct Touch: Sendable {
    fileprivate(set) var isPressed: Bool = false
    fileprivate(set) var isHovered: Bool = false
    fileprivate(set) var isDragged: Bool = false
}

/// Marks the layers that are pressed, hovered and dragged, so that what reads that animates.
struct Highlights {
    struct State: Sendable {
        fileprivate(set) var pressed: [NodeID] = []
        fileprivate(set) var hovered: [NodeID] = []
    }

    let world: World

    var pressed: [Node] { world.tree[world.state.highlights.pressed] }
    var hovered: [Node] { world.tree[world.state.highlights.hovered] }

    /// Unless `hovered` is given, it stays as it is.
    func show(pressed newPressed: [Node], hovered newHovered: [Node]? = nil) {
        let hovered = hovered
        let newHovered = newHovered ?? hovered
        guard newPressed != pressed || newHovered != hovered else { return }
        if newHovered != hovered { world.scratch.hoverHistory.append(hovered) }
        world.animate {
            for node in pressed { node.state.touch.isPressed = false }
            for node in hovered { node.state.touch.isHovered = false }
            for node in newPressed { node.state.touch.isPressed = true }
            for node in newHovered { node.state.touch.isHovered = true }
        }
        world.state.highlights = State(pressed: newPressed.map(\.id), hovered: newHovered.map(\.id))
        for node in hovered where !newHovered.contains(node) { world.pointer.fire(.unhover, on: node) }
        for node in newHovered.reversed() where !hovered.contains(node) { world.pointer.fire(.hover, on: node) }
    }

    /// Marks layers as hovered without a motion or a handler, for a scene that has been reloaded under the pointer.
    func restore(hovered: [Node]) {
        for node in hovered { node.state.touch.isHovered = true }
        world.state.highlights.hovered = hovered.map(\.id)
        world.invalidate()
    }

    func setDragged(_ isDragged: Bool, on node: Node) {
        world.invalidate()
        if isDragged { world.state.agenda.cancelSettling(of: node.id) }
        world.animate { node.state.touch.isDragged = isDragged }
    }
}
