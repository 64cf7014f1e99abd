import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// What a browser's page is told beside the pixels.
struct PageFacts {
    let show: Show
    let isTyping: Bool

    func all(title: String, background: Color) -> [(String, JSON)] {
        [
            ("title", .text(title)), ("background", .text(background.hex)),
            ("error", show.error.map(card) ?? .null), ("field", field),
        ]
    }

    /// What the page needs of the field that has the focus. A scene with a keyboard of its own needs none of the phone's.
    private var field: JSON {
        guard isTyping, let simulation = show.live.simulation else { return .null }
        func hasKeyboard(_ layer: LayerTemplate) -> Bool {
            layer.componentName == "Keyboard" || layer.children.contains(where: hasKeyboard)
        }
        let caret = simulation.caretBounds ?? Rect(size: .zero)
        return JSON([
            ("caret", .list([caret.minimum.x, caret.center.y].map { .number($0.rounded()) })),
            ("selected", .text(simulation.selectedText ?? "")),
            (
                "hasKeyboard",
                .boolean(([simulation.scene.root] + simulation.scene.screens.values).contains(where: hasKeyboard))
            ),
        ])
    }

    private func card(for error: Diagnostic) -> JSON {
        let (line, indent) = error.excerpt
        // A phone has room for some forty characters.
        let skipped = max(min(line.prefix { $0 == " " }.count, indent), indent - 28)
        let code =
            String(line.unicodeScalars.dropFirst(skipped)) + "\n" + String(repeating: " ", count: indent - skipped)
            + "^"
        let others = show.otherErrorCount
        let place = "\(Files.name(of: error.location.file.path)):\(error.location.line):\(error.location.column)"
        return JSON([
            ("place", .text(place + (others > 0 ? "  ·  and \(others) more" : ""))), ("message", .text(error.message)),
            ("line", .text(line.isEmpty ? "" : code)), ("mend", .text(error.mend ?? "")),
        ])
    }
}
