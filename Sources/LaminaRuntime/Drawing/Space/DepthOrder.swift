import LaminaGraphics

/// Orders the planes of a 3D space from back to front. They go by the depth of their centres, except that a plane which
/// lies wholly behind another that it overlaps is always drawn before it. Planes that cross are not cut.
struct DepthOrder {
    /// A rectangle in the space.
    struct Plane {
        /// The corners in homogeneous coordinates, in order around the plane.
        fileprivate let corners: [SIMD4<Double>]
        /// The corners in the picture. Those behind the viewer are missing.
        fileprivate let outline: [Point]
        fileprivate let bounds: Rect
        fileprivate let centerDepth: Double
        /// The linear form that gives how far a point lies behind the plane. It is nil if the plane is seen edge-on.
        fileprivate let equation: SIMD4<Double>?

        init(size: Size, at matrix: Transform3D) {
            let (rect, projection) = (Rect(size: size), matrix.flattened)
            corners = rect.corners.map { matrix.apply(to: SIMD4($0.x, $0.y, 0, 1)) }
            outline = rect.corners.compactMap { projection.apply(to: $0) }
            bounds = projection.apply(to: rect)
            let center = (corners[0] + corners[2]) / 2
            centerDepth = center.z / max(center.w, Homography.nearPlane)
            let (inverse, depths) = (projection.inverse, SIMD3(matrix.xAxis.z, matrix.yAxis.z, matrix.origin.z))
            func slope(_ column: SIMD3<Double>) -> Double { -(column * depths).sum() }
            equation =
                abs(projection.determinant) > 1e-6
                ? SIMD4(slope(inverse.xAxis), slope(inverse.yAxis), 1, slope(inverse.origin)) : nil
        }
    }

    /// The most pairs that are compared: all those of 500 planes, and a few more for each plane.
    private static func maxPairs(ofPlanes count: Int) -> Int { 125_000 + 32 * count }
    /// Depths that differ by less than this are the same.
    private static var tolerance: Double { 1e-4 }
    /// Parallel planes are ordered even this far apart in the picture, for the sake of their shadows.
    private static var shadowMargin: Double { 60 }

    /// The indices of the planes, from back to front.
    private(set) var indices: [Int] = []
    /// For each plane, those that have to be drawn before it. It is nil once the plane has been visited.
    private var behind: [[Int]?]

    /// Planes that lie in one another keep the order in which they are given.
    init(_ planes: [Plane]) {
        let byDepth = planes.indices.sorted { planes[$0].centerDepth > planes[$1].centerDepth }
        var behind = [[Int]](repeating: [], count: planes.count)
        let neighbors = Self.neighbors(among: byDepth.map { planes[$0].bounds })
        for (farther, ranks) in zip(byDepth, neighbors) {
            for rank in ranks {
                let nearer = byDepth[rank]
                let (first, second) = (min(farther, nearer), max(farther, nearer))
                guard let isBehind = Self.isBehind(planes[first], planes[second]) else { continue }
                if isBehind { behind[second].append(first) } else { behind[first].append(second) }
            }
        }
        self.behind = behind.map { .some($0) }
        for index in byDepth { visit(index) }
    }

    /// Returns, for each box, the later ones that it has to be compared with. Where those are too many, it leaves out
    /// the ones that only a shadow could reach, and then all.
    private static func neighbors(among boxes: [Rect]) -> [[Int]] {
        for margin in [shadowMargin / 2 + 1, 0] {
            let tree = BoundingBoxTree(boxes.map { $0.grown(by: margin) })
            if let overlaps = tree.overlaps(atMost: maxPairs(ofPlanes: boxes.count)) { return overlaps }
        }
        return []
    }

    /// Appends a plane after all those behind it. It keeps its own stack, because a chain can be as long as the space.
    private mutating func visit(_ start: Int) {
        guard let earlier = behind[start] else { return }
        behind[start] = nil
        var stack: [(index: Int, remaining: ArraySlice<Int>)] = [(start, earlier[...])]
        while !stack.isEmpty {
            guard let other = stack[stack.count - 1].remaining.popFirst() else {
                indices.append(stack.removeLast().index)
                continue
            }
            guard let earlier = behind[other] else { continue }
            behind[other] = nil
            stack.append((other, earlier[...]))
        }
    }

    /// Returns whether the first plane has to be drawn before the second, or nil if nothing decides that.
    private static func isBehind(_ first: Plane, _ second: Plane) -> Bool? {
        guard !first.bounds.grown(by: shadowMargin).intersection(second.bounds.grown(by: 1)).isEmpty else { return nil }
        let ofSecond = depths(of: second, behind: first)
        let isParallel = ofSecond.map { $0.greatest - $0.least < tolerance } ?? false
        guard isParallel || !(separates(first, second) || separates(second, first)) else { return nil }
        if let ofSecond, ofSecond.greatest < tolerance { return true }
        if let ofSecond, ofSecond.least > -tolerance { return false }
        guard let ofFirst = depths(of: first, behind: second) else { return nil }
        if ofFirst.least > -tolerance { return true }
        return ofFirst.greatest < tolerance ? false : nil
    }

    private static func depths(of plane: Plane, behind other: Plane) -> (least: Double, greatest: Double)? {
        guard let equation = other.equation else { return nil }
        var (least, greatest) = (Double.infinity, -Double.infinity)
        for corner in plane.corners {
            let depth = (corner * equation).sum()
            (least, greatest) = (min(least, depth), max(greatest, depth))
        }
        return (least, greatest)
    }

    /// Returns true if, in the picture, the second plane lies wholly beyond one side of the first.
    private static func separates(_ first: Plane, _ second: Plane) -> Bool {
        let points = first.outline
        guard points.count == 4, second.outline.count == 4 else { return false }
        let turn = (points[1] - points[0]).cross(points[2] - points[1])
        return points.indices.contains { index in
            let side = points[(index + 1) % 4] - points[index]
            return second.outline.allSatisfy { side.cross($0 - points[index]) * turn <= 0 }
        }
    }
}
