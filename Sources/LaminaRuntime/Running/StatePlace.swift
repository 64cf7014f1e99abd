import LaminaGraphics
import LaminaScene

/// A variable, or a part of what it holds, with the way there worked out.
struct StatePlace {
    let holder: Variables
    let slot: Int
    private let path: [(step: Value, location: Location)]

    init(_ place: Action.Place, seenFrom node: Node) {
        holder = node.variables.holder(of: place.variable)
        slot = place.variable.slot
        path = place.path.map { ($0.value(in: node).plain(isDark: node.isDark), $0.location) }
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

    /// Changes nothing if there is no such part.
    func set(to value: Value) {
        if let whole = replacing(in: holder[slot], along: path[...], by: { _ in value }), whole != holder[slot] {
            holder.set(slot, to: whole)
        }
    }

    private func replacing(
        in whole: Value, along path: ArraySlice<(step: Value, location: Location)>, by change: (Value) -> Value
    ) -> Value? {
        guard let (step, location) = path.first else { return change(whole) }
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
