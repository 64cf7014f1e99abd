extension Dictionary {
    /// Makes a dictionary of pairs, where `choose` settles between two values of one key. The standard library's own
    /// initialisers for this need a cast, which Embedded Swift does not have.
    init(pairs: some Sequence<(Key, Value)>, choose: (_ earlier: Value, _ later: Value) -> Value = { $1 }) {
        self.init(minimumCapacity: pairs.underestimatedCount)
        for (key, value) in pairs {
            if let earlier = updateValue(value, forKey: key) { self[key] = choose(earlier, value) }
        }
    }
}
