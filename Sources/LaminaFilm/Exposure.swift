import LaminaGraphics

/// Adds up pictures, and gives their mean.
final class Exposure {
    private var sums: [UInt64] = []
    private var count: Int = 0
    private var mean: Bitmap = Bitmap(width: 0, height: 0)
    /// What has changed in this exposure, and in the one before.
    private var changed: PixelRect = .zero
    private var changedBefore: PixelRect = .zero

    /// Each channel gets 16 bits, so one addition serves all four.
    func add(_ bitmap: Bitmap, changes: [PixelRect]) {
        if sums.isEmpty {
            sums = Array(repeating: 0, count: bitmap.width * bitmap.height)
            mean = Bitmap(width: bitmap.width, height: bitmap.height)
        }
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            let start = y * bitmap.width
            for x in row.indices {
                sums[start + x] &+= UInt64(row[x] & 0xFF_00FF) | UInt64(row[x] >> 8 & 0xFF_00FF) << 32
            }
        }
        count += 1
        changed = changes.reduce(changed) { $0.union($1) }
    }

    func develop() -> (Bitmap, [PixelRect]) {
        let area = changed.union(changedBefore)
        for y in area.top..<area.bottom {
            for x in area.left..<area.right {
                let sum = sums[y * mean.width + x]
                func channel(_ shift: UInt64) -> UInt32 {
                    (UInt32(sum >> shift & 0xFFFF) + UInt32(count / 2)) / UInt32(count)
                }
                mean[x, y] = channel(0) | channel(32) << 8 | channel(16) << 16 | channel(48) << 24
            }
        }
        for index in sums.indices { sums[index] = 0 }
        count = 0
        changedBefore = changed
        changed = .zero
        return (mean, area.isEmpty ? [] : [area])
    }
}
