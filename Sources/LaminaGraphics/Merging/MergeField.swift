/// The signed distance to boxes that melt into one another. It is a smooth minimum whose width shrinks as two normals
/// turn the same way, so that edges which are in line stay straight.
struct MergeField {
    /// A box that is thinner than this blends with the others less, so that nothing jumps when it grows from nothing.
    private static var fullBlendThickness: Double { 4 }
    /// This far inside a box, only the sign of the field matters.
    private static var solidDepth: Double { 4 }

    /// The field is positive outside these bounds.
    let bounds: Rect
    /// The bounds of the boxes. Every contour passes through them.
    let boxBounds: Rect
    /// The shorter side of the thinnest box.
    let minThickness: Double
    private let spacing: Double
    /// The distance beyond which a box has no influence.
    private let reach: Double
    private let boxes: [BoxDistance]
    /// The indices of the boxes that reach into each square of a coarse grid, row by row.
    private var bins: [[Int]]
    private let binSide: Double
    private let binColumns: Int

    /// Returns nil if no box covers anything.
    init?(_ placed: [PlacedBox], spacing: Double) {
        boxes = placed.compactMap { BoxDistance($0) }
        guard !boxes.isEmpty else { return nil }
        self.spacing = spacing
        reach = max(2 * spacing, 16)
        boxBounds = boxes.reduce(Rect.nothing) { $0.union($1.bounds) }
        bounds = boxBounds.grown(by: reach)
        minThickness = boxes.reduce(.infinity) { min($0, $1.thickness) }
        let size = bounds.size
        let binCount = Double(4 * boxes.count)
        let meanSide = boxes.reduce(0) { $0 + $1.bounds.size.sum() } / Double(2 * boxes.count)
        binSide = max((size.x * size.y / binCount).squareRoot(), size.max() / binCount, meanSide / 2, reach)
        binColumns = (size.x / binSide).floored + 1
        bins = Array(repeating: [], count: binColumns * ((size.y / binSide).floored + 1))
        for (index, box) in boxes.enumerated() {
            let first = bin(at: box.bounds.minimum - reach)
            let last = bin(at: box.bounds.maximum + reach)
            for row in first.y...last.y {
                for column in first.x...last.x { bins[row * binColumns + column].append(index) }
            }
        }
    }

    @inline(__always) private func bin(at point: Point) -> SIMD2<Int> {
        SIMD2(Int((point.x - bounds.minimum.x) / binSide), Int((point.y - bounds.minimum.y) / binSide))
    }

    func distance(at point: Point) -> Double {
        guard bounds.contains(point) else { return reach }
        let bin = bin(at: point)
        var (distance, normal, strength) = (Double.infinity, Point.zero, 0.0)
        let boxes = boxes.span
        for index in bins[bin.y * binColumns + bin.x] {
            let (before, after) = (boxes[index].bounds.minimum - point, point - boxes[index].bounds.maximum)
            let gap = max(max(before.x, after.x), max(before.y, after.y))
            guard gap < reach, gap < max(distance, 0) + spacing else { continue }
            let other = boxes[index].measure(at: point)
            if other.distance < -Self.solidDepth { return other.distance }
            let otherStrength = min(boxes[index].thickness / Self.fullBlendThickness, 1)
            let width = spacing * min(strength, otherStrength) * (1 - normal.dot(other.normal)) / 2
            let overlap = width - abs(distance - other.distance)
            guard overlap > 0 else {
                if other.distance < distance {
                    (distance, normal, strength) = (other.distance, other.normal, otherStrength)
                }
                continue
            }
            let share = 0.5 + (distance - other.distance) / (2 * width)
            distance = min(distance, other.distance) - overlap * overlap / (4 * width)
            normal += (other.normal - normal) * share
            strength += (otherStrength - strength) * share
        }
        return min(distance, reach)
    }
}
