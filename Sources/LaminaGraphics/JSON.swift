/// A JSON value whose object keys keep their order, because the order of layers in `inspect` says which is in front.
package enum JSON: Equatable, Sendable {
    package struct Member: Equatable, Sendable {
        package let key: String
        package let value: JSON

        package init(key: String, value: JSON) {
            self.key = key
            self.value = value
        }
    }

    case null
    case number(Double)
    case boolean(Bool)
    case text(String)
    case list([JSON])
    case object([Member])

    /// Creates an object. If a key occurs twice, the later value wins.
    package init(_ pairs: [(String, JSON)]) {
        var members: [Member] = []
        var indices: [String: Int] = [:]
        for (key, value) in pairs {
            let member = Member(key: key, value: value)
            if let index = indices[key] {
                members[index] = member
            } else {
                indices[key] = members.count
                members.append(member)
            }
        }
        self = .object(members)
    }

    package init(_ integer: Int) { self = .number(Double(integer)) }

    package var text: String? { if case .text(let text) = self { text } else { nil } }
    package var number: Double? { if case .number(let number) = self { number } else { nil } }
    package var integer: Int? { number.flatMap { abs($0) < 1e15 ? Int(exactly: $0) : nil } }
    package var items: [JSON] { if case .list(let items) = self { items } else { [] } }

    package subscript(key: String) -> JSON? { members.first { $0.key == key }?.value }

    package var members: [Member] { if case .object(let members) = self { members } else { [] } }

    /// Returns the JSON text. The outermost `levels` of objects are written with one member per line.
    package func serialized(levels: Int = 2, indent: String = "") -> String {
        switch self {
        case .null: return "null"
        case .number(let number): return number.isFinite ? number.formatted : "null"
        case .boolean(let flag): return String(flag)
        case .text(let text) where text.utf8.allSatisfy { $0 >= 32 && $0 != 34 && $0 != 92 }: return "\"" + text + "\""
        case .text(let text): return "\"" + text.unicodeScalars.map(Self.escaped).joined() + "\""
        case .list(let items): return "[" + items.map { $0.serialized(levels: 0) }.joined(separator: ", ") + "]"
        case .object(let members):
            let inner = indent + "  "
            let lines = members.map {
                JSON.text($0.key).serialized() + ": " + $0.value.serialized(levels: levels - 1, indent: inner)
            }
            guard levels > 0, !lines.isEmpty else { return "{" + lines.joined(separator: ", ") + "}" }
            return "{\n" + lines.map { inner + $0 }.joined(separator: ",\n") + "\n" + indent + "}"
        }
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\"", "\\": "\\" + String(scalar)
        case "\u{8}": "\\b"
        case "\t": "\\t"
        case "\n": "\\n"
        case "\u{C}": "\\f"
        case "\r": "\\r"
        case ..<" ": "\\u" + String(scalar.value + 0x10000, radix: 16).dropFirst()
        default: String(scalar)
        }
    }
}
