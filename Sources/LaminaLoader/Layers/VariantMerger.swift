import LaminaGraphics
import LaminaModel

/// Turns a layer's own values and those of its variants into one conditional expression for each number, colour or text.
struct VariantMerger {
    typealias Settings = [Property: [Expression]]

    /// For each group that a variant can add to a layer, the property that turns it off at zero or when clear.
    private static let groupSwitches: [String: Property] = [
        "border": .borderWidth, "stroke": .strokeWidth, "shadow": .shadowColor, "innerShadow": .innerShadowColor,
        "glass": .glassAmount, "drag": .dragEnabled,
    ]
    /// The properties that decide what kind of layer it is. A variant can change them only if the layer has them too.
    private static let structural: PropertySet = PropertySet(
        ContentKind.allCases.map(\.property) + [.layout, .scroll, .stack, .transition, .shared, .reorder]
            + Property.all(under: "emitter") + Property.all(under: "playback"))

    private let builder: BindingBuilder
    /// The layer's own values, followed by those of each variant.
    private var cases: [(condition: Expression?, settings: Settings, location: Location)]

    init(builder: BindingBuilder) {
        self.builder = builder
        cases = [(nil, builder.settings, builder.template.location)]
    }

    mutating func add(_ settings: Settings, when condition: Expression, at location: Location) {
        cases.append((condition, settings, location))
    }

    /// Returns the layer's settings with the variants in them.
    mutating func merged() throws(Diagnostic) -> Settings {
        var result = builder.settings
        addMissingGroups()
        for property in changedProperties where cases[0].settings[property] == nil {
            guard property.definition.paint == nil else { continue }
            cases[0].settings[property] = try defaultComponents(of: property)
        }
        for paint in changedProperties where paint.definition.kind == .paint { try alignGradients(of: paint) }
        for group in ["shadow", "innerShadow"] { alignShadows(group) }
        for property in changedProperties { result[property] = try conditionalComponents(of: property) }
        return result
    }

    private var changedProperties: [Property] {
        Set(cases.dropFirst().flatMap(\.settings.keys)).sorted { $0.rawValue < $1.rawValue }
    }

    /// Returns where a variant first sets a property.
    private func location(of property: Property) -> Location {
        cases.dropFirst().first { $0.settings[property] != nil }?.location ?? builder.template.location
    }

    // MARK: What the layer does not set

    /// Gives the layer an invisible form of each group, such as a border, that only its variants have. It has their
    /// other values, so that a red border grows without first being black.
    private mutating func addMissingGroups() {
        for (group, switchProperty) in Self.groupSwitches.sorted(by: { $0.key < $1.key }) {
            let parts = Property.all(under: group)
            let users = cases.filter { each in parts.contains { each.settings[$0] != nil } }
            guard let first = users.first, first.condition != nil else { continue }
            let used = parts.filter { part in part == switchProperty || users.contains { $0.settings[part] != nil } }
            var defaults: Settings = [:]
            for part in used where part.definition.paint == nil && part.definition.defaultValue != nil {
                defaults[part] = part.defaultComponents(at: first.location)
            }
            for part in used { cases[0].settings[part] = users.lazy.compactMap { $0.settings[part] }.first }
            let isColor = switchProperty.definition.kind == .color
            cases[0].settings[switchProperty] = [
                isColor ? .clear(at: first.location) : Expression(0, at: first.location)
            ]
            // While any of these variants is on, the group has its defaults, which all variants override.
            cases.insert(contentsOf: users.map { ($0.condition, defaults, $0.location) }, at: 1)
        }
    }

    private func defaultComponents(of property: Property) throws(Diagnostic) -> [Expression] {
        let location = location(of: property)
        let depth = Int16(builder.template.depth)
        let definition = property.definition
        if definition.isInherited {
            let type: ValueType = definition.kind == .text ? .text : definition.kind == .paint ? .color : .number
            return [Expression(input: .inherited(depth: depth, property), type: type, at: location)]
        }
        if let (axis, isSize) = property.boxPart, isSize {
            let standard = builder.defaultComponents(of: property, count: 1)
            return standard.isEmpty
                ? [Expression(input: .automaticSize(depth: depth, axis: axis), at: location)] : standard
        }
        if property == .maxWidth || property == .maxHeight { return [Expression(definition.maximum, at: location)] }
        let hasDefault = definition.defaultValue != nil || definition.kind == .text || property == .fill
        guard hasDefault, !Self.structural.contains(property),
            property != .fill || !builder.context.isSVGPart
        else {
            throw Diagnostic(
                "this variant changes '\(property.key)', which the layer does not have", at: location,
                hint: "Give the layer its own '\(property.key)', for when the variant is off.")
        }
        return builder.defaultComponents(of: property, count: 1)
    }

    // MARK: Lists of different lengths

    /// Makes every value of a paint a gradient with the same number of colours, if any of them is one. A variant
    /// replaces a paint as a whole, so each gets all the parts of a gradient.
    private mutating func alignGradients(of paint: Property) throws(Diagnostic) {
        let indices = cases.indices.filter { cases[$0].settings[paint] != nil }
        let gradients = indices.map { cases[$0].settings }.filter { $0[paint]?.count ?? 0 > 1 }
        guard let parts = paint.gradient, let count = gradients.compactMap({ $0[paint]?.count }).max() else { return }
        let meshes = gradients.filter { $0[parts.columns] != nil }
        guard meshes.isEmpty || (meshes.count == gradients.count && meshes.allSatisfy { $0[paint]?.count == count })
        else {
            throw Diagnostic(
                "a mesh can change only to a plain colour, or to a mesh with as many colours", at: location(of: paint))
        }
        let complete = indices.map { index in
            // A plain colour takes the shape of a gradient, so that only the colours move.
            let own = cases[index].settings
            return completeGradient(own[paint]?.count == 1 ? gradients[0] : own, paint, parts, count: count)
        }
        for (index, gradient) in zip(indices, complete) {
            let colors = cases[index].settings[paint] ?? []
            cases[index].settings.merge(gradient) { _, new in new }
            cases[index].settings[paint] = colors.padded(to: count)
        }
    }

    /// Returns all the parts of a gradient but its colours, with a default for each that is not given.
    private func completeGradient(_ given: Settings, _ paint: Property, _ parts: GradientParts, count: Int) -> Settings
    {
        let colors = given[paint] ?? []
        let location = colors[0].location
        let type = given[parts.type] ?? [Expression(0, at: location)]
        if let columns = given[parts.columns], let points = given[parts.points] {
            return [parts.type: type, parts.columns: columns, parts.points: points]
        }
        let ends = Gradient.Kind.allCases[Int(type[0].constantValue ?? 0)].defaultEndpoints
        func components(_ point: Point) -> [Expression] { [point.x, point.y].map { Expression($0, at: location) } }
        let evenStops = colors.indices.map { Expression(Double($0) / Double(colors.count - 1), at: location) }
        return [
            parts.type: type, parts.stops: (given[parts.stops] ?? evenStops).padded(to: count),
            parts.from: given[parts.from] ?? components(ends.from), parts.to: given[parts.to] ?? components(ends.to),
        ]
    }

    /// Pads the shorter lists of shadows with transparent ones.
    private mutating func alignShadows(_ group: String) {
        let parts = Property.all(under: group)
        guard changedProperties.contains(where: parts.contains) else { return }
        let count = cases.compactMap { $0.settings[parts[0]]?.count }.max() ?? 1
        for index in cases.indices {
            guard let colors = cases[index].settings[parts[0]] else { continue }
            let filler = repeatElement(Expression.clear(at: cases[index].location), count: count - colors.count)
            cases[index].settings[parts[0]] = colors + filler
        }
    }

    // MARK: Merging

    private func conditionalComponents(of property: Property) throws(Diagnostic) -> [Expression] {
        let values = cases.compactMap { each in each.settings[property].map { (each.condition, $0) } }
        let count = values.map(\.1.count).max() ?? 0
        // One radius stands for four, and one offset for that of each shadow. Other lists have to agree.
        let isCyclic = [.corners, .sides].contains(property.definition.kind) || property.definition.group != nil
        guard count > 0, values.allSatisfy({ $0.1.count == count || (isCyclic && !$0.1.isEmpty) }) else {
            throw Diagnostic(
                "'\(property.key)' has another number of values here than elsewhere on this layer",
                at: location(of: property))
        }
        return try (0..<count).map { index throws(Diagnostic) in
            var result = values[0].1[index % values[0].1.count]
            for case (let condition?, let components) in values {
                let value = components[index % components.count]
                let type = value.type == result.type ? value.type : property.definition.kind.componentType
                result = try .make(.conditional, [condition, value, result], type: type, at: value.location)
            }
            return result
        }
    }
}

extension PropertyDefinition.Kind {
    fileprivate var componentType: ValueType { self == .text ? .text : containsColors ? .color : .number }
}

extension Expression {
    fileprivate static func clear(at location: Location) -> Expression {
        Expression(.color(.clear), type: .color, at: location)
    }
}

extension [Expression] {
    /// Repeats the last element until there are `count`.
    fileprivate func padded(to count: Int) -> [Expression] { (0..<count).map { self[Swift.min($0, self.count - 1)] } }
}
