import LaminaGraphics

/// An edge template's displacement from where it was found: the translation in pixels (x, y), then the growth in width
/// and height as fractions (z, w).
typealias TemplatePose = SIMD4<Double>

/// The edge points of a moving element, extracted from one frame and used to find it in others.
struct EdgeTemplate {
    struct Edge {
        var point: Point
        /// The unit vector across the edge.
        let normal: Point
        /// The change in colour across the edge, from one pixel before it to one pixel after.
        let gradient: ColorSample
        /// The change in colour over a wider span, which does not vary with the edge's sub-pixel position.
        var wideGradient: ColorSample = .zero
        /// How consistently this edge has moved with the others, from 0 to 1.
        var confidence: Float = 1
    }

    private static let maxEdges: Int = 600

    var edges: [Edge]
    let bounds: Rect
    let center: Point

    init(_ edges: [Edge]) {
        self.edges = edges
        bounds = edges.reduce(.nothing) { $0.including($1.point) }
        center = edges.reduce(.zero) { $0 + $1.point } / Double(max(edges.count, 1))
    }

    /// Extracts the edges of `frame` that are in none of `others`. If those show the rest before and after a motion,
    /// the edges belong to what moves.
    init(in frame: SmoothedFrame, area: PixelRect, absentFrom others: [SmoothedFrame], noise: Float) {
        let threshold = 5 + 4 * noise
        let area = area.intersection(frame.bounds.grown(by: -2))
        var edges: [Edge] = []
        for y in area.top..<max(area.bottom, area.top) {
            for x in area.left..<max(area.right, area.left) {
                let across = frame[x + 1, y] - frame[x - 1, y]
                let down = frame[x, y + 1] - frame[x, y - 1]
                guard across.dot(across) + down.dot(down) > threshold * threshold,
                    let edge = Self.edge(in: frame, x: x, y: y, across: across, down: down)
                else { continue }
                let strength = edge.gradient.dot(edge.gradient)
                let isOld = others.contains {
                    $0.gradient(at: edge.point, along: edge.normal).dot(edge.gradient) > 0.45 * strength
                }
                if !isOld { edges.append(edge) }
            }
        }
        self.init(Self.withoutArtifacts(edges).subsampled(to: Self.maxEdges))
    }

    /// Removes faint edges next to strong ones, which are mostly artefacts of compression or dithering.
    private static func withoutArtifacts(_ edges: [Edge]) -> [Edge] {
        func square(_ edge: Edge) -> SIMD2<Int> { SIMD2(Int(edge.point.x) / 6, Int(edge.point.y) / 6) }
        let strongest = Dictionary(edges.map { (square($0), $0.gradient.length) }, uniquingKeysWith: max)
        return edges.filter { edge in
            (0..<9).allSatisfy {
                strongest[square(edge) &+ SIMD2($0 % 3 - 1, $0 / 3 - 1), default: 0] < 5 * edge.gradient.length
            }
        }
    }

    /// Returns the edge at a pixel, or nil unless the gradient is a local maximum there (non-maximum suppression).
    private static func edge(in frame: SmoothedFrame, x: Int, y: Int, across: ColorSample, down: ColorSample) -> Edge? {
        let isVertical = across.dot(across) > down.dot(down)
        let main = isVertical ? across : down
        let before = isVertical ? frame[x, y] - frame[x - 2, y] : frame[x, y] - frame[x, y - 2]
        let after = isVertical ? frame[x + 2, y] - frame[x, y] : frame[x, y + 2] - frame[x, y]
        guard main.length >= before.length, main.length > after.length else { return nil }
        let slope = Point(Double(across.dot(main)), Double(down.dot(main)))
        let normal = slope / slope.length
        var edge = Edge(point: Point(Double(x), Double(y)), normal: normal, gradient: main)
        guard let offset = edge.offset(in: frame, from: edge.point), abs(offset) < 1 else { return nil }
        edge.point += normal * offset
        return Edge(
            point: edge.point, normal: normal, gradient: frame.gradient(at: edge.point, along: normal),
            wideGradient: frame.gradient(at: edge.point, along: normal * Edge.wideRadius))
    }

    @inline(__always) func transformed(_ point: Point, _ pose: TemplatePose) -> Point {
        point + pose.lowHalf + pose.highHalf * (point - center)
    }

    func box(_ pose: TemplatePose) -> Rect {
        Rect(from: transformed(bounds.minimum, pose), to: transformed(bounds.maximum, pose))
    }

    /// Returns how far an edge moves along its normal per unit of each pose component: its row of the Jacobian.
    @inline(__always) func sensitivity(of edge: Edge) -> TemplatePose {
        TemplatePose(lowHalf: edge.normal, highHalf: edge.normal * (edge.point - center))
    }

    /// The RMS sensitivity over all edges. It is near 0 for a pose component that cannot be observed.
    var sensitivity: TemplatePose {
        (edges.reduce(TemplatePose.zero) { $0 + sensitivity(of: $1) * sensitivity(of: $1) }
            / Double(max(edges.count, 1)))
            .squareRoot()
    }

    /// Returns true if the template has only one side of an element along `axis`, with no side facing the other way.
    func isOneSided(along axis: Axis) -> Bool {
        let steps = edges.map { $0.gradient * Float($0.normal[axis]) }
        return steps.reduce(.zero, +).length > 0.6 * steps.reduce(0) { $0 + $1.length }
    }
}

extension EdgeTemplate.Edge {
    /// Returns the signed distance along the normal from `point` to the nearest similar edge in `frame`, or nil if
    /// there is none within 3 pixels.
    func offset(in frame: SmoothedFrame, from point: Point) -> Double? {
        var strengths = SIMD8<Float>.zero
        var older = frame.color(at: point - normal * 4)
        var old = frame.color(at: point - normal * 3)
        for index in 0..<7 {
            let new = frame.color(at: point + normal * Double(index - 2))
            let change = new - older
            let length = change.length
            strengths[index] = change.dot(gradient) > 0.3 * length * gradient.length ? length : 0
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

    /// The distance on each side of an edge over which `wideGradient` is measured, in pixels.
    static var wideRadius: Double { 3 }

    private static let nearestFirst: [Int] = [3, 2, 4, 1, 5]
}
