import LaminaLoader
import LaminaModel

extension EditableLayer {
    /// The variant that takes a change: the last one that is on, of those that are not built in.
    package var editedVariant: Variant? { variants.last { $0.isOn && $0.canChange } }

    /// Returns the layer's rows with the values in effect. A change of a property among them goes to `editedVariant`.
    package func rowsInEffect(_ own: [EditableRow]) -> [EditableRow] {
        guard let edited = editedVariant else { return own }
        var rows = own.map { $0.overridden(in: edited) }
        var isBelowEdited = true
        for variant in variants where variant.isOn {
            if variant.name == edited.name { isBelowEdited = false }
            let supplied = variant.rows.map { isBelowEdited ? $0.overridden(in: edited) : $0 }
            for path in supplied.compactMap(\.variantPath) {
                guard let index = rows.firstIndex(where: { $0.isReplaced(by: path) }) else { continue }
                rows.removeAll { $0.isReplaced(by: path) }
                rows.insert(contentsOf: supplied.filter { $0.variantPath == path }, at: index)
            }
        }
        return rows
    }
}

extension EditableRow {
    private static let variantKeys: Set<String> = Set(SchemaSection.variant.names).subtracting([
        "when", "motion", Property.direction.key,
    ])

    /// The path of what a variant replaces to change this row: one property, or a whole gradient or list of shadows.
    /// It is nil if no variant can hold the row.
    fileprivate var variantPath: [String]? {
        let path = fields[0].path.isEmpty ? [key] : fields[0].path
        guard Self.variantKeys.contains(layerKey) else { return nil }
        let prefixes = path.indices.map { Array(path[...$0]) }
        let property = prefixes.first { Property(key: $0.joined(separator: ".")) != nil }
        return property ?? [layerKey]
    }

    /// True if a variant can have a value of its own for this row.
    package var canBeInVariant: Bool { variantPath != nil }

    fileprivate func isReplaced(by path: [String]) -> Bool {
        guard let own = variantPath?.joined(separator: ".") else { return false }
        let other = path.joined(separator: ".")
        return own == other || own.hasPrefix(other + ".") || other.hasPrefix(own + ".")
    }

    /// Returns the same row, except that a change adds its key to a variant.
    fileprivate func overridden(in variant: EditableLayer.Variant) -> EditableRow {
        guard let variantPath else { return self }
        let overridden = fields.map { $0.overridden(at: variantPath, in: variant.keys) }
        return EditableRow(group: group, key: key, fields: overridden, layerKey: layerKey)
    }
}
