import LaminaGraphics
import LaminaModel

// Parsing of references to other layers, such as `card.width`.
extension ExpressionParser {
    private static let layerFields: [String: LayerReference.Field] = [
        "left": .edge(axis: .horizontal, fraction: 0), "centerX": .edge(axis: .horizontal, fraction: 0.5),
        "right": .edge(axis: .horizontal, fraction: 1),
        "top": .edge(axis: .vertical, fraction: 0), "centerY": .edge(axis: .vertical, fraction: 0.5),
        "bottom": .edge(axis: .vertical, fraction: 1),
        "scrollX": .scroll(axis: .horizontal), "scrollY": .scroll(axis: .vertical), "dragX": .drag(axis: .horizontal),
        "dragY": .drag(axis: .vertical),
        "page": .page, "zoomScale": .zoomScale, "hovered": .hovered, "pressed": .pressed, "focused": .focused,
        "visibleCount": .visibleCount,
        "scroll.velocityX": .scrollVelocity(axis: .horizontal), "scroll.velocityY": .scrollVelocity(axis: .vertical),
        "drag.velocityX": .dragVelocity(axis: .horizontal), "drag.velocityY": .dragVelocity(axis: .vertical),
    ]

    private static let boundsFields: [String: LayerReference.Field] = [
        "bounds.x": .bounds(axis: .horizontal, isSize: false), "bounds.y": .bounds(axis: .vertical, isSize: false),
        "bounds.width": .bounds(axis: .horizontal, isSize: true),
        "bounds.height": .bounds(axis: .vertical, isSize: true),
    ]

    private var isAtAccessor: Bool { lexer.token == .symbol(".") || lexer.token == .symbol("[") }

    private func isScreen(_ name: String) -> Bool {
        scope.isInScript && scope.loadContext.screenNames.contains(name) && !scope.loadContext.ids.contains(name)
    }

    /// Returns true if the name that was just read is a layer's id, or in a script a screen's name, followed by `.` or
    /// `[`.
    func beginsAddress(_ name: String) -> Bool {
        isAtAccessor && (scope.loadContext.ids.contains(name) || isScreen(name))
    }

    /// Parses the rest of an address that starts with `id`, and the field that is read from that layer.
    mutating func layer(_ id: String, at start: Location) throws(Diagnostic) -> Expression {
        var segments = [(id: String, isIndexed: Bool)]()
        var indices = [Expression]()
        var id = id
        var address: [Expression] = []
        var keyLocation = start
        repeat {
            note(Symbol(isScreen(id) ? .screen : .layer, id), as: id)
            let isIndexed = skip(.symbol("["))
            let separator = segments.last.map { isScreen($0.id) ? "/" : "." } ?? ""
            address.append(Expression(text: separator + id, at: start))
            if isIndexed {
                let index = try conditional().requiring(.number)
                indices.append(index)
                address += [Expression(text: "[", at: start), index, Expression(text: "]", at: start)]
                try expect("]")
            }
            segments.append((id, isIndexed))
            try expect(".")
            keyLocation = location
            id = try name()
        } while beginsAddress(id) && !isKey(beginning: id)
        if id == "hovered" || id == "pressed", let named = segments.last?.id {
            scope.loadContext.readsHover = scope.loadContext.readsHover || id == "hovered"
            scope.loadContext.hoveredNames.insert(named)
        }
        guard scope.isInScript else {
            return try field(id, at: keyLocation, of: segments, operands: indices, start: start)
        }
        let fullAddress = try Expression.make(.concatenate, address, type: .text, at: start)
        return try field(id, at: keyLocation, of: [], operands: [fullAddress], start: start)
    }

    /// Parses the rest of a call such as `layer('home/my-card').x`, which can refer to any address.
    mutating func layer(calledAt start: Location) throws(Diagnostic) -> Expression {
        guard scope.isInScript else {
            throw Diagnostic("only a script can call 'layer'", at: start, hint: "Here, write the id: card.width.")
        }
        let address = try conditional().requiring(.text)
        scope.loadContext.index?.use(
            address: address, in: YAMLNode(.scalar(address.constantText ?? ""), at: address.location))
        try expect(")")
        try expect(".")
        let keyLocation = location
        let key = try name()
        if key == "hovered" { scope.loadContext.readsHover = true }
        return try field(key, at: keyLocation, of: [], operands: [address], start: start)
    }

    /// Returns true if the name starts a property's key. In `card.shadow.radius`, `shadow` does, unless the scene has a
    /// layer with that id.
    private func isKey(beginning name: String) -> Bool {
        !scope.loadContext.ids.contains(name) && (Property.groups[name] != nil || name == "bounds")
    }

    private mutating func field(
        _ first: String, at keyLocation: Location, of segments: [(id: String, isIndexed: Bool)], operands: [Expression],
        start: Location
    ) throws(Diagnostic) -> Expression {
        var key = first
        if Property.groups[key] != nil || key == "bounds" || key == "scroll"
            || Property(key: key)?.definition.kind == .paint,
            skip(.symbol("."))
        {
            key += "." + (try name())
        }
        // Only scripts may read `bounds`. Elsewhere, a layer's position in the scene could change under its reader
        // without an event.
        let fields = Self.layerFields.merging(scope.isInScript ? Self.boundsFields : [:]) { own, _ in own }
        let property = Property(key: key)
        CompletionCollector.offer(for: key, fields.keys.sorted() + Property.allCases.map(\.key))
        guard let field = fields[key] ?? property.map({ .property($0) }) else {
            let candidates = Property.allCases.map(\.key) + fields.keys + scope.loadContext.ids
            throw Diagnostic(
                "a layer has no '\(key)' to read", at: keyLocation, hint: Suggestion.hint(for: key, among: candidates))
        }
        let plainType: ValueType = ["hovered", "pressed", "focused"].contains(key) ? .boolean : .number
        return Expression(
            .layer, operands, type: property?.definition.kind.valueType ?? plainType,
            reference: LayerReference(segments: segments, field: field, depth: scope.depth), at: start)
    }
}

extension PropertyDefinition.Kind {
    /// The type of the value that an expression gets when it reads a property of this kind.
    fileprivate var valueType: ValueType {
        switch self {
        case .number: .number
        case .boolean: .boolean
        case .word, .text: .text
        case .color: .color
        case .point: .list(.number, count: 2)
        case .frame, .numbers, .points: .list(.number, count: nil)
        case .paint, .corners, .sides: .unknown
        }
    }
}
