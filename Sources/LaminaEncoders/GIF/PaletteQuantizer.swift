import LaminaGraphics

/// Red, green and blue from 0 to 255. The fourth lane is 0, or a weight during quantisation.
typealias QuantizerColor = SIMD4<Float>

extension SIMD4 where Scalar == Float {
    init(pixel: UInt32) { self.init(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), 0) }

    var pixel: UInt32 {
        func byte(_ value: Float) -> UInt32 { UInt32(truncatingIfNeeded: Int32(value.clamped(0, 255) + 0.5)) }
        return byte(x) | byte(y) << 8 | byte(z) << 16 | 0xFF00_0000
    }
}

/// Quantises weighted colours by variance-based splitting, a variant of median cut. It repeatedly splits the cluster
/// with the greatest error at the mean of its widest axis.
struct PaletteQuantizer {
    private struct Cluster {
        let range: Range<Int>
        let mean: QuantizerColor
        /// The squared error along each axis.
        let squaredError: QuantizerColor
    }

    /// The colours to quantise, each with its weight in the last lane.
    private var points: [QuantizerColor]
    /// The mean squared error that remains after splitting.
    private(set) var error: Float = 0

    init(_ points: [QuantizerColor]) { self.points = points }

    private func cluster(_ range: Range<Int>) -> Cluster {
        let origin = points[range.lowerBound]
        var weight = Float(0)
        var sum = QuantizerColor.zero
        var squares = QuantizerColor.zero
        for index in range {
            let offset = points[index] - origin
            let pointWeight = points[index].w
            weight += pointWeight
            sum += offset * pointWeight
            squares += offset * offset * pointWeight
        }
        var squaredError = squares - sum * sum / weight
        squaredError.w = 0
        return Cluster(range: range, mean: origin + sum / weight, squaredError: squaredError)
    }

    /// Returns the position and value of the greatest error. The errors are compared as integers, which needs no
    /// branch.
    private static func greatest(of errors: [Float]) -> (index: Int, error: Float)? {
        var best = -1
        for index in errors.indices { best = max(best, Int(Int32(bitPattern: errors[index].bitPattern)) << 8 | index) }
        return best < 0 ? nil : (best & 255, errors[best & 255])
    }

    /// Returns the colours of the clusters, with similar ones together. It splits until `isDone` accepts their number
    /// and mean squared error.
    mutating func split(until isDone: (_ count: Int, _ error: Float) -> Bool) -> [UInt32] {
        guard !points.isEmpty else { return [] }
        var clusters = [cluster(points.indices)]
        var errors = [clusters[0].squaredError.sum()]
        var total = errors[0]
        let weight = points.reduce(0) { $0 + $1.w }
        while !isDone(clusters.count, total / weight), let (index, greatest) = Self.greatest(of: errors), greatest > 0 {
            let worst = clusters[index]
            let axis =
                worst.squaredError.x >= max(worst.squaredError.y, worst.squaredError.z)
                ? 0 : worst.squaredError.y >= worst.squaredError.z ? 1 : 2
            let level = worst.mean[axis].rounded(.down)
            var middle = worst.range.lowerBound
            // Partition without branches: swapping every point avoids mispredictions.
            for pointIndex in worst.range {
                let isBelow = points[pointIndex][axis] <= level
                points.swapAt(pointIndex, middle)
                middle &+= isBelow ? 1 : 0
            }
            total -= errors[index]
            errors[index] = 0
            guard middle > worst.range.lowerBound, middle < worst.range.upperBound else { continue }
            clusters[index] = cluster(worst.range.lowerBound..<middle)
            clusters.append(cluster(middle..<worst.range.upperBound))
            errors[index] = clusters[index].squaredError.sum()
            errors.append(clusters[clusters.count - 1].squaredError.sum())
            total += errors[index] + errors[errors.count - 1]
        }
        error = max(total / weight, 0)
        return clusters.sorted { $0.range.lowerBound < $1.range.lowerBound }.map(\.mean.pixel)
    }
}
