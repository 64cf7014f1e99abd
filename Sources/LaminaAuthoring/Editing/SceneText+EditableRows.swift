import LaminaGraphics
import LaminaLoader
import LaminaModel

/// One row of the inspector: a key with its value, or with its short list of values.
package struct EditableRow {
    /// The key path from the layer to this row's parent, such as `shadow` or `animations 2`. It is empty for the
    /// layer's own keys.
    package let group: String
    package let key: String
    package let fields: [EditableField]
    /// True if the key is written on the layer itself, so that it can be removed there.
    package var isRemovable: Bool = false
    /// The layer's key that the row belongs to: its own, or its outermost group's.
    package let layerKey: String
    package var isLayerKeyRemovable: Bool = false
    /// The token or the alias that the layer's key is written as, if that stands for a whole group.
    package var groupName: String?

    package var values: [EditableValue] { fields.map(\.value) }
    /// The full dotted name, such as `shadow.radius`.
    package var name: String { group.isEmpty ? key : "\(group).\(key)" }
}

extension SceneText {
    /// The properties that are offered even when they are not set, because they have an effect on any layer.
    private static let suggestedProperties: [Property] = [.rotate, .scale, .opacity, .radius]

    /// Returns a row for everything that a layer sets, followed by the suggested properties that it leaves at their
    /// defaults. `box` has the current values of those parts of its box that are to be offered too.
    package func rows(of template: LayerTemplate, isDark: Bool, box: [(Property, Double)] = []) -> [EditableRow] {
        guard let entries = layers[ObjectIdentifier(template)] else { return [] }
        let keys = DeclaredKeys(entries, at: template.location, in: self, isDark: isDark)
        let rows = RowBuilder.rows(of: keys)
        guard keys.syntax != nil else { return rows }
        let mapping = SourceValue(YAMLNode(.mapping([]), at: template.location), scope: nil, in: self, isDark: isDark)
        let suggested = box + Self.suggestedProperties.map { ($0, $0.definition.defaultValue?.first ?? 0) }
        let missing = suggested.filter { keys.key(holding: $0.0.key) == nil }.map { property, number in
            let value = EditableValue(missing: property.key, of: mapping, defaultValue: number)
            return EditableRow(group: "", key: property.key, fields: [EditableField(value)], layerKey: property.key)
        }
        return rows + missing
    }

    /// The scope in which the tokens are declared, or nil if the scene has no layers.
    private var topLevel: Scope? {
        layers.values.lazy.compactMap(\.first?.scope).first.map { Scope(loadContext: $0.loadContext) }
    }

    package func colorTokens(isDark: Bool) -> [(name: String, color: Color)] {
        topLevel?.loadContext.tokens.colors(isDark: isDark) ?? []
    }

    /// Returns a row for each token that is written in a file of the user's.
    package func tokenRows(isDark: Bool) -> [EditableRow] {
        guard let topLevel else { return [] }
        var builder = RowBuilder(keys: nil)
        let root = topLevel.loadContext.tokens.root
        for name in root.order {
            guard let location = root.members[name]?.node?.location, !location.file.isBuiltIn else { continue }
            var token = SourceValue(YAMLNode(.scalar(name), at: location), scope: topLevel, in: self, isDark: isDark)
                .resolved
            token.localPlace = nil
            builder.add(token, as: name, in: "", path: [name])
        }
        return builder.rows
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

extension EditableLayer.Variant {
    /// A row for the variant's condition, and for everything that it sets.
    package var rows: [EditableRow] { RowBuilder.rows(of: keys) }
}

extension [EditableRow] {
    /// Rows for the formulas that these rows use by name, and that have literals of their own.
    package var usedFormulas: [EditableRow] {
        var seen = Set(flatMap(\.values).map(\.location))
        var pending = flatMap(\.values)[...]
        var used: [EditableRow] = []
        while let formula = pending.popFirst() {
            for part in formula.parts(on: nil) where part.isName {
                guard let value = part.value, value.content == .other, !value.isBuiltIn,
                    seen.insert(value.location).inserted
                else { continue }
                pending.append(value)
                guard value.parts(on: nil).contains(where: { $0.value?.canChange == true }) else { continue }
                // The formula can take the place of its name only where the layer itself has written that.
                var source = value.sourceValue
                if formula.sourceValue.localPlace != nil || formula.sourceValue.via != nil { source.localPlace = nil }
                let field = EditableField(EditableValue(source))
                used.append(EditableRow(group: "", key: part.text, fields: [field], layerKey: "let"))
            }
        }
        return used
    }
}

/// Flattens nested values into rows.
private struct RowBuilder {
    private static let maxRows: Int = 200
    private static let maxValuesPerRow: Int = 4
    /// The keys that get no row, because they hold other layers or variants, or identify the layer.
    private static let hiddenKeys: Set<String> = ["layers", "mask", "id", "variants"]

    let keys: DeclaredKeys?
    var rows: [EditableRow] = []

    static func rows(of keys: DeclaredKeys) -> [EditableRow] {
        var builder = RowBuilder(keys: keys)
        var seen = hiddenKeys
        let names = keys.entries.flatMap { entry, _ in
            entry.key == "frame" && keys["x"] != nil ? Property.box.map(\.key) : [entry.key]
        }
        for name in names where seen.insert(name).inserted {
            keys[name].map { builder.add($0, as: name, in: "", path: [name]) }
        }
        return builder.rows
    }

    mutating func add(_ value: SourceValue, as key: String, in group: String, path: [String]) {
        guard rows.count < Self.maxRows else { return }
        let name = group.isEmpty ? key : "\(group).\(key)"
        let kind = keys == nil ? nil : Property(key: name)?.definition.kind
        // Text is taken literally, even if it is the name of a colour or a token.
        let resolved = kind?.isContinuous == false && value.node.text != nil ? value : value.resolved
        if let items = resolved.items {
            guard items.allSatisfy(\.isLeaf), (1...Self.maxValuesPerRow).contains(items.count) else {
                for (index, item) in items.enumerated() {
                    add(
                        item, as: items.count == 1 ? key : "\(key) \(index + 1)", in: group,
                        path: path + [String(index)])
                }
                return
            }
            let fields = items.enumerated().map { EditableField($1, kind: nil, at: path + [String($0)], in: keys) }
            addRow(fields, as: key, in: group, path: path)
        } else if resolved.keys.isEmpty {
            addRow([EditableField(value, kind: kind, at: path, in: keys)], as: key, in: group, path: path)
        } else {
            // The nested groups come last, so that each group needs only one heading.
            let members = resolved.keys.compactMap { part in resolved[part].map { (part, $0) } }
            for isNested in [false, true] {
                for (part, member) in members where member.resolved.keys.isEmpty != isNested {
                    add(member, as: part, in: name, path: path + [part])
                }
            }
        }
    }

    private mutating func addRow(_ fields: [EditableField], as key: String, in group: String, path: [String]) {
        var row = EditableRow(group: group, key: key, fields: fields, layerKey: path[0])
        let syntax = keys?.syntax
        let isInFrame = keys?.key(holding: path[0]) == "frame" && syntax?["frame"]?.children.count == Property.box.count
        row.isRemovable = isInFrame || row.name.split(separator: ".").reduce(syntax) { $0?[String($1)] } != nil
        row.isLayerKeyRemovable = syntax?[path[0]] != nil
        if case .alias(let anchor) = syntax?[path[0]]?.kind {
            row.groupName = anchor
        } else if !group.isEmpty {
            row.groupName = keys?[path[0]]?.text
        }
        rows.append(row)
    }
}

extension SourceValue {
    fileprivate var isLeaf: Bool {
        let resolved = resolved
        return resolved.keys.isEmpty && resolved.items == nil
    }
}
