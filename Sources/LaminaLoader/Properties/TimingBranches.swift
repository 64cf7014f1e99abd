import LaminaGraphics
import LaminaModel

/// The timings among which a formula chooses, as in `calm if reduce else lively`. They may have different keys, so each
/// is read on its own.
struct TimingBranches {
    let test: Expression
    let ifTrue: YAMLNode
    let ifFalse: YAMLNode

    /// Returns nil unless the node is a choice between values of different types. One type needs no branches, since
    /// each of its numbers can be chosen on its own.
    init?(_ node: YAMLNode, scope: Scope) throws(Diagnostic) {
        guard var value = try Self.formula(in: node, scope: scope) else { return nil }
        if value.operation == .index { value = try Self.conditional(fromSubscript: value) ?? value }
        guard value.operation == .conditional, value.outcomes.contains(where: { $0.type != value.type }) else {
            return nil
        }
        func branch(_ index: Int) -> YAMLNode {
            let operand = value.operands[index]
            return scope.loadContext.valueDeclarations[ObjectIdentifier(operand)]?.node
                ?? YAMLNode(.computed(operand), at: node.location)
        }
        (test, ifTrue, ifFalse) = (value.operands[0], branch(1), branch(2))
    }

    private static func formula(in node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression? {
        let isPreset = Curve.named.contains { $0.name == node.text } || Spring.named.contains { $0.name == node.text }
        return isPreset ? nil : try scope.namedValue(node)
    }

    /// Rewrites `group[name]` as a chain of conditions on the name.
    private static func conditional(fromSubscript value: Expression) throws(Diagnostic) -> Expression? {
        let (group, location) = (value.operands[0], value.location)
        guard case .record(let fields) = group.type, fields.count <= Limits.nesting,
            case let names = fields.keys.sorted(), let first = names.first
        else { return nil }
        let allowed = Value.list(names.map(Value.text))
        let name = try Expression.make(.restricted, [value.operands[1]], type: .text, payload: allowed, at: location)
        var result = try group.field(first, at: location)
        for key in names.dropFirst() {
            let test = try Expression.make(
                .equal, [name, Expression(text: key, at: location)], type: .boolean, at: location)
            let member = try group.field(key, at: location)
            result = Expression(.conditional, [test, member, result], type: value.type, at: location)
        }
        return result
    }

    /// Reads both branches, and restricts the rules of the first to when the test holds and the others to when it does not.
    func rules(_ read: (YAMLNode) throws(Diagnostic) -> [MotionRule]) throws(Diagnostic) -> [MotionRule] {
        let (first, second) = (try read(ifTrue), try read(ifFalse))
        let restrictedFirst = try first.map { rule throws(Diagnostic) in
            try rule.restricted(to: test, label: "alternative")
        }
        // A rule for all properties hides the other branch by itself, which leaves that one as the usual timing.
        if first.contains(where: { $0.only == nil && $0.condition == nil }), second.allSatisfy({ $0.only == nil }) {
            return second + restrictedFirst
        }
        let opposite = try Expression.make(.not, [test], type: .boolean, at: test.location)
        return try second.map { rule throws(Diagnostic) in try rule.restricted(to: opposite, label: "motion") }
            + restrictedFirst
    }
}

extension ValueType {
    /// True for a timing, a spring, an animation, or a list of them.
    var isTiming: Bool {
        switch self {
        case .record(let fields):
            fields.keys.contains { TimingReader.keys.contains($0) || SchemaSection.spring.names.contains($0) }
        case .list(let element, _): element.isTiming
        default: false
        }
    }

    /// Returns true if both types can be forms of a timing, a spring or a curve. A name of a preset is text.
    func isAlternativeTiming(to other: ValueType) -> Bool {
        let structured = [self, other].filter { $0 != .text }
        let isCurveOrName = structured == [.list(.number, count: 4)]
        return self != other && (isCurveOrName || structured.allSatisfy(\.isTiming))
    }
}
