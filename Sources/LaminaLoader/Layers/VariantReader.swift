import LaminaGraphics
import LaminaModel

/// Reads a layer's `variants`, and merges their values and motions into the layer's own.
struct VariantReader: SubReader {
    private static let maxVariants: Int = 100

    let reader: SceneReader

    /// Reads the `variants` of a layer. An instance has those of its component first, and replaces any of the same name.
    func read(_ entries: [ScopedEntry], into builder: inout BindingBuilder) throws(Diagnostic) {
        var written: [ScopedEntry] = []
        for (entry, outer) in entries {
            let (node, scope) = try outer.substituting(entry.value)
            let own = try node.mapping("variants")
            guard written.count + own.count <= Self.maxVariants else {
                throw node.error("a layer has at most \(Self.maxVariants) variants")
            }
            written.removeAll { inherited in own.contains { $0.key == inherited.entry.key } }
            written += own.map { ($0, scope) }
        }
        var variants = written.compactMap { entry, scope in attempt { try values(of: entry, scope: scope) } }
        if let text = loadContext.sceneText, let held = text.heldVariant,
            text.syntaxNode(at: builder.template.location)?.path == held.layerPath
        {
            // The variants before the held one keep their conditions, since it lies over them.
            for index in variants.indices.dropFirst(variants.firstIndex { $0.name == held.name } ?? 0) {
                let isOn = Value.boolean(variants[index].name == held.name)
                variants[index].condition = Expression(isOn, type: .boolean, at: variants[index].condition.location)
            }
        }
        // A condition is sampled only for the sake of an animation. Otherwise it holds at the exact instant.
        let isAnimated =
            !builder.motions.isEmpty || variants.contains { !$0.motions.isEmpty }
            || builder.template.animations.contains { $0.start == .enter || $0.start == .exit }
        var merger = VariantMerger(builder: builder)
        for values in variants {
            let variant = try declare(values, on: builder.template, isAnimated: isAnimated)
            merger.add(values.settings, when: variant.isOn, at: values.mapping.location)
            builder.variantMotions.append(try motion(of: variant, values))
        }
        builder.settings = try merger.merged()
    }

    /// What one variant says.
    private struct Values {
        let name: String
        let mapping: YAMLNode
        let scope: Scope
        var condition: Expression
        var settings: [Property: [Expression]] = [:]
        var motions: [MotionRule] = []
    }

    private func values(of variant: YAMLNode.Entry, scope outer: Scope) throws(Diagnostic) -> Values {
        let (mapping, scope) = try outer.substituting(variant.value)
        let entries = try mapping.mapping("a variant")
        guard let condition = mapping["when"] else {
            throw Diagnostic(
                "the variant '\(variant.key)' has no 'when'", at: variant.location,
                hint: "Say when it is on, as in when: pressed.")
        }
        var values = Values(
            name: variant.key, mapping: mapping, scope: scope, condition: try scope.expression(condition, .boolean))
        for entry in entries where entry.key != "when" { attempt { try read(entry, into: &values) } }
        return values
    }

    private func read(_ entry: YAMLNode.Entry, into values: inout Values) throws(Diagnostic) {
        guard entry.key != "motion" else {
            values.motions = try values.scope.timingReader.motions(entry.value)
            reader.hasMotion = true
            return
        }
        if entry.key == "text" { values.scope.warnIfUnquotedName(entry.value) }
        let isKnown = SchemaSection.variant.names.contains(entry.key)
        guard isKnown, let settings = try values.scope.settingReader.settings(entry.key, entry.value) else {
            var error = entry.unknownKeyError(in: "a variant", among: SchemaSection.variant.names)
            if SchemaSection.layer.names.contains(entry.key) {
                error.hint = "A variant changes the layer's own properties. A child can have variants of its own."
            }
            throw error
        }
        for (property, components) in settings {
            guard property != .direction else { throw entry.value.error("a variant cannot change the direction") }
            if entry.key != "frame" || values.settings[property] == nil { values.settings[property] = components }
            if components.count == 1 { try validator.check(property, components[0], in: entry.value) }
        }
    }

    /// Adds a variant to a layer, with the variables that the runtime needs for it.
    private func declare(_ values: Values, on template: LayerTemplate, isAnimated: Bool) throws(Diagnostic) -> Variant {
        let condition = values.condition
        func addSlot() -> Int {
            let unknown = Expression(-1, at: condition.location)
            return declarationReader.addVariable(
                Variable(name: values.name, role: .derived, initial: unknown), on: template
            ).1.slot
        }
        let sampleSlot = isAnimated && !changesOnlyAtEvents(condition) ? addSlot() : nil
        var isOn = condition
        if let sampleSlot {
            let sample = Expression(slot: sampleSlot, atDepth: template.depth, at: condition.location)
            isOn = try .make(.sampled, [condition, sample], type: .boolean, at: condition.location)
        }
        let variant = Variant(
            name: values.name, condition: condition, sampleSlot: sampleSlot,
            previousSlot: values.motions.isEmpty ? nil : addSlot(), isOn: isOn)
        template.variants.append(variant)
        loadContext.sceneText?.variants[ObjectIdentifier(template), default: []].append(
            VariantDeclaration(name: values.name, condition: isOn, mapping: values.mapping, scope: values.scope))
        return variant
    }

    /// Returns a variant's motions, restricted to the event at which it goes on.
    private func motion(of variant: Variant, _ values: Values) throws(Diagnostic) -> BindingBuilder.VariantMotion {
        let properties = PropertySet(Array(values.settings.keys))
        guard let slot = variant.previousSlot else { return (rules: [], properties: properties) }
        let location = variant.condition.location
        let wasOn = Expression(slot: slot, atDepth: values.scope.depth, at: location)
        let wasOff = try Expression.make(.less, [wasOn, Expression(1, at: location)], type: .boolean, at: location)
        let isGoingOn = try Expression.make(.and, [variant.isOn, wasOff], type: .boolean, at: location)
        let rules = try values.motions.map { rule throws(Diagnostic) in
            try rule.restricted(to: isGoingOn, label: "into " + variant.name)
        }
        return (rules, properties)
    }

    /// Returns false if a condition may change as time passes, or as a finger or an animation moves something.
    private func changesOnlyAtEvents(_ expression: Expression) -> Bool {
        switch expression.operation {
        case .input(.variable(let reference)):
            let variable = loadContext.declaredState[reference]
            return variable?.hasMotion != true && loadContext.rateState[reference] == nil
        case .input(.dark), .input(.topScreen), .input(.index), .input(.pressed), .input(.hovered), .input(.dragging),
            .input(.editing), .input(.focused):
            return true
        case .input: return false
        case .layer:
            switch expression.reference?.field {
            case .hovered, .pressed, .focused, .visibleCount: return expression.operands.allSatisfy(changesOnlyAtEvents)
            default: return false
            }
        default: return expression.isConstant || expression.operands.allSatisfy(changesOnlyAtEvents)
        }
    }
}

extension Expression {
    /// Makes an expression that reads a number from a variable of the layer at a depth.
    convenience init(slot: Int, atDepth depth: Int, at location: Location) {
        self.init(input: .variable(VariableReference(depth: Int16(depth), slot: slot)), at: location)
    }
}
