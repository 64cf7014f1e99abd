import LaminaGraphics
import LaminaLoader
import LaminaModel

/// A formula as it is written: a tree of byte ranges. An `Expression` cannot stand in for it, because it has its
/// constants folded and its names replaced.
struct FormulaSyntax {
    enum Kind {
        /// A number with its sign and its unit, or a hex colour.
        case literal
        /// Text in quotes. The range includes them.
        case quoted
        /// A name with its members, such as `color.accent`.
        case name
        /// The children are the value if true, the test, and the value if false.
        case conditional
        /// The children are the terms.
        case sum
        /// One child, in parentheses or in `${…}`.
        case group
        case other
    }

    let kind: Kind
    let range: Range<Int>
    var children: [FormulaSyntax] = []
    /// For any term of a sum but the first, the offset of the `+` or `-` before it.
    var operatorOffset: Int?

    /// Parses a scalar. With `isText`, only what stands in `${…}` is a formula. Returns nil if it is malformed.
    static func parse(_ text: String, in scope: Scope, isText: Bool = false) -> FormulaSyntax? {
        let bytes = Array(text.utf8)
        guard bytes.count <= Limits.textLength else { return nil }
        guard isText || text.hasPrefix("${") else {
            var parser = FormulaParser(bytes, from: 0, scope: scope)
            return parser.parse(until: .end)
        }
        var formulas: [FormulaSyntax] = []
        var position = 0
        while position < bytes.count {
            guard bytes[position...].starts(with: "${".utf8) else {
                position += bytes[position...].starts(with: "\\${".utf8) ? 3 : 1
                continue
            }
            var parser = FormulaParser(bytes, from: position + 2, scope: scope)
            guard let inner = parser.parse(until: .symbol("}")) else { return nil }
            formulas.append(FormulaSyntax(kind: .group, range: position..<parser.lexer.start + 1, children: [inner]))
            position = parser.lexer.start + 1
        }
        let isWhole = formulas.count == 1 && formulas[0].range == bytes.indices
        return isWhole ? formulas[0] : FormulaSyntax(kind: .other, range: bytes.indices, children: formulas)
    }
}

/// Finds the structure of a formula that the loader has already checked.
private struct FormulaParser {
    private static let terminators: [Lexer.Token] = [
        .end, .name("if"), .name("else"), .symbol(","), .symbol(")"), .symbol("]"), .symbol("}"),
    ]

    private(set) var lexer: Lexer
    private let bytes: [UInt8]
    private let scope: Scope
    private var nesting: Int = 0

    init(_ bytes: [UInt8], from offset: Int, scope: Scope) {
        lexer = Lexer(bytes, from: offset)
        self.bytes = bytes
        self.scope = scope
    }

    /// The end of the last token that was consumed.
    private var end: Int { bytes[..<lexer.start].lastIndex { $0 > 32 }.map { $0 + 1 } ?? 0 }

    private mutating func skip(_ token: Lexer.Token) -> Bool {
        guard lexer.token == token else { return false }
        lexer.advance()
        return true
    }

    mutating func parse(until terminator: Lexer.Token) -> FormulaSyntax? {
        let syntax = conditional()
        return lexer.token == terminator ? syntax : nil
    }

    private mutating func conditional() -> FormulaSyntax? {
        nesting += 1
        defer { nesting -= 1 }
        guard nesting <= Limits.nesting + 1, let value = chain() else { return nil }
        guard skip(.name("if")) else { return value }
        guard let test = chain(), skip(.name("else")), let other = conditional() else { return nil }
        return FormulaSyntax(kind: .conditional, range: value.range.lowerBound..<end, children: [value, test, other])
    }

    /// Parses terms that are joined by `+` and `-`.
    private mutating func chain() -> FormulaSyntax? {
        guard let first = term() else { return nil }
        var terms = [first]
        while !Self.terminators.contains(lexer.token) {
            let offset = lexer.start
            lexer.advance()
            guard var next = term() else { return nil }
            next.operatorOffset = offset
            terms.append(next)
        }
        return terms.count == 1
            ? first : FormulaSyntax(kind: .sum, range: first.range.lowerBound..<end, children: terms)
    }

    /// Parses operands that are joined by any other operators. Their precedence does not matter, since only a sum of
    /// numbers is ever taken apart.
    private mutating func term() -> FormulaSyntax? {
        let start = lexer.start
        var operands: [FormulaSyntax] = []
        var followsOperand = false
        while !Self.terminators.contains(lexer.token) {
            if followsOperand, lexer.token == .symbol("+") || lexer.token == .symbol("-") { break }
            followsOperand = !skipOperator()
            guard followsOperand else { continue }
            guard let operand = operand() else { return nil }
            operands.append(operand)
        }
        guard followsOperand else { return nil }
        let isSingle = operands.count == 1 && operands[0].range == start..<end
        return isSingle ? operands[0] : FormulaSyntax(kind: .other, range: start..<end, children: operands)
    }

    private mutating func skipOperator() -> Bool {
        switch lexer.token {
        case .symbol("("), .symbol("["): false
        case .symbol("-") where isAtNegativeNumber: false
        case .symbol, .name("and"), .name("or"), .name("not"): skip(lexer.token)
        default: false
        }
    }

    private var isAtNegativeNumber: Bool {
        var ahead = lexer
        ahead.advance()
        guard case .number = ahead.token else { return false }
        return ahead.start == lexer.start + 1
    }

    private mutating func operand() -> FormulaSyntax? {
        let start = lexer.start
        if let token = scope.skipIrregularName(in: scope.loadContext.tokens.root, with: &lexer) {
            return name(from: start, token: token)
        }
        let token = lexer.token
        if token == .symbol("-") { lexer.advance() }
        if token == .unclosedText { return nil }
        lexer.advance()
        switch token {
        case .number, .hex, .symbol("-"): return FormulaSyntax(kind: .literal, range: start..<end)
        case .text: return FormulaSyntax(kind: .quoted, range: start..<end)
        case .symbol("("):
            guard let inner = conditional(), skip(.symbol(")")) else { return nil }
            return FormulaSyntax(kind: .group, range: start..<end, children: [inner])
        case .symbol("["): return list(from: start, until: "]")
        case .name(let word):
            if skip(.symbol("(")) { return list(from: start, until: ")") }
            return name(from: start, token: scope.loadContext.tokens.root.member(word))
        default: return nil
        }
    }

    private mutating func name(from start: Int, token outer: TokenTable.Token?) -> FormulaSyntax? {
        var token = outer
        while skip(.symbol(".")) {
            if let group = token, let member = scope.skipIrregularName(in: group, with: &lexer) {
                token = member
                continue
            }
            guard case .name(let word) = lexer.token else { return nil }
            token = token?.member(word)
            lexer.advance()
        }
        return FormulaSyntax(kind: .name, range: start..<end)
    }

    private mutating func list(from start: Int, until closer: String) -> FormulaSyntax? {
        var items: [FormulaSyntax] = []
        while !skip(.symbol(closer)) {
            guard let item = conditional(), skip(.symbol(",")) || lexer.token == .symbol(closer) else { return nil }
            items.append(item)
        }
        return FormulaSyntax(kind: .other, range: start..<end, children: items)
    }
}
