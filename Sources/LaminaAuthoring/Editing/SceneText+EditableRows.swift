import LaminaGraphics
import LaminaLoader
import LaminaModel

/// One row of the inspector: a key with its value, or with its short list of values.
package struct EditableRow {
    /// The key path from the layer to this row's parent, such as `shadow` or `animations 2`. It is empty for the
    /// layer's own keys.
    package let group: String
    package let key: String
    package let values: [EditableValue]

    /// The full dotted name, such as `shadow.radius`.
    package var name: String { group.isEmpty ? key : "\(group).\(key)" }
}

extension SceneText {
    private static let maxRows: Int = 200
    private static let maxValuesPerRow: Int = 4
    /// The keys that get no row, because they hold other layers or identify the layer.
    private static let hiddenKeys: Set<String> = ["layers", "mask", "id"]
    /// The properties that are offered even when they are not set, because they have an effect on any layer.
    private static let suggestedProperties: [Property] = [.translateX, .translateY, .scale, .rotate, .opacity, .radius]

    /// Returns a row for everything that a layer sets, followed by the suggested properties that it leaves at their
    /// defaults.
    package func rows(of template: LayerTemplate, isDark: Bool) -> [EditableRow] {
        guard let entries = layers[ObjectIdentifier(template)] else { return [] }
        var rows: [EditableRow] = []
        let keys = WrittenKeys(entries, at: template.location, in: self, isDark: isDark)
        for (entry, _) in entries where !Self.hiddenKeys.contains(entry.key) {
            keys[entry.key].map { appendRows($0, as: entry.key, in: "", to: &rows) }
        }
        rows = rows.filter(\.group.isEmpty) + rows.filter { !$0.group.isEmpty }
        guard let layerNode = syntaxNode(at: template.location), layerNode.kind == .mapping,
            !template.location.file.isBuiltIn
        else {
            return rows
        }
        let mapping = SourceValue(YAMLNode(.mapping([]), at: template.location), scope: nil, in: self, isDark: isDark)
        let missing = Self.suggestedProperties.filter { property in !entries.contains { $0.entry.key == property.key } }
            .map {
                EditableRow(
                    group: "", key: $0.key,
                    values: [
                        EditableValue(
                            missing: $0.key, of: mapping, defaultValue: $0.definition.defaultValue?.first ?? 0)
                    ])
            }
        return rows + missing
    }

    private func appendRows(_ value: SourceValue, as key: String, in group: String, to rows: inout [EditableRow]) {
        guard rows.count < Self.maxRows else { return }
        let name = group.isEmpty ? key : "\(group).\(key)"
        let isDiscrete = Property(key: name).map { !$0.definition.kind.isContinuous } ?? false
        // Text is taken literally, even if it is the name of a colour or a token.
        if isDiscrete, value.node.text != nil {
            let word = EditableValue(value, kind: Property(key: name)?.definition.kind)
            return rows.append(EditableRow(group: group, key: key, values: [word]))
        }
        let resolved = value.resolved
        guard let items = resolved.items else {
            if resolved.keys.isEmpty {
                rows.append(EditableRow(group: group, key: key, values: [EditableValue(resolved)]))
            }
            for part in resolved.keys { resolved[part].map { appendRows($0, as: part, in: name, to: &rows) } }
            return
        }
        let areLeaves = items.allSatisfy { $0.resolved.keys.isEmpty && $0.resolved.items == nil }
        if name == "frame" {
            for (item, property) in zip(items, Property.box) {
                appendRows(item, as: property.key, in: group, to: &rows)
            }
        } else if areLeaves, (1...Self.maxValuesPerRow).contains(items.count) {
            rows.append(EditableRow(group: group, key: key, values: items.map(EditableValue.init(_:))))
        } else {
            for (index, item) in items.enumerated() {
                appendRows(item, as: items.count == 1 ? key : "\(key) \(index + 1)", in: group, to: &rows)
            }
        }
    }

    /// Returns the initial value of a state variable as it is written, or nil if that is not a scalar.
    package func initialValue(of variable: Variable, isDark: Bool) -> EditableValue? {
        guard var syntax = syntaxNode(at: variable.initial.location) else { return nil }
        if let variant = syntax[isDark ? "dark" : "light"] { syntax = variant }
        guard case .scalar(let text, let isPlain) = syntax.kind else { return nil }
        let node = YAMLNode(
            .scalar(text), at: syntax.start, isQuoted: !isPlain, isOnOneLine: syntax.start.line == syntax.end.line)
        return EditableValue(SourceValue(node, scope: nil, in: self, isDark: isDark))
    }
}
