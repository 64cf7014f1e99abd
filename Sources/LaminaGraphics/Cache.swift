/// Keeps recently used values within a budget. When the newer half is full, the older half goes.
package struct Cache<Key: Hashable, Value> {
    private var newer: [Key: (value: Value, cost: Int)] = [:]
    private var older: [Key: (value: Value, cost: Int)] = [:]
    private var newerCost: Int = 0
    private let budget: Int

    package init(budget: Int) { self.budget = budget }

    package mutating func find(_ key: Key) -> Value? {
        if let entry = newer[key] { return entry.value }
        guard let entry = older.removeValue(forKey: key) else { return nil }
        keep(entry.value, for: key, cost: entry.cost)
        return entry.value
    }

    package mutating func keep(_ value: Value, for key: Key, cost: Int = 1) {
        if newerCost + cost > budget / 2 {
            older = newer
            newer = [:]
            newerCost = 0
        }
        newer[key] = (value, cost)
        newerCost += cost
    }
}

extension Cache: Sendable where Key: Sendable, Value: Sendable {}
