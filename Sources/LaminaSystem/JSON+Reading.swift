import LaminaGraphics

extension JSON {
    /// The nesting limit, which protects the stack. No message that Lamina reads is deeper.
    private static let maximumDepth: Int = 40

    /// Parses JSON, or returns nil if it is invalid. Malformed UTF-8 and lone surrogates are read as U+FFFD.
    package init?(parsing bytes: [UInt8]) {
        let text = Array(String(decoding: bytes, as: UTF8.self).utf8)
        guard let json = try? JSONValue.parsing(text, { JSON($0, levels: Self.maximumDepth) }) else { return nil }
        self = json
    }

    /// Copies a parsed value. Whatever is nested more than `levels` deep becomes null.
    package init(_ value: JSONValue, levels: Int) {
        if levels < 0 {
            self = .null
        } else if value.isList {
            self = .list(value.items.map { JSON($0, levels: levels - 1) })
        } else if value.isMapping {
            self = .object(value.members.map { Member(key: $0.key, value: JSON($0.value, levels: levels - 1)) })
        } else {
            self = value.text.map(JSON.text) ?? value.real.map(JSON.number) ?? value.boolean.map(JSON.boolean) ?? .null
        }
    }
}
