// Typed ways to build an expression from others.
extension Expression {
    func requiring(_ wanted: ValueType, at place: Location? = nil) throws(Diagnostic) -> Expression {
        if wanted.accepts(type) { return self }
        // A word such as 'red' that was declared as text can still be read as what it spells.
        if type == .text, let text = constantText, case let literal = Value.literal(text, isQuoted: false),
            literal.type == wanted
        {
            return Expression(literal.value, type: wanted, at: location)
        }
        if type == .text, operation == .conditional, let first = try? operands[1].requiring(wanted),
            let second = try? operands[2].requiring(wanted)
        {
            return try .make(.conditional, [operands[0], first, second], type: wanted, at: location)
        }
        let hint = constantText.map {
            "Its value is the text '\($0)'. In a declaration, write a formula or a token as ${…}."
        }
        throw Diagnostic("expected \(wanted), found \(type)", at: place ?? location, mend: type == .text ? hint : nil)
    }

    /// The same, but a fault in it is told at this place, even if it is a token that is written elsewhere.
    func pointing(at place: Location) -> Expression {
        if location.file === place.file, location.line == place.line { return self }
        return Expression(operation, operands, type: type, payload: payload, reference: reference, at: place)
    }

    static func list(_ items: [Expression], at location: Location) throws(Diagnostic) -> Expression {
        let element = items.dropFirst().reduce(items.first?.type ?? .unknown) { $0.joined(with: $1.type) }
        return try make(.list, items, type: .list(element, count: items.count), at: location)
    }

    static func record(_ fields: [(name: String, value: Expression)], at location: Location) throws(Diagnostic)
        -> Expression
    {
        let types = Dictionary(fields.map { ($0.name, $0.value.type) }) { first, _ in first }
        return try make(
            .record, fields.map(\.value), type: .record(types), payload: .list(fields.map { .text($0.name) }),
            at: location)
    }

    static func adaptive(light: Expression, dark: Expression, at location: Location) throws(Diagnostic) -> Expression {
        let type = light.type.joined(with: dark.type)
        if light.operation == .constant, dark.operation == .constant {
            return Expression(.adaptive(light: light.payload, dark: dark.payload), type: type, at: location)
        }
        return try make(
            .conditional, [Expression(input: .dark, type: .boolean, at: location), dark, light], type: type,
            at: location)
    }

    func field(_ name: String, at place: Location) throws(Diagnostic) -> Expression {
        if isStandIn { return self }
        if type == .unknown { return try .make(.field, [self], type: .unknown, payload: .text(name), at: place) }
        guard case .record(let fields) = type else {
            if name == "light" || name == "dark", operation == .constant {
                return Expression(payload.plain(isDark: name == "dark"), type: type, at: place)
            }
            throw Diagnostic("\(type) has no part '\(name)'", at: place)
        }
        guard let fieldType = fields[name] else {
            throw Diagnostic(
                "this mapping has no '\(name)'", at: place,
                mend: Suggestion.mend(for: name, among: fields.keys.sorted()))
        }
        if operation == .record, let index = words.firstIndex(of: name) { return operands[index] }
        return try .make(.field, [self], type: fieldType, payload: .text(name), at: place)
    }

    func item(_ index: Expression, at place: Location) throws(Diagnostic) -> Expression {
        switch type {
        case .list(let element, _):
            if operation == .list, let position = index.constantValue, index.type == .number, position >= 0,
                position < Double(operands.count)
            {
                return operands[Int(position)]
            }
            return try .make(.index, [self, index.requiring(.number, at: place)], type: element, at: place)
        case .record(let fields):
            if let name = index.constantText { return try field(name, at: place) }
            let types = fields.sorted { $0.key < $1.key }.map(\.value)
            return try .make(
                .index, [self, index], type: types.reduce(types.first ?? .unknown) { $0.joined(with: $1) }, at: place)
        case .unknown:
            return try .make(.index, [self, index], type: .unknown, at: place)
        default:
            throw Diagnostic("\(type) has no items", at: place)
        }
    }
}
