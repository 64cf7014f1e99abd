import LaminaGraphics

/// One archetype's part of the `DependencyGraph`: what has read each of its slots. It grows to hold the rare slots.
struct DependentsTable: ~Copyable {
    /// Two words for each slot: its own readers, and then its first edge and its last use side by side.
    private var words: WordBuffer

    /// The number of words that stand for negative slots.
    private let origin: Int

    /// Creates a table with room for a range of slots. It can grow at the upper end.
    init(slots: Range<Int>) {
        origin = -2 * slots.lowerBound
        words = WordBuffer(count: 2 * slots.count)
    }

    @inline(__always) private subscript(offset: Int) -> Int64 {
        get { UInt(bitPattern: origin &+ offset) < UInt(bitPattern: words.count) ? words[origin &+ offset] : 0 }
        set {
            if origin &+ offset >= words.count { grow(toInclude: origin &+ offset) }
            words[origin &+ offset] = newValue
        }
    }

    @inline(never) private mutating func grow(toInclude position: Int) { words.grow(to: position + 1) }

    /// Returns a bit for each value of the same node that has read a slot. `SlotLayout` assigns the bits.
    @inline(__always) func ownReaders(of slot: Int) -> UInt64 { UInt64(bitPattern: self[2 &* slot]) }

    @inline(__always) mutating func addOwnReader(_ bit: UInt64, of slot: Int) {
        if ownReaders(of: slot) & bit == 0 { insertOwnReader(bit, of: slot) }
    }

    @inline(never) private mutating func insertOwnReader(_ bit: UInt64, of slot: Int) {
        self[2 * slot] |= Int64(bitPattern: bit)
    }

    /// The first of the edges from a slot to other readers, or −1.
    @inline(__always) subscript(firstEdgeOf slot: Int) -> Int32 {
        get { Int32(truncatingIfNeeded: self[2 &* slot &+ 1]) &- 1 }
        set { self[2 &* slot &+ 1] = Int64(self[lastUseOf: slot]) &<< 32 | Int64(newValue &+ 1) }
    }

    /// Identifies the edge from a slot that was used last, or is 0 if the edges have been followed since. A loop over
    /// many copies uses the same edge each time, and this saves looking it up.
    @inline(__always) subscript(lastUseOf slot: Int) -> Int32 {
        get { Int32(truncatingIfNeeded: self[2 &* slot &+ 1] &>> 32) }
        set { self[2 &* slot &+ 1] = Int64(newValue) &<< 32 | Int64(self[firstEdgeOf: slot] &+ 1) }
    }
}
