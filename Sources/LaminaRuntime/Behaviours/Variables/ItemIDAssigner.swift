import LaminaGraphics
import LaminaModel

/// Assigns a stable ID to each list item in a value that is stored in state.
struct ItemIDAssigner: Sendable {
    private var nextSerial: Int = 0

    /// Returns the value with IDs assigned. An item that has an ID keeps it. Any other takes the ID of an equal item in
    /// `old`, or else the next generation of the ID that was at its index, or else a new ID.
    mutating func assign(to value: Value, replacing old: Value?) -> Value {
        switch value.unidentified {
        case .list(let items):
            guard case .list(let oldItems)? = old?.plain(isDark: false) else {
                return .list(assign(to: items, replacing: []))
            }
            return .list(assign(to: items, replacing: oldItems))
        case .record(let fields):
            let oldFields = if case .record(let fields)? = old?.plain(isDark: false) { fields } else { [Value.Field]() }
            return .record(
                fields.map { field in
                    let oldValue = oldFields.first { $0.name == field.name }?.value
                    return Value.Field(name: field.name, value: assign(to: field.value, replacing: oldValue))
                })
        case .adaptive(let light, let dark):
            let identified = assign(to: light, replacing: old)
            return .adaptive(light: identified, dark: assign(to: dark, replacing: identified))
        case let scalar: return scalar
        }
    }

    private mutating func assign(to items: [Value], replacing old: [Value]) -> [Value] {
        // The items around an edit keep their IDs, which need not be looked at if the edit brings none of its own.
        let (prefix, suffix) = items.commonEnds(with: old) { item, oldItem in
            item.itemID.map { $0 == oldItem.itemID } ?? false
        }
        let edited = prefix..<items.count - suffix
        guard old.first?.itemID != nil, items[edited].allSatisfy({ $0.itemID == nil }) else {
            return match(items, with: old)
        }
        var result = items
        result.replaceSubrange(edited, with: match(Array(items[edited]), with: Array(old[prefix..<old.count - suffix])))
        return result
    }

    private mutating func match(_ items: [Value], with old: [Value]) -> [Value] {
        var serials: Set<Int> = []
        let keepsID = items.map { item in item.itemID.map { serials.insert($0.serial).inserted } ?? false }
        guard keepsID.contains(false) else { return items }

        let unclaimed = old.reversed().filter { item in item.itemID.map { !serials.contains($0.serial) } ?? false }
        var unclaimedByText = Dictionary(grouping: unclaimed) { $0.text(isDark: false) }
        let matches = zip(items, keepsID).map {
            $1 || unclaimedByText.isEmpty ? nil : unclaimedByText[$0.text(isDark: false)]?.popLast()
        }
        serials.formUnion(matches.compactMap { $0?.itemID?.serial })

        return items.indices.map { index in
            if keepsID[index] { return items[index] }
            if let match = matches[index], let id = match.itemID {
                return .identified(assign(to: items[index], replacing: match), id)
            }
            if index < old.count, let id = old[index].itemID, serials.insert(id.serial).inserted {
                let successor = ItemID(serial: id.serial, generation: id.generation + 1)
                return .identified(assign(to: items[index], replacing: old[index]), successor)
            }
            nextSerial += 1
            let id = ItemID(serial: nextSerial)
            return .identified(assign(to: items[index], replacing: nil), id)
        }
    }
}

extension Value {
    /// Finds an item in the lists that this value contains, and returns the indices and field names that lead to it.
    func path(toItem id: ItemID, isDark: Bool) -> (steps: [Value], item: Value)? {
        func search(_ part: Value, by step: Value) -> (steps: [Value], item: Value)? {
            part.path(toItem: id, isDark: isDark).map { ([step] + $0.steps, $0.item) }
        }
        switch plain(isDark: isDark) {
        case .list(let items):
            if let index = items.firstIndex(where: { $0.itemID == id }) {
                return ([.number(Double(index))], items[index])
            }
            return items.indices.lazy.compactMap { search(items[$0], by: .number(Double($0))) }.first { _ in true }
        case .record(let fields):
            return fields.lazy.compactMap { search($0.value, by: .text($0.name)) }.first { _ in true }
        default: return nil
        }
    }
}
