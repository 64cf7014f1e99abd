import LaminaGraphics

/// An XML element that is being written.
package struct MarkupElement {
    let name: String
    /// The attributes, each with a space before it.
    private(set) var attributes: String = ""
    package var content: String = ""

    package init(_ name: String, _ attributes: KeyValuePairs<String, String> = [:], content: String = "") {
        self.name = name
        self.content = content
        for (key, value) in attributes { set(key, value) }
    }

    /// Adds an attribute. The value must be escaped already.
    package mutating func set(_ key: String, _ value: String) { attributes += " \(key)=\"\(value)\"" }

    package var text: String {
        content.isEmpty ? "<\(name)\(attributes)/>" : "<\(name)\(attributes)>\(content)</\(name)>"
    }

    /// Returns a text that can stand in content or in an attribute. Characters that XML forbids become spaces.
    package static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\"": "&quot;"
            case ..<" ", "\u{FFFE}", "\u{FFFF}": " "
            default: String(scalar)
            }
        }.joined()
    }
}

/// The gradients, clips, filters and other elements that an SVG refers to by id. Equal ones are written once.
final class SVGDefinitions {
    private(set) var text: String = ""
    private var ids: [String: String] = [:]
    private var idsByKey: [ContentHash: String] = [:]
    private var count: Int = 0

    /// Returns an id that nothing has yet. It begins with an underscore, which no layer's id is given.
    func makeID() -> String {
        count += 1
        return "_" + String(count, radix: 36)
    }

    func id(of element: MarkupElement) -> String {
        let key = element.text
        if let id = ids[key] { return id }
        let id = makeID()
        var named = element
        named.set("id", id)
        ids[key] = id
        text += named.text + "\n"
        return id
    }

    /// Returns the id of the element with a key, which is made only the first time.
    func id(for key: ContentHash, _ make: () -> MarkupElement) -> String {
        let id = idsByKey[key] ?? id(of: make())
        idsByKey[key] = id
        return id
    }

    func url(of element: MarkupElement) -> String { "url(#\(id(of: element)))" }
}
