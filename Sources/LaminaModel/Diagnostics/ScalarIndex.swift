import LaminaGraphics

/// Converts between offsets in UTF-8 and counts of Unicode scalars quickly, however long a line is.
struct ScalarIndex: Sendable {
    private static let blockSize: Int = 256

    private let bytes: [UInt8]
    /// The cumulative counts at the start of each block of bytes.
    private var checkpoints: [(scalars: Int, utf16: Int)] = [(0, 0)]

    init(_ bytes: [UInt8]) {
        self.bytes = bytes
        for end in stride(from: Self.blockSize, through: bytes.count, by: Self.blockSize) {
            checkpoints.append(counts(from: checkpoints.count - 1, upTo: end))
        }
    }

    /// Returns the number of Unicode scalars before a byte offset.
    func count(before offset: Int) -> Int { counts(from: offset / Self.blockSize, upTo: offset).scalars }

    func utf16Count(before offset: Int) -> Int { counts(from: offset / Self.blockSize, upTo: offset).utf16 }

    /// Returns the byte offset of a scalar, or the end of the text if there are not that many.
    func offset(ofScalar number: Int) -> Int {
        let block = max(checkpoints.partitionIndex { $0.scalars > number } - 1, 0)
        let starts = (block * Self.blockSize..<bytes.count).lazy.filter { Self.beginsScalar(bytes[$0]) }
        return starts.dropFirst(number - checkpoints[block].scalars).first ?? bytes.count
    }

    private func counts(from block: Int, upTo end: Int) -> (scalars: Int, utf16: Int) {
        var counts = checkpoints[block]
        for byte in bytes[block * Self.blockSize..<end] where Self.beginsScalar(byte) {
            counts.scalars += 1
            counts.utf16 += byte >= 0xF0 ? 2 : 1
        }
        return counts
    }

    private static func beginsScalar(_ byte: UInt8) -> Bool { byte & 0xC0 != 0x80 }
}
