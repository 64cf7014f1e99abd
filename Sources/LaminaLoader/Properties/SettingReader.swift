import LaminaGraphics
import LaminaModel

/// A property, with an expression for each of its numbers, colours or texts.
typealias Setting = (property: Property, components: [Expression])

extension Property {
    /// Returns the property's default value as expressions, or nil if it has none.
    func defaultComponents(at location: Location) -> [Expression]? {
        let definition = definition
        guard definition.kind.containsColors else {
            return definition.defaultValue?.map { Expression($0, at: location) }
        }
        return [
            Expression(
                .color(Color(premultiplied: PremultipliedColor(definition.defaultValue ?? [0, 0, 0, 0]))), type: .color,
                at: location)
        ]
    }
}

/// Reads the value of a property's key.
package struct SettingReader {
    /// The usual name of each font weight, from the lightest.
    package static let namedWeights: [(name: String, weight: Double)] = [
        ("thin", 100), ("extralight", 200), ("light", 300), ("regular", 400), ("medium", 500), ("semibold", 600),
        ("bold", 700), ("extrabold", 800), ("black", 900),
    ]
    /// The numeric font weight for each weight name, synonyms included.
    package static let weights: [String: Double] = namedWeights.reduce(into: ["normal": 400, "heavy": 800]) {
        $0[$1.name] = $1.weight
    }

    let scope: Scope

    /// Returns the properties that a key of a layer or an animation sets, or nil if the key names no property or group.
    func settings(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        if let settings = try settings(inOwnFormOf: key, node) { return settings }
        if let property = Property(key: key) {
            return property.definition.kind == .paint
                ? try paint(property, node) : [(property, try components(of: property, node))]
        }
        if key == "frame" {
            return try zip(Property.all(under: key), scope.fixedList(node, count: 4, "[x, y, width, height]"))
                .mapCollectingErrors {
                    property, item throws(Diagnostic) in
                    (property, try components(of: property, item))
                }
        }
        if key.hasSuffix(".colors"), let paint = Property.all(under: key).first, paint.definition.kind == .paint {
            return [(paint, try colors(node))]
        }
        guard let parts = Property.groups[key] else { return nil }
        if node.text != nil, !node.isBlank, !scope.beginsWithName(node), node.text?.hasPrefix("${") != true {
            throw node.error(
                "expected '\(key)' as a mapping of keys, found \(node.summary)",
                hint: "Its keys are: \(parts.joined(separator: ", ")).")
        }
        let mapping = try scope.structure(node)
        try mapping.allow(parts, in: "'\(key)'")
        let result = try mapping.mapping(key).mapCollectingErrors { entry throws(Diagnostic) in
            let key = "\(key).\(entry.key)"
            return try settings(key, withFallback(entry.value, for: key)) ?? []
        }.flatMap(\.self)
        // Even an empty mapping declares that the layer has a border or a shadow.
        guard result.isEmpty, key != "font", key != "playback", let first = Property(key: "\(key).\(parts[0])") else {
            return result
        }
        return first.defaultComponents(at: node.location).map { [(first, $0)] } ?? []
    }

    /// Reads the keys that have a special syntax. Returns nil for any other key, and for the ordinary form of these
    /// keys.
    private func settings(inOwnFormOf key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        switch key {
        case "shadow", "innerShadow":
            return try ShadowReader(scope: scope).settings(key, node)
        case "columns" where node.entries != nil:
            try node.allow(.columns)
            return [(.minColumnWidth, try components(of: .minColumnWidth, node.required("min")))]
        case "shared" where node.entries != nil:
            try node.allow(.shared)
            let options = try ["content", "fade"].map { part throws(Diagnostic) in
                try node[part].flatMap { value throws(Diagnostic) in try settings("shared.\(part)", value) } ?? []
            }
            return [(.shared, try components(of: .shared, node.required("key")))] + options.joined()
        case "snap" where namesChildren(node):
            return [(.snapsToChildren, [Expression(.boolean(true), type: .boolean, at: node.location)])]
        case "drag.snap" where node.entries != nil:
            try node.allow(.snap)
            return [(.dragSnapEvery, try snapDistances(node.required("every")))]
        case "font.axes": return [(.fontAxes, [try axes(node)])]
        case "font.letterSpacing" where node.items == nil:
            let value = try scope.expression(node, .number)
            guard value.constantText?.hasSuffix("em") == true else { return [(.fontLetterSpacing, [value])] }
            let size = Expression(input: .fontSize(depth: Int16(scope.depth)), at: node.location)
            return [(.fontLetterSpacing, [try .make(.multiply, [value, size], type: .number, at: node.location)])]
        case "glass" where !node.isBlank:
            let value = try scope.structure(node, orElse: .boolean)
            guard case .computed(let amount) = value.content else { return nil }
            return [(.glassAmount, [try scope.expression(value, amount.type == .number ? .number : .boolean)])]
        case "playback.loop" where node.text == "forever":
            return []
        case "playback.loop" where Bool(yaml: node.text) == true:
            throw node.error("expected a count or 'forever', found 'true'")
        case "playback.from" where scope.beginsWithName(node), "playback.to" where scope.beginsWithName(node):
            return [
                (
                    key == "playback.from" ? .playbackFrom : .playbackTo,
                    [try scope.value(scope.structure(node), declaredAs: .text)]
                )
            ]
        default:
            return nil
        }
    }

    /// Returns true for the word `children`, also where a prop or a token holds it.
    private func namesChildren(_ node: YAMLNode) -> Bool {
        guard scope.beginsWithName(node) else { return node.text == "children" }
        guard case .computed(let value)? = try? scope.structure(node).content else { return false }
        return value.constantText == "children"
    }

    /// Reads the distances between snap points along x and y. One number stands for both.
    private func snapDistances(_ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let pair = node.items == nil ? [node, node] : try scope.fixedList(node, count: 2, "a number or [x, y]")
        return try zip(pair, Axis.allCases).map { item, axis throws(Diagnostic) in
            let distance = try scope.expression(item, .number, base: .extent(axis))
            if let fixed = distance.constantValue, fixed <= 0 {
                throw item.error("the distance between snap points is above 0")
            }
            return distance
        }
    }

    /// Reads variable-font axes such as `{wdth: 75, GRAD: weight}` into the text `wdth=75,GRAD=…`.
    private func axes(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        let parts = try scope.structure(node).mapping("axes").mapCollectingErrors { entry throws(Diagnostic) in
            guard entry.key.utf8.count == 4, entry.key.allSatisfy({ $0.isLetter || $0.isNumber }) else {
                throw Diagnostic(
                    "an axis has a tag of four letters, such as 'wdth', not '\(entry.key)'", at: entry.location)
            }
            let number = try Expression.make(
                .add, [scope.expression(entry.value, .number), Expression(0, at: node.location)], type: .number,
                at: node.location)
            return [
                Expression(text: entry.key + "=", at: node.location), number, Expression(text: ",", at: node.location),
            ]
        }
        return try .make(
            .concatenate, [Expression(text: "", at: node.location)] + parts.joined(), type: .text, at: node.location)
    }

    /// Makes a field access fall back to the property's default. An expression may choose between two tokens of which
    /// only one has the field.
    private func withFallback(_ node: YAMLNode, for key: String) -> YAMLNode {
        guard case .computed(let part) = node.content, part.operation == .field, let property = Property(key: key)
        else { return node }
        let defaults =
            property.defaultComponents(at: node.location) ?? [Expression(text: Font().family, at: node.location)]
        guard let fallback = defaults.count == 1 ? defaults[0] : try? Expression.list(defaults, at: node.location),
            let safe = try? Expression.make(
                .field, [part.operands[0], fallback], type: part.type, payload: part.payload, at: part.location)
        else { return node }
        return YAMLNode(.computed(safe), at: node.location)
    }

    private func components(of property: Property, _ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let definition = property.definition
        func numbers(_ items: [YAMLNode]) throws(Diagnostic) -> [Expression] {
            try items.map { item throws(Diagnostic) in try scope.expression(item, .number, base: definition.base) }
        }
        switch definition.kind {
        case .number:
            if property == .fontWeight, let weight = weight(named: node) {
                return [Expression(weight, at: node.location)]
            }
            if property == .fontWeight, let weight = try weight(chosenBy: node) { return [weight] }
            return try numbers([node])
        case .boolean: return [try scope.expression(node, .boolean)]
        case .word(let words) where property == .back: return [try scope.backGesture(node, among: words)]
        case .word(let words): return [try scope.choice(node, among: words)]
        case .color, .paint: return [try scope.expression(node, .color)]
        case .text: return [try scope.text(node)]
        case .point: return try numbers(scope.fixedList(node, count: 2, "a list of two numbers"))
        case .numbers where property == .detents:
            return try (node.text == "fit" && !scope.beginsWithName(node) ? node : scope.structure(node)).oneOrMany.map(
                detent)
        case .numbers:
            let items = try scope.structure(node).oneOrMany
            guard definition.group != "emitter" || (1...2).contains(items.count) else {
                throw node.error("expected a number or [least, most], found \(node.summary)")
            }
            return try numbers(items)
        case .frame:
            let bases: [PercentBase] = [
                .ownSize(.horizontal), .ownSize(.vertical), .ownSize(.horizontal), .ownSize(.vertical),
            ]
            return try zip(scope.fixedList(node, count: 4, "[x, y, width, height]"), bases).map {
                item, base throws(Diagnostic) in try scope.expression(item, .number, base: base)
            }
        case .points where definition.paint != nil:
            return try MeshReader(scope: scope).points(node)
        case .points:
            var result: [Expression] = []
            for item in try scope.structure(node).oneOrMany {
                let pair = item.items == nil ? [item, item] : try scope.fixedList(item, count: 2, "[x, y]")
                result += [
                    try scope.expression(pair[0], .number, base: .position(.horizontal)),
                    try scope.expression(pair[1], .number, base: .position(.vertical)),
                ]
            }
            return result
        case .corners, .sides:
            let value = try scope.structure(node, orElse: .number)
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

    /// Reads one detent as a fraction of the screen's height. `fit` stands for the height that fits the content.
    private func detent(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        guard node.text == "fit", !scope.beginsWithName(node) else { return try scope.expression(node, .number) }
        let inputs: [Expression.Input] = [.fittingSize(depth: 0, axis: .vertical), .size(depth: 0, axis: .vertical)]
        return try .make(
            .divide, inputs.map { Expression(input: $0, at: node.location) }, type: .number, at: node.location)
    }

    private func weight(named node: YAMLNode) -> Double? {
        if case .computed(let value) = node.content {
            return value.constantText.flatMap { Self.weights[$0.lowercased()] }
        }
        return node.text.flatMap { scope.beginsWithName(node) ? nil : Self.weights[$0.lowercased()] }
    }

    /// Reads a font weight that an expression picks at run time and that may be a weight's name. Returns nil for a
    /// plain number.
    private func weight(chosenBy node: YAMLNode) throws(Diagnostic) -> Expression? {
        guard case .computed(let value) = try scope.structure(node, orElse: .number).content,
            value.type == .text || value.type == .unknown
        else { return nil }
        let allWeights =
            Self.weights.sorted { $0.key < $1.key }
            + stride(from: 100, through: 1000, by: 10).map { (key: String($0), value: Double($0)) }
        let choice = try scope.choice(YAMLNode(.computed(value), at: node.location), among: allWeights.map(\.key))
        return try Expression(
            .list(allWeights.map { .number($0.value) }), type: .list(.number, count: nil), at: node.location
        ).item(choice, at: node.location)
    }

    private func colors(_ node: YAMLNode) throws(Diagnostic) -> [Expression] {
        let colors = try scope.structure(node).list("colours").map { item throws(Diagnostic) in
            try scope.expression(item, .color)
        }
        guard (1...1000).contains(colors.count) else { throw node.error("a gradient has from 1 to 1,000 colours") }
        return colors
    }

    private func paint(_ property: Property, _ node: YAMLNode) throws(Diagnostic) -> [Setting] {
        let value = try scope.structure(node, orElse: .color)
        if value.items != nil {
            throw node.error(
                "expected a colour or a gradient, found a list", hint: "Write a gradient as {colors: [first, second]}.")
        }
        guard value.entries != nil else { return [(property, [try scope.expression(value, .color)])] }
        if node["light"] != nil, node["dark"] != nil { return [(property, [try scope.expression(node, .color)])] }
        if node.entries == nil, value["colors"] == nil {
            throw node.error(
                "expected a colour or a gradient, found a group",
                hint: "It has: \(value.entries?.prefix(12).map(\.key).joined(separator: ", ") ?? "").")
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
        let type = result.first { $0.property == parts.type }?.components[0]
        return try result
            + MeshReader(scope: scope).settings(of: value, parts, type: type, colorCount: result[0].components.count)
    }
}
