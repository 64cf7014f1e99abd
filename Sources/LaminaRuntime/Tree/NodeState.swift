import LaminaGraphics
import LaminaModel

/// The persistent state of a node. Snapshots copy it, so it consists of plain values and refers to other nodes by id.
/// Code reaches it through the accessors below, which tell the dependency graph of each read and write.
struct NodeState: Sendable {
    /// The values of the template's variables. It stays empty for a copy whose only variable is an item that equals its
    /// index.
    var variables: [Value] = []
    var keyed: KeyedStates = KeyedStates()
    var index: Int32 = 0
    var isUnmounted: Bool = false
    var interaction: InteractionFlags = InteractionFlags()
    var presence: Presence.Flags = Presence.Flags()
}

extension StateKey<String> {
    /// The key that distinguishes a copy of a keyed repeat from the others. It never changes.
    static let copyKey: Self = Self()
}

extension Node {
    /// The node's index in its repeat, or 0 if it is not repeated.
    package var index: Int {
        @inline(__always) get {
            if archetype.isListItem { recordRead(of: .index) }
            return Int(state.index)
        }
        set {
            guard newValue != state.index else { return }
            state.index = Int32(newValue)
            for word in archetype.program.keptWords { self[word: word] = 0 }
            recordWrite(to: .index)
        }
    }

    var key: String? { state.keyed.read(.copyKey) { copy $0 } }

    var isUnmounted: Bool {
        recordRead(of: .mounting)
        return state.isUnmounted
    }

    var interaction: InteractionFlags {
        get {
            recordRead(of: .interaction)
            return state.interaction
        }
        set {
            guard newValue != state.interaction else { return }
            state.interaction = newValue
            recordWrite(to: .interaction)
        }
    }

    subscript<Value>(key: StateKey<Value>) -> Value? {
        get { read(key) { copy $0 } }
        set {
            guard newValue != nil || state.keyed.contains(key) else { return }
            state.keyed.set(key, to: newValue)
            recordWrite(to: .keyed(key.index))
        }
    }

    @inline(__always) func has<Value>(_ key: StateKey<Value>) -> Bool {
        recordRead(of: .keyed(key.index))
        return state.keyed.contains(key)
    }

    /// Reads part of a keyed state without copying the rest.
    @inline(__always) func read<Value, Part>(_ key: StateKey<Value>, _ part: (borrowing Value) -> Part) -> Part? {
        recordRead(of: .keyed(key.index))
        return state.keyed.read(key, part)
    }

    /// Changes a keyed state in place. It starts from `initial` if the node does not have it yet.
    @inline(__always)
    func update<Value>(_ key: StateKey<Value>, from initial: @autoclosure () -> Value, _ change: (inout Value) -> Void)
    {
        state.keyed.update(key, from: initial(), change)
        recordWrite(to: .keyed(key.index))
    }
}
