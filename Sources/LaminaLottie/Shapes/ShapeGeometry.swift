import LaminaGraphics

/// The geometry of a Lottie shape: a path, a rectangle, an ellipse, or a star or polygon.
final class ShapeGeometry: Sendable {
    private enum Kind {
        case path(Animated<BezierShape>, isClosed: Bool)
        case rectangle(size: Animated<Vector>, radius: Animated<Vector>)
        case ellipse(size: Animated<Vector>)
        case star(points: Animated<Vector>, rotation: Animated<Vector>, outer: Ring, inner: Ring?)
    }

    /// The outer or the inner vertices of a star.
    private struct Ring {
        let radius: Animated<Vector>
        let roundness: Animated<Vector>
    }

    /// The length of the Bézier handles that approximate a quarter circle, as a fraction of the radius.
    static var kappa: Double { 0.5519150244935106 }

    private let kind: Kind
    private let center: Animated<Vector>
    private let isReversed: Bool
    private let maxVertices: Int

    init?(_ json: LottieValue, type: String, _ context: LottieParseContext) {
        var maxVertices = 8
        switch type {
        case "sh":
            let path = context.property(json["ks"], BezierShape())
            kind = .path(path, isClosed: json["closed"].isTrue)
            maxVertices = path.values.map { $0.vertices.count }.max() ?? 0
        case "rc": kind = .rectangle(size: context.number(json["s"]), radius: context.number(json["r"]))
        case "el": kind = .ellipse(size: context.number(json["s"]))
        case "sr":
            let points = context.number(json["pt"], 5)
            kind = .star(
                points: points, rotation: context.number(json["r"]),
                outer: Ring(radius: context.number(json["or"]), roundness: context.number(json["os"])),
                inner: json["sy"].integer == 2
                    ? nil : Ring(radius: context.number(json["ir"]), roundness: context.number(json["is"])))
            maxVertices = 2 * max(points.values.map { $0.x.ceiled }.max() ?? 0, 0)
        default: return nil
        }
        self.maxVertices = maxVertices
        center = context.number(json["p"])
        isReversed = type != "sh" && json["d"].integer == 3
    }

    var complexity: Int { 1 + maxVertices / 16 }

    func contours(at frame: Double) -> [Path.Contour] {
        var bezier: BezierShape
        switch kind {
        case .path(let path, let isClosed):
            bezier = path[frame]
            bezier.isClosed = bezier.isClosed || isClosed
            return bezier.contours
        case .rectangle(let size, let radius):
            bezier = Self.rectangle(half: size[frame].lowHalf / 2, radius: radius.number(at: frame))
        case .ellipse(let size):
            let half = size[frame].lowHalf / 2
            bezier = BezierShape(
                vertices: [Point(0, -1), Point(1, 0), Point(0, 1), Point(-1, 0)].map { spoke in
                    let handle = Point(-spoke.y, spoke.x) * half * Self.kappa
                    return BezierShape.Vertex(point: spoke * half, inTangent: -handle, outTangent: handle)
                })
        case .star(let points, let rotation, let outer, let inner):
            bezier = Self.star(
                points: points.number(at: frame).clamped(0, Double(maxVertices / 2)),
                degrees: rotation.number(at: frame),
                rings: ([outer] + (inner.map { [$0] } ?? [])).map {
                    ($0.radius.number(at: frame), $0.roundness.number(at: frame) / 100)
                })
        }
        let center = center.point(at: frame)
        for index in bezier.vertices.indices { bezier.vertices[index].point += center }
        return (isReversed ? bezier.reversed : bezier).contours
    }

    /// Returns a rounded rectangle centred on the origin, running clockwise from the top of its right side.
    private static func rectangle(half: Size, radius: Double) -> BezierShape {
        let radius = min(radius, half.x, half.y)
        guard radius > 0 else {
            return BezierShape(
                vertices: [Point(1, -1), Point(1, 1), Point(-1, 1), Point(-1, -1)].map {
                    BezierShape.Vertex(point: $0 * half)
                })
        }
        var vertices: [BezierShape.Vertex] = []
        for outward in [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)] {
            let along = Point(-outward.y, outward.x)
            let halfEdge = along * (half - radius)
            vertices.append(BezierShape.Vertex(point: outward * half - halfEdge, inTangent: -along * radius * kappa))
            vertices.append(BezierShape.Vertex(point: outward * half + halfEdge, outTangent: along * radius * kappa))
        }
        return BezierShape(vertices: vertices)
    }

    /// Returns a star, or a polygon if there is only one ring. A fractional point grows out from the inner radius, so
    /// that the number of points can animate smoothly.
    private static func star(points: Double, degrees: Double, rings: [(radius: Double, roundness: Double)])
        -> BezierShape
    {
        let points = rings.count == 1 ? points.rounded(.down) : points
        guard points >= 1 else { return BezierShape() }
        let partialPoint = points - points.rounded(.down)
        let step = 2 * .pi / points / Double(rings.count)
        let vertices = (0..<points.ceiled * rings.count).map { index in
            var (radius, roundness) = rings[index % rings.count]
            if index == 0, partialPoint > 0 {
                radius = rings[1].radius + (radius - rings[1].radius) * partialPoint
                roundness *= partialPoint
            }
            let angle =
                (degrees - 90) * .pi / 180 + step
                * (Double(index) + (index == 0 && partialPoint > 0 ? 1 - partialPoint : 0))
            let spoke = Point(cos(angle), sin(angle))
            let handle = Point(-spoke.y, spoke.x) * (radius * roundness * .pi / 2 / points)
            return BezierShape.Vertex(point: spoke * radius, inTangent: -handle, outTangent: handle)
        }
        return BezierShape(vertices: vertices)
    }
}

extension Double {
    /// Raises the magnitude to `exponent`, clamping the result. For a negative base, the sign flips at each whole
    /// exponent.
    func signedPower(_ exponent: Double) -> Double {
        (pow(abs(self), exponent) * (self < 0 && exponent.floored % 2 != 0 ? -1 : 1)).clamped(-1e6, 1e6)
    }
}
