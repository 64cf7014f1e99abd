import LaminaGraphics
import LaminaModel

/// Numbers in a scene's source that the loader turns into hidden variables of the root, in its first slots. A drag can
/// then change them in the running scene without another load. Only one thread uses it.
package final class LiveNumbers: @unchecked Sendable {
    /// A number in a file, with its sign and without its unit.
    package struct Literal {
        let path: String
        let range: Range<Int>

        package init(path: String, range: Range<Int>) {
            self.path = path
            self.range = range
        }
    }

    /// The current value of each literal.
    package var values: [Double]
    /// The slots of the literals that the loader has met as numbers. The others are, say, parts of a text.
    package private(set) var readSlots: Set<Int> = []
    private let literals: [Literal]

    package init(_ literals: [Literal], values: [Double]) {
        self.literals = literals
        self.values = values
    }

    func variables(at location: Location) -> [Variable] {
        values.enumerated().map { Variable(name: "#\($0)", role: .transient, initial: Expression($1, at: location)) }
    }

    /// Returns the expression for the number that starts at a location, or nil if that number is not live.
    func expression(at location: Location, unit: Lexer.Unit?) throws(Diagnostic) -> Expression? {
        let offset = location.offset
        guard let slot = literals.firstIndex(where: { $0.range.contains(offset) && $0.path == location.file.path })
        else { return nil }
        readSlots.insert(slot)
        // Inside a formula, the parser has already taken the minus sign as an operator.
        let factor = (unit?.factor ?? 1) * (offset == literals[slot].range.lowerBound ? 1 : -1)
        let variable = Expression(input: .variable(VariableReference(depth: -1, slot: slot)), at: location)
        return try .make(.multiply, [variable, Expression(factor, at: location)], type: .number, at: location)
    }

    /// Returns the expression for a scalar that is one live number, or nil for any other scalar.
    func expression(for node: YAMLNode) throws(Diagnostic) -> Expression? {
        guard let (_, unit) = node.text.flatMap(Lexer.numberLiteral) else { return nil }
        return try expression(at: node.location(ofByte: 0), unit: unit)
    }

    /// Returns a scalar's text with the current values in it.
    package func text(of node: YAMLNode) -> String? {
        guard var bytes = node.text.map({ Array($0.utf8) }), node.isOnOneLine else { return node.text }
        let start = node.location(ofByte: 0).offset
        for (literal, value) in zip(literals, values).reversed() where literal.path == node.location.file.path {
            let range = literal.range.lowerBound - start..<literal.range.upperBound - start
            guard range.lowerBound >= 0, range.upperBound <= node.text?.utf8.count ?? 0 else { continue }
            bytes.replaceSubrange(range, with: value.formatted.utf8)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
