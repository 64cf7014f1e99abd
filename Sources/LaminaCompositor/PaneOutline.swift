import LaminaGraphics
import LaminaKernels

/// The outline of a glass pane that has a path's shape. Where the path's contours overlap, only their outer parts are
/// the pane's edge.
struct PaneOutline {
    /// A connected part of the edge, which has the inside on its right. A closed one ends on its first point.
    private typealias Run = [Point]

    let bounds: Rect
    /// A band one point wide inside the edge, on which the highlight is drawn.
    private(set) var edgeBand: Path = Path(contours: [])
    private let polygons: [[Point]]
    private let fillRule: FillRule
    private var runs: [Run] = []

    /// The cost of keeping the outline in a cache.
    var pointCount: Int { polygons.reduce(0) { $0 + $1.count } }

    init(_ path: Path, rule: FillRule, tolerance: Double) {
        let open =
            path.isTraced
            ? path.contours.map { $0.curves.map { $0.start } }
            : path.flattened(tolerance: tolerance).map { $0.vertices.map { $0.point } }
        polygons = open.filter { $0.count > 2 }.map { $0[0] == $0[$0.count - 1] ? $0 : $0 + [$0[0]] }
        fillRule = rule
        bounds = polygons.reduce(Rect.nothing) { bounds, polygon in polygon.reduce(bounds) { $0.including($1) } }
        guard !bounds.isEmpty else { return }
        runs = path.isTraced ? polygons : edgeRuns()
        edgeBand = Path(contours: runs.map { Self.band(along: $0) })
    }

    /// Returns the outline in the texels of a rim's map.
    func geometry(_ toTexels: Transform, rimWidth: Double) -> RimGeometry {
        func segments(of lines: [[Point]]) -> [RimGeometry.Segment] {
            lines.flatMap { line in
                let points = line.map { SIMD2<Float>(toTexels.apply(to: $0)) }
                return (1..<points.count).map { RimGeometry.Segment(lowHalf: points[$0 - 1], highHalf: points[$0]) }
            }
        }
        return RimGeometry(
            sides: segments(of: polygons), fillRule: fillRule, boundary: segments(of: runs), width: Float(rimWidth))
    }

    /// Cuts the polygons into short pieces, and keeps those that have the inside on one side only.
    private func edgeRuns() -> [Run] {
        let winding = WindingTest(polygons, bounds: bounds, rule: fillRule)
        let pieceLength = bounds.size.max() / 256
        var runs: [Run] = []
        for polygon in polygons {
            var (run, orientation): (Run, Int) = ([], 0)
            func endRun() { if orientation != 0 { runs.append(orientation > 0 ? run : run.reversed()) } }
            for (start, end) in zip(polygon, polygon.dropFirst()) where start != end {
                let side = end - start
                let count = max((side.length / pieceLength).ceiled, 1)
                let offset = Point(-side.y, side.x) * (pieceLength / 100 / side.length)
                for piece in 0..<count {
                    let middle = start + side * ((Double(piece) + 0.5) / Double(count))
                    let own = (winding.contains(middle + offset) ? 1 : 0) - (winding.contains(middle - offset) ? 1 : 0)
                    guard own != orientation else { continue }
                    let cut = start + side * (Double(piece) / Double(count))
                    if piece > 0 { run.append(cut) }
                    endRun()
                    (run, orientation) = ([cut], own)
                }
                run.append(end)
            }
            endRun()
        }
        return runs
    }

    /// Returns the polygon between a run and the line that lies one point to its right.
    private static func band(along run: Run) -> Path.Contour {
        let normals = zip(run, run.dropFirst()).map { Point($0.y - $1.y, $1.x - $0.x) / max(($1 - $0).length, 1e-12) }
        let isClosed = run[0] == run[run.count - 1]
        let inner = run.indices.map { index in
            let before = index > 0 ? normals[index - 1] : normals[isClosed ? normals.count - 1 : 0]
            let after = index < normals.count ? normals[index] : normals[isClosed ? 0 : index - 1]
            // The miter of a very sharp corner is shortened.
            return run[index] + (before + after) / max(1 + before.dot(after), 0.25)
        }
        let points = run + inner.reversed()
        let curves = points.indices.map { index in
            let (start, end) = (points[index], points[(index + 1) % points.count])
            return Cubic(start, start, end, end)
        }
        return Path.Contour(curves: curves, isClosed: true)
    }
}

/// Tells whether points lie inside polygons. It sorts the sides into horizontal strips, so that a test reads few.
private struct WindingTest {
    private var strips: [[(start: Point, end: Point)]]
    private let bounds: Rect
    private let rule: FillRule

    init(_ polygons: [[Point]], bounds: Rect, rule: FillRule) {
        self.bounds = bounds
        self.rule = rule
        strips = Array(repeating: [], count: min(polygons.reduce(1) { $0 + $1.count / 2 }, 256))
        for polygon in polygons {
            for (start, end) in zip(polygon, polygon.dropFirst()) {
                for index in strip(at: min(start.y, end.y))...strip(at: max(start.y, end.y)) {
                    strips[index].append((start: start, end: end))
                }
            }
        }
    }

    private func strip(at y: Double) -> Int {
        ((y - bounds.minimum.y) / bounds.size.y * Double(strips.count)).floored.clamped(0, strips.count - 1)
    }

    func contains(_ point: Point) -> Bool {
        var winding = 0
        for (start, end) in strips[strip(at: point.y)] where (start.y <= point.y) != (end.y <= point.y) {
            let runsDown = end.y > start.y
            if ((end - start).cross(point - start) > 0) == runsDown { winding += runsDown ? 1 : -1 }
        }
        return rule == .nonzero ? winding != 0 : winding % 2 != 0
    }
}
