/// Finds the comments of a JSON file, which libyaml would read as text.
package enum JSONComments {
    /// Returns the text with a space for each character of a comment, so that lines and columns stay as they are.
    static func blanked(in bytes: [UInt8]) -> [UInt8] {
        var result: [UInt8] = []
        var rest = bytes[...]
        while !rest.isEmpty {
            // A slash after a colon is part of an unquoted URL.
            if result.last != UInt8(ascii: ":"), let length = length(atStartOf: rest) {
                result += rest.prefix(length).filter { $0 & 0xC0 != 0x80 }.map { $0 == 10 ? $0 : 32 }
                rest = rest.dropFirst(length)
            } else {
                let beginsValue = result.last.map { $0 <= 32 || "{[:,".utf8.contains($0) } ?? true
                let length = beginsValue ? stringLength(atStartOf: rest) ?? 1 : 1
                result += rest.prefix(length)
                rest = rest.dropFirst(length)
            }
        }
        return result
    }

    /// Returns the length of the comment at the start of a text, or nil if there is none. An unclosed comment runs to
    /// the end.
    package static func length(atStartOf text: ArraySlice<UInt8>) -> Int? {
        guard text.first == UInt8(ascii: "/") else { return nil }
        if text.starts(with: "//".utf8) { return text.prefix { $0 != 10 }.count }
        guard text.starts(with: "/*".utf8) else { return nil }
        return (text.dropFirst(2).firstRange(of: Array("*/".utf8))?.upperBound ?? text.endIndex) - text.startIndex
    }

    private static func stringLength(atStartOf text: ArraySlice<UInt8>) -> Int? {
        guard let quote = text.first, quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'") else { return nil }
        var index = text.startIndex + 1
        while index < text.endIndex, text[index] != quote { index += text[index] == UInt8(ascii: "\\") ? 2 : 1 }
        return index + 1 - text.startIndex
    }
}
