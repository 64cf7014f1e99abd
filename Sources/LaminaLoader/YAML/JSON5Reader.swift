import LaminaGraphics
import LaminaModel

/// Parses JSON5 into YAML nodes. People and token tools write JSON with comments, trailing commas and the like.
package struct JSON5Reader {
    private let file: SourceFile
    private var rest: ArraySlice<UInt8>
    private var line: Int = 1
    private var column: Int = 1
    private var valueCount: Int = 0

    package static func read(_ file: SourceFile) throws(Diagnostic) -> YAMLNode {
        var reader = JSON5Reader(file: file, rest: file.bytes[...])
        let document = try reader.value(depth: 0)
        try reader.skipSpace()
        guard reader.rest.isEmpty else { throw reader.expected("the end of the file") }
        return document
    }

    private var location: Location { Location(file: file, line: line, column: column) }
    private var next: Unicode.Scalar? { rest.first.map(Unicode.Scalar.init) }

    private func expected(_ what: String) -> Diagnostic { Diagnostic("expected \(what)", at: location) }

    @discardableResult
    private mutating func take(_ count: Int = 1) -> ArraySlice<UInt8> {
        let taken = rest.prefix(count)
        for byte in taken where byte & 0xC0 != 0x80 { (line, column) = byte == 10 ? (line + 1, 1) : (line, column + 1) }
        rest = rest.dropFirst(count)
        return taken
    }

    private mutating func skipSpace() throws(Diagnostic) {
        while let first = rest.first {
            if first <= 32 {
                take()
            } else if rest.starts(with: "//".utf8) {
                take(rest.prefix { $0 != 10 }.count)
            } else if rest.starts(with: "/*".utf8) {
                guard let end = rest.dropFirst(2).firstRange(of: Array("*/".utf8)) else {
                    throw Diagnostic("this comment has no end", at: location)
                }
                take(end.upperBound - rest.startIndex)
            } else {
                return
            }
        }
    }

    private mutating func skip(_ character: Unicode.Scalar) throws(Diagnostic) -> Bool {
        try skipSpace()
        return next == character && !take().isEmpty
    }

    private mutating func value(depth: Int) throws(Diagnostic) -> YAMLNode {
        try skipSpace()
        let start = location
        valueCount += 1
        guard depth <= Limits.nesting else {
            throw Diagnostic("this is nested more than \(Limits.nesting) deep", at: start)
        }
        guard valueCount <= Limits.valuesInFile else {
            throw Diagnostic("this file holds over \(Limits.valuesInFile.grouped) keys and values", at: start)
        }
        let isMapping = next == "{"
        guard isMapping || next == "[" else { return try scalar() }
        take()
        let close: Unicode.Scalar = isMapping ? "}" : "]"
        var entries: [YAMLNode.Entry] = []
        var items: [YAMLNode] = []
        while try !skip(close) {
            if isMapping {
                let key = try scalar()
                guard try skip(":") else { throw expected("':' after a key") }
                entries.append(
                    YAMLNode.Entry(key: key.text ?? "", location: key.location, value: try value(depth: depth + 1)))
            } else {
                items.append(try value(depth: depth + 1))
            }
            guard try skip(",") || next == close else { throw expected("',' or '\(close)'") }
        }
        // If a key is repeated, the later value wins, as in JavaScript.
        var seen: Set<String> = []
        return YAMLNode(
            isMapping
                ? .mapping(entries.reversed().filter { seen.insert($0.key).inserted }.reversed()) : .sequence(items),
            at: start)
    }

    private mutating func scalar() throws(Diagnostic) -> YAMLNode {
        let start = location
        guard let quote = next, quote == "\"" || quote == "'" else {
            let word = String(
                decoding: take(rest.prefix { $0 > 32 && !",:{}[]/\"'".utf8.contains($0) }.count), as: UTF8.self)
            guard !word.isEmpty else { throw expected("a value") }
            let hexadecimal = word.lowercased().hasPrefix("0x") ? Int(word.dropFirst(2), radix: 16) : nil
            return YAMLNode(.scalar(hexadecimal.map(String.init) ?? word), at: start, end: location)
        }
        take()
        var bytes: [UInt8] = []
        while next != quote {
            guard let first = next, first != "\n" else { throw Diagnostic("this text has no closing quote", at: start) }
            bytes += first == "\\" ? try escape()[...] : take()
        }
        take()
        return YAMLNode(.scalar(String(decoding: bytes, as: UTF8.self)), at: start, end: location, isQuoted: true)
    }

    /// Reads an escape sequence and returns its UTF-8 bytes. `\U` is accepted because `SourceFile` rewrites an escaped
    /// surrogate pair in that form.
    private mutating func escape() throws(Diagnostic) -> [UInt8] {
        take()
        let letter = next ?? " "
        let escaped = take()
        guard let length = ["x": 2, "u": 4, "U": 8][letter] else {
            return ["n": [10], "t": [9], "r": [13], "b": [8], "f": [12], "v": [11], "0": [0], "\n": []][letter]
                ?? Array(escaped)
        }
        guard let number = UInt32(String(decoding: take(length), as: UTF8.self), radix: 16) else {
            throw expected("\(length) hex digits")
        }
        return Array((Unicode.Scalar(number) ?? "\u{FFFD}").utf8)
    }
}
