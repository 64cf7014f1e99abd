import LaminaGraphics
import LaminaScene
import LaminaSystem

/// The colours that a document spells out, and what the editor's picker writes in their place.
enum Swatches {
    static func all(of document: Document, in analysis: Analysis) -> [JSON] {
        analysis.index.colors { analysis.identity(of: $0) == document.path }.map { start, end, color in
            let parts = [("red", color.red), ("green", color.green), ("blue", color.blue), ("alpha", color.alpha)]
            return JSON([
                ("range", .range(from: start, to: end)), ("color", JSON(parts.map { ($0, .number($1.clamped(0, 1))) })),
            ])
        }
    }

    static func presentations(_ request: JSON, of document: Document) -> [JSON] {
        let parts = ["red", "green", "blue", "alpha"].compactMap { request["color"]?[$0]?.number?.clamped(0, 1) }
        guard parts.count == 4, let start = document.file.location(of: request["range"]?["start"]),
            let end = document.file.location(of: request["range"]?["end"])
        else { return [] }
        let hex = Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3]).hex
        var text = hex
        // YAML would take a bare # for a comment. A picker that is dragged sends the range of what it wrote last.
        if let piece = document.whole.piece(around: start)?.piece, case .scalar(_, let isPlain) = piece.kind {
            let isWhole =
                (piece.start.line, piece.start.column, piece.end.column) == (start.line, start.column, end.column)
            let followsSpace = document.file.bytes[..<start.offset].last ?? 32 <= 32
            text = isWhole ? "\"\(hex)\"" : isPlain && followsSpace ? "(\(hex))" : hex
        }
        return [JSON([("label", .text(hex)), ("textEdit", .edit(.range(from: start, to: end), to: text))])]
    }
}
