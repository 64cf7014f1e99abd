// Type-checked ways to build an expression from others.
extension Expression {
    /// Returns the expression as the wanted type, reinterpreting constant text if necessary. Throws if the types do not
    /// match.
    package func requiring(_ wanted: ValueType, at useLocation: Location? = nil) throws(Diagnostic) -> Expression {
        if wanted.accepts(type) { return self }
        // A word such as 'red' that was declared as text can still be read as the literal that it spells.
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
        throw Diagnostic(
            "expected \(wanted), found \(type)", at: useLocation ?? location, hint: type == .text ? hint : nil)
    }

    /// Returns the same expression with its errors reported at `useLocation`, even if it comes from a token that is
    /// defined elsewhere.
    package func relocated(at useLocation: Location) -> Expression {
        if location.file === useLocation.file, location.line == useLocation.line { return self }
        return Expression(operation, operands, type: type, payload: payload, reference: reference, at: useLocation)
    }

    package static func list(_ items: [Expression], at location: Location) throws(Diagnostic) -> Expression {
        let element = items.dropFirst().reduce(items.first?.type ?? .unknown) { $0.joined(with: $1.type) }
        return try make(.list, items, type: .list(element, count: items.count), at: location)
    }

    package static func record(_ fields: [(name: String, value: Expression)], at location: Location) throws(Diagnostic)
        -> Expression
    {
        var types: [String: ValueType] = [:]
        for (name, value) in fields where types[name] == nil { types[name] = value.type }
        return try make(
            .record, fields.map { $0.value }, type: .record(types), payload: .list(fields.map { .text($0.name) }),
            at: location)
    }

    /// Makes an expression that selects one of two values by the current appearance.
    package static func adaptive(light: Expression, dark: Expression, at location: Location) throws(Diagnostic)
        -> Expression
    {
        let type = light.type.joined(with: dark.type)
        if light.operation == .constant, dark.operation == .constant {
            return Expression(.adaptive(light: light.payload, dark: dark.payload), type: type, at: location)
        }
        return try make(
            .conditional, [Expression(input: .dark, type: .boolean, at: location), dark, light], type: type,
            at: location)
    }

    /// Makes the access `self.name`.
    package func field(_ name: String, at useLocation: Location) throws(Diagnostic) -> Expression {
        if isErrorPlaceholder { return self }
        if type == .unknown { return try .make(.field, [self], type: .unknown, payload: .text(name), at: useLocation) }
        guard case .record(let fields) = type else {
            if name == "light" || name == "dark", operation == .constant {
                return Expression(payload.plain(isDark: name == "dark"), type: type, at: useLocation)
            }
            throw Diagnostic("\(type) has no part '\(name)'", at: useLocation)
        }
        guard let fieldType = fields[name] else {
            throw Diagnostic(
                "this mapping has no '\(name)'", at: useLocation,
                hint: Suggestion.hint(for: name, among: fields.keys.sorted()))
        }
        if operation == .record, let index = payloadTexts.firstIndex(of: name) { return operands[index] }
        return try .make(.field, [self], type: fieldType, payload: .text(name), at: useLocation)
    }

    /// Makes the subscript `self[index]`.
    package func item(_ index: Expression, at useLocation: Location) throws(Diagnostic) -> Expression {
        switch type {
        case .list(let element, _):
            if operation == .list, let position = index.constantValue, index.type == .number, position >= 0,
                position < Double(operands.count)
            {
                return operands[Int(position)]
            }
            return try .make(.index, [self, index.requiring(.number, at: useLocation)], type: element, at: useLocation)
        case .record(let fields):
            if let name = index.constantText { return try field(name, at: useLocation) }
            let types = fields.sorted { $0.key < $1.key }.map { $0.value }
            return try .make(
                .index, [self, index], type: types.reduce(types.first ?? .unknown) { $0.joined(with: $1) },
                at: useLocation)
        case .unknown:
            return try .make(.index, [self, index], type: .unknown, at: useLocation)
        default:
            throw Diagnostic("\(type) has no items", at: useLocation)
        }
    }
}
