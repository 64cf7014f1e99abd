import LaminaModel
import LaminaSystem

extension SourceFile {
    /// Decodes the contents of a file, which may be in UTF-8 or UTF-16.
    package convenience init(path: String, contents: [UInt8], isBuiltIn: Bool = false) {
        let text = contents.asUTF8
        let isJSON = !isBuiltIn && ["json", "jsonc", "json5", "tokens"].contains(Files.pathExtension(of: path))
        self.init(
            path: path, directoryPrefix: Files.path("", besideFile: path),
            utf8: isJSON ? Self.joiningSurrogates(in: text[...]) : text, isBuiltIn: isBuiltIn, isJSON: isJSON)
    }

    /// Replaces each escaped surrogate pair by one `\U` escape. JSON escapes an emoji as a pair, which YAML cannot
    /// read.
    private static func joiningSurrogates(in text: ArraySlice<UInt8>) -> [UInt8] {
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
        return result
    }
}
