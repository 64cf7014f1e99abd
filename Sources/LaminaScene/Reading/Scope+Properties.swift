import LaminaGraphics

/// A property, with an expression for each of its numbers, colours or texts.
typealias Setting = (property: Property, components: [Expression])

extension Property {
    /// The default as expressions, if there is one.
    func standardComponents(at location: Location) -> [Expression]? {
        let definition = definition
        guard definition.kind.holdsColors else { return definition.standard?.map { Expression($0, at: location) } }
        return [
            Expression(
                .color(Color(premultiplied: PremultipliedColor(definition.standard ?? [0, 0, 0, 0]))), type: .color,
                at: location)
        ]
    }
}

extension Scope {
    static let weights: [String: Double] = [
        "thin": 100, "extralight": 200, "light": 300, "regular": 400, "normal": 400, "medium": 500, "semibold": 600,
        "bold": 700, "extrabold": 800, "heavy": 800, "black": 900,
    ]

    /// What a key of a layer or of an animation sets; nil if it is no property's key.
    func settings(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        if let settings = try importedSettings(key, node) { return settings }
        if let settings = try lookSettings(key, node) { return settings }
        if key == "columns", node.entries != nil {
            try node.allow(.columns)
            return [(.minColumnWidth, try components(of: .minColumnWidth, node.required("min")))]
        }
        if let property = Property(key: key) {
            return property.definition.kind == .paint
                ? try paint(property, node) : [(property, try components(of: property, node))]
        }
        if key == "frame" {
            return try zip(Property.all(under: key), fixedList(node, count: 4, "[x, y, width, height]")).mapAll {
                property, item throws(Diagnostic) in
                (property, try components(of: property, item))
            }
        }
        if key.hasSuffix(".colors"), let paint = Property.all(under: key).first, paint.definition.kind == .paint {
            return [(paint, try colors(node))]
        }
        guard let parts = Property.groups[key] else { return nil }
        if node.text != nil, !node.isBlank, !beginsWithName(node), node.text?.hasPrefix("${") != true {
            throw node.error(
                "expected '\(key)' as a mapping of keys, found \(node.summary)",
                mend: "Its keys are: \(parts.joined(separator: ", ")).")
        }
        let mapping = try structure(node)
        try mapping.allow(parts, in: "'\(key)'")
        let result = try mapping.mapping(key).mapAll { entry throws(Diagnostic) in
            let key = "\(key).\(entry.key)"
            return try settings(key, withFallback(entry.value, for: key)) ?? []
        }.flatMap(\.self)
        // Even with nothing in it, the mapping says that the layer has a border, or a shadow.
        guard result.isEmpty, key != "font", key != "playback", let first = Property(key: "\(key).\(parts[0])") else {
            return result
        }
        return first.standardComponents(at: node.location).map { [(first, $0)] } ?? []
    }

    /// Of two tokens that an expression chooses between, one may leave out a part that the other has.
    private func withFallback(_ node: YAMLNode, for key: String) -> YAMLNode {
        guard case .computed(let part) = node.content, part.operation == .field, let property = Property(key: key)
        else { return node }
        let standards =
            property.standardComponents(at: node.location) ?? [Expression(text: Font().family, at: node.location)]
        guard let fallback = standards.count == 1 ? standards[0] : try? Expression.list(standards, at: node.location),
            let safe = try? Expression.make(
                .field, [part.operands[0], fallback], type: part.type, payload: part.payload, at: part.location)
        else { return node }
        return YAMLNode(.computed(safe), at: node.location)
    }

    func fixedList(_ node: YAMLNode, count: Int, _ form: String) throws(Diagnostic) -> [YAMLNode] {
        let list = try structure(node)
        guard let items = list.items, items.count == count else {
            throw node.error("expected \(form), found \((list.items == nil ? node : list).summary)")
        }
        return items
    }

    private func components(of property: Property, _ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let definition = property.definition
        func numbers(_ items: [YAMLNode]) throws(Diagnostic) -> [Expression] {
            try items.map { item throws(Diagnostic) in try expression(item, .number, base: definition.base) }
        }
        switch definition.kind {
        case .number:
            if property == .fontWeight, let weight = weight(named: node) {
                return [Expression(weight, at: node.location)]
            }
            if property == .fontWeight, let weight = try weight(chosenBy: node) { return [weight] }
            return try numbers([node])
        case .boolean: return [try expression(node, .boolean)]
        case .word(let words): return [try choice(node, among: words)]
        case .color, .paint: return [try expression(node, .color)]
        case .text: return [try text(node)]
        case .point: return try numbers(fixedList(node, count: 2, "a list of two numbers"))
        case .numbers where property == .detents:
            return try (node.text == "fit" && !beginsWithName(node) ? node : structure(node)).oneOrMany.map(detent)
        case .numbers:
            let items = try structure(node).oneOrMany
            guard definition.group != "emitter" || (1...2).contains(items.count) else {
                throw node.error("expected a number or [least, most], found \(node.summary)")
            }
            return try numbers(items)
        case .frame:
            let bases: [PercentBase] = [.own(.horizontal), .own(.vertical), .own(.horizontal), .own(.vertical)]
            return try zip(fixedList(node, count: 4, "[x, y, width, height]"), bases).map {
                item, base throws(Diagnostic) in try expression(item, .number, base: base)
            }
        case .points:
            var result: [Expression] = []
            for item in try structure(node).oneOrMany {
                let pair = item.items == nil ? [item, item] : try fixedList(item, count: 2, "[x, y]")
                result += [
                    try expression(pair[0], .number, base: .position(.horizontal)),
                    try expression(pair[1], .number, base: .position(.vertical)),
                ]
            }
            return result
        case .corners, .sides:
            let value = try structure(node, orElse: .number)
            let values = try numbers(value.items ?? [value])
            if definition.kind == .sides, values.count == 2 { return values + values }
            if property == .gap, values.count != 1 {
                throw node.error("expected one number or [vertical, horizontal], found \(value.summary)")
            }
            guard values.count == 1 || values.count == 4 else {
                throw node.error(
                    "expected \(definition.kind == .sides ? "one, two or four numbers" : "one number or four"), found \(value.summary)"
                )
            }
            return values
        }
    }

    private func detent(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        guard node.text == "fit", !beginsWithName(node) else { return try expression(node, .number) }
        let inputs: [Expression.Input] = [.fittingSize(depth: 0, axis: .vertical), .size(depth: 0, axis: .vertical)]
        return try .make(
            .divide, inputs.map { Expression(input: $0, at: node.location) }, type: .number, at: node.location)
    }

    private func weight(named node: YAMLNode) -> Double? {
        if case .computed(let value) = node.content {
            return value.constantText.flatMap { Self.weights[$0.lowercased()] }
        }
        return node.text.flatMap { beginsWithName(node) ? nil : Self.weights[$0.lowercased()] }
    }

    /// For an expression that picks among styles, some of whose weights are names.
    private func weight(chosenBy node: YAMLNode) throws(Diagnostic) -> Expression? {
        guard case .computed(let value) = try structure(node, orElse: .number).content,
            value.type == .text || value.type == .unknown
        else { return nil }
        let known =
            Self.weights.sorted { $0.key < $1.key }
            + stride(from: 100, through: 1000, by: 10).map { (key: String($0), value: Double($0)) }
        let choice = try choice(YAMLNode(.computed(value), at: node.location), among: known.map(\.key))
        return try Expression(
            .list(known.map { .number($0.value) }), type: .list(.number, count: nil), at: node.location
        ).item(choice, at: node.location)
    }

    private func colors(_ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let colors = try structure(node).list("colours").map { item throws(Diagnostic) in try expression(item, .color) }
        guard (1...1000).contains(colors.count) else { throw node.error("a gradient has from 1 to 1,000 colours") }
        return colors
    }

    private func paint(_ property: Property, _ node: YAMLNode) throws(Diagnostic) -> [Setting] {
        let value = try structure(node, orElse: .color)
        if value.items != nil {
            throw node.error(
                "expected a colour or a gradient, found a list", mend: "Write a gradient as {colors: [first, second]}.")
        }
        guard value.entries != nil else { return [(property, [try expression(value, .color)])] }
        if node["light"] != nil, node["dark"] != nil { return [(property, [try expression(node, .color)])] }
        if node.entries == nil, value["colors"] == nil {
            throw node.error(
                "expected a colour or a gradient, found a group",
                mend: "It has: \(value.entries?.prefix(12).map(\.key).joined(separator: ", ") ?? "").")
        }
        try value.allow(.gradient)
        guard let list = value["colors"] else { throw node.error("a gradient needs 'colors'") }
        var result: [Setting] = [(property, try colors(list))]
        guard let parts = property.gradient else { return result }
        for (key, part) in [("type", parts.type), ("stops", parts.stops), ("from", parts.from), ("to", parts.to)] {
            guard let item = value[key] else { continue }
            let components = try components(of: part, item)
            guard part != parts.stops || components.count == result[0].components.count else {
                throw item.error("there are \(result[0].components.count) colours but \(components.count) stops")
            }
            result.append((part, components))
        }
        return result
    }
}
