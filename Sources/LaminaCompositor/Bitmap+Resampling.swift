import Glibc
import LaminaGraphics

extension Plane<UInt32> {
    /// Resamples a stretch of each row to `count` pixels with a Catmull-Rom filter, and writes it as a column.
    func turnedAndResampled(_ stretch: Range<Double>, to count: Int) -> Bitmap {
        let ratio = (stretch.upperBound - stretch.lowerBound) / Double(count)
        let reach = max(ratio, 1)
        var weights: [Float] = []
        let filters = (0..<count).map { index -> (first: Int, taps: Range<Int>) in
            let center = stretch.lowerBound + (Double(index) + 0.5) * ratio
            let columns = max((center - 2 * reach + 0.5).floored, 0)..<min((center + 2 * reach - 0.5).ceiled, width)
            let shares = columns.map { Self.catmullRom(abs(Double($0) + 0.5 - center) / reach) }
            let total = shares.reduce(0, +)
            weights += shares.map { Float($0 / total) }
            return (columns.lowerBound, weights.count - shares.count..<weights.count)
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

    /// The filter overshoots at an edge, and no colour of a premultiplied pixel may be above its alpha.
    @inline(__always) private static func pixel(_ levels: SIMD4<Float>) -> UInt32 {
        // Adding 1.5 × 2²³ leaves the rounded number in the low bits, which is far quicker than a conversion.
        func whole(_ level: Float) -> Int32 { Int32(bitPattern: (level + 12_582_912).bitPattern &- 0x4B40_0000) }
        let alpha = min(max(whole(levels.w), 0), 255)
        func part(_ level: Float) -> Int32 { min(max(whole(level), 0), alpha) }
        return UInt32(bitPattern: part(levels.x) | part(levels.y) << 8 | part(levels.z) << 16 | alpha << 24)
    }

    private static func catmullRom(_ x: Double) -> Double {
        if x < 1 { return (1.5 * x - 2.5) * x * x + 1 }
        return x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0
    }
}
