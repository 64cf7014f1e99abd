/// Cuts a cloud of colours into clusters: always the one with the most error, across its widest axis.
struct ColorClusters {
    /// A node of the tree of cuts. Its two sides are at `below` and the place after it.
    struct Cut {
        /// 0 in a leaf, whose `level` is then its colour's index.
        var below: UInt16 = 0
        var level: Int16 = 0
        /// Where its axis lies in packed `Levels`.
        var shift: UInt8 = 0
    }

    private struct Cluster {
        let range: Range<Int>
        let mean: Tone
        /// The squared error along each axis.
        let spread: Tone
        let node: Int
    }

    /// The last lane is the weight.
    private var points: [Tone]
    private(set) var tree: [Cut] = []
    /// The mean squared error that the cuts leave.
    private(set) var error: Float = 0

    init(_ points: [Tone]) { self.points = points }

    private mutating func cluster(_ range: Range<Int>) -> Cluster {
        let origin = points[range.lowerBound]
        var weight = Float(0)
        var sum = Tone.zero
        var squares = Tone.zero
        for index in range {
            let offset = points[index] - origin
            let share = points[index].w
            weight += share
            sum += offset * share
            squares += offset * offset * share
        }
        var spread = squares - sum * sum / weight
        spread.w = 0
        tree.append(Cut())
        return Cluster(range: range, mean: origin + sum / weight, spread: spread, node: tree.count - 1)
    }

    /// Stops early once the mean squared error is down to `enough`, as fewer colours compress better.
    mutating func split(into count: Int, enough: Float) -> [UInt32] {
        guard !points.isEmpty, count > 0 else { return [] }
        var clusters = [cluster(points.indices)]
        var errors = [clusters[0].spread.sum()]
        var total = errors[0]
        let weight = points.reduce(0) { $0 + $1.w }
        let goal = enough * weight
        while clusters.count < count, total > goal, let index = errors.indices.max(by: { errors[$0] < errors[$1] }),
            errors[index] > 0
        {
            let worst = clusters[index]
            let axis =
                worst.spread.x >= max(worst.spread.y, worst.spread.z) ? 0 : worst.spread.y >= worst.spread.z ? 1 : 2
            let level = worst.mean[axis].rounded(.down)
            var middle = worst.range.lowerBound
            // Swapping every point, wanted or not, leaves nothing for the processor to guess.
            for place in worst.range {
                let isBelow = points[place][axis] <= level
                points.swapAt(place, middle)
                middle &+= isBelow ? 1 : 0
            }
            total -= errors[index]
            errors[index] = 0
            guard middle > worst.range.lowerBound, middle < worst.range.upperBound else { continue }
            tree[worst.node] = Cut(
                below: UInt16(tree.count), level: Int16(level), shift: axis == 0 ? 0 : axis == 1 ? 32 : 16)
            clusters[index] = cluster(worst.range.lowerBound..<middle)
            clusters.append(cluster(middle..<worst.range.upperBound))
            errors[index] = clusters[index].spread.sum()
            errors.append(clusters[clusters.count - 1].spread.sum())
            total += errors[index] + errors[errors.count - 1]
        }
        for (index, cluster) in clusters.enumerated() { tree[cluster.node].level = Int16(index) }
        error = max(total / weight, 0)
        return clusters.map(\.mean.pixel)
    }
}
