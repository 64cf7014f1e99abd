internal import FoundationEssentials
import LaminaGraphics

/// A JSON value whose object keys keep their order, because the order of layers in `inspect` says which is in front.
package indirect enum JSON: Equatable, Sendable {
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

    private static let encoder: JSONEncoder = {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .withoutEscapingSlashes
        return encoder
    }()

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

    package subscript(key: String) -> JSON? { members.first { $0.key == key }?.value }

    package var members: [Member] { if case .object(let members) = self { members } else { [] } }

    /// Returns the JSON text. The outermost `levels` of objects are written with one member per line.
    package func serialized(levels: Int = 2, indent: String = "") -> String {
        switch self {
        case .null: return "null"
        case .number(let number): return number.isFinite ? number.formatted : "null"
        case .boolean(let flag): return String(flag)
        case .text(let text) where text.utf8.allSatisfy { $0 >= 32 && $0 != 34 && $0 != 92 }: return "\"" + text + "\""
        case .text(let text): return String(decoding: (try? Self.encoder.encode(text)) ?? Data(), as: UTF8.self)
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
}
