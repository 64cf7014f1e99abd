import Glibc

/// A straight piece of a path, with the unit directions that the path has at its two ends.
struct PathPiece {
    var start: Point
    var end: Point
    var startDirection: Point
    var endDirection: Point
    var length: Double
    /// False inside a curve, where a stroke bends and has no join.
    var endsInCorner: Bool

    func part(from near: Double, to far: Double) -> PathPiece {
        func place(at distance: Double) -> (Point, Point) {
            let direction = startDirection + (endDirection - startDirection) * (distance / length)
            return (start + (end - start) * (distance / length), direction / direction.length)
        }
        var part = self
        if near > 0 { (part.start, part.startDirection) = place(at: min(near, length)) }
        if far < length { (part.end, part.endDirection) = place(at: max(far, 0)) }
        part.length = min(far, length) - max(near, 0)
        return part
    }
}

/// Walks along both sides of a line at once, and joins them into polygons.
struct Stroker {
    private let cap: StrokeStyle.Cap
    private let join: StrokeStyle.Join
    private let miterLimit: Double
    private let radius: Double
    private let tolerance: Double
    /// The largest angle that one chord of a round cap or join may span.
    private let arcStep: Double
    private let arcTurn: Point
    private let points: Buffer<SIMD2<Float>>
    private let otherSide: Buffer<SIMD2<Float>>

    init(style: StrokeStyle, tolerance: Double, points: Buffer<SIMD2<Float>>, otherSide: Buffer<SIMD2<Float>>) {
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

    /// Where a curve bends gently, its pieces keep its tangents and need no joins. Elsewhere they are plain chords.
    @inline(__always) func cut(_ curve: Cubic, into pieces: Buffer<PathPiece>) {
        let count = curve.stepCount(tolerance: 1.5 * tolerance)
        var steps = CubicSteps(curve, count: count, bulge: 1.0 / 24)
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
            var piece = PathPiece(
                start: start, end: end, startDirection: before, endDirection: after, length: length,
                endsInCorner: step == count)
            if !isGentle {
                piece.startDirection = chord / length
                piece.endDirection = piece.startDirection
            }
            pieces.append(piece)
            start = end
            before = after
        }
    }

    /// A line of no length, which is nothing but its caps.
    func dot(at center: Point, along direction: Point) {
        let first = points.count
        addCap(at: center, direction: direction)
        addCap(at: center, direction: -direction)
        points.closePolygon(from: first)
    }

    func add(_ pieces: Buffer<PathPiece>, _ range: Range<Int>, isClosed: Bool) {
        var first = points.count
        otherSide.removeAll()
        let opening = pieces[range.lowerBound]
        let last = pieces[range.upperBound - 1]
        if isClosed { addJoin(last, opening) } else { addCap(at: opening.start, direction: -opening.startDirection) }
        for index in range.lowerBound..<range.upperBound - 1 {
            let piece = pieces[index]
            if piece.endDirection == pieces[index &+ 1].startDirection {
                points.append((piece.end + normal(piece.endDirection)).single)
                otherSide.append((piece.end - normal(piece.endDirection)).single)
            } else {
                addJoin(piece, pieces[index &+ 1])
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

    private func addJoin(_ before: PathPiece, _ after: PathPiece) {
        let center = before.end
        let sine = before.endDirection.cross(after.startDirection)
        let cosine = before.endDirection.dot(after.startDirection)
        let (outer, inner, sign) = sine < 0 ? (otherSide, points, -1.0) : (points, otherSide, 1.0)
        let first = normal(before.endDirection) * sign
        let second = normal(after.startDirection) * sign
        let miter = (first + second) / (1 + cosine)
        // On the inner side the two edges meet, unless a piece is too short; then they go round by the centre.
        if abs(sine) * radius < min(before.length, after.length) * (1 + cosine) {
            inner.append((center - miter).single)
        } else {
            inner.append((center - first).single)
            inner.append(center.single)
            inner.append((center - second).single)
        }
        let join = before.endsInCorner ? join : .round
        if (1 - cosine) * radius < 2 * tolerance && cosine > 0.7
            || join == .miter && (1 + cosine) * miterLimit * miterLimit >= 2
        {
            outer.append((center + miter).single)
        } else {
            outer.append((center + first).single)
            if join == .round { addArc(to: outer, around: center, from: first, until: second, sign: sign) }
            outer.append((center + second).single)
        }
    }

    private func addCap(at center: Point, direction: Point) {
        let tip = cap == .square ? center + direction * radius : center
        let side = normal(direction)
        points.append((tip + side).single)
        if cap == .round { addArc(to: points, around: center, from: side, until: -side, sign: 1) }
        points.append((tip - side).single)
    }

    /// The points strictly between two spokes that are at most half a turn apart.
    private func addArc(to side: Buffer<SIMD2<Float>>, around center: Point, from: Point, until: Point, sign: Double) {
        // Pushed out a little, so that the chords keep the arc's area.
        var spoke = from * (1 + arcStep * arcStep / 12)
        for _ in 0..<160 {
            spoke = spoke * arcTurn.x + Point(-spoke.y, spoke.x) * (arcTurn.y * sign)
            guard spoke.cross(until) * sign > 0 else { return }
            side.append((center + spoke).single)
        }
    }
}
