/// Finds the polygons on which a field is zero, by marching squares. It follows each contour from cell to cell, so the
/// field is evaluated at few other places. Where a contour bends sharply, it adds points between those on the grid.
struct ContourTracer {
    /// A point of the grid, and the field's value there.
    private struct Sample {
        let node: SIMD2<Int>
        let value: Double

        var isInside: Bool { value < 0 }
    }

    /// The distance by which a polygon may miss its contour.
    private static var tolerance: Double { 0.03 }
    private static var maxNodes: Double { 4_000_000 }

    private let field: MergeField
    private let cellSide: Double
    private let nodes: PixelRect
    /// A bit for each node, set once a contour has passed between it and the next one in its row.
    private var crossed: [UInt64]

    init(_ field: MergeField, cellSide wanted: Double) {
        let size = field.bounds.size
        self.field = field
        cellSide = max(wanted, (size.x * size.y / Self.maxNodes).squareRoot(), size.max() / 16_000)
        nodes = PixelRect(covering: Transform(scale: .one / cellSide).apply(to: field.bounds)).grown(by: 2)
        crossed = Array(repeating: 0, count: nodes.width * nodes.height / 64 + 1)
    }

    /// Returns the polygons, each with the inside on its right.
    mutating func polygons() -> [[Point]] {
        var polygons: [[Point]] = []
        let searched = PixelRect(covering: Transform(scale: .one / cellSide).apply(to: field.boxBounds)).grown(by: 2)
        for row in searched.top..<searched.bottom {
            var current = sample(SIMD2(searched.left, row))
            while current.node.x < searched.right - 1 {
                // No contour is nearer than the field's value, so the search skips that far.
                let step = (abs(current.value) / cellSide).floored.clamped(1, searched.right - 1 - current.node.x)
                var next = sample(current.node &+ SIMD2(step, 0))
                while current.isInside != next.isInside, next.node.x - current.node.x > 1 {
                    let middle = sample(SIMD2(current.node.x + (next.node.x - current.node.x) / 2, row))
                    if middle.isInside == current.isInside { current = middle } else { next = middle }
                }
                if current.isInside != next.isInside, !isCrossed(after: current.node) {
                    let points = current.isInside ? follow(current, next) : follow(next, current)
                    polygons.append(refined(points))
                }
                current = next
            }
        }
        return polygons.filter { $0.count > 2 }
    }

    /// The nodes lie off whole numbers, where the sides of boxes usually are.
    private func position(_ node: SIMD2<Int>) -> Point { (Point(Double(node.x), Double(node.y)) + 0.37) * cellSide }

    private func sample(_ node: SIMD2<Int>) -> Sample { Sample(node: node, value: field.distance(at: position(node))) }

    private func bit(of node: SIMD2<Int>) -> (word: Int, mask: UInt64) {
        let index = (node.y - nodes.top) * nodes.width + node.x - nodes.left
        return (index / 64, 1 << UInt64(index % 64))
    }

    private func isCrossed(after node: SIMD2<Int>) -> Bool {
        let (word, mask) = bit(of: node)
        return crossed[word] & mask != 0
    }

    /// Returns the points at which a contour crosses the grid, starting between two neighbouring nodes.
    private mutating func follow(_ firstInner: Sample, _ firstOuter: Sample) -> [Point] {
        var (inner, outer) = (firstInner, firstOuter)
        var points: [Point] = []
        repeat {
            points.append(root(between: (position(inner.node), inner.value), (position(outer.node), outer.value)))
            let outwards = outer.node &- inner.node
            if outwards.y == 0 {
                let (word, mask) = bit(of: outwards.x > 0 ? inner.node : outer.node)
                crossed[word] |= mask
            }
            let heading = SIMD2(-outwards.y, outwards.x)
            let (right, left) = (sample(inner.node &+ heading), sample(outer.node &+ heading))
            if right.isInside, !left.isInside {
                (inner, outer) = (right, left)
            } else if left.isInside, right.isInside || isInside(between: inner.node, left.node) {
                inner = left
            } else {
                outer = right
            }
        } while inner.node != firstInner.node || outer.node != firstOuter.node
        return points
    }

    /// Decides a cell in which only two opposite corners are inside.
    private func isInside(between corner: SIMD2<Int>, _ opposite: SIMD2<Int>) -> Bool {
        field.distance(at: (position(corner) + position(opposite)) / 2) < 0
    }

    /// Finds a zero between two points at which the field's signs differ, by regula falsi.
    private func root(between first: (point: Point, value: Double), _ second: (point: Point, value: Double)) -> Point {
        var (first, second) = (first, second)
        var point = first.point
        for _ in 0..<8 {
            point = first.point + (second.point - first.point) * (first.value / (first.value - second.value))
            let value = field.distance(at: point)
            if abs(value) < Self.tolerance / 6 { break }
            if (value < 0) == (first.value < 0) { first = (point, value) } else { second = (point, value) }
        }
        return point
    }

    /// Drops the points that lie on a straight line, and divides the sides that cut a bend.
    private func refined(_ crossings: [Point]) -> [Point] {
        // Two crossings near one node would give a side whose direction is only noise.
        var points: [Point] = []
        for point in crossings where points.last.map({ ($0 - point).length > cellSide / 4 }) ?? true {
            points.append(point)
        }
        guard points.count > 2 else { return points }
        let sides = points.indices.map { points[($0 + 1) % points.count] - points[$0] }
        let directions = sides.map { $0 / max($0.length, 1e-12) }
        let turns = points.indices.map { (directions[$0] - directions[($0 + points.count - 1) % points.count]).length }
        var result: [Point] = []
        for index in points.indices {
            let next = (index + 1) % points.count
            if turns[index] > 1e-6 { result.append(points[index]) }
            if sides[index].length * (turns[index] + turns[next]) / 16 > Self.tolerance {
                divide(from: points[index], to: points[next], depth: 6, into: &result)
            }
        }
        return result
    }

    /// Appends points of the contour that lie between two others.
    private func divide(from start: Point, to end: Point, depth: Int, into points: inout [Point]) {
        let middle = (start + end) / 2
        let value = field.distance(at: middle)
        guard depth > 0, abs(value) > Self.tolerance / 3 else { return }
        let outwards = Point(end.y - start.y, start.x - end.x)
        let far = value < 0 ? middle + outwards : middle - outwards
        let farValue = field.distance(at: far)
        guard (farValue < 0) != (value < 0) else { return }
        let point = root(between: (middle, value), (far, farValue))
        divide(from: start, to: point, depth: depth - 1, into: &points)
        points.append(point)
        divide(from: point, to: end, depth: depth - 1, into: &points)
    }
}
