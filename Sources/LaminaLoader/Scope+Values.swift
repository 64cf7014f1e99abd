import LaminaGraphics
import LaminaModel

// The ways to read a YAML value: as an expression, as text, as a declaration, or according to a declared type.
extension Scope {
    /// Reads an expression and checks its type. `base` is what a percentage is relative to.
    func expression(_ node: YAMLNode, _ type: ValueType, base: PercentBase = .one) throws(Diagnostic) -> Expression {
        let value = try anyExpression(node, wanted: type, base: base)
        if type.isStructured { try loadContext.rejectRateStateAsMapping(of: value, at: node.location) }
        return try value.requiring(type, at: node.location).validated()
    }

    private func anyExpression(_ node: YAMLNode, wanted: ValueType, base: PercentBase) throws(Diagnostic) -> Expression
    {
        if case .computed(let expression) = node.content { return expression }
        if wanted == .color, node.entries?.count == 2, let light = node["light"], let dark = node["dark"],
            node.height == 1
        {
            return try .adaptive(light: expression(light, .color), dark: expression(dark, .color), at: node.location)
        }
        guard let text = node.text, !text.isEmpty else { throw node.error("expected \(wanted), found \(node.summary)") }
        if let (number, unit) = Lexer.numberLiteral(text) {
            return try self.number(number, unit: unit, base: base, at: node.location)
        }
        if text.hasPrefix("${") { return try template(node, base: base) }
        try checkLength(node)
        var parser = ExpressionParser(node, bytes: Array(text.utf8), scope: self, base: base)
        return trackingTimeUse(try parser.parse(endingAt: .end))
    }

    private func checkLength(_ node: YAMLNode) throws(Diagnostic) {
        guard node.text?.utf8.count ?? 0 > Limits.textLength else { return }
        throw node.error("this formula is over the limit of \(Limits.textLength.grouped) bytes")
    }

    private func trackingTimeUse(_ expression: Expression) -> Expression {
        if expression.reads.contains(.time), loadContext.readsTime == nil {
            loadContext.readsTime = expression.location
        }
        return expression
    }

    /// Reads a number that must be constant at load time. `subject` names it in the error message.
    package func constant(_ node: YAMLNode, _ subject: String) throws(Diagnostic) -> Double {
        guard let value = try expression(node, .number).constantValue else {
            throw node.error("\(subject) cannot change while the scene runs")
        }
        return value
    }

    /// Reads a boolean that must be constant at load time. A missing node is false.
    func flag(_ node: YAMLNode?, _ subject: String) throws(Diagnostic) -> Bool {
        guard let node else { return false }
        guard let value = try expression(node, .boolean).constantValue else {
            throw node.error("\(subject) cannot change while the scene runs")
        }
        return value != 0
    }

    func text(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        try template(node).requiring(.text, at: node.location).validated()
    }

    /// Reads text with `${…}` interpolations. A formula that makes up the whole text keeps its type. `\${` is a literal
    /// `${`.
    private func template(_ node: YAMLNode, base: PercentBase = .one) throws(Diagnostic) -> Expression {
        if case .computed(let expression) = node.content { return expression }
        guard let text = node.text else {
            throw node.error("expected text, found \(node.summary)", hint: "If it is text, put it in quotes.")
        }
        guard text.utf8.contains(UInt8(ascii: "$")) else { return Expression(text: text, at: node.location) }
        try checkLength(node)
        let bytes = Array(text.utf8)
        var parts = [Expression]()
        var literal = [UInt8]()
        var position = 0
        func endLiteral() {
            if !literal.isEmpty {
                parts.append(Expression(text: String(decoding: literal, as: UTF8.self), at: node.location))
            }
            literal = []
        }
        while position < bytes.count {
            if bytes[position...].starts(with: "\\${".utf8) {
                literal += "${".utf8
                position += 3
            } else if bytes[position...].starts(with: "${".utf8) {
                endLiteral()
                var parser = ExpressionParser(node, bytes: bytes, from: position + 2, scope: self, base: base)
                parts.append(trackingTimeUse(try parser.parse(endingAt: .symbol("}"))))
                position = parser.lexer.start + 1
            } else {
                literal.append(bytes[position])
                position += 1
            }
        }
        endLiteral()
        return parts.count == 1 ? parts[0] : try .make(.concatenate, parts, type: .text, at: node.location)
    }

    /// Reads a list of exactly `count` items. `form` describes the list in the error message.
    func fixedList(_ node: YAMLNode, count: Int, _ form: String) throws(Diagnostic) -> [YAMLNode] {
        let list = try structure(node)
        guard let items = list.items, items.count == count else {
            throw node.error("expected \(form), found \((list.items == nil ? node : list).summary)")
        }
        return items
    }

    /// Reads one of `words`, and returns an expression for its index.
    func choice(_ node: YAMLNode, among words: [String]) throws(Diagnostic) -> Expression {
        if let index = node.text.flatMap(words.firstIndex) { return Expression(Double(index), at: node.location) }
        let word = try text(beginsWithName(node) ? computed(node) : node)
        for outcome in word.outcomes {
            guard let text = outcome.constantText, !words.contains(text) else { continue }
            throw node.error(
                "expected one of \(words.joined(separator: ", ")), found '\(text)'",
                hint: Suggestion.nearest(to: text, in: words).map { "Did you mean '\($0)'?" })
        }
        return try .make(.choice, [word], type: .number, payload: .list(words.map(Value.text)), at: node.location)
    }

    /// Reads a literal, and infers its type. With `aliases`, the name of a token stands for that token.
    func declaration(_ node: YAMLNode, aliases: Bool = false) throws(Diagnostic) -> Expression {
        guard node.nodeCount <= Limits.expansion else {
            throw node.error("this holds over \(Limits.expansion.grouped) values once aliases are expanded")
        }
        switch node.content {
        case .computed(let expression):
            return expression
        case .sequence(let items):
            return try .list(
                items.map { item throws(Diagnostic) in try declaration(item, aliases: aliases) }, at: node.location)
        case .mapping:
            let entries = try node.mapping("a value")
            if entries.count == 2, let light = node["light"], let dark = node["dark"] {
                return try .adaptive(
                    light: declaration(light, aliases: aliases), dark: declaration(dark, aliases: aliases),
                    at: node.location)
            }
            return try .record(
                entries.map { entry throws(Diagnostic) in (entry.key, try declaration(entry.value, aliases: aliases)) },
                at: node.location)
        case .scalar(let text):
            if aliases, let alias = try loadContext.tokens.alias(node) { return alias }
            if !node.isQuoted, let live = try loadContext.liveNumbers?.expression(for: node) { return live }
            let literal = Value.literal(text, isQuoted: node.isQuoted)
            loadContext.index?.note(color: literal.value, as: text, in: node)
            return literal.type == .text
                ? try template(node).validated() : Expression(literal.value, type: literal.type, at: node.location)
        }
    }

    /// Reads a value that `set` or `with` assigns to a name of the given type.
    func value(_ node: YAMLNode, declaredAs type: ValueType) throws(Diagnostic) -> Expression {
        guard node.nodeCount <= Limits.expansion else { return try declaration(node) }
        switch (type, node.content) {
        case (.text, _):
            warnIfUnquotedName(node)
            let value = try text(node)
            return value.type == .text ? value : try .make(.concatenate, [value], type: .text, at: value.location)
        case (.unknown, _):
            for part in [node] + (node.entries ?? []).map(\.value) { warnIfUnquotedName(part) }
            return try declaration(node)
        case (.list(let element, _), .sequence(let items)):
            return try .list(
                items.map { item throws(Diagnostic) in try value(item, declaredAs: element) }, at: node.location)
        case (_, .mapping(let entries))
        where entries.count == 2 && node["light"] != nil && node["dark"] != nil && !type.isStructured:
            return try declaration(node, aliases: true).requiring(type)
        case (.record(let fields), .mapping):
            let values = try node.mapping("a value").map { entry throws(Diagnostic) in
                (entry.key, try value(entry.value, declaredAs: fields[entry.key] ?? .unknown))
            }
            return try .record(values, at: node.location)
        case (.number, .scalar(let text)) where Lexer.numberLiteral(text) != nil:
            if let live = try loadContext.liveNumbers?.expression(for: node) { return live }
            return Expression(Value.literal(text, isQuoted: false).value, type: .number, at: node.location)
        default:
            return try expression(node, type)
        }
    }

    /// Warns of a bare word that is read as text, though it is the name of a value.
    func warnIfUnquotedName(_ node: YAMLNode) {
        guard let text = node.text, !node.isQuoted, text.utf8.count < 100 else { return }
        let parts = text.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard let type = parts.first.flatMap({ names?.find($0) })?.expression.type, type != .boolean,
            parts.count == 1 || type.isStructured, parts.allSatisfy({ Lexer(Array($0.utf8)).token == .name($0) }),
            parts.count > 1 || !type.isStructured
        else { return }
        loadContext.warnings.append(
            Diagnostic(
                "this is the word '\(text)', not the value of that name", at: node.location,
                hint: "For the value write \"${\(text)}\". For the word write \"\(text)\".", severity: .warning))
    }

    /// Warns of a time without a unit that is so long that it was probably meant in milliseconds.
    func warnIfUnitlessDuration(_ node: YAMLNode) {
        guard let text = node.text, let (seconds, unit) = Lexer.numberLiteral(text), unit == nil, seconds >= 20 else {
            return
        }
        loadContext.warnings.append(
            Diagnostic(
                "a time without a unit is in seconds, so this is \(text) seconds", at: node.location,
                hint: "For milliseconds write \(text)ms. For seconds write \(text)s.", severity: .warning))
    }

    /// Returns true if a scalar begins with the name of a token, a prop, a state variable or an item.
    func beginsWithName(_ node: YAMLNode) -> Bool {
        guard let text = node.text else { return false }
        let lexer = Lexer(Array(text.utf8))
        let tokens = loadContext.tokens.root
        guard case .name(let name) = lexer.token else { return tokens.nonIdentifierNames.contains(where: lexer.isAt) }
        return names?.find(name) != nil || tokens.member(name) != nil
            || tokens.nonIdentifierNames.contains(where: lexer.isAt)
    }

    private func computed(_ node: YAMLNode, wanted: ValueType = .unknown, base: PercentBase = .one) throws(Diagnostic)
        -> YAMLNode
    {
        YAMLNode(.computed(try anyExpression(node, wanted: wanted, base: base)), at: node.location)
    }

    /// Expands an expression of record or list type into a mapping or a list of computed nodes, so that `font:
    /// type.headline` reads as if it were written out. Any other expression becomes one computed node.
    func structure(_ node: YAMLNode, orElse wanted: ValueType = .unknown, base: PercentBase = .one) throws(Diagnostic)
        -> YAMLNode
    {
        if node.entries != nil || node.items != nil || node.isBlank { return node }
        let value = try anyExpression(node, wanted: wanted, base: base)
        let location = node.location
        switch value.type {
        case .record(let fields):
            let entries = try fields.keys.sorted().map { key throws(Diagnostic) in
                YAMLNode.Entry(
                    key: key, location: location,
                    value: YAMLNode(.computed(try value.field(key, at: value.location)), at: location))
            }
            return YAMLNode(.mapping(entries), at: location)
        case .list(_, let count):
            guard let count else { throw node.error("this list must always have the same length") }
            let items = try (0..<count).map { index throws(Diagnostic) in
                YAMLNode(.computed(try value.item(Expression(Double(index), at: location), at: location)), at: location)
            }
            return YAMLNode(.sequence(items), at: location)
        default:
            return YAMLNode(.computed(value), at: location)
        }
    }
}
