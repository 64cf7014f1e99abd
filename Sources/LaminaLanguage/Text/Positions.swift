import LaminaGraphics
import LaminaScene
import LaminaSystem

// The protocol counts lines from 0, and the places in them in units of UTF-16.
extension SourceFile {
    /// A place past the end of its line, or of the file, stands for that end.
    func location(of position: JSON?) -> Location? {
        guard let line = position?["line"]?.whole, let units = position?["character"]?.whole, line >= 0 else {
            return nil
        }
        guard line < lineCount else { return location(ofByte: bytes.count) }
        var left = units
        let before = bytes(ofLine: line + 1).lazy.filter(\.beginsCharacter).prefix { byte in byte.unitCount > 0 }
        var column = 1
        for byte in before {
            left -= byte.unitCount
            guard left >= 0 else { break }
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
    fileprivate var unitCount: Int { self >= 0xF0 ? 2 : 1 }
}

extension Outline {
    /// The innermost value that holds a place, or whose key does.
    func piece(around place: Location) -> (piece: Piece, isOnKey: Bool)? {
        guard let piece = pieces.last(where: { place.isBetween($0.key?.start ?? $0.start, and: $0.end) }) else {
            return nil
        }
        return (piece, piece.key.map { place.isBetween($0.start, and: $0.end) } == true)
    }
}
