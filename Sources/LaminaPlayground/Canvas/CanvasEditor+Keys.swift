import LaminaGraphics
import LaminaInspection

extension CanvasEditor {
    private static let arrows: [String: Point] = [
        "left": Point(-1, 0), "right": Point(1, 0), "up": Point(0, -1), "down": Point(0, 1),
    ]
    /// How long after the last arrow key the file is written, in seconds. A run of keys is thus one edit to undo.
    private static let nudgeDelay: Double = 0.35

    /// Handles a key while layers are edited. Returns false if the canvas has no use for it.
    func press(_ key: Keystroke, clock: Double) -> Bool {
        guard !isPressed else {
            if key.names.contains("escape") { cancel(clock: clock) }
            return true
        }
        guard isActive else { return false }
        if let direction = key.names.lazy.compactMap({ Self.arrows[$0] }).first, selectedLayer != nil {
            nudge(by: direction * (key.isShiftDown ? 10 : 1), clock: clock)
            return true
        }
        switch key.names.lazy.compactMap(Shortcut.init(key:)).first {
        case .zoomIn: zoom(bySteps: 1)
        case .zoomOut: zoom(bySteps: -1)
        default: return selectRelative(by: key, clock: clock)
        }
        return true
    }

    /// Writes the arrow keys' changes before any other input is handled.
    func finishNudge(before input: WindowInput, clock: Double) {
        switch input {
        case .move, .modifiers, .leave: break
        case .key(let key) where key.names.isEmpty || key.names.contains { Self.arrows[$0] != nil }: break
        default: finishNudge(clock: clock)
        }
    }

    func finishNudge(clock: Double) { if nudge != nil { commitDrag(clock: clock) } }

    /// Does what has become due by this frame.
    func catchUp(clock: Double) {
        if let due = nudge?.due { if clock >= due { commitDrag(clock: clock) } else { session.requestFrame(at: due) } }
        if !isActive || holdingLayer != editController.inspector.selected { releaseHeldVariant(clock: clock) }
    }

    private func nudge(by step: Point, clock: Double) {
        let offset = (nudge?.offset ?? .zero) + step
        drag = drag ?? makeDrag(of: .body)
        drag?.nudge(by: offset)
        nudge = (offset, clock + Self.nudgeDelay)
        previewDrag(clock: clock)
        if drag?.target.reorders == true { commitDrag(clock: clock) }
    }

    /// Enter selects the first child, and Tab the next sibling. With Shift they select the parent and the one before.
    private func selectRelative(by key: Keystroke, clock: Double) -> Bool {
        guard let layer = selectedLayer, key.names.contains("enter") || key.names.contains("tab") else { return false }
        let parent = layers.last { layer.isChild(of: $0) }
        var next = key.isShiftDown ? parent : layers.first { $0.isChild(of: layer) }
        if key.names.contains("tab") {
            let siblings = layers.filter { other in parent.map(other.isChild) ?? (other.depth == layer.depth) }
            let index = siblings.firstIndex { $0.identity == layer.identity } ?? 0
            next = siblings[(index + (key.isShiftDown ? siblings.count - 1 : 1)) % siblings.count]
        }
        if let next { select(next.identity, clock: clock) }
        return true
    }
}
