import LaminaLoader
import LaminaModel

/// A stretch of a formula's text: a literal, a name that leads to a written value, or what lies between those.
package struct FormulaPart {
    package let text: String
    /// The part's bytes in the formula's `sourceText`.
    package let range: Range<Int>
    /// The literal or, for the name of a token, a prop or a `let`, the value at its definition. That may be a formula,
    /// with parts of its own.
    package let value: EditableValue?
    /// True if `text` is a name, and `value` is written elsewhere.
    package let isName: Bool
    /// False in a branch that does not hold.
    package let isInEffect: Bool
    /// True in the test of a conditional.
    package let isInCondition: Bool
}

extension EditableValue {
    /// Splits the value's `sourceText` into parts, which together make up all of it. `layer` decides which branches
    /// hold. Without it, all count as in effect.
    package func parts(on layer: (any ExpressionContext)?) -> [FormulaPart] {
        var splitter = FormulaSplitter(formula: self, layer: layer)
        let whole = 0..<sourceText.utf8.count
        if content == .other, sourceValue.imported == nil, sourceValue.text == sourceText,
            let scope = sourceValue.scope, let syntax = FormulaSyntax.parse(sourceText, in: scope, isText: isText)
        {
            splitter.visit(syntax, in: FormulaSplitter.Branch())
        }
        splitter.add(upTo: whole.upperBound, value: content == .other ? nil : self, in: FormulaSplitter.Branch())
        return splitter.parts
    }
}

private struct FormulaSplitter {
    struct Branch {
        var isInEffect: Bool = true
        var isInCondition: Bool = false
    }

    let formula: EditableValue
    let layer: (any ExpressionContext)?
    private(set) var parts: [FormulaPart] = []

    init(formula: EditableValue, layer: (any ExpressionContext)?) {
        self.formula = formula
        self.layer = layer
    }

    /// Adds the text from the end of the last part as a new one, unless it is empty.
    mutating func add(upTo end: Int, value: EditableValue? = nil, isName: Bool = false, in branch: Branch) {
        let range = (parts.last?.range.upperBound ?? 0)..<end
        guard !range.isEmpty else { return }
        let text = String(decoding: Array(formula.sourceText.utf8)[range], as: UTF8.self)
        parts.append(
            FormulaPart(
                text: text, range: range, value: value, isName: isName, isInEffect: branch.isInEffect,
                isInCondition: branch.isInCondition))
    }

    mutating func visit(_ syntax: FormulaSyntax, in branch: Branch) {
        guard syntax.kind != .conditional else { return visit(conditional: syntax.children, in: branch) }
        guard let (value, isName) = value(of: syntax, in: branch) else {
            for child in syntax.children { visit(child, in: branch) }
            return
        }
        add(upTo: syntax.range.lowerBound, in: branch)
        add(upTo: syntax.range.upperBound, value: value, isName: isName, in: branch)
    }

    private mutating func visit(conditional children: [FormulaSyntax], in outer: Branch) {
        let test = layer.flatMap { outer.isInEffect ? formula.sourceValue.evaluate(children[1].range, on: $0) : nil }
        for (index, child) in children.enumerated() {
            var branch = outer
            if index == 1 { branch.isInCondition = true }
            if index != 1, let test, (test != 0) != (index == 0) { branch.isInEffect = false }
            add(upTo: child.range.lowerBound, in: outer)
            visit(child, in: branch)
            add(upTo: child.range.upperBound, in: branch)
        }
    }

    private func value(of syntax: FormulaSyntax, in branch: Branch) -> (EditableValue, isName: Bool)? {
        switch syntax.kind {
        case .quoted:
            let word = formula.sourceValue.part(syntax.range.lowerBound + 1..<syntax.range.upperBound - 1)
            return (EditableValue(word: word, choices: branch.isInCondition ? [] : formula.choices), false)
        case .literal, .name:
            let part = formula.sourceValue.part(syntax.range)
            let value = EditableValue(part)
            let isName = value.sourceValue.node !== part.node
            return value.content != .other || (isName && value.sourceValue.text != nil) ? (value, isName) : nil
        default: return nil
        }
    }
}
