import LaminaGraphics
import LaminaLoader
import LaminaModel

// Converts between locations and the protocol's positions, which count lines from 0 and columns in UTF-16 code units.
extension SourceFile {
    /// Converts a protocol position to a location. A position past the end of its line, or of the file, is clamped to
    /// that end.
    func location(of position: JSON?) -> Location? {
        guard let line = position?["line"]?.integer, let units = position?["character"]?.integer, line >= 0 else {
            return nil
        }
        guard line < lineCount else { return location(ofByte: bytes.count) }
        var remainingUnits = units
        let before = bytes(ofLine: line + 1).lazy.filter(\.beginsCharacter).prefix { byte in byte.utf16Length > 0 }
        var column = 1
        for byte in before {
            remainingUnits -= byte.utf16Length
            guard remainingUnits >= 0 else { break }
            column += 1
        }
        return Location(file: self, line: line + 1, column: column)
    }

    func range(ofBytes bytes: Range<Int>) -> JSON {
        .range(from: location(ofByte: bytes.lowerBound), to: location(ofByte: bytes.upperBound))
    }
}

extension Location {
    var position: JSON {
        guard line <= file.lineCount else { return file.location(ofByte: file.bytes.count).position }
        return JSON([("line", JSON(line - 1)), ("character", JSON(file.utf16Column(of: self)))])
    }

    func isBetween(_ start: Location, and end: Location) -> Bool {
        (start.line, start.column) <= (line, column) && (line, column) <= (end.line, end.column)
    }
}

extension JSON {
    static func range(from start: Location, to end: Location) -> JSON {
        JSON([("start", start.position), ("end", end.position)])
    }

    static func edit(_ range: JSON, to text: String) -> JSON { JSON([("range", range), ("newText", .text(text))]) }

    static func markdown(_ text: String) -> JSON { JSON([("kind", .text("markdown")), ("value", .text(text))]) }
}

extension UInt8 {
    fileprivate var beginsCharacter: Bool { self & 0xC0 != 0x80 }
    fileprivate var utf16Length: Int { self >= 0xF0 ? 2 : 1 }
}

extension SyntaxTree {
    /// Returns the innermost node whose value or key contains a position.
    func node(around position: Location) -> (node: Node, isOnKey: Bool)? {
        guard let node = nodes.last(where: { position.isBetween($0.key?.start ?? $0.start, and: $0.end) }) else {
            return nil
        }
        return (node, node.key.map { position.isBetween($0.start, and: $0.end) } == true)
    }
}
