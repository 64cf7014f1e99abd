/// Quantises weighted colours by variance-based splitting, a variant of median cut. It repeatedly splits the cluster
/// with the greatest error at the mean of its widest axis.
struct PaletteQuantizer {
    /// A node of the k-d tree of splits. Its two children are at `firstChild` and the next index.
    struct TreeNode {
        /// The index of the child for values up to `level`. It is 0 in a leaf, where `level` is the index of the
        /// colour.
        var firstChild: UInt16 = 0
        var level: Int16 = 0
        /// The bit offset of the split axis in a packed `ColorVector`.
        var shift: UInt8 = 0
    }

    private struct Cluster {
        let range: Range<Int>
        let mean: QuantizerColor
        /// The squared error along each axis.
        let squaredError: QuantizerColor
        let node: Int
    }

    /// The colours to quantise, each with its weight in the last lane.
    private var points: [QuantizerColor]
    private(set) var tree: [TreeNode] = []
    /// The mean squared error that remains after splitting.
    private(set) var error: Float = 0

    init(_ points: [QuantizerColor]) { self.points = points }

    private mutating func cluster(_ range: Range<Int>) -> Cluster {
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
        tree.append(TreeNode())
        return Cluster(range: range, mean: origin + sum / weight, squaredError: squaredError, node: tree.count - 1)
    }

    /// Returns up to `count` colours. It stops early once the mean squared error falls to `targetError`, because fewer
    /// colours compress better.
    mutating func split(into count: Int, targetError: Float) -> [UInt32] {
        guard !points.isEmpty, count > 0 else { return [] }
        var clusters = [cluster(points.indices)]
        var errors = [clusters[0].squaredError.sum()]
        var total = errors[0]
        let weight = points.reduce(0) { $0 + $1.w }
        let goal = targetError * weight
        while clusters.count < count, total > goal, let index = errors.indices.max(by: { errors[$0] < errors[$1] }),
            errors[index] > 0
        {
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
            tree[worst.node] = TreeNode(
                firstChild: UInt16(tree.count), level: Int16(level), shift: axis == 0 ? 0 : axis == 1 ? 32 : 16)
            clusters[index] = cluster(worst.range.lowerBound..<middle)
            clusters.append(cluster(middle..<worst.range.upperBound))
            errors[index] = clusters[index].squaredError.sum()
            errors.append(clusters[clusters.count - 1].squaredError.sum())
            total += errors[index] + errors[errors.count - 1]
        }
        for (index, cluster) in clusters.enumerated() { tree[cluster.node].level = Int16(index) }
        error = max(total / weight, 0)
        return clusters.map(\.mean.pixel)
    }
}
