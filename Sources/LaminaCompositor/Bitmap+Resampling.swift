import LaminaGraphics

extension PixelBuffer<UInt32> {
    /// Resamples a range of each row to `count` pixels with a Catmull-Rom filter, and writes it as a column. Calling
    /// this twice resizes both axes.
    package func resampledAndTransposed(_ range: Range<Double>, to count: Int) -> Bitmap {
        let ratio = (range.upperBound - range.lowerBound) / Double(count)
        let filterScale = max(ratio, 1)
        var weights: [Float] = []
        let filters = (0..<count).map { index -> (first: Int, taps: Range<Int>) in
            let center = range.lowerBound + (Double(index) + 0.5) * ratio
            let columns =
                max((center - 2 * filterScale + 0.5).floored, 0)..<min((center + 2 * filterScale - 0.5).ceiled, width)
            let rawWeights = columns.map { Self.catmullRom(abs(Double($0) + 0.5 - center) / filterScale) }
            let total = rawWeights.reduce(0, +)
            weights += rawWeights.map { Float($0 / total) }
            return (columns.lowerBound, weights.count - rawWeights.count..<weights.count)
        }
        let result = Bitmap(width: height, height: count)
        var line = [SIMD4<Float>](repeating: .zero, count: width)
        for y in 0..<height {
            let source = row(y)
            for x in source.indices {
                let pixel = Int32(bitPattern: source[x])
                line[x] = SIMD4<Float>((SIMD4(repeating: pixel) &>> SIMD4(0, 8, 16, 24)) & 255)
            }
            for (index, filter) in filters.enumerated() {
                var sum = SIMD4<Float>.zero
                var column = filter.first
                for tap in filter.taps {
                    sum += line[column] * weights[tap]
                    column &+= 1
                }
                result[y, index] = Self.pixel(sum)
            }
        }
        return result
    }

    /// Rounds and packs a pixel. It clamps, because the filter overshoots at edges and no premultiplied channel may
    /// exceed alpha.
    @inline(__always) private static func pixel(_ levels: SIMD4<Float>) -> UInt32 {
        // Adding 1.5 × 2²³ leaves the rounded number in the low bits, which is far quicker than a conversion.
        func roundToInt(_ level: Float) -> Int32 { Int32(bitPattern: (level + 12_582_912).bitPattern &- 0x4B40_0000) }
        let alpha = min(max(roundToInt(levels.w), 0), 255)
        func channel(_ level: Float) -> Int32 { min(max(roundToInt(level), 0), alpha) }
        return UInt32(bitPattern: channel(levels.x) | channel(levels.y) << 8 | channel(levels.z) << 16 | alpha << 24)
    }

    private static func catmullRom(_ x: Double) -> Double {
        if x < 1 { return (1.5 * x - 2.5) * x * x + 1 }
        return x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0
    }
}
