/// A bit writer that packs variable-width codes, least significant bit first.
struct BitStream: Sendable {
    private var words: [UInt32] = []
    private var pending: UInt64 = 0
    private var pendingCount: Int = 0

    /// Appends a code of `width` bits, at most 32.
    @inline(__always) mutating func append(_ code: Int, width: Int) {
        pending |= UInt64(truncatingIfNeeded: code) &<< pendingCount
        pendingCount &+= width
        guard pendingCount >= 32 else { return }
        words.append(UInt32(truncatingIfNeeded: pending))
        pending = pending >> 32
        pendingCount = pendingCount &- 32
    }

    mutating func append(_ other: BitStream) {
        for word in other.words { append(Int(word), width: 32) }
        append(Int(other.pending), width: other.pendingCount)
    }

    func finished() -> [UInt8] {
        let count = words.count * 4 + (pendingCount + 7) / 8
        let all = words + [UInt32(truncatingIfNeeded: pending)]
        return all.map { $0.littleEndian }.withUnsafeBytes { Array($0.prefix(count)) }
    }
}
