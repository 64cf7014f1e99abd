import LaminaModel

/// The text of a token's or a prop's value. `scope` is nil for a token, which has no names of its own.
struct ValueDeclaration {
    /// The value is kept so that its identity, by which it is looked up, stays its own.
    let value: Expression
    let node: YAMLNode
    let scope: Scope?
}

// A token or a prop that stands for animations or variants is read as if its text were written in its place. Its value
// would not do, because `100%` and `when: pressed` mean something only on a layer.
extension Scope {
    /// Remembers the text of a mapping or a list that a name will stand for.
    func noteText(of value: Expression, _ node: YAMLNode) {
        guard node.entries != nil || node.items != nil else { return }
        loadContext.valueDeclarations[ObjectIdentifier(value)] = ValueDeclaration(
            value: value, node: node, scope: names == nil ? nil : self)
    }

    /// Returns the mapping or the list that a name stands for, with the scope in which to read it. Any other node is
    /// returned as it is.
    func substituting(_ node: YAMLNode) throws(Diagnostic) -> (node: YAMLNode, scope: Scope) {
        guard let value = try namedValue(node) else { return (node, self) }
        guard let written = loadContext.valueDeclarations[ObjectIdentifier(value)] else {
            guard value.outcomes.allSatisfy({ $0.type == value.type }) else {
                throw node.error(
                    "a condition can only choose between mappings that have the same keys",
                    hint: "Put the condition on the values that differ, or on the timing.")
            }
            return (try structure(YAMLNode(.computed(value), at: node.location)), self)
        }
        return (written.node, written.scope?.at(depth: depth) ?? self)
    }

    /// Returns the value of a scalar that begins with a name or is a `${…}`, and otherwise nil.
    func namedValue(_ node: YAMLNode) throws(Diagnostic) -> Expression? {
        if case .computed(let value) = node.content { return value }
        guard beginsWithName(node) || node.text?.hasPrefix("${") == true else { return nil }
        return try expression(node, .unknown)
    }
}
