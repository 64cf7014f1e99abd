import Glibc
import LaminaGraphics
import LaminaSystem

/// A shape that has an outline.
final class Figure: Sendable {
    private enum Kind {
        case path(Animated<Bezier>, isClosed: Bool)
        case rectangle(size: Animated<Vector>, radius: Animated<Vector>)
        case ellipse(size: Animated<Vector>)
        case star(points: Animated<Vector>, rotation: Animated<Vector>, outer: Ring, inner: Ring?)
    }

    /// The tips of a star, or the dents between them.
    private struct Ring {
        let radius: Animated<Vector>
        let roundness: Animated<Vector>
    }

    /// How long the handles of a quarter circle are, in radii.
    static var handle: Double { 0.5519150244935106 }

    private let kind: Kind
    private let center: Animated<Vector>
    private let isReversed: Bool
    private let mostVertices: Int

    init?(_ json: JSONValue, type: String, _ reading: Reading) {
        var mostVertices = 8
        switch type {
        case "sh":
            let path = reading.property(json["ks"], Bezier())
            kind = .path(path, isClosed: json["closed"].isTrue)
            mostVertices = path.values.map(\.vertices.count).max() ?? 0
        case "rc": kind = .rectangle(size: reading.number(json["s"]), radius: reading.number(json["r"]))
        case "el": kind = .ellipse(size: reading.number(json["s"]))
        case "sr":
            let points = reading.number(json["pt"], 5)
            kind = .star(
                points: points, rotation: reading.number(json["r"]),
                outer: Ring(radius: reading.number(json["or"]), roundness: reading.number(json["os"])),
                inner: json["sy"].integer == 2
                    ? nil : Ring(radius: reading.number(json["ir"]), roundness: reading.number(json["is"])))
            mostVertices = 2 * max(points.values.map(\.x.ceiled).max() ?? 0, 0)
        default: return nil
        }
        self.mostVertices = mostVertices
        center = reading.number(json["p"])
        isReversed = type != "sh" && json["d"].integer == 3
    }

    var parts: Int { 1 + mostVertices / 16 }

    func contours(at frame: Double) -> [Path.Contour] {
        var bezier: Bezier
        switch kind {
        case .path(let path, let isClosed):
            bezier = path[frame]
            bezier.isClosed = bezier.isClosed || isClosed
            return bezier.contours
        case .rectangle(let size, let radius):
            bezier = Self.rectangle(half: size[frame].lowHalf / 2, radius: radius.number(at: frame))
        case .ellipse(let size):
            let half = size[frame].lowHalf / 2
            bezier = Bezier(
                vertices: [Point(0, -1), Point(1, 0), Point(0, 1), Point(-1, 0)].map { spoke in
                    let handle = Point(-spoke.y, spoke.x) * half * Self.handle
                    return Bezier.Vertex(point: spoke * half, before: -handle, after: handle)
                })
        case .star(let points, let rotation, let outer, let inner):
            bezier = Self.star(
                points: points.number(at: frame).clamped(0, Double(mostVertices / 2)),
                degrees: rotation.number(at: frame),
                rings: ([outer] + (inner.map { [$0] } ?? [])).map {
                    ($0.radius.number(at: frame), $0.roundness.number(at: frame) / 100)
                })
        }
        let center = center.point(at: frame)
        for index in bezier.vertices.indices { bezier.vertices[index].point += center }
        return (isReversed ? bezier.reversed : bezier).contours
    }

    /// Clockwise from the top of its right side.
    private static func rectangle(half: Size, radius: Double) -> Bezier {
        let radius = min(radius, half.x, half.y)
        guard radius > 0 else {
            return Bezier(
                vertices: [Point(1, -1), Point(1, 1), Point(-1, 1), Point(-1, -1)].map {
                    Bezier.Vertex(point: $0 * half)
                })
        }
        var vertices: [Bezier.Vertex] = []
        for outward in [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)] {
            let along = Point(-outward.y, outward.x)
            let reach = along * (half - radius)
            vertices.append(Bezier.Vertex(point: outward * half - reach, before: -along * radius * handle))
            vertices.append(Bezier.Vertex(point: outward * half + reach, after: along * radius * handle))
        }
        return Bezier(vertices: vertices)
    }

    /// A star with part of a point grows that point out of its dent, so that their number can change smoothly.
    private static func star(points: Double, degrees: Double, rings: [(radius: Double, roundness: Double)]) -> Bezier {
        let points = rings.count == 1 ? points.rounded(.down) : points
        guard points >= 1 else { return Bezier() }
        let part = points - points.rounded(.down)
        let step = 2 * .pi / points / Double(rings.count)
        let vertices = (0..<points.ceiled * rings.count).map { index in
            var (radius, roundness) = rings[index % rings.count]
            if index == 0, part > 0 {
                radius = rings[1].radius + (radius - rings[1].radius) * part
                roundness *= part
            }
            let angle = (degrees - 90) * .pi / 180 + step * (Double(index) + (index == 0 && part > 0 ? 1 - part : 0))
            let spoke = Point(cos(angle), sin(angle))
            let handle = Point(-spoke.y, spoke.x) * (radius * roundness * .pi / 2 / points)
            return Bezier.Vertex(point: spoke * radius, before: -handle, after: handle)
        }
        return Bezier(vertices: vertices)
    }
}

extension Double {
    /// A negative base flips with each whole step.
    func signedPower(_ exponent: Double) -> Double {
        (pow(abs(self), exponent) * (self < 0 && exponent.floored % 2 != 0 ? -1 : 1)).clamped(-1e6, 1e6)
    }
}
