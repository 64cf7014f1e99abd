// What an action can change: a state value, or a part of one.
extension ActionReader {
    /// `node` is a name, or a way into it such as `todos[0].done`. A repeat's `item` leads into its list.
    func target(named node: YAMLNode, scope: Scope) throws(Diagnostic) -> (place: Action.Place, type: ValueType) {
        let name = try node.name(of: "a state")
        let entry = scope.names?.find(name)
        if entry?.target != nil { globals.index?.use(entry?.symbol, at: node.location) }
        if let entry, let target = entry.target {
            reader.changedState.insert(entry.expression.location)
            return (Action.Place(variable: target), entry.expression.type)
        }
        let isPart = name == "item" || name.utf8.contains { ".[".utf8.contains($0) }
        guard isPart || entry != nil else {
            let known = (scope.names?.all ?? []).filter { scope.names?.find($0)?.target != nil }
            throw node.error(
                "there is no state '\(name)'",
                mend: Suggestion.mend(for: name, among: known.sorted()) ?? "Declare it under 'state'.")
        }
        if isPart, case let part = try scope.expression(node, .unknown), let place = place(of: part) {
            return (place, part.type)
        }
        throw node.error(
            "'\(name)' is not state, so it cannot be changed",
            mend: isPart ? "Put the list under 'state'." : "To tell a component's user of a change, 'emit' an event.")
    }

    /// Where the value of an expression is kept, if it is state or a part of it.
    func place(of expression: Expression) -> Action.Place? {
        let location = expression.location
        switch expression.operation {
        case .input(.variable(let variable)):
            guard let holder = reader.holders[variable.depth], variable.slot < holder.variables.count else {
                return nil
            }
            if holder.variables[variable.slot].role == .state {
                reader.changedState.insert(holder.variables[variable.slot].initial.location)
                return Action.Place(variable: variable)
            }
            guard let repetition = holder.repetition, repetition.itemSlot == variable.slot,
                repetition.source.type != .number
            else { return nil }
            guard let list = place(of: repetition.source) else { return nil }
            var item = list.adding(Expression(input: .index(depth: variable.depth), at: location))
            item.item = (Int(variable.depth), item.path.count)
            return item
        case .field:
            return place(of: expression.operands[0])?.adding(Expression(expression.payload, type: .text, at: location))
        case .index: return place(of: expression.operands[0])?.adding(expression.operands[1])
        // A prop that holds text is wrapped in this.
        case .concatenate where expression.operands.count == 1: return place(of: expression.operands[0])
        default: return nil
        }
    }
}
