import LaminaGraphics
import LaminaModel

/// Finds the colour literals in a document, and formats the text that the editor's colour picker replaces them with.
enum DocumentColorProvider {
    static func all(of document: Document, in analysis: SceneAnalysis) -> [JSON] {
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
        // YAML would read a bare # as a comment. While a picker is dragged, it sends the range of the text that it
        // wrote last.
        if let node = document.recoveredTree.node(around: start)?.node, case .scalar(_, let isPlain) = node.kind {
            let isWhole =
                (node.start.line, node.start.column, node.end.column) == (start.line, start.column, end.column)
            let followsSpace = document.file.bytes[..<start.offset].last ?? 32 <= 32
            text = isWhole ? "\"\(hex)\"" : isPlain && followsSpace ? "(\(hex))" : hex
        }
        return [JSON([("label", .text(hex)), ("textEdit", .edit(.range(from: start, to: end), to: text))])]
    }
}
