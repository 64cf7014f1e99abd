import LaminaGraphics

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

    package init(path: String, directoryPrefix: String, utf8 text: [UInt8], isBuiltIn: Bool, isJSON: Bool) {
        self.path = path
        self.isBuiltIn = isBuiltIn
        self.isJSON = isJSON
        self.directoryPrefix = directoryPrefix
        var bytes: [UInt8] = []
        var lineStarts = [0]
        var previous: UInt8 = 0
        let lineFeed = UInt8(ascii: "\n")
        let carriageReturn = UInt8(ascii: "\r")
        bytes.reserveCapacity(text.count)
        for byte in text {
            defer { previous = byte }
            if byte == lineFeed, previous == carriageReturn { continue }
            bytes.append(byte == carriageReturn ? lineFeed : byte)
            if bytes.last == lineFeed { lineStarts.append(bytes.count) }
        }
        self.bytes = bytes
        self.lineStarts = lineStarts
        scalars = ScalarIndex(bytes)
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

    /// The start of the same file, without its text. Recorded input uses this, so that it keeps no old version in
    /// memory.
    package var withoutText: Location {
        Location(
            file: SourceFile(
                path: file.path, directoryPrefix: "", utf8: [], isBuiltIn: file.isBuiltIn, isJSON: file.isJSON))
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
