import LaminaModel

/// An optional stored out of line, so that it takes only one pointer of space. It is for state that few nodes have.
@propertyWrapper struct Sparse<Value: Sendable>: Sendable {
    private var storage: [Value] = []

    var wrappedValue: Value? {
        @inline(__always) get { storage.isEmpty ? nil : storage[0] }
        set {
            guard let newValue else { return storage = [] }
            if storage.isEmpty { storage = [newValue] } else { storage[0] = newValue }
        }
        // Mutating in place keeps the arrays inside the value uniquely referenced, so they are not copied.
        _modify {
            var value = storage.popLast()
            defer { if let value { storage.append(value) } }
            yield &value
        }
    }

    var projectedValue: Self { self }

    /// True if there is a value. Unlike a comparison with nil, this does not copy it.
    var exists: Bool { !storage.isEmpty }

    /// Reads one field without copying the rest of the value.
    @inline(__always) func read<Field>(_ field: (borrowing Value) -> Field) -> Field? {
        storage.isEmpty ? nil : field(storage[0])
    }
}
