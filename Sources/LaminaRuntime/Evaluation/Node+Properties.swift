import LaminaGraphics
import LaminaScene

// What a node shows of each property, by the property's kind.
extension Node {
    /// The binding, with its values brought up to date.
    @inline(__always) @discardableResult func current(_ place: Int) -> Binding {
        _ = offset(ofCurrent: place)
        return template.bindings[place]
    }

    /// Where a binding's values lie, once they are up to date.
    @inline(__always) private func offset(ofCurrent place: Int) -> Int {
        let slot = template.slots[place]
        if !slot.isFixed, !moment.trusts(caches.cells[place]) { evaluate(place) }
        return Int(slot.offset)
    }

    @inline(never) private func evaluate(_ place: Int) {
        refresh(cell: place) { Evaluation(node: self, binding: template.bindings[place], place: place).run() }
    }

    @inline(__always) private func firstValue(at place: Int) -> Double {
        let offset = offset(ofCurrent: place)
        return caches.values[offset]
    }

    @inline(__always) func number(_ property: Property) -> Double {
        guard let place = template.place(of: property) else { return Property.standards[property.rawValue] }
        return firstValue(at: place)
    }

    /// How much a property of one number has yet to change as the state that it reads eases.
    func pendingStateChange(in property: Property) -> Double {
        guard let place = template.place(of: property), case let binding = template.bindings[place], !binding.isFixed,
            let formula = binding.components.first, !formula.variablesRead.isEmpty
        else { return 0 }
        return moment.readingTargets { formula.number(in: self) } - formula.number(in: self)
    }

    func flag(_ property: Property) -> Bool { number(property) != 0 }

    func word<Word: CaseIterable>(_ property: Property) -> Word where Word.AllCases == [Word] {
        Word.allCases[Int(number(property))]
    }

    /// Empty where the layer does not have the property.
    func numbers(_ property: Property) -> ArraySlice<Double> {
        guard let place = template.place(of: property) else { return [] }
        return caches.values[current(place).range]
    }

    func point(_ property: Property) -> Point? {
        guard let place = template.place(of: property) else { return nil }
        let offset = offset(ofCurrent: place)
        return Point(caches.values[offset], caches.values[offset + 1])
    }

    /// Of a paint, its first colour.
    func color(_ property: Property) -> PremultipliedColor? { quadruple(property) }

    /// Corners, sides or a frame. One number stands for all four.
    func quadruple(_ property: Property) -> SIMD4<Double>? {
        guard let place = template.place(of: property) else { return nil }
        let binding = current(place)
        return binding.count < 4
            ? SIMD4(repeating: caches.values[binding.offset]) : caches.values.quadruple(at: binding.offset)
    }

    /// Before and after the content, along an axis.
    func sides(_ property: Property, _ axis: Axis) -> (start: Double, end: Double) {
        guard let clockwise = quadruple(property) else { return (0, 0) }
        return axis == .horizontal ? (clockwise[3], clockwise[1]) : (clockwise[0], clockwise[2])
    }

    func text(_ property: Property) -> String? {
        guard let place = template.place(of: property) else { return nil }
        let binding = current(place)
        return binding.isFixed ? binding.components[0].constantText : caches.extras?.texts[property]
    }

    func size(_ axis: Axis) -> Double { firstValue(at: LayerTemplate.place(ofSize: axis)) }
    func position(_ axis: Axis) -> Double { firstValue(at: LayerTemplate.place(ofPosition: axis)) }
    var size: Size { Size(size(.horizontal), size(.vertical)) }
    var position: Point { Point(position(.horizontal), position(.vertical)) }

    func location(of property: Property) -> Location {
        template.place(of: property).flatMap { template.bindings[$0].components.first?.location } ?? template.location
    }

    /// The nearest node, this one included, that sets an inherited property.
    func owner(of property: Property) -> Node? {
        var node: Node? = self
        while let candidate = node, !candidate.template.declared.contains(property) { node = candidate.parent }
        return node
    }

    func inherited(_ property: Property) -> Double {
        owner(of: property)?.number(property) ?? Property.standards[property.rawValue]
    }

    /// Any property as an expression sees it: for one that the layer does not set, what it inherits or the default.
    func shown(_ property: Property) -> Value { ShownValue(of: property, on: self).value }
}

extension [Double] {
    func quadruple(at offset: Int) -> SIMD4<Double> {
        SIMD4(self[offset], self[offset + 1], self[offset + 2], self[offset + 3])
    }
}

private struct ShownValue {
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
            let pieces = property == .text && !node.state.spans.isEmpty ? node.spans : [node]
            return .text(pieces.compactMap { $0.text(property) }.joined())
        case .color, .paint:
            let channels = numbers ?? [0, 0, 0, 0]
            let starts = stride(from: 0, to: channels.count, by: 4)
            return oneOrMany(starts.map { .color(Color(premultiplied: channels.quadruple(at: $0))) })
        case .numbers: return .list((numbers ?? []).map(Value.number))
        case .point, .corners, .sides, .frame, .points: return oneOrMany((numbers ?? []).map(Value.number))
        }
    }

    private var numbers: [Double]? {
        let own = Array(node.numbers(property))
        if property == .color, own.isEmpty {
            let color = DefaultTextColor(node: node).color
            return color.indices.map { color[$0] }
        }
        return own.isEmpty ? property.definition.standard : own
    }

    private func oneOrMany(_ items: [Value]) -> Value { items.count == 1 ? items[0] : .list(items) }
}
