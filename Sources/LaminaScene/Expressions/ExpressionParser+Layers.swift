import LaminaGraphics

// What an expression reads of another layer.
extension ExpressionParser {
    private static let layerFields: [String: LayerReference.Field] = [
        "left": .edge(axis: .horizontal, share: 0), "centerX": .edge(axis: .horizontal, share: 0.5),
        "right": .edge(axis: .horizontal, share: 1),
        "top": .edge(axis: .vertical, share: 0), "centerY": .edge(axis: .vertical, share: 0.5),
        "bottom": .edge(axis: .vertical, share: 1),
        "scrollX": .scroll(axis: .horizontal), "scrollY": .scroll(axis: .vertical), "dragX": .drag(axis: .horizontal),
        "dragY": .drag(axis: .vertical),
        "page": .page, "zoomScale": .zoomScale, "hovered": .hovered, "pressed": .pressed, "focused": .focused,
        "scroll.velocityX": .scrollVelocity(axis: .horizontal), "scroll.velocityY": .scrollVelocity(axis: .vertical),
        "drag.velocityX": .dragVelocity(axis: .horizontal), "drag.velocityY": .dragVelocity(axis: .vertical),
    ]

    private static let boundsFields: [String: LayerReference.Field] = [
        "bounds.x": .bounds(axis: .horizontal, isSize: false), "bounds.y": .bounds(axis: .vertical, isSize: false),
        "bounds.width": .bounds(axis: .horizontal, isSize: true),
        "bounds.height": .bounds(axis: .vertical, isSize: true),
    ]

    private var goesOn: Bool { lexer.token == .symbol(".") || lexer.token == .symbol("[") }

    private func isScreen(_ name: String) -> Bool {
        scope.isInScript && scope.globals.screenNames.contains(name) && !scope.globals.ids.contains(name)
    }

    /// Whether a name that has just been read is that of a layer, with more to come.
    func beginsAddress(_ name: String) -> Bool { goesOn && (scope.globals.ids.contains(name) || isScreen(name)) }

    mutating func layer(_ id: String, at start: Location) throws(Diagnostic) -> Expression {
        var segments = [(id: String, isIndexed: Bool)]()
        var indices = [Expression]()
        var id = id
        var address: [Expression] = []
        var place = start
        repeat {
            note(Symbol(isScreen(id) ? .screen : .layer, id), as: id)
            let isIndexed = skip(.symbol("["))
            let joint = segments.last.map { isScreen($0.id) ? "/" : "." } ?? ""
            address.append(Expression(text: joint + id, at: start))
            if isIndexed {
                let index = try conditional().requiring(.number)
                indices.append(index)
                address += [Expression(text: "[", at: start), index, Expression(text: "]", at: start)]
                try expect("]")
            }
            segments.append((id, isIndexed))
            try expect(".")
            place = location
            id = try name()
        } while beginsAddress(id) && !isKey(beginning: id)
        if id == "hovered" || id == "pressed", let named = segments.last?.id {
            scope.globals.readsHover = scope.globals.readsHover || id == "hovered"
            scope.globals.hoveredNames.insert(named)
        }
        guard scope.isInScript else { return try field(id, at: place, of: segments, operands: indices, start: start) }
        let whole = try Expression.make(.concatenate, address, type: .text, at: start)
        return try field(id, at: place, of: [], operands: [whole], start: start)
    }

    /// `layer('home/my-card').x` reaches any address.
    mutating func layer(calledAt start: Location) throws(Diagnostic) -> Expression {
        guard scope.isInScript else {
            throw Diagnostic("only a script can call 'layer'", at: start, mend: "Here, write the id: card.width.")
        }
        let address = try conditional().requiring(.text)
        scope.globals.index?.use(
            address: address, in: YAMLNode(.scalar(address.constantText ?? ""), at: address.location))
        try expect(")")
        try expect(".")
        let place = location
        let key = try name()
        if key == "hovered" { scope.globals.readsHover = true }
        return try field(key, at: place, of: [], operands: [address], start: start)
    }

    /// In `card.shadow.radius`, `shadow` is a key unless the scene has a layer of that name.
    private func isKey(beginning name: String) -> Bool {
        !scope.globals.ids.contains(name) && (Property.groups[name] != nil || name == "bounds")
    }

    private mutating func field(
        _ first: String, at place: Location, of segments: [(id: String, isIndexed: Bool)], operands: [Expression],
        start: Location
    ) throws(Diagnostic) -> Expression {
        var key = first
        if Property.groups[key] != nil || key == "bounds" || key == "scroll"
            || Property(key: key)?.definition.kind == .paint,
            skip(.symbol("."))
        {
            key += "." + (try name())
        }
        // Elsewhere a layer's place in the scene would change under its reader without an event.
        let fields = Self.layerFields.merging(scope.isInScript ? Self.boundsFields : [:]) { own, _ in own }
        let property = Property(key: key)
        Probe.offer(for: key, fields.keys.sorted() + Property.allCases.map(\.key))
        guard let field = fields[key] ?? property.map({ .property($0) }) else {
            let known = Property.allCases.map(\.key) + fields.keys + scope.globals.ids
            throw Diagnostic(
                "a layer has no '\(key)' to read", at: place, mend: Suggestion.mend(for: key, among: known))
        }
        let plainType: ValueType = ["hovered", "pressed", "focused"].contains(key) ? .boolean : .number
        return Expression(
            .layer, operands, type: property?.definition.kind.shownType ?? plainType,
            reference: LayerReference(segments: segments, field: field, depth: scope.depth), at: start)
    }
}

extension PropertyDefinition.Kind {
    fileprivate var shownType: ValueType {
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
