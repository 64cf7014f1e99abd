import Glibc
import LaminaGraphics

/// Turns the outlines of merged boxes into paths that interpolate. Outlines with equally many contours get the same
/// numbers of curves, and each contour starts near where it did in the frame before. The curves are shortest where the
/// outline bends.
struct OutlineResampler {
    /// A closed polygon, measured from its first point.
    private struct Ring {
        private let points: [Point]
        /// The length up to each point, and back to the first.
        private var distances: [Double] = [0]
        /// The angle by which the polygon turns at each point.
        private let turns: [Double]

        init(_ points: [Point]) {
            self.points = points + [points[0]]
            let sides = zip(self.points, self.points.dropFirst()).map { $1 - $0 }
            for side in sides { distances.append(distances[distances.count - 1] + side.length) }
            turns = zip([sides[sides.count - 1]] + sides, sides).map { abs(atan2($0.cross($1), $0.dot($1))) }
        }

        /// The number of curves that the polygon needs.
        var weight: Double { turns.reduce(0, +) / maxTurn + distances[distances.count - 1] / maxLength }

        func curves(count: Int) -> [Cubic] {
            let step = weight / Double(count)
            var knots: [Double] = []
            var passed = 0.0
            for index in turns.indices {
                let sideWeight = (distances[index + 1] - distances[index]) / maxLength
                let sideStart = passed + turns[index] / maxTurn
                passed = sideStart + sideWeight
                while knots.count < count, Double(knots.count) * step <= passed {
                    knots.append(distances[index] + max(Double(knots.count) * step - sideStart, 0) * maxLength)
                }
            }
            knots.append(distances[distances.count - 1])
            return zip(knots, knots.dropFirst()).map { from, to in
                // The curve passes through four evenly spaced points of the polygon.
                let at = (0...3).map { point(at: from + (to - from) * Double($0) / 3) }
                let first: Point = 18 * at[1] - 5 * at[0] - 9 * at[2] + 2 * at[3]
                let second: Point = 18 * at[2] - 5 * at[3] - 9 * at[1] + 2 * at[0]
                return Cubic(at[0], first / 6, second / 6, at[3])
            }
        }

        private func point(at distance: Double) -> Point {
            let index = (distances.partitionIndex { $0 > distance } - 1).clamped(0, points.count - 2)
            let fraction = (distance - distances[index]) / max(distances[index + 1] - distances[index], 1e-12)
            return points[index] + (points[index + 1] - points[index]) * fraction
        }
    }

    /// The angle and the length that one curve covers at most.
    private static let maxTurn: Double = .pi / 6
    private static let maxLength: Double = 60

    /// For each number of contours, the number of curves that each of them gets.
    private var curveCounts: [Int: [Int]] = [:]
    /// The centre and the first point of each contour in the frame before.
    private var previous: [(center: Point, start: Point)] = []

    /// Returns a layer's styles with their traced outlines resampled. Any other styles stay as they are.
    static func resampling(_ style: Signal<Layer>) -> Signal<Layer> {
        let paths = style.values.compactMap { $0.shapeContent?.path }.filter(\.isTraced)
        guard paths.contains(where: { !$0.contours.isEmpty }) else { return style }
        var resampler = OutlineResampler(for: paths)
        func resampled(_ layer: Layer) -> Layer {
            guard var shape = layer.shapeContent, shape.path.isTraced else { return layer }
            shape.path = resampler.next(shape.path)
            let copy = Layer(copying: layer)
            copy.content = .shape(shape)
            return copy
        }
        return style.map(resampled) { _, _ in false }
    }

    /// Follows the contours through all the paths once, to find the most curves that each ever needs.
    private init(for paths: [Path]) {
        for path in paths {
            let needed = rings(of: path).map { $0.weight.ceiled.clamped(4, 400) }
            curveCounts[needed.count] = zip(needed, curveCounts[needed.count] ?? needed).map { max($0, $1) }
        }
        previous = []
    }

    private mutating func next(_ path: Path) -> Path {
        let current = rings(of: path)
        let contours = zip(current, curveCounts[current.count] ?? []).map { ring, count in
            Path.Contour(curves: ring.curves(count: count), isClosed: true)
        }
        return Path(contours: contours, isTraced: true)
    }

    /// Returns a path's contours in the order of their counterparts in the frame before.
    private mutating func rings(of path: Path) -> [Ring] {
        var remaining = path.contours.map {
            (center: Path(contours: [$0]).bounds.center, points: $0.curves.map(\.start))
        }
        var polygons: [(center: Point, points: [Point])] = []
        for (center, start) in previous {
            let distances = remaining.map { ($0.center - center).length }
            guard let nearest = distances.indices.min(by: { distances[$0] < distances[$1] }) else { break }
            let match = remaining.remove(at: nearest)
            polygons.append((match.center, Self.restarted(match.points, near: start)))
        }
        polygons += remaining
        if polygons.count != previous.count {
            // Nothing interpolates across a split or a join, so the order is free here. With the longest contour always
            // first, a small drop does not get as many curves as a large shape.
            let weights = polygons.map { Ring($0.points).weight }
            polygons = zip(weights, polygons).sorted { $0.0 > $1.0 }.map { $0.1 }
        }
        previous = polygons.map { ($0.center, $0.points[0]) }
        return polygons.map { Ring($0.points) }
    }

    /// Returns the polygon starting at the point on it that is nearest to `target`.
    private static func restarted(_ points: [Point], near target: Point) -> [Point] {
        let nearestPoints = points.indices.map { index in
            let side = points[(index + 1) % points.count] - points[index]
            let fraction = (target - points[index]).dot(side) / max(side.dot(side), 1e-12)
            return points[index] + side * fraction.clamped(0.001, 0.999)
        }
        let index =
            nearestPoints.indices.min { (nearestPoints[$0] - target).length < (nearestPoints[$1] - target).length } ?? 0
        return [nearestPoints[index]] + points[(index + 1)...] + points[...index]
    }
}
