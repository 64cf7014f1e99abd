import Glibc

package struct StrokeStyle: Equatable, Sendable {
    package enum Cap: String, CaseIterable, Sendable { case butt, round, square }
    package enum Join: String, CaseIterable, Sendable { case miter, round, bevel }

    static let miterLimit: Double = 10

    package var width: Double = 1
    package var cap: Cap = .butt
    package var join: Join = .miter
    package var dash: [Double] = []
    package var dashOffset: Double = 0
    /// The stretch that is drawn, in fractions of the path's length.
    package var start: Double = 0
    package var end: Double = 1

    package init() {}

    /// How far the stroke can stray from its path.
    package var reach: Double { width / 2 * (join == .miter ? Self.miterLimit : 1.5) }

    /// Polygons that cover the stroke under the nonzero rule.
    package func outline(of path: Path, tolerance: Double) -> [[Point]] {
        guard width > 0 else { return [] }
        let lines = path.flattened(tolerance: tolerance)
        let total = lines.length
        var stroker = Stroker(style: self, tolerance: tolerance)
        var passed = 0.0
        for line in lines {
            defer { passed += line.length }
            let from = max(start.clamped(0, 1) * total - passed, 0)
            let to = min(end >= 1 ? .infinity : max(end, 0) * total - passed, line.length)
            guard from < to || (line.length == 0 && from == to && start < end) else { continue }
            for piece in dashes(of: line, from: from, to: to, total: total) { stroker.add(piece) }
        }
        return stroker.polygons
    }

    private func dashes(of line: Polyline, from: Double, to: Double, total: Double) -> [Polyline] {
        let pattern = (dash.count % 2 == 1 ? dash + dash : dash).map { max($0, 0) }
        let period = pattern.reduce(0, +)
        // Dashes too many to tell apart are drawn as the line that they blur into.
        guard period > 0, total / period * Double(pattern.count) < 40_000, line.length > 0 else {
            return [from == 0 && to == line.length ? line : line.slice(from: from, to: to)]
        }
        var pieces: [Polyline] = []
        var position = period * ((from + dashOffset) / period).rounded(.down) - dashOffset
        var index = 0
        while position < to, index < 100_000 {
            let next = position + pattern[index % pattern.count]
            if index % 2 == 0, next > from || position >= from {
                pieces.append(line.slice(from: max(position, from), to: min(next, to)))
            }
            position = next
            index = index + 1
        }
        return pieces
    }
}

/// Walks up one side of a line and down the other.
private struct Stroker {
    let style: StrokeStyle
    let radius: Double
    /// The largest angle that one chord of a round cap or join may span.
    let arcStep: Double
    var polygons: [[Point]] = []
    private var points: [Point] = []

    init(style: StrokeStyle, tolerance: Double) {
        self.style = style
        radius = style.width / 2
        arcStep = (2 * (2 * tolerance / radius).squareRoot()).clamped(0.02, 0.8)
    }

    mutating func add(_ line: Polyline) {
        let vertices = line.vertices
        guard vertices.count > 1 else {
            cap(at: vertices[0].point, direction: Point(1, 0))
            cap(at: vertices[0].point, direction: Point(-1, 0))
            return endPolygon()
        }
        for side in [vertices, vertices.reversed()] {
            for index in 1..<side.count - 1 { join(side[index - 1].point, side[index], side[index + 1].point) }
            let before = side[side.count - 2].point
            let last = side[side.count - 1]
            if line.isClosed {
                join(before, last, side[1].point)
                endPolygon()
            } else {
                cap(at: last.point, direction: (last.point - before) / (last.point - before).length)
            }
        }
        endPolygon()
    }

    private mutating func endPolygon() {
        if points.count > 2 { polygons.append(points) }
        points = []
    }

    private func normal(_ direction: Point) -> Point { Point(direction.y, -direction.x) * radius }

    private mutating func join(_ before: Point, _ vertex: Polyline.Vertex, _ after: Point) {
        let center = vertex.point
        let lengths = ((center - before).length, (after - center).length)
        let inward = (center - before) / lengths.0
        let outward = (after - center) / lengths.1
        let sine = inward.cross(outward)
        let cosine = inward.dot(outward)
        let first = normal(inward)
        let second = normal(outward)
        let miter = center + (first + second) / (1 + cosine)
        if sine < 0 {
            // On the inner side the two edges meet, unless a piece is too short; then they go round by the centre.
            let meets = -sine * radius < min(lengths.0, lengths.1) * (1 + cosine)
            points += meets ? [miter] : [center + first, center, center + second]
        } else if cosine > 0.995 {
            points.append(miter)
        } else if !vertex.isCorner || style.join == .round {
            arc(around: center, from: first, angle: atan2(abs(sine), cosine))
        } else if style.join == .miter, (1 + cosine) * StrokeStyle.miterLimit * StrokeStyle.miterLimit >= 2 {
            points.append(miter)
        } else {
            points += [center + first, center + second]
        }
    }

    private mutating func cap(at center: Point, direction: Point) {
        guard style.cap != .round else { return arc(around: center, from: normal(direction), angle: .pi) }
        let tip = style.cap == .square ? center + direction * radius : center
        points += [tip + normal(direction), tip - normal(direction)]
    }

    private mutating func arc(around center: Point, from spoke: Point, angle: Double) {
        let count = (angle / arcStep).ceiled.clamped(1, 256)
        let turn = Transform(scale: .one, degrees: angle / Double(count) * 180 / .pi)
        var spoke = spoke
        for _ in 0...count {
            points.append(center + spoke)
            spoke = turn.apply(toOffset: spoke)
        }
    }
}
