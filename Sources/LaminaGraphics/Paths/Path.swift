package enum FillRule: String, CaseIterable, Sendable { case nonzero, evenodd }

/// A cubic Bézier curve. A straight line is one too, so that any two can be blended.
package struct Cubic: Equatable, Sendable {
    package var start: Point
    package var first: Point
    package var second: Point
    package var end: Point

    package init(_ start: Point, _ first: Point, _ second: Point, _ end: Point) {
        self.start = start
        self.first = first
        self.second = second
        self.end = end
    }

    package init(lineFrom start: Point, to end: Point) {
        let third = (end - start) / 3
        self.init(start, start + third, end - third, end)
    }

    package func point(at time: Double) -> Point { split(at: time).0.end }

    package func split(at time: Double) -> (Cubic, Cubic) {
        func between(_ from: Point, _ to: Point) -> Point { from + (to - from) * time }
        let near = between(start, first)
        let middle = between(first, second)
        let far = between(second, end)
        let before = between(near, middle)
        let after = between(middle, far)
        let point = between(before, after)
        return (Cubic(start, near, before, point), Cubic(point, after, far, end))
    }

    package func mapped(by map: (Point) -> Point) -> Cubic { Cubic(map(start), map(first), map(second), map(end)) }

    /// Within a few percent of the true length.
    package var roughLength: Double {
        let hull = (first - start).length + (second - first).length + (end - second).length
        return (hull + (end - start).length) / 2
    }

    /// Whether it is a straight line whose control points lie on its ends.
    package var hasNoHandles: Bool { first == start && second == end }

    /// How many equal steps keep chords within `tolerance` of the curve.
    func stepCount(tolerance: Double) -> Int {
        if hasNoHandles { return 1 }
        let near = (start - first) - (first - second)
        let far = (first - second) - (second - end)
        let bend = max(near.dot(near), far.dot(far)).squareRoot()
        return Int((0.75 * bend / tolerance).squareRoot().clamped(0, 255)) + 1
    }
}

package final class Path: Sendable {
    package struct Contour: Equatable, Sendable {
        /// At least one; each starts where the last ended.
        package var curves: [Cubic]
        package var isClosed: Bool

        package init(curves: [Cubic], isClosed: Bool) {
            self.curves = curves
            self.isClosed = isClosed
        }
    }

    package let contours: [Contour]
    /// Around all control points, so around the path.
    package let bounds: Rect
    package let fingerprint: Fingerprint

    package init(contours: [Contour]) {
        var bounds = Rect.nothing
        var fingerprint = Fingerprint()
        for contour in contours {
            fingerprint.add(contour.curves.count * 2 + (contour.isClosed ? 1 : 0))
            bounds = bounds.including(contour.curves[0].start)
            fingerprint.add(contour.curves[0].start)
            for curve in contour.curves {
                bounds = bounds.including(curve.first).including(curve.second).including(curve.end)
                fingerprint.add(curve.first)
                fingerprint.add(curve.second)
                fingerprint.add(curve.end)
            }
        }
        self.contours = contours
        self.bounds = bounds
        self.fingerprint = fingerprint
    }

    /// Straight pieces that stay within `tolerance` of the path.
    package func flattened(tolerance: Double) -> [Polyline] {
        contours.map { contour in
            var line = Polyline(isClosed: contour.isClosed)
            line.append(contour.curves[0].start)
            for curve in contour.curves {
                let count = curve.stepCount(tolerance: tolerance)
                for step in 1..<count { line.append(curve.point(at: Double(step) / Double(count))) }
                line.append(curve.end)
            }
            return line
        }
    }
}

/// Collects drawing commands into a `Path`.
package struct PathBuilder {
    private var contours: [Path.Contour] = []
    private var curves: [Cubic] = []
    private var start: Point = .zero
    package private(set) var current: Point = .zero

    package init() {}

    package mutating func move(to point: Point) {
        endContour(closed: false)
        start = point
        current = point
    }

    package mutating func line(to point: Point) {
        curves.append(Cubic(lineFrom: current, to: point))
        current = point
    }

    package mutating func curve(_ first: Point, _ second: Point, to point: Point) {
        curves.append(Cubic(current, first, second, point))
        current = point
    }

    package mutating func close() {
        if current != start || curves.isEmpty { line(to: start) }
        endContour(closed: true)
    }

    package mutating func finish() -> Path {
        endContour(closed: false)
        return Path(contours: contours)
    }

    private mutating func endContour(closed: Bool) {
        if !curves.isEmpty { contours.append(Path.Contour(curves: curves, isClosed: closed)) }
        curves = []
    }
}
