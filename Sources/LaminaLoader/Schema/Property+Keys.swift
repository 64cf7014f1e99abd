import LaminaGraphics
import LaminaModel

extension Property {
    /// The keys whose value is a mapping of properties, such as `shadow`, each with the names of its parts.
    static let groups: [String: [String]] = allCases.reduce(into: [:]) { groups, property in
        let definition = property.definition
        guard let group = definition.group, definition.paint == nil, group != "mask" else { return }
        // The parts of a property, such as `shared.fade`, are written in a form of that property's own.
        guard Property(key: group) == nil else { return }
        groups[group, default: []].append(String(definition.key.dropFirst(group.count + 1)))
    }

    /// All keys that set properties on a layer.
    static let layerSchemaKeys: [SchemaKey] =
        [SchemaKey("frame", .values, "Short for `x`, `y`, `width` and `height`.")]
        + allCases.filter { $0.definition.group == nil }.map { $0.schemaKey(named: $0.key) }
        + groups.sorted { $0.key < $1.key }.map { name, parts in
            let summary = "A mapping of " + parts.map { "`\($0)`" }.joined(separator: ", ")
            return switch name {
            case "shadow", "innerShadow":
                SchemaKey(name, .oneOrMany(.keys(.group(name))), summary + ", or a list of them with the first on top.")
            case "glass": SchemaKey(name, .either([.value, .keys(.group(name))]), summary + ", or `true`.")
            default: SchemaKey(name, .keys(.group(name)), summary + ".")
            }
        }

    static let layerKeys: [String] = layerSchemaKeys.map(\.name)

    /// The keys of the parts of groups, each written with a dot. A gradient's parts are only written in its mapping.
    static let partSchemaKeys: [SchemaKey] = allCases.filter {
        $0.definition.group != nil && $0.definition.paint == nil
    }
    .map { $0.schemaKey(named: $0.key) }

    /// The keys that an animation can have for properties. Each takes a list of values, and a part of a group is
    /// written with a dot.
    static var animatedSchemaKeys: [SchemaKey] {
        let colors = allCases.filter { $0.definition.kind == .paint }.map {
            SchemaKey("\($0.key).colors", .anything, "The gradient's colours.")
        }
        let parts = allCases.filter { $0.definition.group != nil }.map { $0.schemaKey(named: $0.key) }
        return (layerSchemaKeys + parts).map { SchemaKey($0.name, .anything, $0.summary) } + colors
    }

    /// Returns the properties that a key in `only` or in an animation stands for.
    static func all(under key: String) -> [Property] {
        if key == "frame" { return box }
        if key.hasSuffix(".colors") { return Property(key: String(key.dropLast(7))).map { [$0] } ?? [] }
        return byKeyPrefix[key] ?? []
    }

    /// The properties, listed under their own key and under each dotted prefix of it.
    private static let byKeyPrefix: [String: [Property]] = allCases.reduce(into: [:]) { byKeyPrefix, property in
        let parts = property.key.split(separator: ".")
        for last in parts.indices { byKeyPrefix[parts[...last].joined(separator: "."), default: []].append(property) }
    }

    /// Returns the schema entry for this property under the given name.
    func schemaKey(named name: String) -> SchemaKey {
        let numbers = definition.defaultValue
        var defaultValue = numbers.map {
            $0.count == 1 ? $0[0].formatted : "[\($0.map(\.formatted).joined(separator: ", "))]"
        }
        var shape = SchemaKey.Shape.value
        switch definition.kind {
        case .number:
            if self == .columns { shape = .either([.value, .keys(.columns)]) }
            if self == .snap { shape = .either([.value, .words(["children"])]) }
        case .boolean:
            defaultValue = "\(numbers == [1])"
            if self == .paging { shape = .either([.value, .keys(.paging)]) }
        case .word(let words):
            shape = self == .back ? .oneOrMany(.words(words)) : .words(words)
            defaultValue = words[0]
        case .color, .paint:
            defaultValue = numbers.map { Color(premultiplied: PremultipliedColor($0)).hex }
            shape = definition.kind == .paint ? .either([.keys(.gradient), .color]) : .color
        case .point, .frame, .corners, .sides, .numbers: shape = .values
        case .points: shape = .either([.list(.oneOrMany(.value)), .keys(.snap)])
        case .text:
            if self == .text { shape = .list(.keys(.span)) }
            if self == .fontAxes { shape = .names(.value) }
            if self == .shared { shape = .either([.value, .keys(.shared)]) }
        }
        return SchemaKey(
            name, shape, definition.summary + (definition.isInherited ? " Children inherit it." : ""),
            defaultValue: defaultValue)
    }
}
