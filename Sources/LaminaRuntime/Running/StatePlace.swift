import LaminaGraphics
import LaminaScene

/// A variable, or a part of what it holds, with the way there worked out.
struct StatePlace {
    let holder: Variables
    let slot: Int
    private let path: [(step: Value, location: Location)]

    /// Fails if the place lies in a repeat's item, and that item is gone.
    init?(_ place: Action.Place, seenFrom node: Node) {
        holder = node.variables.holder(of: place.variable)
        slot = place.variable.slot
        func evaluated(_ steps: ArraySlice<Expression>) -> [(step: Value, location: Location)] {
            steps.map { ($0.value(in: node).plain(isDark: node.isDark), $0.location) }
        }
        guard let (depth, length) = place.item, case let copy = node.ancestor(atDepth: depth),
            let itemSlot = copy.template.repetition?.itemSlot,
            let id = (node.world.scratch.items[copy]?.item ?? copy.state.variables.values[itemSlot]).itemID
        else {
            path = evaluated(place.path[...])
            return
        }
        var toItem = node.moment.supposing { evaluated(place.path[..<length]) }
        let isInPlace = node.moment.supposing { [holder, slot] in
            StatePlace(holder: holder, slot: slot, path: toItem).value?.itemID == id
        }
        if !isInPlace {
            guard let found = holder[slot].path(toItem: id, isDark: node.isDark) else { return nil }
            toItem = found.steps.map { ($0, place.path[0].location) }
        }
        path = toItem + evaluated(place.path[length...])
    }

    private init(holder: Variables, slot: Int, path: [(step: Value, location: Location)]) {
        self.holder = holder
        self.slot = slot
        self.path = path
    }

    /// Returns a value as it would be stored here. An item that is set as a whole stays the same item.
    func identifying(_ new: Value, replacing old: Value) -> Value {
        let value = holder.node.world.state.itemIDs.assign(to: new, replacing: old)
        return old.itemID.map { .identified(value, $0) } ?? value
    }

    /// Nil, with the fault noted, if there is no such part.
    var value: Value? {
        var found: Value?
        _ = replacing(in: holder[slot], along: path[...]) { old in
            found = old
            return old
        }
        return found
    }

    /// Changes nothing if there is no such part. The lists in the value have to have their ids.
    func set(to value: Value) {
        if let whole = replacing(in: holder[slot], along: path[...], by: { _ in value }), whole != holder[slot] {
            holder.set(slot, to: whole)
        }
    }

    private func replacing(
        in whole: Value, along path: ArraySlice<(step: Value, location: Location)>, by change: (Value) -> Value
    ) -> Value? {
        guard let (step, location) = path.first else { return change(whole) }
        if case .identified(let item, let id) = whole {
            return replacing(in: item, along: path, by: change).map { .identified($0, id) }
        }
        let node = holder.node
        switch (whole.plain(isDark: node.isDark), step) {
        case (.list(var items), .number(let number)) where items.indices.contains(number.floored):
            guard let item = replacing(in: items[number.floored], along: path.dropFirst(), by: change) else {
                return nil
            }
            items[number.floored] = item
            return .list(items)
        case (.record(var fields), _):
            let name = step.text(isDark: node.isDark)
            let place = fields.firstIndex { $0.name == name } ?? fields.count
            // Of a list's items, some may have been written without this field.
            if place == fields.count { fields.append(Value.Field(name: name, value: .record([]))) }
            guard let field = replacing(in: fields[place].value, along: path.dropFirst(), by: change) else {
                return nil
            }
            fields[place] = Value.Field(name: name, value: field)
            return .record(fields)
        case (.list(let items), _):
            let message = "there is no item \(step.text(isDark: false)) in a list of \(items.count)"
            node.fail(Diagnostic(message, at: location, mend: "Items count from 0."))
        default:
            node.fail(Diagnostic("'\(whole.text(isDark: node.isDark).prefix(40))' has no parts", at: location))
        }
        return nil
    }
}
