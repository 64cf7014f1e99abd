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
            ("error", show.error.map(card) ?? .null), ("field", field), ("fields", fields),
        ]
    }

    /// A scene with a keyboard of its own needs none of the phone's.
    private static func hasKeyboard(_ scene: Scene) -> Bool {
        func holdsKeyboard(_ layer: LayerTemplate) -> Bool {
            layer.componentName == "Keyboard" || layer.children.contains(where: holdsKeyboard)
        }
        return ([scene.root] + scene.screens.values).contains(where: holdsKeyboard)
    }

    /// An iPhone raises its keyboard only during the touch itself, so the page has to know the fields' boxes ahead.
    private var fields: JSON {
        guard let simulation = show.live.simulation, case let boxes = simulation.fieldBoxes, !boxes.isEmpty,
            !Self.hasKeyboard(simulation.scene)
        else { return .list([]) }
        return .list(
            boxes.map { box in
                .list([box.minimum.x, box.minimum.y, box.maximum.x, box.maximum.y].map { .number($0.rounded()) })
            })
    }

    /// What the page needs of the field that has the focus.
    private var field: JSON {
        guard isTyping, let simulation = show.live.simulation else { return .null }
        let caret = simulation.caretBounds ?? Rect(size: .zero)
        return JSON([
            ("caret", .list([caret.minimum.x, caret.center.y].map { .number($0.rounded()) })),
            ("selected", .text(simulation.selectedText ?? "")),
            ("hasKeyboard", .boolean(Self.hasKeyboard(simulation.scene))),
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
