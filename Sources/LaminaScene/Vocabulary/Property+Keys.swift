import LaminaGraphics

extension Property {
    /// The keys that hold a mapping of properties, with the parts of each.
    static let groups: [String: [String]] = allCases.reduce(into: [:]) { groups, property in
        let definition = property.definition
        guard let group = definition.group, definition.paint == nil, group != "mask" else { return }
        groups[group, default: []].append(String(definition.key.dropFirst(group.count + 1)))
    }

    /// All keys that set properties on a layer.
    static let layerKeyRows: [Key] =
        [Key("frame", .values, "Short for `x`, `y`, `width` and `height`.")]
        + allCases.filter { $0.definition.group == nil }.map { $0.row(named: $0.key) }
        + groups.sorted { $0.key < $1.key }.map { name, parts in
            let summary = "A mapping of " + parts.map { "`\($0)`" }.joined(separator: ", ")
            return switch name {
            case "shadow", "innerShadow":
                Key(name, .oneOrMany(.keys(.group(name))), summary + ", or a list of them with the first on top.")
            case "glass": Key(name, .either([.value, .keys(.group(name))]), summary + ", or `true`.")
            default: Key(name, .keys(.group(name)), summary + ".")
            }
        }

    static let layerKeys: [String] = layerKeyRows.map(\.name)

    /// In an animation each takes a list of values, and parts go by a dot.
    static var animatedKeyRows: [Key] {
        let colors = allCases.filter { $0.definition.kind == .paint }.map {
            Key("\($0.key).colors", .anything, "The gradient's colours.")
        }
        let parts = allCases.filter { $0.definition.group != nil }.map { $0.row(named: $0.key) }
        return (layerKeyRows + parts).map { Key($0.name, .anything, $0.summary) } + colors
    }

    /// The properties that a key in `only` or in an animation stands for.
    static func all(under key: String) -> [Property] {
        if key == "frame" { return box }
        if key.hasSuffix(".colors") { return Property(key: String(key.dropLast(7))).map { [$0] } ?? [] }
        return families[key] ?? []
    }

    /// Each property, under its own key and under each that its key begins with.
    private static let families: [String: [Property]] = allCases.reduce(into: [:]) { families, property in
        let parts = property.key.split(separator: ".")
        for last in parts.indices { families[parts[...last].joined(separator: "."), default: []].append(property) }
    }

    func row(named name: String) -> Key {
        let numbers = definition.standard
        var standard = numbers.map {
            $0.count == 1 ? $0[0].formatted : "[\($0.map(\.formatted).joined(separator: ", "))]"
        }
        var shape = Key.Shape.value
        switch definition.kind {
        case .number: if self == .columns { shape = .either([.value, .keys(.columns)]) }
        case .boolean:
            standard = "\(numbers == [1])"
            if self == .paging { shape = .either([.value, .keys(.paging)]) }
        case .word(let words):
            shape = .words(words)
            standard = words[0]
        case .color, .paint:
            standard = numbers.map { Color(premultiplied: PremultipliedColor($0)).hex }
            shape = definition.kind == .paint ? .either([.keys(.gradient), .color]) : .color
        case .point, .frame, .corners, .sides, .numbers: shape = .values
        case .points: shape = .list(.oneOrMany(.value))
        case .text:
            if self == .text { shape = .list(.keys(.span)) }
            if self == .fontAxes { shape = .names(.value) }
        }
        return Key(
            name, shape, definition.summary + (definition.isInherited ? " Children inherit it." : ""),
            standard: standard)
    }
}
