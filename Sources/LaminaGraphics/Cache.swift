/// A two-generation cache that approximates LRU within a cost budget. When the newer generation has used half the
/// budget, the older one is evicted.
package struct Cache<Key: Hashable, Value> {
    private var newer: [Key: (value: Value, cost: Int)] = [:]
    private var older: [Key: (value: Value, cost: Int)] = [:]
    private var newerCost: Int = 0
    private let budget: Int

    package init(budget: Int) { self.budget = budget }

    /// Returns the cached value, and promotes it to the newer generation.
    package mutating func find(_ key: Key) -> Value? {
        if let entry = newer[key] { return entry.value }
        guard let entry = older.removeValue(forKey: key) else { return nil }
        insert(entry.value, for: key, cost: entry.cost)
        return entry.value
    }

    package mutating func insert(_ value: Value, for key: Key, cost: Int = 1) {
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
