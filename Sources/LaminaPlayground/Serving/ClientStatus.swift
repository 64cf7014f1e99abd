import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// Builds the status that is sent to a browser along with the pixels: the title, the background, any error and the text
/// fields.
struct ClientStatus {
    let session: PlaybackSession
    let isTyping: Bool

    func entries(title: String, background: Color) -> [(String, JSON)] {
        [
            ("title", .text(title)), ("background", .text(background.hex)),
            ("error", session.error.map(card) ?? .null), ("field", focusedField), ("fields", textFieldBounds),
        ]
    }

    /// Returns true if the scene draws its own keyboard, in which case the phone's is not needed.
    private static func hasKeyboard(_ scene: Scene) -> Bool {
        func containsKeyboard(_ layer: LayerTemplate) -> Bool {
            layer.componentName == "Keyboard" || layer.children.contains(where: containsKeyboard)
        }
        return ([scene.root] + scene.screens.values).contains(where: containsKeyboard)
    }

    /// The bounds of all text fields, in scene coordinates. An iPhone raises its keyboard only during the touch itself,
    /// so the web page must know them in advance.
    private var textFieldBounds: JSON {
        guard let simulation = session.live.simulation, case let boxes = simulation.textFieldBounds, !boxes.isEmpty,
            !Self.hasKeyboard(simulation.scene)
        else { return .list([]) }
        return .list(
            boxes.map { box in
                .list([box.minimum.x, box.minimum.y, box.maximum.x, box.maximum.y].map { .number($0.rounded()) })
            })
    }

    /// The caret and the selection of the focused text field, or null if there is none.
    private var focusedField: JSON {
        guard isTyping, let simulation = session.live.simulation else { return .null }
        let caret = simulation.caretBounds ?? Rect(size: .zero)
        return JSON([
            ("caret", .list([caret.minimum.x, caret.center.y].map { .number($0.rounded()) })),
            ("selected", .text(simulation.selectedText ?? "")),
            ("hasKeyboard", .boolean(Self.hasKeyboard(simulation.scene))),
        ])
    }

    private func card(for error: Diagnostic) -> JSON {
        let (line, indent) = error.excerpt
        // Drop the start of the line, since a phone fits only about 40 characters.
        let skipped = max(min(line.prefix { $0 == " " }.count, indent), indent - 28)
        let code =
            String(line.unicodeScalars.dropFirst(skipped)) + "\n" + String(repeating: " ", count: indent - skipped)
            + "^"
        let others = session.otherErrorCount
        let locationText = "\(Files.name(of: error.location.file.path)):\(error.location.line):\(error.location.column)"
        return JSON([
            ("place", .text(locationText + (others > 0 ? "  ·  and \(others) more" : ""))),
            ("message", .text(error.message)),
            ("line", .text(line.isEmpty ? "" : code)), ("mend", .text(error.hint ?? "")),
        ])
    }
}
