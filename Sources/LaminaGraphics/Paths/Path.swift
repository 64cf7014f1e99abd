package enum FillRule: String, CaseIterable, Sendable { case nonzero, evenodd }

/// A cubic Bézier curve. Straight lines are also stored as cubics, so that any two segments can be interpolated.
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

    /// Splits the curve at a parameter from 0 to 1, by de Casteljau's algorithm.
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

    /// An estimate of the arc length, accurate to a few percent.
    package var approximateLength: Double {
        let hull = (first - start).length + (second - first).length + (end - second).length
        return (hull + (end - start).length) / 2
    }

    /// True if the control points coincide with the end points, which makes the curve a straight line.
    package var hasNoHandles: Bool { first == start && second == end }

    /// Returns the number of equal parameter steps that keep the chords within `tolerance` of the curve (Wang's
    /// formula).
    func stepCount(tolerance: Double) -> Int {
        if hasNoHandles { return 1 }
        let near = (start - first) - (first - second)
        let far = (first - second) - (second - end)
        let bend = max(near.dot(near), far.dot(far)).squareRoot()
        return Int((0.75 * bend / tolerance).squareRoot().clamped(0, 255)) + 1
    }
}

/// An immutable path made of cubic Bézier contours.
package final class Path: Sendable {
    /// A connected subpath.
    package struct Contour: Equatable, Sendable {
        /// The curves. There is at least one, and each starts where the previous one ends.
        package var curves: [Cubic]
        package var isClosed: Bool

        package init(curves: [Cubic], isClosed: Bool) {
            self.curves = curves
            self.isClosed = isClosed
        }
    }

    package let contours: [Contour]
    /// The bounds of all control points, which also contain the path.
    package let bounds: Rect
    package let contentHash: ContentHash
    /// True for the outline of merged boxes. Its contours are polygons that do not cross, with the inside on their
    /// right. Their points do not correspond from one frame to the next.
    package let isTraced: Bool

    package init(contours: [Contour], isTraced: Bool = false) {
        var bounds = Rect.nothing
        var contentHash = ContentHash()
        for contour in contours {
            contentHash.add(contour.curves.count * 2 + (contour.isClosed ? 1 : 0))
            bounds = bounds.including(contour.curves[0].start)
            contentHash.add(contour.curves[0].start)
            for curve in contour.curves {
                bounds = bounds.including(curve.first).including(curve.second).including(curve.end)
                contentHash.add(curve.first)
                contentHash.add(curve.second)
                contentHash.add(curve.end)
            }
        }
        self.contours = contours
        self.bounds = bounds
        self.contentHash = contentHash
        self.isTraced = isTraced
    }

    /// Returns a polyline for each contour, within `tolerance` of the path.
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
