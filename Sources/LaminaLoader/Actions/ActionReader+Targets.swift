import LaminaModel

// Resolves what an action assigns to: a state variable, or a field or element of one.
extension ActionReader {
    /// Resolves an assignment target: a state name, or a path into one such as `todos[0].done`. A repeat's `item`
    /// resolves to an element of its list.
    func target(named node: YAMLNode, scope: Scope) throws(Diagnostic) -> (target: Action.LValue, type: ValueType) {
        let name = try node.name(of: "a state")
        let entry = scope.names?.find(name)
        if entry?.target != nil { loadContext.index?.use(entry?.symbol, at: node.location) }
        if let entry, let target = entry.target {
            reader.mutatedState.insert(entry.expression.location)
            return (Action.LValue(variable: target), entry.expression.type)
        }
        let isPath = name == "item" || name.utf8.contains { ".[".utf8.contains($0) }
        guard isPath || entry != nil else {
            let stateNames = (scope.names?.allNames ?? []).filter { scope.names?.find($0)?.target != nil }
            throw node.error(
                "there is no state '\(name)'",
                hint: Suggestion.hint(for: name, among: stateNames.sorted()) ?? "Declare it under 'state'.")
        }
        if isPath, case let part = try scope.expression(node, .unknown), let lvalue = lvalue(of: part) {
            return (lvalue, part.type)
        }
        throw node.error(
            "'\(name)' is not state, so it cannot be changed",
            hint: isPath ? "Put the list under 'state'." : "To tell a component's user of a change, 'emit' an event.")
    }

    /// Returns where an expression's value is stored, or nil if the expression is neither state nor a part of it.
    /// Records that the state is mutated.
    func lvalue(of expression: Expression) -> Action.LValue? {
        let location = expression.location
        switch expression.operation {
        case .input(.variable(let variable)):
            guard let owner = reader.variableOwners[variable.depth], variable.slot < owner.variables.count else {
                return nil
            }
            if owner.variables[variable.slot].role == .state {
                reader.mutatedState.insert(owner.variables[variable.slot].initial.location)
                return Action.LValue(variable: variable)
            }
            guard let repetition = owner.repeatSpec, repetition.itemSlot == variable.slot,
                repetition.source.type != .number
            else { return nil }
            guard let list = lvalue(of: repetition.source) else { return nil }
            var item = list.appending(Expression(input: .index(depth: variable.depth), at: location))
            item.item = (Int(variable.depth), item.path.count)
            return item
        case .field:
            return lvalue(of: expression.operands[0])?.appending(
                Expression(expression.payload, type: .text, at: location))
        case .index: return lvalue(of: expression.operands[0])?.appending(expression.operands[1])
        // A text prop is wrapped in a concatenation with one operand.
        case .concatenate where expression.operands.count == 1: return lvalue(of: expression.operands[0])
        default: return nil
        }
    }
}
