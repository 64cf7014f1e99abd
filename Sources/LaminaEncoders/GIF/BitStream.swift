/// A bit writer that packs variable-width codes, least significant bit first.
struct BitStream: Sendable {
    private var words: [UInt64] = []
    private var pending: UInt64 = 0
    private var pendingCount: Int = 0

    init() {}

    init(joining streams: [BitStream]) {
        words.reserveCapacity(streams.reduce(0) { $0 + $1.words.count + 1 })
        for stream in streams {
            for word in stream.words { append(word, width: 64) }
            append(stream.pending, width: stream.pendingCount)
        }
    }

    var byteCount: Int { words.count * 8 + (pendingCount + 7) / 8 }

    var bytes: [UInt8] {
        (words + [pending]).map { $0.littleEndian }.withUnsafeBytes { Array($0.prefix(byteCount)) }
    }

    /// Appends a code of `width` bits, at most 64.
    @inline(__always) mutating func append(_ code: UInt64, width: Int) {
        pending |= code &<< pendingCount
        pendingCount &+= width
        guard pendingCount >= 64 else { return }
        words.append(pending)
        pendingCount &-= 64
        pending = pendingCount == 0 ? 0 : code &>> (width &- pendingCount)
    }
}
