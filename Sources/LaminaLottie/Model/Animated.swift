import LaminaGraphics

/// Up to four numbers: a scalar, a point or a colour.
typealias Vector = SIMD4<Double>

/// A value that can be read from a keyframe and interpolated.
protocol KeyframeValue: Equatable, Sendable {
    init?(_ json: LottieValue)
    /// Interpolates linearly towards `other`. `fractions` has one fraction per dimension, or the same one in every
    /// lane.
    func interpolated(with other: Self, by fractions: Vector) -> Self
    /// The value as a point, if it can travel along a motion path.
    var position: Point? { get }
}

extension KeyframeValue {
    var position: Point? { nil }
}

/// A keyframed Lottie property, which can be evaluated at any frame.
struct Animated<Value: KeyframeValue>: Sendable {
    /// The interval between two consecutive keyframes.
    struct Segment: Sendable {
        let start: Double
        let end: Double
        let from: Value
        let to: Value
        /// The control points of the cubic Bézier easing: one pair, or one per dimension. The array is empty for a hold
        /// keyframe.
        let easings: [(Point, Point)]
        /// The curve that a position travels along, if the keyframe has spatial tangents.
        var motionPath: ArcLengthCurve?
    }

    /// The value after the last keyframe, which is the only value of a static property.
    let last: Value
    let segments: [Segment]

    init(_ last: Value, segments: [Segment] = []) {
        self.last = last
        self.segments = segments
    }

    /// The values at all keyframes.
    var values: [Value] { segments.flatMap { [$0.from, $0.to] } + [last] }

    subscript(frame: Double) -> Value {
        guard let (index, fractions) = progress(at: frame) else { return last }
        return segments[index].from.interpolated(with: segments[index].to, by: fractions)
    }

    /// Returns the index of the segment that contains `frame` and the eased progress through it, or nil after the last
    /// keyframe.
    func progress(at frame: Double) -> (segment: Int, shares: Vector)? {
        guard !segments.isEmpty, case let index = segments.partitionIndex(where: { $0.end > frame }),
            index < segments.count
        else { return nil }
        let easings = segments[index].easings
        guard frame > segments[index].start, !easings.isEmpty else { return (index, .zero) }
        let fraction = (frame - segments[index].start) / (segments[index].end - segments[index].start)
        var fractions = Vector(repeating: ease(fraction, easings[0].0, easings[0].1))
        for lane in 1..<easings.count { fractions[lane] = ease(fraction, easings[lane].0, easings[lane].1) }
        return (index, fractions)
    }
}

extension Animated<Vector> {
    func number(at frame: Double) -> Double { self[frame].x }

    func point(at frame: Double) -> Point {
        guard let (index, fractions) = progress(at: frame) else { return last.lowHalf }
        if let motionPath = segments[index].motionPath { return motionPath.point(atFraction: fractions.x) }
        return segments[index].from.interpolated(with: segments[index].to, by: fractions).lowHalf
    }

    /// Evaluates the property as a colour. Components are in 0...1, or in 0...255 in old files.
    func color(at frame: Double, alpha: Double) -> PremultipliedColor {
        let scale = max(last.x, last.y, last.z) > 2 ? 1.0 / 255 : 1
        let value = self[frame] * scale
        return Color(red: value.x, green: value.y, blue: value.z, alpha: alpha).premultiplied
    }
}

extension Vector: KeyframeValue {
    init?(_ json: LottieValue) {
        guard let first = json.number else { return nil }
        self.init(first, json[1].number ?? first, json[2].number ?? 0, json[3].number ?? 0)
    }

    var position: Point? { lowHalf }

    func interpolated(with other: Vector, by fractions: Vector) -> Vector { self + (other - self) * fractions }
}

/// A gradient's stops as Lottie stores them, in one flat array of numbers.
struct GradientStopData: KeyframeValue {
    let components: [Double]

    init(components: [Double]) { self.components = components }

    init?(_ json: LottieValue) {
        guard json.isList else { return nil }
        components = json.numbers
    }

    func interpolated(with other: GradientStopData, by fractions: Vector) -> GradientStopData {
        components.count == other.components.count
            ? GradientStopData(components: zip(components, other.components).map { $0 + ($1 - $0) * fractions.x })
            : self
    }
}

/// A path in Lottie's representation: a list of vertices with tangents.
struct BezierShape: KeyframeValue {
    /// A point on the path. Its tangents are offsets from that point.
    struct Vertex: Equatable {
        var point: Point
        var inTangent: Point = .zero
        var outTangent: Point = .zero
    }

    var vertices: [Vertex]
    var isClosed: Bool

    init(vertices: [Vertex] = [], isClosed: Bool = true) {
        self.vertices = vertices
        self.isClosed = isClosed
    }

    init?(_ json: LottieValue) {
        let shape = json.isList ? json[0] : json
        guard shape["v"].isList else { return nil }
        let (inTangents, outTangents) = (shape["i"], shape["o"])
        vertices = shape["v"].items.enumerated().map {
            Vertex(point: $1.point, inTangent: inTangents[$0].point, outTangent: outTangents[$0].point)
        }
        isClosed = shape["c"].isTrue
    }

    func interpolated(with other: BezierShape, by fractions: Vector) -> BezierShape {
        guard fractions.x != 0 else { return self }
        let blend = zip(vertices, other.vertices).map { from, to in
            Vertex(
                point: from.point + (to.point - from.point) * fractions.x,
                inTangent: from.inTangent + (to.inTangent - from.inTangent) * fractions.x,
                outTangent: from.outTangent + (to.outTangent - from.outTangent) * fractions.x)
        }
        return BezierShape(vertices: blend, isClosed: isClosed)
    }

    /// The path as a single contour, or no contours if it has no segments.
    var contours: [Path.Contour] {
        let count = isClosed ? vertices.count : vertices.count - 1
        guard count > 0 else { return [] }
        let curves = (0..<count).map { index in
            let (from, to) = (vertices[index], vertices[index + 1 == vertices.count ? 0 : index + 1])
            return Cubic(from.point, from.point + from.outTangent, to.point + to.inTangent, to.point)
        }
        return [Path.Contour(curves: curves, isClosed: isClosed)]
    }

    /// The same path in the opposite direction. A closed path keeps its first vertex.
    var reversed: BezierShape {
        let order = isClosed ? vertices.prefix(1) + vertices.dropFirst().reversed() : vertices.reversed()[...]
        return BezierShape(
            vertices: order.map { Vertex(point: $0.point, inTangent: $0.outTangent, outTangent: $0.inTangent) },
            isClosed: isClosed)
    }
}
