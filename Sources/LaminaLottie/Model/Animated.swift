import LaminaGraphics
import LaminaSystem

/// Up to four numbers: a scalar, a point or a colour.
typealias Vector = SIMD4<Double>

/// A value that keyframes can hold.
protocol Blendable: Equatable, Sendable {
    init?(_ json: JSONValue)
    /// `shares` has one for each dimension, or the same in all.
    func blended(with other: Self, by shares: Vector) -> Self
}

/// A property's value at any frame.
struct Animated<Value: Blendable>: Sendable {
    /// From one keyframe to the next.
    struct Span: Sendable {
        let start: Double
        let end: Double
        let from: Value
        let to: Value
        /// One, or one for each dimension. None if it holds its value.
        let easings: [(Point, Point)]
        /// For a position that moves on a curve.
        var route: MeasuredCurve?
    }

    /// What it is after its last keyframe.
    let last: Value
    let spans: [Span]

    init(_ last: Value, spans: [Span] = []) {
        self.last = last
        self.spans = spans
    }

    var values: [Value] { spans.flatMap { [$0.from, $0.to] } + [last] }

    subscript(frame: Double) -> Value {
        guard let (index, shares) = place(at: frame) else { return last }
        return spans[index].from.blended(with: spans[index].to, by: shares)
    }

    /// Nil after the last keyframe.
    func place(at frame: Double) -> (span: Int, shares: Vector)? {
        guard !spans.isEmpty, case let index = spans.partitionIndex(where: { $0.end > frame }), index < spans.count
        else { return nil }
        let easings = spans[index].easings
        guard frame > spans[index].start, !easings.isEmpty else { return (index, .zero) }
        let fraction = (frame - spans[index].start) / (spans[index].end - spans[index].start)
        var shares = Vector(repeating: ease(fraction, easings[0].0, easings[0].1))
        for lane in 1..<easings.count { shares[lane] = ease(fraction, easings[lane].0, easings[lane].1) }
        return (index, shares)
    }
}

extension Animated<Vector> {
    func number(at frame: Double) -> Double { self[frame].x }

    func point(at frame: Double) -> Point {
        guard let (index, shares) = place(at: frame) else { return last.lowHalf }
        if let route = spans[index].route { return route.point(atShare: shares.x) }
        return spans[index].from.blended(with: spans[index].to, by: shares).lowHalf
    }

    /// Old files count to 255.
    func color(at frame: Double, alpha: Double) -> PremultipliedColor {
        let scale = max(last.x, last.y, last.z) > 2 ? 1.0 / 255 : 1
        let value = self[frame] * scale
        return Color(red: value.x, green: value.y, blue: value.z, alpha: alpha).premultiplied
    }
}

extension Vector: Blendable {
    init?(_ json: JSONValue) {
        guard let first = json.number else { return nil }
        self.init(first, json[1].number ?? first, json[2].number ?? 0, json[3].number ?? 0)
    }

    func blended(with other: Vector, by shares: Vector) -> Vector { self + (other - self) * shares }
}

/// A gradient's stops, as one flat list.
struct Numbers: Blendable {
    let all: [Double]

    init(all: [Double]) { self.all = all }

    init?(_ json: JSONValue) {
        guard json.isList else { return nil }
        all = json.numbers
    }

    func blended(with other: Numbers, by shares: Vector) -> Numbers {
        all.count == other.all.count ? Numbers(all: zip(all, other.all).map { $0 + ($1 - $0) * shares.x }) : self
    }
}

struct Bezier: Blendable {
    /// Its handles are offsets from its point.
    struct Vertex: Equatable {
        var point: Point
        var before: Point = .zero
        var after: Point = .zero
    }

    var vertices: [Vertex]
    var isClosed: Bool

    init(vertices: [Vertex] = [], isClosed: Bool = true) {
        self.vertices = vertices
        self.isClosed = isClosed
    }

    init?(_ json: JSONValue) {
        let shape = json.isList ? json[0] : json
        guard shape["v"].isList else { return nil }
        let (before, after) = (shape["i"], shape["o"])
        vertices = shape["v"].items.enumerated().map {
            Vertex(point: $1.point, before: before[$0].point, after: after[$0].point)
        }
        isClosed = shape["c"].isTrue
    }

    func blended(with other: Bezier, by shares: Vector) -> Bezier {
        guard shares.x != 0 else { return self }
        let blend = zip(vertices, other.vertices).map { from, to in
            Vertex(
                point: from.point + (to.point - from.point) * shares.x,
                before: from.before + (to.before - from.before) * shares.x,
                after: from.after + (to.after - from.after) * shares.x)
        }
        return Bezier(vertices: blend, isClosed: isClosed)
    }

    /// None for a path with no length to it.
    var contours: [Path.Contour] {
        let count = isClosed ? vertices.count : vertices.count - 1
        guard count > 0 else { return [] }
        let curves = (0..<count).map { index in
            let (from, to) = (vertices[index], vertices[index + 1 == vertices.count ? 0 : index + 1])
            return Cubic(from.point, from.point + from.after, to.point + to.before, to.point)
        }
        return [Path.Contour(curves: curves, isClosed: isClosed)]
    }

    /// It keeps its first point.
    var reversed: Bezier {
        let order = isClosed ? vertices.prefix(1) + vertices.dropFirst().reversed() : vertices.reversed()[...]
        return Bezier(
            vertices: order.map { Vertex(point: $0.point, before: $0.after, after: $0.before) }, isClosed: isClosed)
    }
}
