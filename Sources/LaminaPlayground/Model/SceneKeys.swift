import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// Keys that go to the scene: to the field that has the focus, or to a handler.
final class SceneKeys {
    /// What an input method has not settled yet. It is no part of the scene, nor of a recording.
    var composition: String = ""
    private let show: Show

    init(of show: Show) { self.show = show }

    /// A field that has the focus in a replay, or in a pause, leaves the keys to the playground.
    var isTyping: Bool { show.transport?.isLive == true && show.live.simulation?.isEditing == true }

    func caret(in fitting: Fitting) -> Rect? {
        guard isTyping, let bounds = show.live.simulation?.caretBounds else { return nil }
        return Rect(from: fitting.windowPoint(bounds.minimum), to: fitting.windowPoint(bounds.maximum))
    }

    /// Says whether the key is dealt with.
    func type(_ key: Keystroke, clock: Double) -> Bool {
        guard isTyping, let simulation = show.live.simulation else { return false }
        let word = key.names.first { KeyName.words.contains($0) && $0 != "space" }
        if !key.text.isEmpty {
            show.send(.text(key.text), clock: clock)
        } else if let word {
            show.send(.key((key.isControlled ? "ctrl+" : "") + (key.isShifted ? "shift+" : "") + word), clock: clock)
        } else if key.isControlled {
            return command(key, in: simulation, clock: clock)
        }
        return true
    }

    private func command(_ key: Keystroke, in simulation: Simulation, clock: Double) -> Bool {
        switch key.names.first(where: ["a", "c", "x", "v", "z", "y"].contains) {
        case "a": show.send(.key("ctrl+a"), clock: clock)
        case "c", "x":
            guard let text = simulation.selectedText else { break }
            show.surroundings.clipboard.write(text)
            if key.names.contains("x") { show.send(.key("backspace"), clock: clock) }
        case "v":
            let text = show.surroundings.clipboard.read()
            if text.utf8.count > Limits.textLength { show.tell(Limits.tooMuchText, isFailure: true) }
            if !text.isEmpty { show.send(.text(text), clock: clock) }
        case nil: return false
        // Whoever means to undo their typing must not undo a change to the file.
        default: break
        }
        return true
    }

    /// Says whether the scene has a handler for one name of a key. Ctrl keeps a key from one that does not name Ctrl.
    func offer(_ name: String, of key: Keystroke, clock: Double) -> Bool {
        let control = key.isControlled ? "ctrl+" : ""
        let spellings = (key.isShifted ? [control + "shift+" + name] : []) + [control + name]
        guard let handled = spellings.first(where: { show.live.simulation?.hasHandler(forKey: $0) == true }) else {
            return false
        }
        show.transport?.goLive(clock: clock)
        show.live.timeline?.send(.key(handled))
        return true
    }

    func drawComposition(on canvas: PanelCanvas, fitting: Fitting, within room: Rect) {
        guard !composition.isEmpty, let caret = caret(in: fitting) else { return }
        var font = Theme.body
        font.size = (caret.size.y / 1.25).rounded().clamped(12, 40)
        let shaped = canvas.shape(composition, font, width: room.size.x - 16)
        let left = min(caret.minimum.x, room.maximum.x - shaped.size.x - 8)
        let frame = Rect(left, caret.center.y - shaped.size.y / 2, shaped.size.x, shaped.size.y)
        canvas.box(frame.grown(by: 2), radius: 4, Theme.raised)
        canvas.put(shaped, at: frame.minimum, Theme.text)
        canvas.box(Rect(frame.minimum.x, frame.maximum.y - 1, frame.size.x, 1.5), Theme.accent)
    }
}
