/// An optional that takes the room of one pointer, for what only a few nodes have.
@propertyWrapper struct Sparse<Value: Sendable>: Sendable {
    private var storage: [Value] = []

    var wrappedValue: Value? {
        @inline(__always) get { storage.isEmpty ? nil : storage[0] }
        set {
            guard let newValue else { return storage = [] }
            if storage.isEmpty { storage = [newValue] } else { storage[0] = newValue }
        }
        // A change in place leaves the arrays inside the value uniquely referenced, so they are not copied.
        _modify {
            var value = storage.popLast()
            defer { if let value { storage.append(value) } }
            yield &value
        }
    }

    var projectedValue: Self { self }

    /// Whether there is a value, without the cost of copying it.
    var exists: Bool { !storage.isEmpty }

    /// One field, without the cost of copying the rest.
    @inline(__always) func read<Field>(_ field: (borrowing Value) -> Field) -> Field? {
        storage.isEmpty ? nil : field(storage[0])
    }
}
