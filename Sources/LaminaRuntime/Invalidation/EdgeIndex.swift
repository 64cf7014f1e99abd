import LaminaGraphics
import LaminaModel

/// A hash table from an edge's two ends to its index. Reads between nodes often look an edge up, and `Dictionary`
/// takes ten times as long for that.
struct EdgeIndex: ~Copyable {
    /// Pairs of a key and an index, found by linear probing. A key of zero marks a free pair.
    private var words: WordBuffer = WordBuffer(count: 512)
    private var count: Int = 0

    /// Packs two slots of up to 27 bits and a distance in the tree of up to 10 bits into a key that is not zero.
    @inline(__always) static func key(source: Int, reader: Int, levelsUp: Int) -> Int64 {
        Int64(source) &<< 37 | Int64(reader) &<< 10 | Int64(levelsUp & 1023)
    }

    @inline(__always) subscript(key: Int64) -> Int? {
        let position = position(of: key)
        return words[position] == 0 ? nil : Int(truncatingIfNeeded: words[position &+ 1])
    }

    mutating func insert(_ index: Int, for key: Int64) {
        count += 1
        if 4 * count > words.count { grow() }
        store(Int64(index), for: key)
    }

    /// Returns the position of a key, or else the free position at which it belongs.
    @inline(__always) private func position(of key: Int64) -> Int {
        let mask = words.count &- 2
        let hash = UInt64(bitPattern: key).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        var position = Int(truncatingIfNeeded: hash.high ^ hash.low &>> 32) & mask
        while words[position] != key, words[position] != 0 { position = (position &+ 2) & mask }
        return position
    }

    private func store(_ index: Int64, for key: Int64) {
        let position = position(of: key)
        words[position] = key
        words[position + 1] = index
    }

    private mutating func grow() {
        var old = WordBuffer(count: 2 * words.count)
        swap(&old, &words)
        for position in stride(from: 0, to: old.count, by: 2) where old[position] != 0 {
            store(old[position + 1], for: old[position])
        }
    }
}
