import LaminaGraphics
import LaminaModel

/// An assignable location (an lvalue): a state variable, or an item or field inside it, with all subscripts evaluated.
struct StatePath {
    let owner: Variables
    let slot: Int
    private let path: [(step: Value, location: Location)]

    /// Evaluates the subscripts. Fails if the path leads through a repeat's item that has been removed.
    init?(_ lvalue: Action.LValue, seenFrom node: Node) {
        owner = node.variables.owner(of: lvalue.variable)
        slot = lvalue.variable.slot
        func evaluated(_ steps: ArraySlice<Expression>) -> [(step: Value, location: Location)] {
            steps.map { ($0.value(in: node).plain(isDark: node.isDark), $0.location) }
        }
        guard let (depth, length) = lvalue.item, case let copy = node.ancestor(atDepth: depth),
            let itemSlot = copy.template.repeatSpec?.itemSlot,
            let id = (node.world.scratch.items[copy]?.item ?? copy.variables[itemSlot]).itemID
        else {
            path = evaluated(lvalue.path[...])
            return
        }
        var pathToItem = node.evaluation.speculatively { evaluated(lvalue.path[..<length]) }
        let isInPlace = node.evaluation.speculatively { [owner, slot] in
            StatePath(owner: owner, slot: slot, path: pathToItem).value?.itemID == id
        }
        if !isInPlace {
            guard let found = owner[slot].path(toItem: id, isDark: node.isDark) else { return nil }
            pathToItem = found.steps.map { ($0, lvalue.path[0].location) }
        }
        path = pathToItem + evaluated(lvalue.path[length...])
    }

    private init(owner: Variables, slot: Int, path: [(step: Value, location: Location)]) {
        self.owner = owner
        self.slot = slot
        self.path = path
    }

    /// Returns `new` with item ids assigned, as it would be stored here. An item that is replaced as a whole keeps its
    /// identity.
    func assigningItemIDs(_ new: Value, replacing old: Value) -> Value {
        let value = owner.node.world.state.itemIDs.assign(to: new, replacing: old)
        return old.itemID.map { .identified(value, $0) } ?? value
    }

    /// The value at this path. If the path does not exist, it reports an error and is nil.
    var value: Value? {
        var found: Value?
        _ = replacing(in: owner[slot], along: path[...]) { old in
            found = old
            return old
        }
        return found
    }

    /// Stores a value, or does nothing if the path does not exist. The lists in the value must already have their item
    /// ids.
    func set(to value: Value) {
        if let updated = replacing(in: owner[slot], along: path[...], by: { _ in value }), updated != owner[slot] {
            owner.set(slot, to: updated)
        }
    }

    private func replacing(
        in container: Value, along path: ArraySlice<(step: Value, location: Location)>, by change: (Value) -> Value
    ) -> Value? {
        guard let (step, location) = path.first else { return change(container) }
        if case .identified(let item, let id) = container {
            return replacing(in: item, along: path, by: change).map { .identified($0, id) }
        }
        let node = owner.node
        switch (container.plain(isDark: node.isDark), step) {
        case (.list(var items), .number(let number)) where items.indices.contains(number.floored):
            guard let item = replacing(in: items[number.floored], along: path.dropFirst(), by: change) else {
                return nil
            }
            items[number.floored] = item
            return .list(items)
        case (.record(var fields), _):
            let name = step.text(isDark: node.isDark)
            let fieldIndex = fields.firstIndex { $0.name == name } ?? fields.count
            // Some items of a list may have been written without this field.
            if fieldIndex == fields.count { fields.append(Value.Field(name: name, value: .record([]))) }
            guard let field = replacing(in: fields[fieldIndex].value, along: path.dropFirst(), by: change) else {
                return nil
            }
            fields[fieldIndex] = Value.Field(name: name, value: field)
            return .record(fields)
        case (.list(let items), _):
            let message = "there is no item \(step.text(isDark: false)) in a list of \(items.count)"
            node.fail(Diagnostic(message, at: location, hint: "Items count from 0."))
        default:
            node.fail(Diagnostic("'\(container.text(isDark: node.isDark).prefix(40))' has no parts", at: location))
        }
        return nil
    }
}
