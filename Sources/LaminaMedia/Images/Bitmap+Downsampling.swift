import LaminaGraphics

extension PixelBuffer<UInt32> {
    /// Downsamples with a box filter, averaging squares of `divisor` pixels a side. `divisor` must be a power of two,
    /// at most 16.
    func downsampled(by divisor: Int) -> LazyImage.Downsampled {
        guard divisor > 1 else { return LazyImage.Downsampled(self) }
        let result = Bitmap(width: (width + divisor - 1) / divisor, height: (height + divisor - 1) / divisor)
        let shift = divisor.trailingZeroBitCount
        for y in 0..<result.height {
            let rows = y * divisor..<Swift.min((y + 1) * divisor, height)
            // Each channel gets 16 bits, so one addition serves all four.
            var sums = [UInt64](repeating: 0, count: result.width)
            for line in rows.lazy.map(row) {
                for x in line.indices {
                    sums[x >> shift] &+= UInt64(line[x] & 0xFF_00FF) | UInt64(line[x] >> 8 & 0xFF_00FF) << 32
                }
            }
            for (x, sum) in sums.enumerated() {
                let count = UInt32(rows.count * Swift.min(divisor, width - x * divisor))
                func mean(_ shift: UInt64) -> UInt32 { (UInt32(sum >> shift & 0xFFFF) + count / 2) / count }
                result[x, y] = mean(0) | mean(32) << 8 | mean(16) << 16 | mean(48) << 24
            }
        }
        return LazyImage.Downsampled(result, divisor: divisor, area: Rect(size: size / Double(divisor)))
    }
}
