import LaminaGraphics

/// How an outline has moved from where it was found: a shift in pixels, then how much each side has grown, as a share.
typealias Pose = SIMD4<Double>

/// Points on the edges of what moves, as one frame shows them.
struct Outline {
    struct Edge {
        var point: Point
        /// Of length 1, across the edge.
        let normal: Point
        let step: Tone
        /// The same from further away, which does not waver with its place between two pixels.
        var rise: Tone = .zero
        /// From 0 to 1: how well it has kept with the others.
        var trust: Float = 1
    }

    private static let mostEdges: Int = 600

    var edges: [Edge]
    let bounds: Rect
    let center: Point

    init(_ edges: [Edge]) {
        self.edges = edges
        bounds = edges.reduce(.nothing) { $0.including($1.point) }
        center = edges.reduce(.zero) { $0 + $1.point } / Double(max(edges.count, 1))
    }

    /// The edges of a frame that are in none of the `others`. Between two rests, those belong to what moves.
    init(in still: Still, area: PixelRect, absentFrom others: [Still], noise: Float) {
        let least = 5 + 4 * noise
        let area = area.intersection(still.bounds.grown(by: -2))
        var edges: [Edge] = []
        for y in area.top..<max(area.bottom, area.top) {
            for x in area.left..<max(area.right, area.left) {
                let across = still[x + 1, y] - still[x - 1, y]
                let down = still[x, y + 1] - still[x, y - 1]
                guard across.dot(across) + down.dot(down) > least * least,
                    let edge = Self.edge(in: still, x: x, y: y, across: across, down: down)
                else { continue }
                let strength = edge.step.dot(edge.step)
                let isOld = others.contains {
                    $0.step(at: edge.point, along: edge.normal).dot(edge.step) > 0.45 * strength
                }
                if !isOld { edges.append(edge) }
            }
        }
        self.init(Self.withoutEchoes(edges).thinned(to: Self.mostEdges))
    }

    /// Faint edges beside strong ones are mostly what a codec or a dither has added.
    private static func withoutEchoes(_ edges: [Edge]) -> [Edge] {
        func square(_ edge: Edge) -> SIMD2<Int> { SIMD2(Int(edge.point.x) / 6, Int(edge.point.y) / 6) }
        let strongest = Dictionary(edges.map { (square($0), $0.step.length) }, uniquingKeysWith: max)
        return edges.filter { edge in
            (0..<9).allSatisfy {
                strongest[square(edge) &+ SIMD2($0 % 3 - 1, $0 / 3 - 1), default: 0] < 5 * edge.step.length
            }
        }
    }

    /// Nil unless the colour changes fastest here.
    private static func edge(in still: Still, x: Int, y: Int, across: Tone, down: Tone) -> Edge? {
        let isUpright = across.dot(across) > down.dot(down)
        let main = isUpright ? across : down
        let before = isUpright ? still[x, y] - still[x - 2, y] : still[x, y] - still[x, y - 2]
        let after = isUpright ? still[x + 2, y] - still[x, y] : still[x, y + 2] - still[x, y]
        guard main.length >= before.length, main.length > after.length else { return nil }
        let slope = Point(Double(across.dot(main)), Double(down.dot(main)))
        let normal = slope / slope.length
        var edge = Edge(point: Point(Double(x), Double(y)), normal: normal, step: main)
        guard let offset = edge.offset(in: still, from: edge.point), abs(offset) < 1 else { return nil }
        edge.point += normal * offset
        return Edge(
            point: edge.point, normal: normal, step: still.step(at: edge.point, along: normal),
            rise: still.step(at: edge.point, along: normal * Edge.riseReach))
    }

    @inline(__always) func place(_ point: Point, _ pose: Pose) -> Point {
        point + pose.lowHalf + pose.highHalf * (point - center)
    }

    func box(_ pose: Pose) -> Rect { Rect(from: place(bounds.minimum, pose), to: place(bounds.maximum, pose)) }

    /// How far an edge moves across itself with each part of a pose.
    @inline(__always) func leverage(of edge: Edge) -> Pose {
        Pose(lowHalf: edge.normal, highHalf: edge.normal * (edge.point - center))
    }

    /// The same for all edges, as a root of the mean square. It is near 0 for a part that does not show.
    var leverage: Pose {
        (edges.reduce(Pose.zero) { $0 + leverage(of: $1) * leverage(of: $1) } / Double(max(edges.count, 1)))
            .squareRoot()
    }

    /// Whether it is one side of something, seen along an axis, with no side that faces the other way.
    func isOneSided(along axis: Axis) -> Bool {
        let steps = edges.map { $0.step * Float($0.normal[axis]) }
        return steps.reduce(.zero, +).length > 0.6 * steps.reduce(0) { $0 + $1.length }
    }
}

extension Outline.Edge {
    /// How far along its normal the nearest edge like this one lies from a point. Nil if there is none within 3 pixels.
    func offset(in still: Still, from point: Point) -> Double? {
        var strengths = SIMD8<Float>.zero
        var older = still.tone(at: point - normal * 4)
        var old = still.tone(at: point - normal * 3)
        for index in 0..<7 {
            let new = still.tone(at: point + normal * Double(index - 2))
            let change = new - older
            let length = change.length
            strengths[index] = change.dot(step) > 0.3 * length * step.length ? length : 0
            (older, old) = (old, new)
        }
        let strongest = strengths.max()
        for index in Self.nearestFirst where strengths[index] > max(strongest / 2, 1.5) {
            let (before, peak, after) = (strengths[index - 1], strengths[index], strengths[index + 1])
            guard peak >= before, peak >= after, 2 * peak > before + after else { continue }
            return Double(index - 3) + Double((after - before) / (2 * (2 * peak - before - after)))
        }
        return nil
    }

    static var riseReach: Double { 3 }

    private static let nearestFirst: [Int] = [3, 2, 4, 1, 5]
}
