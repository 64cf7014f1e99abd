internal import FoundationEssentials

extension Files {
    /// Returns the absolute path in a `file:` URI, or nil for any other URI.
    package static func path(ofURI uri: String) -> String? {
        // Editors leave characters such as `[` unescaped, and `URL` would then escape the others a second time.
        guard uri.lowercased().hasPrefix("file:") else { return nil }
        let rest = uri.dropFirst("file:".count)
        let path = String(rest.hasPrefix("//") ? rest.dropFirst(2).drop { $0 != "/" } : rest).percentDecoded
        return path.hasPrefix("/") && !path.utf8.contains(0) ? path : nil
    }

    package static func uri(ofPath path: String) -> String { URL(filePath: path).absoluteString }
}

extension String {
    /// The string with percent escapes such as `%20` decoded.
    package var percentDecoded: String {
        var bytes: [UInt8] = []
        var rest = Array(utf8)[...]
        while let first = rest.popFirst() {
            let escaped =
                first == UInt8(ascii: "%") && rest.count >= 2
                ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
            bytes.append(escaped ?? first)
            if escaped != nil { rest = rest.dropFirst(2) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
