import LaminaGraphics

/// A key with its value, or with the short list of them that it has.
package struct FieldRow {
    /// The keys that lead to it from its layer, such as `shadow` or `animations 2`. Empty for the layer's own.
    package let group: String
    package let key: String
    package let fields: [Field]

    /// As a property is called, such as `shadow.radius`.
    package var name: String { group.isEmpty ? key : "\(group).\(key)" }
}

extension SceneText {
    private static let mostRows: Int = 200
    private static let longestRow: Int = 4
    /// These are layers of their own, or say what the layer is.
    private static let unlisted: Set<String> = ["layers", "mask", "id"]
    /// Any layer can be given these to some effect.
    private static let offered: [Property] = [.translateX, .translateY, .scale, .rotate, .opacity, .radius]

    /// All that a layer is given, and then a few keys that it leaves to their defaults.
    package func rows(of template: LayerTemplate, isDark: Bool) -> [FieldRow] {
        guard let entries = layers[ObjectIdentifier(template)] else { return [] }
        var rows: [FieldRow] = []
        for (entry, scope) in entries where !Self.unlisted.contains(entry.key) {
            list(Written(entry.value, scope: scope, in: self, isDark: isDark), as: entry.key, in: "", to: &rows)
        }
        rows = rows.filter(\.group.isEmpty) + rows.filter { !$0.group.isEmpty }
        guard let own = piece(at: template.location), own.kind == .mapping, !template.location.file.isBuiltIn else {
            return rows
        }
        let mapping = Written(YAMLNode(.mapping([]), at: template.location), scope: nil, in: self, isDark: isDark)
        let missing = Self.offered.filter { property in !entries.contains { $0.entry.key == property.key } }.map {
            FieldRow(
                group: "", key: $0.key,
                fields: [Field(missing: $0.key, of: mapping, standard: $0.definition.standard?.first ?? 0)])
        }
        return rows + missing
    }

    private func list(_ value: Written, as key: String, in group: String, to rows: inout [FieldRow]) {
        guard rows.count < Self.mostRows else { return }
        let name = group.isEmpty ? key : "\(group).\(key)"
        let isWords = Property(key: name).map { !$0.definition.kind.isContinuous } ?? false
        // Text is what it says, even if that is the name of a colour or a token.
        if isWords, value.node.text != nil {
            return rows.append(FieldRow(group: group, key: key, fields: [Field(words: value)]))
        }
        let followed = value.followed
        guard let items = followed.items else {
            if followed.keys.isEmpty { rows.append(FieldRow(group: group, key: key, fields: [Field(followed)])) }
            for part in followed.keys { followed[part].map { list($0, as: part, in: name, to: &rows) } }
            return
        }
        let areLeaves = items.allSatisfy { $0.followed.keys.isEmpty && $0.followed.items == nil }
        if name == "frame" {
            for (item, property) in zip(items, Property.box) { list(item, as: property.key, in: group, to: &rows) }
        } else if areLeaves, (1...Self.longestRow).contains(items.count) {
            rows.append(FieldRow(group: group, key: key, fields: items.map(Field.init(_:))))
        } else {
            for (index, item) in items.enumerated() {
                list(item, as: items.count == 1 ? key : "\(key) \(index + 1)", in: group, to: &rows)
            }
        }
    }

    /// Where a state's first value is written.
    package func firstValue(of variable: Variable, isDark: Bool) -> Field? {
        guard var piece = piece(at: variable.initial.location) else { return nil }
        if let side = piece[isDark ? "dark" : "light"] { piece = side }
        guard case .scalar(let text, let isPlain) = piece.kind else { return nil }
        let node = YAMLNode(
            .scalar(text), at: piece.start, isQuoted: !isPlain, isOnOneLine: piece.start.line == piece.end.line)
        return Field(Written(node, scope: nil, in: self, isDark: isDark))
    }
}
