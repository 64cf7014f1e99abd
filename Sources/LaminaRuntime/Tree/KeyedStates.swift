import Synchronization

/// The keys that the core reads for every layer. Their numbers are constants, which saves initialising them lazily.
enum ReservedStateKey: Int, CaseIterable {
    case additiveAnimations, dragging, enterAndExit, frozenValues, variableChanges, paintOrder, stack, entry
}

private let stateKeyCount: Atomic<Int> = Atomic(ReservedStateKey.allCases.count)

/// Names one kind of state that few nodes have. A behaviour or a feature declares its key beside the state's type.
struct StateKey<Value: Sendable>: Sendable {
    let index: Int

    init() {
        index = stateKeyCount.add(1, ordering: .relaxed).oldValue
        precondition(index < KeyedStates.capacity, "there are more state keys than bits in the mask")
    }

    @inline(__always) init(_ reserved: ReservedStateKey) { index = reserved.rawValue }
}

/// A node's values for the keys that it has. They take no space in a node that has none, and are copied on write.
struct KeyedStates: Sendable {
    static var capacity: Int { 32 }

    private class AnyBox: @unchecked Sendable {}

    private final class Box<Value: Sendable>: AnyBox, @unchecked Sendable {
        var value: Value

        init(_ value: Value) { self.value = value }
    }

    /// The boxes, in the order of their keys.
    private var boxes: [AnyBox] = []
    /// The bit of each key that has a value.
    private var mask: UInt32 = 0

    @inline(__always) func contains<Value>(_ key: StateKey<Value>) -> Bool {
        mask &>> UInt32(truncatingIfNeeded: key.index) & 1 == 1
    }

    @inline(__always) private func position<Value>(of key: StateKey<Value>) -> Int {
        let bitsBelow = (1 as UInt32) &<< UInt32(truncatingIfNeeded: key.index) &- 1
        return (mask & bitsBelow).nonzeroBitCount
    }

    /// Returns the box of a key that has a value. Only `set` adds boxes, so the key's type is that of the box.
    @inline(__always) private func box<Value>(for key: StateKey<Value>) -> Box<Value> {
        unsafeDowncast(boxes[position(of: key)], to: Box<Value>.self)
    }

    /// Reads part of a value without copying the rest.
    @inline(__always) func read<Value, Part>(_ key: StateKey<Value>, _ part: (borrowing Value) -> Part) -> Part? {
        contains(key) ? part(box(for: key).value) : nil
    }

    mutating func set<Value>(_ key: StateKey<Value>, to value: Value?) {
        let bit = (1 as UInt32) << UInt32(key.index)
        if contains(key) { boxes.remove(at: position(of: key)) }
        if let value { boxes.insert(Box(value), at: position(of: key)) }
        mask = value == nil ? mask & ~bit : mask | bit
    }

    /// Changes a value in place, so that the arrays inside it are not copied.
    @inline(__always)
    mutating func update<Value>(
        _ key: StateKey<Value>, from initial: @autoclosure () -> Value, _ change: (inout Value) -> Void
    ) {
        if !contains(key) { set(key, to: initial()) }
        if !isKnownUniquelyReferenced(&boxes[position(of: key)]) { set(key, to: box(for: key).value) }
        change(&box(for: key).value)
    }
}
