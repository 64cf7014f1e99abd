import LaminaGraphics

/// Averages several sub-frame samples into one motion-blurred frame.
final class MotionBlurAccumulator {
    private var sums: [UInt64] = []
    private var count: Int = 0
    private var mean: Bitmap = Bitmap(width: 0, height: 0)
    /// The damage of the current frame's samples. `changedBefore` is that of the previous frame's.
    private var changed: PixelRect = .zero
    private var changedBefore: PixelRect = .zero

    /// Accumulates one sample. Each channel has 16 bits of the sum, so one addition serves all four.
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

    /// Returns the mean of the samples and the areas where it changed, and starts the next frame.
    func resolve() -> (Bitmap, [PixelRect]) {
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
