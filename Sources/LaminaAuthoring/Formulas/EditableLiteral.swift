import LaminaGraphics
import LaminaLoader
import LaminaModel

/// The number to rewrite so that a formula gives more or less than it does now: the literal, the one in the branch that
/// holds, or the constant of a sum. A formula that has none gets a constant added.
struct EditableLiteral {
    private enum Form {
        /// A literal that a name leads to, or that is a whole value. `scale` is what one of its units adds to the
        /// formula.
        case value(EditableValue, scale: Double)
        /// A literal in the formula.
        case literal(FormulaSyntax, Double, unit: String, scale: Double)
        /// A new constant after this range.
        case offset(after: Range<Int>, scale: Double)
        /// A name that gives way to a number.
        case name(Range<Int>, Double)
    }

    private static let maxDepth: Int = 16

    private let formula: SourceValue
    /// The branch of the formula that holds, without the conditionals around it.
    private let branch: Range<Int>
    private let form: Form

    /// Finds the number in a value. With `followsNames`, that may be in a token, a prop or a `let`. Returns nil if the
    /// value is no formula that gives a number.
    init?(in value: SourceValue, base: PercentBase, on layer: any ExpressionContext, followsNames: Bool, depth: Int = 0)
    {
        guard depth < Self.maxDepth, let text = value.text, let scope = value.scope, value.imported == nil,
            let whole = FormulaSyntax.parse(text, in: scope)
        else { return nil }
        let search = Search(formula: value, base: base, layer: layer, followsNames: followsNames, depth: depth)
        let holding = search.holdingBranch(of: whole)
        guard let current = value.evaluate(holding.range, base: base, on: layer) else { return nil }
        if let found = search.number(in: holding, sign: 1, branch: holding.range) {
            self = found
            return
        }
        let part = value.part(holding.range)
        let givesWay = holding.kind == .name && (part.text == "fit" || part.resolved.node !== part.node)
        let form: Form = givesWay ? .name(holding.range, current) : .offset(after: holding.range, scale: 1)
        self.init(formula: value, branch: holding.range, form: form)
    }

    private init(formula: SourceValue, branch: Range<Int>, form: Form) {
        self.formula = formula
        self.branch = branch
        self.form = form
    }

    /// Makes the number for a value that is one literal.
    init?(literal value: EditableValue, sign: Double = 1) {
        guard case .number = value.content else { return nil }
        self.init(formula: value.sourceValue, branch: 0..<0, form: .value(value, scale: sign * value.unitFactor))
    }

    /// The value that is rewritten, at its definition.
    var source: SourceValue { formula }
    /// The bytes of the branch that holds, if that is one literal.
    var plainBranch: Range<Int>? {
        if case .literal(let syntax, _, _, _) = form, syntax.range == branch { branch } else { nil }
    }
    /// True if the number is built in, but an instance's prop can be written in its place.
    var isRedirected: Bool { if case .value(let value, _) = form { value.isBuiltIn && value.canChange } else { false } }

    /// Rewrites the source so that the formula gives `delta` more.
    func write(adding delta: Double, with rewriter: inout SourceRewriter) throws(EditError) {
        guard delta != 0 else { return }
        if case .value(let value, let scale) = form, case .number(let number, let unit) = value.content {
            return try value.write(.number(number + delta / scale, unit: unit), with: &rewriter)
        }
        let (range, text) = replacement(adding: delta)
        try rewriter.replace(range, of: formula.node, with: text)
    }

    /// Returns the text of the branch that holds, changed to give `delta` more. It needs `followsNames` to be false.
    func branchText(adding delta: Double) -> String {
        let (range, text) = replacement(adding: delta)
        let bytes = Array((formula.text ?? "").utf8)
        let changed =
            bytes[branch.lowerBound..<range.lowerBound] + text.utf8 + bytes[range.upperBound..<branch.upperBound]
        return String(decoding: changed, as: UTF8.self)
    }

    private func replacement(adding delta: Double) -> (Range<Int>, String) {
        switch form {
        case .value: return (branch, "")
        case .name(let range, let current): return (range, Self.text(of: (current + delta).hundredths))
        case .offset(let range, let scale):
            return (range.upperBound..<range.upperBound, Self.term(delta / scale, unit: ""))
        case .literal(let syntax, let number, let unit, let scale):
            let exact = number + delta / scale
            let new = unit == "%" ? exact.hundredths : exact
            guard let offset = syntax.operatorOffset, new <= 0 else { return (syntax.range, Self.text(of: new) + unit) }
            // The term changes its sign, or goes.
            let bytes = Array((formula.text ?? "").utf8)
            let start = bytes[..<offset].lastIndex { $0 > 32 }.map { $0 + 1 } ?? offset
            return (
                start..<syntax.range.upperBound, Self.term(bytes[offset] == UInt8(ascii: "-") ? -new : new, unit: unit)
            )
        }
    }

    private static func text(of number: Double) -> String { YAMLLiteral(number).flowText(isJSON: false) }

    private static func term(_ number: Double, unit: String) -> String {
        text(of: abs(number)) == "0" ? "" : (number < 0 ? " - " : " + ") + text(of: abs(number)) + unit
    }

    private struct Search {
        let formula: SourceValue
        let base: PercentBase
        let layer: any ExpressionContext
        let followsNames: Bool
        let depth: Int

        func holdingBranch(of syntax: FormulaSyntax) -> FormulaSyntax {
            switch syntax.kind {
            case .group: holdingBranch(of: syntax.children[0])
            case .conditional:
                holdingBranch(of: syntax.children[formula.evaluate(syntax.children[1].range, on: layer) == 0 ? 2 : 0])
            default: syntax
            }
        }

        /// Returns the number in a part of the formula that counts `sign` times in its result.
        func number(in syntax: FormulaSyntax, sign: Double, branch: Range<Int>, isTerm: Bool = false)
            -> EditableLiteral?
        {
            switch syntax.kind {
            case .literal: return literal(syntax, sign: sign, branch: branch, isTerm: isTerm)
            case .name: return followsNames ? definition(of: syntax, sign: sign) : nil
            case .group, .conditional:
                return number(in: holdingBranch(of: syntax), sign: sign, branch: branch, isTerm: isTerm)
            case .sum:
                // A literal is this layer's own, so it goes before a name, which others may share.
                let terms = syntax.children.reversed()
                let ordered = terms.filter { $0.kind == .literal } + terms.filter { $0.kind != .literal }
                return ordered.lazy.compactMap { term in
                    let isSubtracted = term.operatorOffset.map { formula.part($0..<$0 + 1).text == "-" } == true
                    return number(in: term, sign: isSubtracted ? -sign : sign, branch: branch, isTerm: true)
                }.first
            case .quoted, .other: return nil
            }
        }

        private func literal(_ syntax: FormulaSyntax, sign: Double, branch: Range<Int>, isTerm: Bool)
            -> EditableLiteral?
        {
            let value = EditableValue(formula.part(syntax.range))
            guard case .number(let number, let unit) = value.content else { return nil }
            var scale = sign * value.unitFactor
            if unit == "%", base != .one {
                // A layer that fills its parent keeps doing so, less a margin.
                let whole = formula.scope?.compile("100%", base: base, at: formula.node.location)
                guard !isTerm, number != 100, let length = whole?.number(in: SilentEvaluationContext(layer)), length > 0
                else {
                    return nil
                }
                scale *= length
            }
            return EditableLiteral(
                formula: formula, branch: branch, form: .literal(syntax, number, unit: unit, scale: scale))
        }

        private func definition(of name: FormulaSyntax, sign: Double) -> EditableLiteral? {
            let value = EditableValue(formula.part(name.range))
            guard value.sourceValue.node !== formula.node else { return nil }
            if value.content != .other {
                let isOwnProp = if case .prop(_, _, isDefault: true) = value.sourceValue.via { true } else { false }
                return value.isBuiltIn && !isOwnProp
                    ? nil : EditableLiteral(literal: value.isBuiltIn ? value.detached : value, sign: sign)
            }
            guard !value.isBuiltIn,
                let inner = EditableLiteral(
                    in: value.sourceValue, base: .one, on: layer, followsNames: true, depth: depth + 1)
            else { return nil }
            return inner.scaled(by: sign)
        }
    }

    /// Returns the same number for a formula that counts this one `sign` times, or nil if it is not written yet.
    private func scaled(by sign: Double) -> EditableLiteral? {
        switch form {
        case .value(let value, let scale):
            EditableLiteral(formula: formula, branch: branch, form: .value(value, scale: scale * sign))
        case .literal(let syntax, let number, let unit, let scale):
            EditableLiteral(
                formula: formula, branch: branch, form: .literal(syntax, number, unit: unit, scale: scale * sign))
        case .offset, .name: nil
        }
    }
}

extension Double {
    /// The number rounded to two decimals, which is finer than any drag.
    var hundredths: Double { (self * 100).rounded() / 100 }
}
