extension Scope {
    /// For values that design tools write, and that are no plain value of their key. Nil for any other.
    func importedSettings(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        switch key {
        case "font.axes": return [(.fontAxes, [try axes(node)])]
        case "font.letterSpacing" where node.items == nil:
            let value = try expression(node, .number)
            guard value.constantText?.hasSuffix("em") == true else { return [(.fontLetterSpacing, [value])] }
            let size = Expression(input: .fontSize(depth: Int16(depth)), at: node.location)
            return [(.fontLetterSpacing, [try .make(.multiply, [value, size], type: .number, at: node.location)])]
        case "shadow", "innerShadow": return try insetShadows(key, node)
        default: return nil
        }
    }

    /// A token may say that it is `inset`, or have an `inner` shadow besides its own.
    private func insetShadows(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        let marks = ["inset", "inner"]
        guard node.text == nil || beginsWithName(node) else { return nil }
        let shadows = try structure(node).oneOrMany.mapAll { item throws(Diagnostic) in try structure(item) }
        guard shadows.contains(where: { shadow in marks.contains { shadow[$0] != nil } }) else { return nil }
        var sorted: [String: [YAMLNode]] = [:]
        for shadow in shadows {
            let own =
                shadow.entries.map { YAMLNode(.mapping($0.filter { !marks.contains($0.key) }), at: shadow.location) }
                ?? shadow
            let isInset = try shadow["inset"].map { mark throws(Diagnostic) in try flag(mark, "'inset'") } ?? false
            if let inner = shadow["inner"] { sorted["innerShadow", default: []].append(inner) }
            if shadow["inner"] == nil || key == "shadow" {
                sorted[isInset ? "innerShadow" : key, default: []].append(own)
            }
        }
        return try sorted.sorted { $0.key < $1.key }.mapAll { key, items throws(Diagnostic) in
            try settings(key, items.count == 1 ? items[0] : YAMLNode(.sequence(items), at: node.location)) ?? []
        }.flatMap(\.self)
    }

    /// `{wdth: 75, GRAD: weight}` as the text `wdth=75,GRAD=…`.
    private func axes(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        let parts = try structure(node).mapping("axes").mapAll { entry throws(Diagnostic) in
            guard entry.key.utf8.count == 4, entry.key.allSatisfy({ $0.isLetter || $0.isNumber }) else {
                throw Diagnostic(
                    "an axis has a tag of four letters, such as 'wdth', not '\(entry.key)'", at: entry.location)
            }
            let number = try Expression.make(
                .add, [expression(entry.value, .number), Expression(0, at: node.location)], type: .number,
                at: node.location)
            return [
                Expression(text: entry.key + "=", at: node.location), number, Expression(text: ",", at: node.location),
            ]
        }
        return try .make(
            .concatenate, [Expression(text: "", at: node.location)] + parts.joined(), type: .text, at: node.location)
    }
}
