import LaminaGraphics
import LaminaModel

/// A recursive-descent parser that reads a YAML scalar as an expression, and checks types as it goes.
struct ExpressionParser {
    let node: YAMLNode
    let scope: Scope
    /// The length that percentages are relative to.
    let base: PercentBase
    var lexer: Lexer
    private var nesting: Int = 0

    init(_ node: YAMLNode, bytes: [UInt8], from offset: Int = 0, scope: Scope, base: PercentBase) {
        self.node = node
        self.scope = scope
        self.base = base
        lexer = Lexer(bytes, from: offset)
    }

    /// The source location of the current token.
    var location: Location { node.location(ofByte: lexer.start) }

    /// Parses a complete expression, which must be followed by `terminator`.
    mutating func parse(endingAt terminator: Lexer.Token) throws(Diagnostic) -> Expression {
        let expression = try conditional()
        guard lexer.token == terminator else { throw unexpected(terminator == .end ? "an operator or the end" : "'}'") }
        return expression
    }

    /// Consumes the current token if it equals `token`, and returns whether it did.
    mutating func skip(_ token: Lexer.Token) -> Bool {
        guard lexer.token == token else { return false }
        lexer.advance()
        return true
    }

    mutating func expect(_ symbol: String) throws(Diagnostic) {
        guard skip(.symbol(symbol)) else { throw unexpected("'\(symbol)'") }
    }

    mutating func name() throws(Diagnostic) -> String {
        guard case .name(let name) = lexer.token else { throw unexpected("a name") }
        lexer.advance()
        return name
    }

    private func unexpected(_ wanted: String) -> Diagnostic {
        let hints: [String: String] = [
            "&": "Write 'and'.", "|": "Write 'or'.", "!": "Write 'not'.", "=": "Compare with '=='.",
            "?": "Write 'A if TEST else B'.", "%": "For a remainder, write 'mod(a, b)'.", "^": "Write 'pow(a, b)'.",
            ",": "Write decimals with a point, as in 0.5.", "−": "Write a plain '-'.", "–": "Write a plain '-'.",
            "$": "An expression needs no ${…} inside it.",
        ]
        switch lexer.token {
        case .end where node.text?.hasSuffix(".") == true:
            return Diagnostic("nothing follows this '.'", at: location.advanced(by: -1), hint: "Remove the '.'.")
        case .end where node.isQuoted:
            return Diagnostic("expected \(wanted), but the expression ends", at: location)
        case .end:
            return YAMLPitfalls.quotingError(inLine: location.line, of: location.file, isInFlow: false)
                ?? Diagnostic("expected \(wanted), but the expression ends", at: location)
        case .unclosedText: return Diagnostic("this quote is never closed", at: location)
        case .symbol("\u{A0}"): return YAMLPitfalls.nonBreakingSpace(at: location)
        case .symbol(let symbol) where "“”‘’„".contains(symbol):
            var error = Diagnostic(
                "this is a curly quote, which is not read as a quote", at: location,
                hint: "Type a straight one in its place.")
            error.isAboutSmartPunctuation = true
            return error
        case .symbol(let word), .name(let word):
            return Diagnostic("expected \(wanted), found '\(word)'", at: location, hint: hints[word])
        default: return Diagnostic("expected \(wanted) here", at: location)
        }
    }

    /// Parses `A if TEST else B`, the rule with the lowest precedence.
    mutating func conditional() throws(Diagnostic) -> Expression {
        defer { nesting -= 1 }
        try nest()
        let start = location
        let value = try disjunction()
        guard skip(.name("if")) else { return value }
        let test = try disjunction().requiring(.boolean)
        guard skip(.name("else")) else { throw unexpected("'else'") }
        let other = try conditional()
        if value.type.isAlternativeTiming(to: other.type) {
            if let truth = test.constantValue { return truth != 0 ? value : other }
            return try .make(.conditional, [test, value, other], type: value.type.joined(with: other.type), at: start)
        }
        guard value.type.accepts(other.type) || other.type.accepts(value.type) else {
            throw Diagnostic("one outcome is \(value.type) and the other \(other.type)", at: start)
        }
        let isText = value.type != other.type && (value.type == .text || other.type == .text)
        return try .make(
            .conditional, [test, value, other], type: isText ? .text : value.type.joined(with: other.type), at: start)
    }

    /// Enters one more level of nesting. Throws if that exceeds the limit.
    private mutating func nest() throws(Diagnostic) {
        nesting += 1
        guard nesting <= Limits.nesting + 1 else {
            throw Diagnostic("this expression is nested more than \(Limits.nesting) deep", at: location)
        }
    }

    private mutating func disjunction() throws(Diagnostic) -> Expression {
        let start = location
        var left = try conjunction()
        while skip(.name("or")) { left = try logic(.or, left, conjunction(), at: start) }
        return left
    }

    private mutating func conjunction() throws(Diagnostic) -> Expression {
        let start = location
        var left = try comparison()
        while skip(.name("and")) { left = try logic(.and, left, comparison(), at: start) }
        return left
    }

    private func logic(_ operation: Expression.Operation, _ left: Expression, _ right: Expression, at start: Location)
        throws(Diagnostic) -> Expression
    {
        try .make(operation, [left.requiring(.boolean), right.requiring(.boolean)], type: .boolean, at: start)
    }

    private mutating func comparison() throws(Diagnostic) -> Expression {
        let start = location
        if skip(.name("not")) {
            defer { nesting -= 1 }
            try nest()
            return try .make(.not, [comparison().requiring(.boolean)], type: .boolean, at: start)
        }
        let left = try sum()
        guard case .symbol(let symbol) = lexer.token, ["<", "<=", ">", ">=", "==", "!="].contains(symbol) else {
            return left
        }
        lexer.advance()
        let right = try sum()
        if symbol == "==" || symbol == "!=" {
            guard left.type.accepts(right.type) || right.type.accepts(left.type) else {
                throw Diagnostic("\(left.type) cannot be compared with \(right.type)", at: start)
            }
            for (one, other) in [(left, right), (right, left)] where one.operation == .input(.topScreen) {
                scope.loadContext.index?.use(.screen, named: other)
                CompletionCollector.offer(for: other.constantText ?? "", scope.loadContext.screenNames.sorted())
            }
            for (one, other) in [(left, right), (right, left)] { scope.loadContext.warnIfNever(one, equals: other) }
            let equal = try Expression.make(.equal, [left, right], type: .boolean, at: start)
            return symbol == "==" ? equal : try .make(.not, [equal], type: .boolean, at: start)
        }
        let operands = [try left.requiring(.number), try right.requiring(.number)]
        return try .make(
            symbol.count == 1 ? .less : .lessOrEqual, symbol.first == "<" ? operands : operands.reversed(),
            type: .boolean, at: start)
    }

    private mutating func sum() throws(Diagnostic) -> Expression {
        try arithmetic(["+": .add, "-": .subtract]) { parser throws(Diagnostic) in try parser.product() }
    }

    private mutating func product() throws(Diagnostic) -> Expression {
        try arithmetic(["*": .multiply, "/": .divide]) { parser throws(Diagnostic) in try parser.unary() }
    }

    /// Parses a left-associative chain of operands joined by any of these operators.
    private mutating func arithmetic(
        _ operators: KeyValuePairs<String, Expression.Operation>,
        operand: (inout ExpressionParser) throws(Diagnostic) -> Expression
    ) throws(Diagnostic) -> Expression {
        let start = location
        var left = try operand(&self)
        while let operation = operators.first(where: { skip(.symbol($0.key)) })?.value {
            let rightLocation = location
            let right = try operand(&self)
            if operation == .add,
                [left, right].contains(where: { $0.type == .text && (try? $0.requiring(.number)) == nil })
            {
                throw Diagnostic(
                    "expected a number, found text", at: left.type == .text ? start : rightLocation,
                    hint: "'+' adds numbers. To join texts, write them side by side: 'Page ${number} of ${total}'.")
            }
            let operands = [try left.requiring(.number, at: start), try right.requiring(.number, at: rightLocation)]
            left = try .make(operation, operands, type: .number, at: start)
        }
        return left
    }

    /// Parses an operand with its leading signs and its trailing field accesses and subscripts.
    private mutating func unary() throws(Diagnostic) -> Expression {
        let start = location
        var isNegative = false
        while lexer.token == .symbol("-") || lexer.token == .symbol("+") {
            isNegative = isNegative != (lexer.token == .symbol("-"))
            lexer.advance()
        }
        var value = try primary()
        while true {
            let accessorLocation = location
            if lexer.token == .symbol(".") || lexer.token == .symbol("[") {
                try scope.loadContext.rejectRateStateAsMapping(of: value, at: accessorLocation)
            }
            if skip(.symbol(".")) {
                value = try value.field(name(), at: accessorLocation.advanced(by: 1))
            } else if skip(.symbol("[")) {
                value = try value.item(conditional(), at: accessorLocation)
                try expect("]")
            } else {
                return isNegative
                    ? try .make(.negate, [value.requiring(.number, at: start)], type: .number, at: start) : value
            }
        }
    }

    private mutating func primary() throws(Diagnostic) -> Expression {
        let start = location
        if let token = irregularMember(of: scope.loadContext.tokens.root) { return try self.token(inside: token) }
        let token = lexer.token
        switch token {
        case .number(let number, let unit):
            lexer.advance()
            return try scope.number(number, unit: unit, base: base, at: start)
        case .text(let text):
            lexer.advance()
            return Expression(text: text, at: start)
        case .hex(let digits):
            guard let color = ColorNames.hex(digits[...]) else {
                throw Diagnostic(
                    "'#\(digits)' is not a colour", at: start, hint: "A colour has 3, 4, 6 or 8 hex digits.")
            }
            lexer.advance()
            note(color: .color(color), as: "#" + digits)
            return Expression(.color(color), type: .color, at: start)
        case .symbol("("):
            lexer.advance()
            let inner = try conditional()
            try expect(")")
            return inner
        case .symbol("["):
            lexer.advance()
            return try .list(arguments(until: "]"), at: start)
        case .name(let name) where !["if", "else", "and", "or", "not"].contains(name):
            lexer.advance()
            let offset = lexer.previousStart
            guard skip(.symbol("(")) else { return try resolve(name, at: start) }
            let result = try call(name, at: start)
            if let index = scope.loadContext.index, Function(colorFunction: name) != nil, let text = node.text?.utf8 {
                let spelling = String(decoding: text.prefix(lexer.previousStart + 1).dropFirst(offset), as: UTF8.self)
                ColorNames.color(spelled: spelling).map { index.note(color: $0, as: spelling, in: node, at: offset) }
            }
            return result
        default:
            throw unexpected("a value")
        }
    }

    private mutating func arguments(until closer: String) throws(Diagnostic) -> [Expression] {
        var arguments: [Expression] = []
        if skip(.symbol(closer)) { return arguments }
        repeat { arguments.append(try conditional()) } while skip(.symbol(","))
        try expect(closer)
        return arguments
    }

    private mutating func call(_ name: String, at start: Location) throws(Diagnostic) -> Expression {
        if name == "layer" { return try layer(calledAt: start) }
        guard let function = Function(colorFunction: name) ?? Function(rawValue: name) else {
            throw Diagnostic(
                "unknown function '\(name)'", at: start,
                hint: Suggestion.hint(for: name, among: Function.allCases.map(\.rawValue)))
        }
        var arguments = try arguments(until: ")")
        let (parameters, result) = function.signature(for: arguments.map(\.type))
        guard parameters.count == arguments.count else {
            throw Diagnostic(
                "'\(name)' takes \(parameters.count) \(parameters.count == 1 ? "value" : "values"), not \(arguments.count)",
                at: start)
        }
        for index in arguments.indices {
            arguments[index] = try arguments[index].requiring(parameters[index], at: start)
        }
        try function.check(arguments, at: start)
        return try .make(.call(function), arguments, type: result, at: start)
    }
}
