import LaminaGraphics

/// One archetype's part of the `DependencyGraph`: what has read each of its slots.
struct ReaderTable: ~Copyable {
    /// Three words for each slot, in the order of the accessors below.
    private let words: WordBuffer

    init(slotCount: Int) { words = WordBuffer(count: 3 * slotCount) }

    /// Returns a bit for each value of the same node that has read a slot. `SlotLayout` assigns the bits.
    @inline(__always) func ownReaders(of slot: Int) -> UInt64 { UInt64(bitPattern: words[3 &* slot]) }

    @inline(__always) func addOwnReader(_ bit: UInt64, of slot: Int) { words[3 &* slot] |= Int64(bitPattern: bit) }

    /// The first of the edges from a slot to other readers, or −1.
    @inline(__always) subscript(firstEdgeOf slot: Int) -> Int32 {
        get { Int32(truncatingIfNeeded: words[3 &* slot &+ 1] &- 1) }
        nonmutating set { words[3 &* slot &+ 1] = Int64(newValue) &+ 1 }
    }

    /// Identifies the edge from a slot that was used last, or is 0 if the edges have been followed since. A loop over
    /// many copies uses the same edge each time, and this saves looking it up.
    @inline(__always) subscript(lastUseOf slot: Int) -> Int64 {
        get { words[3 &* slot &+ 2] }
        nonmutating set { words[3 &* slot &+ 2] = newValue }
    }
}
