import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel

/// A key that the inspector offers to add to a layer or to a variant.
struct AddableKey {
    /// The keys that are added as a whole group.
    private static let groups: [AddableKey] = [
        AddableKey(
            key: "shadow",
            literal: .mapping([
                ("color", .scalar("#0003")), ("radius", YAMLLiteral(8)),
                ("offset", .list([YAMLLiteral(0), YAMLLiteral(4)])),
            ]), summary: "A shadow in the shape of all that the layer draws."),
        AddableKey(
            key: "border", literal: .mapping([("width", YAMLLiteral(1)), ("color", .scalar("label"))]),
            summary: "A line along the inside of the rounded box."),
        AddableKey(
            key: "motion", literal: .mapping([("spring", .scalar("smooth"))]),
            summary: "The timing by which each change of a property is animated."),
        AddableKey(key: "enter", literal: fade(from: 0, to: 1), summary: "An animation for when the layer appears."),
        AddableKey(key: "exit", literal: fade(from: 1, to: 0), summary: "An animation for when the layer goes."),
    ]

    let key: String
    /// The value with which the key starts.
    let literal: YAMLLiteral
    let summary: String

    /// Returns the keys that `rows` lack. Each starts with the value that the layer has now, or else with its default.
    static func all(
        for layer: LayerOutline.Entry, absentFrom rows: [EditableRow], current: [JSON.Member], isForVariant: Bool
    ) -> [AddableKey] {
        let written = rows.filter { !$0.values[0].isDefault }
        let present = Set(written.flatMap { [$0.name, $0.group, $0.layerKey] })
        let properties = Property.allCases.compactMap { property -> AddableKey? in
            guard property.definition.paint == nil, hasEffect(property, on: layer) else { return nil }
            let value = current.first { $0.key == property.key }?.value
            let first = value.flatMap { Self.literal(for: $0, of: property) } ?? firstValue(of: property)
            return first.map { AddableKey(key: property.key, literal: $0, summary: property.definition.summary) }
        }
        let excluded = present.union(isForVariant ? ["enter", "exit"] : [])
        return (groups + properties).filter { !excluded.contains($0.key) }
    }

    private static func hasEffect(_ property: Property, on layer: LayerOutline.Entry) -> Bool {
        let content = layer.template.content
        switch property.key.prefix(while: { $0 != "." }) {
        case "mask": return false
        case "text", "icon": return content == nil || content?.property == property
        case "stroke", "fillRule": return content == .path
        case "playback": return content == .lottie
        case "fit": return content == .image || content == .lottie
        case "back", "modals": return layer.isScreen || layer.template.traits.contains(.navigator)
        default: return true
        }
    }

    private static func fade(from: Double, to: Double) -> YAMLLiteral {
        .mapping([
            ("opacity", .list([YAMLLiteral(from), YAMLLiteral(to)])), ("duration", YAMLLiteral(0.25, unit: "s")),
        ])
    }

    private static func literal(for value: JSON, of property: Property) -> YAMLLiteral? {
        switch value {
        case .number(let number): return YAMLLiteral(number.rounded(to: 0.01))
        case .boolean(let isOn): return .scalar(String(!isOn))
        case .text(let text): return .scalar(text.replacing("${", by: "\\${"))
        case .list(let items):
            let literals = items.compactMap { literal(for: $0, of: property) }
            return property.definition.kind.containsColors ? literals.first : .list(literals)
        case .null, .object: return nil
        }
    }

    /// Returns a value to start from. A switch starts the other way than its default, since that is why it is added.
    private static func firstValue(of property: Property) -> YAMLLiteral? {
        let numbers = property.definition.defaultValue
        switch property.definition.kind {
        case .boolean: return .scalar(String(numbers?.first != 1))
        case .word(let words):
            let word = words[Int(numbers?.first ?? 0)]
            return .scalar(word == "none" ? words.first { $0 != word } ?? word : word)
        case .color, .paint: return .scalar(numbers.map { Color(hex: 0, alpha: $0[3]).hex } ?? "systemBlue")
        case .text: return [.text: "Text", .icon: "star", .fontFamily: "Inter"][property].map(YAMLLiteral.scalar)
        default: return numbers.map { $0.count == 1 ? YAMLLiteral($0[0]) : .list($0.map { YAMLLiteral($0) }) }
        }
    }
}
