/// Identifies an item of a list in state, even among items that are equal.
package struct ItemID: Hashable, Sendable {
    /// An item that replaces another inherits its serial, so that the same copy goes on to show it.
    package let serial: Int
    /// The number of items that had this serial before.
    package let generation: Int

    package init(serial: Int, generation: Int = 0) {
        self.serial = serial
        self.generation = generation
    }
}

extension Value {
    package var itemID: ItemID? { if case .identified(_, let id) = self { id } else { nil } }

    /// The value without its own id. The items inside it keep theirs.
    package var unidentified: Value { if case .identified(let value, _) = self { value } else { self } }

    /// The value with the ids removed at every depth, so that it can be compared by content.
    package var withoutItemIDs: Value {
        switch self {
        case .identified(let value, _): value.withoutItemIDs
        case .list(let items): .list(items.map { $0.withoutItemIDs })
        case .record(let fields): .record(fields.map { Field(name: $0.name, value: $0.value.withoutItemIDs) })
        case .adaptive(let light, let dark): .adaptive(light: light.withoutItemIDs, dark: dark.withoutItemIDs)
        default: self
        }
    }
}
