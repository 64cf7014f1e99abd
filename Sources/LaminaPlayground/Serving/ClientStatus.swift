import LaminaGraphics
import LaminaInput
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// Builds the status that is sent to a browser along with the pixels: the title, the background, any error, the text
/// fields and the cursor.
struct ClientStatus {
    let session: PlaybackSession
    let isTyping: Bool
    let cursor: CursorShape

    func entries(title: String, background: Color) -> [(String, JSON)] {
        let fields = session.live.simulation.map(TextFieldStatus.init)
        return [
            ("title", .text(title)), ("background", .text(background.hex)),
            ("error", session.error.map(card) ?? .null), ("field", isTyping ? fields?.focusedField ?? .null : .null),
            ("fields", fields?.bounds ?? .list([])), ("cursor", .text(cursor.rawValue)),
        ]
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
            ("line", .text(line.isEmpty ? "" : code)), ("fix", .text(error.hint ?? "")),
        ])
    }
}
