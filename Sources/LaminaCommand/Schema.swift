import LaminaRuntime
import LaminaScene
import LaminaSystem

/// JSON Schema, draft 7, which is the newest that the YAML language server knows well.
enum Schema {
    static var text: String {
        let head: [(String, JSON)] = [
            ("$schema", .text("http://json-schema.org/draft-07/schema#")), ("title", .text("A Lamina scene")),
        ]
        let definitions = Section.all.dropFirst().map { (name(of: $0), JSON(members(of: $0))) }
        return JSON(head + members(of: .scene) + [("definitions", JSON(definitions))]).spelled(levels: 4)
    }

    private static func name(of section: Section) -> String {
        if case .group(let name) = section { name + "Parts" } else { section.name }
    }

    private static func types(_ names: String...) -> (String, JSON) {
        ("type", .list(names.map(JSON.text)))
    }

    private static func members(of section: Section) -> [(String, JSON)] {
        var keys: [(name: String, rows: [Key])] = []
        for key in section.keys {
            if let place = keys.firstIndex(where: { $0.name == key.name }) {
                keys[place].rows.append(key)
            } else {
                keys.append((key.name, [key]))
            }
        }
        let properties = keys.map { name, rows in
            let summary = rows[0].summary + (rows[0].standard.map { " Default: `\($0)`." } ?? "")
            return (
                name,
                JSON(
                    [("description", .text(summary))]
                        + members(of: rows.count == 1 ? rows[0].shape : .either(rows.map(\.shape))))
            )
        }
        // A component's events are handlers too, and only the component knows their names.
        var result = [
            section == .scene ? ("type", .text("object")) : types("object", "string", "null"),
            ("properties", JSON(properties)),
            ("patternProperties", JSON([("^x-", JSON([]))])),
            (
                "additionalProperties",
                section == .handlers ? JSON(members(of: .oneOrMany(.keys(.action)))) : .boolean(false)
            ),
        ]
        if section == .span { result[0] = types("object", "string", "number", "boolean", "null") }
        guard keys.contains(where: { $0.name == "use" }) else { return result }
        let known = JSON([
            (
                "anyOf",
                .list([
                    JSON([("enum", .list(Section.handlers.keys.map { .text($0.name) }))]),
                    JSON([("pattern", .text("^x-"))]),
                ])
            )
        ])
        let closed = JSON([("properties", JSON([("on", JSON([("propertyNames", known)]))]))])
        return result + [("if", JSON([("required", .list([.text("use")]))])), ("else", closed)]
    }

    /// Any list or mapping may be given as an expression, and so as a string.
    private static func members(of shape: Key.Shape) -> [(String, JSON)] {
        func anyOf(_ choices: [[(String, JSON)]]) -> [(String, JSON)] {
            [("anyOf", .list(choices.map(JSON.init)))]
        }
        switch shape {
        case .value: return [types("string", "number", "boolean", "null")]
        case .words(let words):
            return anyOf([[("enum", .list(words.map(JSON.text)))], [types("string", "number")]])
        case .anything: return []
        case .list(let item):
            let scalars =
                if case .keys(let section) = item, section != .span { types("array", "string", "null") } else {
                    types("array", "string", "number", "boolean", "null")
                }
            return [scalars, ("items", JSON(members(of: item)))]
        case .names(let value):
            return [
                types("object", "null"), ("patternProperties", JSON([("^x-", JSON([]))])),
                ("additionalProperties", JSON(members(of: value))),
            ]
        // Beside a reference, draft 7 ignores a description.
        case .keys(let section):
            return [("allOf", .list([JSON([("$ref", .text("#/definitions/\(name(of: section))"))])]))]
        case .either(let shapes): return anyOf(shapes.map(members))
        }
    }
}
