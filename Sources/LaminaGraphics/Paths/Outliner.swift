/// Turns the fills and strokes of paths into polygons. It keeps its memory from one path to the next.
package final class Outliner {
    /// The polygons that were made last. Each ends on its first point, and then with one that is not a number.
    package let points: Buffer<SIMD2<Float>> = Buffer()
    private let pieces: Buffer<PathPiece> = Buffer()
    private let otherSide: Buffer<SIMD2<Float>> = Buffer()
    private var contours: [Range<Int>] = []

    package init() {}

    /// The polygons stay within `tolerance` of the path, as much on one side as on the other.
    package func fill(_ path: Path, tolerance: Double) {
        let points = points
        points.removeAll()
        for contour in path.contours {
            let first = points.count
            points.append(contour.curves[0].start.single)
            for curve in contour.curves {
                let count = curve.stepCount(tolerance: 1.5 * tolerance)
                var steps = CubicSteps(curve, count: count, bulge: 1.0 / 12)
                for _ in 1..<count { points.append(steps.next().point.single) }
                points.append(curve.end.single)
            }
            points.closePolygon(from: first)
        }
    }

    /// The polygons cover the stroke under the nonzero rule.
    package func stroke(_ path: Path, style: StrokeStyle, tolerance: Double) {
        points.removeAll()
        guard style.width > 0 else { return }
        let stroker = Stroker(style: style, tolerance: tolerance, points: points, otherSide: otherSide)
        pieces.removeAll()
        contours.removeAll(keepingCapacity: true)
        for contour in path.contours {
            let first = pieces.count
            for curve in contour.curves { stroker.cut(curve, into: pieces) }
            contours.append(first..<pieces.count)
        }
        let isWhole = style.start <= 0 && style.end >= 1 && style.dash.isEmpty
        let total = isWhole ? 0 : length(of: pieces.indices)
        var passed = 0.0
        for (contour, range) in zip(path.contours, contours) {
            let length = isWhole ? 1 : length(of: range)
            let from = max(style.start.clamped(0, 1) * total - passed, 0)
            let to = min(style.end >= 1 ? .infinity : max(style.end, 0) * total - passed, length)
            if !isWhole { passed += length }
            if range.isEmpty {
                if from <= to, style.start < style.end { stroker.dot(at: contour.curves[0].start, along: Point(1, 0)) }
            } else if from < to {
                var cursor = (piece: range.lowerBound, distance: 0.0)
                let isDashed = style.forEachDash(from: from, to: to, total: total) {
                    stroke(range, from: $0, to: $1, cursor: &cursor, with: stroker)
                }
                if isDashed { continue }
                if from == 0, to == length {
                    stroker.add(pieces, range, isClosed: contour.isClosed)
                } else {
                    stroke(range, from: from, to: to, cursor: &cursor, with: stroker)
                }
            }
        }
    }

    private func length(of range: Range<Int>) -> Double { range.reduce(0) { $0 + pieces[$1].length } }

    /// Strokes the stretch between two distances. `cursor` is a piece that starts no later, and where it does.
    private func stroke(
        _ range: Range<Int>, from start: Double, to end: Double, cursor: inout (piece: Int, distance: Double),
        with stroker: Stroker
    ) {
        while cursor.piece + 1 < range.upperBound, cursor.distance + pieces[cursor.piece].length <= start {
            cursor = (cursor.piece + 1, cursor.distance + pieces[cursor.piece].length)
        }
        let first = pieces.count
        var (index, distance) = cursor
        repeat {
            pieces.append(pieces[index].part(from: start - distance, to: end - distance))
            distance += pieces[index].length
            index += 1
        } while index < range.upperBound && distance < end
        stroker.add(pieces, first..<pieces.count, isClosed: false)
        pieces.removeAll(from: first)
    }
}

/// Walks along a curve in equal steps of its parameter, by adding differences.
struct CubicSteps {
    private var point: Point
    private var first: Point
    private var second: Point
    private let third: Point
    private let bulge: Double

    /// Chords cut a curve short. Points pushed out by a `bulge` of 1/12 keep its area, and by 1/24 its length.
    @inline(__always) init(_ curve: Cubic, count: Int, bulge: Double) {
        let step = 1 / Double(count)
        let linear = (curve.first - curve.start) * 3
        let square = (curve.second - curve.first) * 3 - linear
        let cube = (curve.end - curve.start - linear - square) * (step * step * step)
        point = curve.start
        first = linear * step + square * (step * step) + cube
        second = square * (2 * step * step)
        third = cube * 6
        self.bulge = bulge
    }

    /// The tangent has any length.
    @inline(__always) mutating func next() -> (point: Point, tangent: Point) {
        point += first
        second += third
        let tangent = first + second * 0.5 - third * (1.0 / 6)
        first += second
        return (point - second * bulge, tangent)
    }
}

extension SIMD2 where Scalar == Double {
    @inline(__always) var single: SIMD2<Float> { SIMD2<Float>(Float(x), Float(y)) }
}

extension Buffer<SIMD2<Float>> {
    func closePolygon(from first: Int) {
        append(self[first])
        append(SIMD2(repeating: .nan))
    }
}
