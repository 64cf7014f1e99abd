import LaminaGraphics
import LaminaModel

// Typed accessors for the displayed value of each property.
extension Node {
    /// Brings a binding's cached values up to date and returns the binding.
    @inline(__always) @discardableResult func evaluatedBinding(_ bindingIndex: Int) -> Binding {
        _ = offset(ofCurrent: bindingIndex)
        return template.bindings[bindingIndex]
    }

    /// Brings a binding's cached values up to date and returns their offset among the node's words.
    @inline(never) private func offset(ofCurrent bindingIndex: Int) -> Int {
        let offset = archetype.plans[bindingIndex].offset
        if !archetype.plans[bindingIndex].isFixed { update(bindingIndex) }
        return offset
    }

    @inline(__always) private func update(_ bindingIndex: Int) {
        let slot = slots.stamp(ofBinding: bindingIndex)
        if evaluation.validate(self[stamp: slot]) { recordRead(of: slot) } else { evaluate(bindingIndex, slot: slot) }
    }

    @inline(never) private func evaluate(_ bindingIndex: Int, slot: Int) {
        if evaluation.phase == .afterEvent {
            ChangeDetector.updateBeforeReading(bindingIndex, of: self)
        }
        recordRead(of: slot)
        evaluate(slot: slot) {
            let plan = archetype.plans[bindingIndex]
            if plan.applies(to: self) { plan.evaluate(bindingIndex, of: self) } else { evaluateInFull(bindingIndex) }
        }
    }

    @inline(never) private func evaluateInFull(_ bindingIndex: Int) {
        PropertyEvaluator(node: self, binding: archetype.bindings[bindingIndex], bindingIndex: bindingIndex).run()
    }

    @inline(__always) func firstValue(at bindingIndex: Int) -> Double {
        let offset = offset(ofCurrent: bindingIndex)
        return self[word: offset]
    }

    @inline(__always) package func number(_ property: Property) -> Double {
        guard let bindingIndex = template.bindingIndex(of: property) else {
            return Property.defaultValues[property.rawValue]
        }
        return firstValue(at: bindingIndex)
    }

    /// Returns how much a scalar property has yet to change while the state variables that it reads animate to their
    /// targets.
    func pendingStateChange(in property: Property) -> Double {
        guard let bindingIndex = template.bindingIndex(of: property),
            case let binding = template.bindings[bindingIndex], !binding.isFixed,
            let expression = binding.components.first, !expression.variablesRead.isEmpty
        else { return 0 }
        return evaluation.readingTargets { expression.number(in: self) } - expression.number(in: self)
    }

    package func flag(_ property: Property) -> Bool { number(property) != 0 }

    package func keyword<Keyword: CaseIterable>(_ property: Property) -> Keyword where Keyword.AllCases == [Keyword] {
        Keyword.allCases[Int(number(property))]
    }

    /// Returns all numbers of a property, or none if the layer does not set it.
    package func numbers(_ property: Property) -> [Double] {
        guard let bindingIndex = template.bindingIndex(of: property) else { return [] }
        return words(in: evaluatedBinding(bindingIndex).range)
    }

    package func point(_ property: Property) -> Point? {
        guard let bindingIndex = template.bindingIndex(of: property) else { return nil }
        let offset = offset(ofCurrent: bindingIndex)
        return Point(self[word: offset], self[word: offset + 1])
    }

    /// Returns a colour property. For a gradient it returns the first colour.
    func color(_ property: Property) -> PremultipliedColor? { quadruple(property) }

    /// Returns the four numbers of corners, sides, a frame or a colour. A single number is repeated four times.
    func quadruple(_ property: Property) -> SIMD4<Double>? {
        guard let bindingIndex = template.bindingIndex(of: property) else { return nil }
        let binding = evaluatedBinding(bindingIndex)
        return binding.count < 4
            ? SIMD4(repeating: self[word: binding.offset]) : quadruple(at: binding.offset)
    }

    /// Returns the leading and trailing values of a four-sided property, such as padding, along an axis.
    func sides(_ property: Property, _ axis: Axis) -> (start: Double, end: Double) {
        guard let clockwise = quadruple(property) else { return (0, 0) }
        return axis == .horizontal ? (clockwise[3], clockwise[1]) : (clockwise[0], clockwise[2])
    }

    package func text(_ property: Property) -> String? {
        guard let bindingIndex = template.bindingIndex(of: property) else { return nil }
        let binding = evaluatedBinding(bindingIndex)
        return binding.isFixed ? binding.components[0].constantText : extras?.texts[property]
    }

    @inline(__always) package func size(_ axis: Axis) -> Double {
        firstValue(at: axis.bindingOffset &+ 2)
    }
    @inline(__always) func position(_ axis: Axis) -> Double {
        firstValue(at: axis.bindingOffset)
    }
    package var size: Size { Size(size(.horizontal), size(.vertical)) }
    var position: Point { Point(position(.horizontal), position(.vertical)) }

    /// Returns where a property is written in the source, or the layer's own location if it is not.
    func location(of property: Property) -> Location {
        template.bindingIndex(of: property).flatMap { template.bindings[$0].components.first?.location }
            ?? template.location
    }

    /// Returns the nearest node, this one included, that sets an inherited property.
    func owner(of property: Property) -> Node? {
        var node: Node? = self
        while let candidate = node, !candidate.template.declared.contains(property) { node = candidate.parent }
        return node
    }

    func inherited(_ property: Property) -> Double {
        owner(of: property)?.number(property) ?? Property.defaultValues[property.rawValue]
    }

    /// Returns the value that the layer would have for an inherited property if it did not set it. A gradient gives
    /// its first colour.
    func inheritedValue(_ property: Property) -> Value {
        guard let owner = parent?.owner(of: property) else {
            if property == .color { return .color(Color(premultiplied: DefaultTextColor(node: self).color)) }
            return property.definition.kind == .text ? .text("") : .number(Property.defaultValues[property.rawValue])
        }
        guard property == .color else { return owner.presentedValue(property) }
        return .color(Color(premultiplied: owner.color(.color) ?? .zero))
    }

    /// Returns any property as an expression sees it. One that the layer does not set has its inherited or default
    /// value.
    package func presentedValue(_ property: Property) -> Value { PresentedValue(of: property, on: self).value }
}

extension Axis {
    /// The index of the binding of `x` or `y`, as `LayerTemplate` gives it, in a form that the compiler inlines.
    @inline(__always) fileprivate var bindingOffset: Int { if case .horizontal = self { 0 } else { 1 } }
}

extension [Double] {
    func quadruple(at offset: Int) -> SIMD4<Double> {
        SIMD4(self[offset], self[offset + 1], self[offset + 2], self[offset + 3])
    }
}

/// Converts a property's displayed numbers or text to a `Value`.
private struct PresentedValue {
    let property: Property
    let node: Node

    init(of property: Property, on node: Node) {
        self.property = property
        self.node = property.definition.isInherited ? node.owner(of: property) ?? node : node
    }

    var value: Value {
        switch property.definition.kind {
        case .number: return .number(node.number(property))
        case .boolean: return .boolean(node.flag(property))
        case .word(let words): return .text(words[Int(node.number(property))])
        case .text:
            let textNodes = property == .text && !node.spans.isEmpty ? node.spans : [node]
            return .text(textNodes.compactMap { $0.text(property) }.joined())
        case .color, .paint:
            let channels = numbers ?? [0, 0, 0, 0]
            let starts = stride(from: 0, to: channels.count, by: 4)
            return oneOrMany(starts.map { .color(Color(premultiplied: channels.quadruple(at: $0))) })
        case .numbers: return .list((numbers ?? []).map(Value.number))
        case .point, .corners, .sides, .frame, .points: return oneOrMany((numbers ?? []).map(Value.number))
        }
    }

    private var numbers: [Double]? {
        let own = node.numbers(property)
        if property == .color, own.isEmpty {
            let color = DefaultTextColor(node: node).color
            return color.indices.map { color[$0] }
        }
        return own.isEmpty ? property.definition.defaultValue : own
    }

    private func oneOrMany(_ items: [Value]) -> Value { items.count == 1 ? items[0] : .list(items) }
}
