/// Flattens the fills and strokes of paths into polygons. It reuses its buffers from one path to the next.
package final class PathFlattener {
    /// The polygons of the last `fill` or `stroke`. Each ends by repeating its first point, followed by a NaN
    /// separator.
    package let points: ScratchArray<SIMD2<Float>> = ScratchArray()
    private let segments: ScratchArray<PathSegment> = ScratchArray()
    private let otherSide: ScratchArray<SIMD2<Float>> = ScratchArray()
    private var contours: [Range<Int>] = []

    package init() {}

    /// Flattens the path's fill into `points`. The polygons stay within `tolerance` of the path, and deviate equally to
    /// both sides.
    package func fill(_ path: Path, tolerance: Double) {
        let points = points
        points.removeAll()
        for contour in path.contours {
            let first = points.count
            points.append(contour.curves[0].start.asFloats)
            for curve in contour.curves {
                let count = curve.stepCount(tolerance: 1.5 * tolerance)
                var steps = CubicForwardDifferencer(curve, count: count, bulge: 1.0 / 12)
                for _ in 1..<count { points.append(steps.next().point.asFloats) }
                points.append(curve.end.asFloats)
            }
            points.closePolygon(from: first)
        }
    }

    /// Flattens the path's stroke into `points`. The polygons must be filled with the nonzero rule.
    package func stroke(_ path: Path, style: StrokeStyle, tolerance: Double) {
        points.removeAll()
        guard style.width > 0 else { return }
        let stroker = Stroker(style: style, tolerance: tolerance, points: points, otherSide: otherSide)
        segments.removeAll()
        contours.removeAll(keepingCapacity: true)
        for contour in path.contours {
            let first = segments.count
            for curve in contour.curves { stroker.flatten(curve, into: segments) }
            contours.append(first..<segments.count)
        }
        let isSolidAndUntrimmed = style.start <= 0 && style.end >= 1 && style.dash.isEmpty
        let total = isSolidAndUntrimmed ? 0 : length(of: segments.indices)
        var contourStart = 0.0
        for (contour, range) in zip(path.contours, contours) {
            let length = isSolidAndUntrimmed ? 1 : length(of: range)
            let from = max(style.start.clamped(0, 1) * total - contourStart, 0)
            let to = min(style.end >= 1 ? .infinity : max(style.end, 0) * total - contourStart, length)
            if !isSolidAndUntrimmed { contourStart += length }
            if range.isEmpty {
                if from <= to, style.start < style.end {
                    stroker.addDot(at: contour.curves[0].start, along: Point(1, 0))
                }
            } else if from < to {
                var cursor = (segment: range.lowerBound, distance: 0.0)
                let isDashed = style.forEachDash(from: from, to: to, total: total) {
                    stroke(range, from: $0, to: $1, cursor: &cursor, with: stroker)
                }
                if isDashed { continue }
                if from == 0, to == length {
                    stroker.add(segments, range, isClosed: contour.isClosed)
                } else {
                    stroke(range, from: from, to: to, cursor: &cursor, with: stroker)
                }
            }
        }
    }

    private func length(of range: Range<Int>) -> Double { range.reduce(0) { $0 + segments[$1].length } }

    /// Strokes the part of a contour between two distances along it. `cursor` holds a segment that begins at or before
    /// `start`, and the distance at which it begins.
    private func stroke(
        _ range: Range<Int>, from start: Double, to end: Double, cursor: inout (segment: Int, distance: Double),
        with stroker: Stroker
    ) {
        while cursor.segment + 1 < range.upperBound, cursor.distance + segments[cursor.segment].length <= start {
            cursor = (cursor.segment + 1, cursor.distance + segments[cursor.segment].length)
        }
        let first = segments.count
        var (index, distance) = cursor
        repeat {
            segments.append(segments[index].part(from: start - distance, to: end - distance))
            distance += segments[index].length
            index += 1
        } while index < range.upperBound && distance < end
        stroker.add(segments, first..<segments.count, isClosed: false)
        segments.removeAll(from: first)
    }
}

/// Steps along a cubic at equal intervals of its parameter, by forward differencing.
struct CubicForwardDifferencer {
    private var point: Point
    private var first: Point
    private var second: Point
    private let third: Point
    private let bulge: Double

    /// Chords cut inside a curve, so `bulge` pushes the points outwards: 1/12 preserves the curve's area, and 1/24 its
    /// length.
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

    /// Advances by one step. The tangent is not normalised.
    @inline(__always) mutating func next() -> (point: Point, tangent: Point) {
        point += first
        second += third
        let tangent = first + second * 0.5 - third * (1.0 / 6)
        first += second
        return (point - second * bulge, tangent)
    }
}

extension SIMD2 where Scalar == Double {
    @inline(__always) var asFloats: SIMD2<Float> { SIMD2<Float>(Float(x), Float(y)) }
}

extension ScratchArray<SIMD2<Float>> {
    /// Ends the polygon that starts at index `first`, by repeating that point and appending a NaN separator.
    func closePolygon(from first: Int) {
        append(self[first])
        append(SIMD2(repeating: .nan))
    }
}
