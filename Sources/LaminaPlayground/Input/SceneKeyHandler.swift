import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Delivers key presses to the scene: to the focused text field, or to a key handler.
final class SceneKeyHandler {
    /// The uncommitted text of an input method. It is not part of the scene or of a recording.
    var composition: String = ""
    private let session: PlaybackSession

    init(of session: PlaybackSession) { self.session = session }

    /// True if keys go to a focused text field. During a replay or a pause they go to the playground instead.
    var isTyping: Bool { session.transport?.isLive == true && session.live.simulation?.isEditing == true }

    /// Returns the focused text field's caret, in window points.
    func caret(in sceneViewport: SceneViewport) -> Rect? {
        guard isTyping, let bounds = session.live.simulation?.caretBounds else { return nil }
        return Rect(from: sceneViewport.windowPoint(bounds.minimum), to: sceneViewport.windowPoint(bounds.maximum))
    }

    /// Sends a key to the focused text field. Returns true if the key was consumed.
    func type(_ key: Keystroke, clock: Double) -> Bool {
        guard isTyping, let simulation = session.live.simulation else { return false }
        let namedKey = key.names.first { KeyName.words.contains($0) && $0 != "space" }
        if !key.text.isEmpty {
            session.send(.text(key.text), clock: clock)
        } else if let namedKey {
            session.send(
                .key((key.isControlDown ? "ctrl+" : "") + (key.isShiftDown ? "shift+" : "") + namedKey), clock: clock)
        } else if key.isControlDown {
            return performEditCommand(key, in: simulation, clock: clock)
        }
        return true
    }

    private func performEditCommand(_ key: Keystroke, in simulation: Simulation, clock: Double) -> Bool {
        switch key.names.first(where: ["a", "c", "x", "v", "z", "y"].contains) {
        case "a": session.send(.key("ctrl+a"), clock: clock)
        case "c", "x":
            guard let text = simulation.selectedText else { break }
            session.environment.clipboard.write(text)
            if key.names.contains("x") { session.send(.key("backspace"), clock: clock) }
        case "v":
            let text = session.environment.clipboard.read()
            if text.utf8.count > Limits.textLength { session.notify(Limits.tooMuchText, isFailure: true) }
            if !text.isEmpty { session.send(.text(text), clock: clock) }
        case nil: return false
        // Swallow Ctrl-Z and Ctrl-Y: a user who means to undo their typing must not undo an edit of the file.
        default: break
        }
        return true
    }

    /// Sends a key to the scene's handler for one of its names, and returns true if there is such a handler. With Ctrl
    /// held, only handlers that name Ctrl match.
    func sendToHandler(_ name: String, of key: Keystroke, clock: Double) -> Bool {
        let control = key.isControlDown ? "ctrl+" : ""
        let spellings = (key.isShiftDown ? [control + "shift+" + name] : []) + [control + name]
        guard let handled = spellings.first(where: { session.live.simulation?.hasHandler(forKey: $0) == true }) else {
            return false
        }
        session.transport?.goLive(clock: clock)
        session.live.timeline?.send(.key(handled))
        return true
    }

    func drawComposition(on canvas: PanelCanvas, sceneViewport: SceneViewport, within bounds: Rect) {
        guard !composition.isEmpty, let caret = caret(in: sceneViewport) else { return }
        var font = Theme.body
        font.size = (caret.size.y / 1.25).rounded().clamped(12, 40)
        let shaped = canvas.shape(composition, font, width: bounds.size.x - 16)
        let left = min(caret.minimum.x, bounds.maximum.x - shaped.size.x - 8)
        let frame = Rect(left, caret.center.y - shaped.size.y / 2, shaped.size.x, shaped.size.y)
        canvas.box(frame.grown(by: 2), radius: 4, Theme.raised)
        canvas.drawShaped(shaped, at: frame.minimum, Theme.text)
        canvas.box(Rect(frame.minimum.x, frame.maximum.y - 1, frame.size.x, 1.5), Theme.accent)
    }
}
