import Glibc
import LaminaGraphics

/// Makes the contours of a rounded box that changes. All have the same number of curves, so that they interpolate.
struct BoxPath {
    /// A continuous corner that extends one unit along each side, as three cubics. The corner's point is the origin,
    /// and the curves run from the x axis to the y axis.
    private static let continuous: [Point] = {
        let half = [
            Point(1.52866483, 0), Point(1.08849323, 0), Point(0.86840689, 0), Point(0.63149399, 0.074911),
            Point(0.37282392, 0.16905899),
        ]
        return (half + half.reversed().map { Point($0.y, $0.x) }).map { $0 / RoundedBox.continuousCornerExtent }
    }()

    /// A circular corner that is divided at the same angles, so that the two can be mixed.
    private static let dividedCircular: [Point] = {
        let joint = atan2(1 - continuous[3].x, 1 - continuous[3].y)
        return arcs(through: [0, joint, .pi / 2 - joint, .pi / 2])
    }()

    private static let circular: [Point] = arcs(through: [0, .pi / 2])

    private let isEverContinuous: Bool
    /// The largest radius that each corner ever has. A corner that stays sharp needs no curve.
    private let largestRadii: SIMD4<Double>

    init(for boxes: [RoundedBox]) {
        isEverContinuous = boxes.contains { $0.isContinuous }
        largestRadii = boxes.reduce(.zero) { pointwiseMax($0, $1.radii) }
    }

    /// Returns the control points of cubics that follow a circular corner from one angle to the next.
    private static func arcs(through angles: [Double]) -> [Point] {
        func point(_ angle: Double) -> Point { Point(1 - sin(angle), 1 - cos(angle)) }
        func tangent(_ angle: Double) -> Point { Point(-cos(angle), sin(angle)) }
        var points = [point(0)]
        for (from, to) in zip(angles, angles.dropFirst()) {
            let handle = 4.0 / 3 * tan((to - from) / 4)
            points += [point(from) + tangent(from) * handle, point(to) - tangent(to) * handle, point(to)]
        }
        return points
    }

    /// Returns the box's contour, clockwise from its top left corner.
    func contour(of box: RoundedBox, at origin: Point) -> Path.Contour {
        let corners = Rect(origin: origin, size: pointwiseMax(box.size, .zero)).corners
        let sides = [
            Point(0, 1), Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1), Point(-1, 0), Point(1, 0), Point(0, -1),
        ]
        var builder = PathBuilder()
        var start = Point.zero
        for corner in 0..<4 {
            let points = points(ofCorner: corner, of: box).map {
                corners[corner] + sides[2 * corner] * $0.x + sides[2 * corner + 1] * $0.y
            }
            if corner == 0 { start = points[0] }
            if corner == 0 { builder.move(to: start) } else { builder.line(to: points[0]) }
            for index in stride(from: 1, to: points.count, by: 3) {
                builder.curve(points[index], points[index + 1], to: points[index + 2])
            }
        }
        // The last side is added even if it has no length.
        builder.line(to: start)
        builder.close()
        return builder.finish().contours[0]
    }

    private func points(ofCorner corner: Int, of box: RoundedBox) -> [Point] {
        guard largestRadii[corner] > 0 else { return [.zero] }
        let radius = box.radii[corner]
        guard isEverContinuous else { return Self.circular.map { $0 * radius } }
        let extent = box.cornerExtent(ofRadius: radius)
        let smoothness = box.smoothness(ofRadius: radius)
        return zip(Self.dividedCircular, Self.continuous).map { ($0 + ($1 - $0) * smoothness) * extent }
    }
}
