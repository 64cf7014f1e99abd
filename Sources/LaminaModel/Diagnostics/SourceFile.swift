import LaminaGraphics
import LaminaSystem

/// The text of one file, normalised to UTF-8 with LF line endings.
package final class SourceFile: Sendable {
    package let path: String
    package let bytes: [UInt8]
    /// True if the file is compiled into the program, and so cannot be opened on disk.
    package let isBuiltIn: Bool
    /// True if the file's extension marks it as JSON.
    package let isJSON: Bool
    private let lineStarts: [Int]
    private let scalars: ScalarIndex
    /// The prefix that turns a name into the path of a sibling file.
    private let directoryPrefix: String

    package init(path: String, contents: [UInt8], isBuiltIn: Bool = false) {
        self.path = path
        self.isBuiltIn = isBuiltIn
        directoryPrefix = Files.path("", besideFile: path)
        var bytes: [UInt8] = []
        var lineStarts = [0]
        var previous: UInt8 = 0
        let lineFeed = UInt8(ascii: "\n")
        let carriageReturn = UInt8(ascii: "\r")
        bytes.reserveCapacity(contents.count)
        let text = contents.asUTF8[...]
        isJSON = !isBuiltIn && ["json", "jsonc", "json5", "tokens"].contains(Files.pathExtension(of: path))
        for byte in isJSON ? Self.joiningSurrogates(in: text) : text {
            defer { previous = byte }
            if byte == lineFeed, previous == carriageReturn { continue }
            bytes.append(byte == carriageReturn ? lineFeed : byte)
            if bytes.last == lineFeed { lineStarts.append(bytes.count) }
        }
        self.bytes = bytes
        self.lineStarts = lineStarts
        scalars = ScalarIndex(bytes)
    }

    /// Replaces each escaped surrogate pair by one `\U` escape. JSON escapes an emoji as a pair, which YAML cannot
    /// read.
    private static func joiningSurrogates(in text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var result = [UInt8]()
        var rest = text
        func surrogate(_ bytes: ArraySlice<UInt8>, from first: UInt32) -> UInt32? {
            guard bytes.starts(with: "\\u".utf8),
                let unit = UInt32(String(decoding: bytes.dropFirst(2).prefix(4), as: UTF8.self), radix: 16)
            else { return nil }
            return (first..<first + 0x400).contains(unit) ? unit - first : nil
        }
        while let first = rest.first {
            let length = first == UInt8(ascii: "\\") ? 2 : 1
            if length == 2, let high = surrogate(rest, from: 0xD800),
                let low = surrogate(rest.dropFirst(6), from: 0xDC00)
            {
                result += ("\\U" + String(0x1_0001_0000 + Int(high << 10 | low), radix: 16).dropFirst()).utf8
                rest = rest.dropFirst(12)
            } else {
                result += rest.prefix(length)
                rest = rest.dropFirst(length)
            }
        }
        return result[...]
    }

    /// Resolves a path that is written in this file, relative to the file's folder.
    package func path(of name: String) -> String { name.hasPrefix("/") ? name : directoryPrefix + name }

    package var lineCount: Int { lineStarts.count }

    /// Returns the bytes of a line, without its line ending. Lines count from 1.
    package func bytes(ofLine number: Int) -> ArraySlice<UInt8> {
        guard number >= 1, number <= lineCount else { return [] }
        return bytes[lineStarts[number - 1]..<(number < lineCount ? lineStarts[number] - 1 : bytes.count)]
    }

    package func line(_ number: Int) -> String { String(decoding: bytes(ofLine: number), as: UTF8.self) }

    package func location(ofByte offset: Int) -> Location {
        let index = max(lineStarts.partitionIndex { $0 > offset } - 1, 0)
        let columns = scalars.count(before: min(offset, bytes.count)) - scalars.count(before: lineStarts[index])
        return Location(file: self, line: index + 1, column: columns + 1)
    }

    /// Returns the byte offset of a line and a column. A column past the end of its line is clamped to that end.
    fileprivate func offset(line: Int, column: Int) -> Int {
        guard line <= lineCount else { return bytes.count }
        let range = bytes(ofLine: line).indices
        return min(scalars.offset(ofScalar: scalars.count(before: range.lowerBound) + column - 1), range.upperBound)
    }

    /// Returns the number of UTF-16 code units that precede a location in its line.
    package func utf16Column(of location: Location) -> Int {
        let start = bytes(ofLine: location.line).startIndex
        return scalars.utf16Count(before: location.offset) - scalars.utf16Count(before: start)
    }
}

/// A position in a source file. Lines and columns count from 1, and columns are in Unicode scalars.
package struct Location: Hashable, Sendable {
    package let file: SourceFile
    package let line: Int
    package let column: Int

    package init(file: SourceFile, line: Int = 1, column: Int = 1) {
        self.file = file
        self.line = line
        self.column = column
    }

    package static func == (left: Location, right: Location) -> Bool {
        left.file === right.file && left.line == right.line && left.column == right.column
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(line)
        hasher.combine(column)
    }

    /// Orders locations by the file's path, then by line and column.
    package func precedes(_ other: Location) -> Bool {
        (file.path, line, column) < (other.file.path, other.line, other.column)
    }

    /// The offset into the file's `bytes`.
    package var offset: Int { file.offset(line: line, column: max(column, 1)) }

    package func advanced(by columns: Int) -> Location { Location(file: file, line: line, column: column + columns) }
}
