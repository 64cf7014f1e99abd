import LaminaGraphics
import LaminaLoader
import LaminaRuntime

/// Generates the JSON Schema of scene files. It uses draft 7, the newest that the YAML language server supports well.
enum Schema {
    static var text: String {
        let head: [(String, JSON)] = [
            ("$schema", .text("http://json-schema.org/draft-07/schema#")), ("title", .text("A Lamina scene")),
        ]
        let definitions = SchemaSection.all.dropFirst().map { (name(of: $0), JSON(members(of: $0))) }
        return JSON(head + members(of: .scene) + [("definitions", JSON(definitions))]).serialized(levels: 4)
    }

    private static func name(of section: SchemaSection) -> String {
        if case .group(let name) = section { name + "Parts" } else { section.name }
    }

    private static func types(_ names: String...) -> (String, JSON) {
        ("type", .list(names.map(JSON.text)))
    }

    private static func members(of section: SchemaSection) -> [(String, JSON)] {
        var keys: [(name: String, rows: [SchemaKey])] = []
        for key in section.keys {
            if let index = keys.firstIndex(where: { $0.name == key.name }) {
                keys[index].rows.append(key)
            } else {
                keys.append((key.name, [key]))
            }
        }
        let properties = keys.map { name, rows in
            let summary = rows[0].summary + (rows[0].defaultValue.map { " Default: `\($0)`." } ?? "")
            return (
                name,
                JSON(
                    [("description", .text(summary))]
                        + members(of: rows.count == 1 ? rows[0].shape : .either(rows.map(\.shape))))
            )
        }
        // A component's events are handlers too, and their names depend on the component, so any key is allowed there.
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
                    JSON([("enum", .list(SchemaSection.handlers.keys.map { .text($0.name) }))]),
                    JSON([("pattern", .text("^x-"))]),
                ])
            )
        ])
        let closed = JSON([("properties", JSON([("on", JSON([("propertyNames", known)]))]))])
        return result + [("if", JSON([("required", .list([.text("use")]))])), ("else", closed)]
    }

    /// Returns the schema for a value's shape. Any list or mapping can be given as an expression, so strings are
    /// allowed too.
    private static func members(of shape: SchemaKey.Shape) -> [(String, JSON)] {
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
        // Draft 7 ignores a description next to `$ref`, so wrap the reference in `allOf`.
        case .keys(let section):
            return [("allOf", .list([JSON([("$ref", .text("#/definitions/\(name(of: section))"))])]))]
        case .either(let shapes): return anyOf(shapes.map(members))
        }
    }
}
