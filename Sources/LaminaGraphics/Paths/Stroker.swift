/// A straight segment of a flattened path, with the path's unit tangents at both ends.
struct PathSegment {
    var start: Point
    var end: Point
    var startDirection: Point
    var endDirection: Point
    var length: Double
    /// False inside a curve, where the stroke bends smoothly and has no join.
    var endsInCorner: Bool

    /// Returns the part of the segment between two distances from its start.
    func part(from near: Double, to far: Double) -> PathSegment {
        func sample(at distance: Double) -> (Point, Point) {
            let direction = startDirection + (endDirection - startDirection) * (distance / length)
            return (start + (end - start) * (distance / length), direction / direction.length)
        }
        var part = self
        if near > 0 { (part.start, part.startDirection) = sample(at: min(near, length)) }
        if far < length { (part.end, part.endDirection) = sample(at: max(far, 0)) }
        part.length = min(far, length) - max(near, 0)
        return part
    }
}

/// Converts a stroke to polygons by offsetting both sides of a line at once and adding joins and caps.
struct Stroker {
    private let cap: StrokeStyle.Cap
    private let join: StrokeStyle.Join
    private let miterLimit: Double
    private let radius: Double
    private let tolerance: Double
    /// The largest angle that one chord of a round cap or join may span.
    private let arcStep: Double
    /// The cosine and sine of `arcStep`.
    private let arcTurn: Point
    private let points: ScratchArray<SIMD2<Float>>
    /// The points on the second side of the line, which are appended to `points` in reverse at the end.
    private let otherSide: ScratchArray<SIMD2<Float>>

    init(
        style: StrokeStyle, tolerance: Double, points: ScratchArray<SIMD2<Float>>, otherSide: ScratchArray<SIMD2<Float>>
    ) {
        cap = style.cap
        join = style.join
        miterLimit = style.miterLimit
        radius = style.width / 2
        self.tolerance = tolerance
        arcStep = (2 * (1.2 * tolerance / radius).squareRoot()).clamped(0.02, 0.8)
        arcTurn = Point(cos(arcStep), sin(arcStep))
        self.points = points
        self.otherSide = otherSide
    }

    /// Flattens a curve into segments. Where it bends gently, they keep its tangents and need no joins. Elsewhere they
    /// are plain chords.
    @inline(__always) func flatten(_ curve: Cubic, into segments: ScratchArray<PathSegment>) {
        let count = curve.stepCount(tolerance: 1.5 * tolerance)
        var steps = CubicForwardDifferencer(curve, count: count, bulge: 1.0 / 24)
        var start = curve.start
        var before = (curve.first == curve.start ? curve.second : curve.first) - curve.start
        before *= 1 / before.length
        let lastTangent = curve.end - (curve.second == curve.end ? curve.first : curve.second)
        for step in 1...count {
            let (end, tangent) = step == count ? (curve.end, lastTangent) : steps.next()
            let after = tangent * (1 / tangent.length)
            let chord = end - start
            let length = chord.length
            guard length > 1e-9 else { continue }
            let turn = abs(before.cross(chord)) + abs(chord.cross(after))
            let isGentle =
                turn < arcStep * min(before.dot(chord), after.dot(chord)) && turn * radius < 0.9 * length * length
            var segment = PathSegment(
                start: start, end: end, startDirection: before, endDirection: after, length: length,
                endsInCorner: step == count)
            if !isGentle {
                segment.startDirection = chord / length
                segment.endDirection = segment.startDirection
            }
            segments.append(segment)
            start = end
            before = after
        }
    }

    /// Adds a zero-length line, which consists only of its two caps.
    func addDot(at center: Point, along direction: Point) {
        let first = points.count
        addCap(at: center, direction: direction)
        addCap(at: center, direction: -direction)
        points.closePolygon(from: first)
    }

    /// Adds the outline of the stroke along a range of connected segments.
    func add(_ segments: ScratchArray<PathSegment>, _ range: Range<Int>, isClosed: Bool) {
        var first = points.count
        otherSide.removeAll()
        let opening = segments[range.lowerBound]
        let last = segments[range.upperBound - 1]
        if isClosed { addJoin(last, opening) } else { addCap(at: opening.start, direction: -opening.startDirection) }
        for index in range.lowerBound..<range.upperBound - 1 {
            let segment = segments[index]
            if segment.endDirection == segments[index &+ 1].startDirection {
                points.append((segment.end + normal(segment.endDirection)).asFloats)
                otherSide.append((segment.end - normal(segment.endDirection)).asFloats)
            } else {
                addJoin(segment, segments[index &+ 1])
            }
        }
        if isClosed {
            points.closePolygon(from: first)
            first = points.count
        } else {
            addCap(at: last.end, direction: last.endDirection)
        }
        for index in otherSide.indices.reversed() { points.append(otherSide[index]) }
        points.closePolygon(from: first)
    }

    @inline(__always) private func normal(_ direction: Point) -> Point { Point(direction.y, -direction.x) * radius }

    private func addJoin(_ before: PathSegment, _ after: PathSegment) {
        let center = before.end
        let sine = before.endDirection.cross(after.startDirection)
        let cosine = before.endDirection.dot(after.startDirection)
        let (outer, inner, sign) = sine < 0 ? (otherSide, points, -1.0) : (points, otherSide, 1.0)
        let first = normal(before.endDirection) * sign
        let second = normal(after.startDirection) * sign
        let miter = (first + second) / (1 + cosine)
        // On the inner side the two offset edges intersect. If a segment is too short for that, the outline pivots
        // through the centre instead.
        if abs(sine) * radius < min(before.length, after.length) * (1 + cosine) {
            inner.append((center - miter).asFloats)
        } else {
            inner.append((center - first).asFloats)
            inner.append(center.asFloats)
            inner.append((center - second).asFloats)
        }
        let join = before.endsInCorner ? join : .round
        if (1 - cosine) * radius < 2 * tolerance && cosine > 0.7
            || join == .miter && (1 + cosine) * miterLimit * miterLimit >= 2
        {
            outer.append((center + miter).asFloats)
        } else {
            outer.append((center + first).asFloats)
            if join == .round { addArc(to: outer, around: center, from: first, until: second, sign: sign) }
            outer.append((center + second).asFloats)
        }
    }

    private func addCap(at center: Point, direction: Point) {
        let tip = cap == .square ? center + direction * radius : center
        let side = normal(direction)
        points.append((tip + side).asFloats)
        if cap == .round { addArc(to: points, around: center, from: side, until: -side, sign: 1) }
        points.append((tip - side).asFloats)
    }

    /// Adds the arc's points strictly between two radius vectors that are at most half a turn apart.
    private func addArc(
        to side: ScratchArray<SIMD2<Float>>, around center: Point, from: Point, until: Point, sign: Double
    ) {
        // The radius is enlarged slightly, so that the chords preserve the arc's area.
        var spoke = from * (1 + arcStep * arcStep / 12)
        for _ in 0..<160 {
            spoke = spoke * arcTurn.x + Point(-spoke.y, spoke.x) * (arcTurn.y * sign)
            guard spoke.cross(until) * sign > 0 else { return }
            side.append((center + spoke).asFloats)
        }
    }
}
