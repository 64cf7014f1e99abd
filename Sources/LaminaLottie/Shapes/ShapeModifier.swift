import LaminaGraphics

/// A Lottie modifier (trim paths, round corners, or pucker and bloat), which changes the paths of the shapes listed
/// before it.
enum ShapeModifier: Sendable {
    /// Trims paths. If `isSequential` is true, the shapes are trimmed as one continuous path rather than each
    /// separately.
    case trim(start: Animated<Vector>, end: Animated<Vector>, offset: Animated<Vector>, isSequential: Bool)
    case rounding(radius: Animated<Vector>)
    case bloat(amount: Animated<Vector>)

    static let types: [String] = ["tm", "rd", "pb"]

    init?(_ json: LottieValue, type: String, _ context: LottieParseContext) {
        switch type {
        case "tm":
            self = .trim(
                start: context.number(json["s"]), end: context.number(json["e"], 100),
                offset: context.number(json["o"]),
                isSequential: json["m"].integer == 2)
        case "rd": self = .rounding(radius: context.number(json["r"]))
        case "pb": self = .bloat(amount: context.number(json["a"]))
        default: return nil
        }
    }

    func apply(to paths: [MutableShapePath], at frame: Double) {
        switch self {
        case .trim(let start, let end, let offset, let isInTurn):
            let ends = Point(start.number(at: frame).clamped(0, 100), end.number(at: frame).clamped(0, 100)) / 100
            let fraction = ends.max() - ends.min()
            guard fraction < 1 - 1e-9 else { return }
            let first = ends.min() + offset.number(at: frame) / 360
            for group in isInTurn ? [paths] : paths.map({ [$0] }) {
                Self.trim(group, from: first - first.rounded(.down), fraction: fraction)
            }
        case .rounding(let radius):
            guard case let radius = radius.number(at: frame), radius > 0 else { return }
            for path in paths { path.contours = path.contours.map { Self.rounded($0, radius: radius) } }
        case .bloat(let amount):
            let amount = amount.number(at: frame) / 100
            for path in paths where amount != 0 {
                path.contours = path.contours.map { Self.bloated($0, by: amount) }
            }
        }
    }

    /// Keeps `fraction` of the paths' total length, starting at the fraction `first`. The kept range wraps around from
    /// the end to the start.
    private static func trim(_ paths: [MutableShapePath], from first: Double, fraction: Double) {
        guard fraction > 1e-9 else {
            for path in paths { path.contours = [] }
            return
        }
        let measured = paths.map { $0.contours.map { $0.curves.map(ArcLengthCurve.init) } }
        let total = measured.joined().joined().reduce(0) { $0 + $1.length }
        var distance = 0.0
        for (path, contours) in zip(paths, measured) {
            var kept: [Path.Contour] = []
            for (contour, curves) in zip(path.contours, contours) {
                let length = curves.reduce(0) { $0 + $1.length }
                let (start, end) = (first * total - distance, (first + fraction) * total - distance)
                let beforeWrap = subpath(of: curves, from: start, to: end)
                let afterWrap = subpath(of: curves, from: start - total, to: end - total)
                if (start <= 0 && end >= length) || end - total >= length {
                    kept.append(contour)
                } else {
                    let runs = contour.isClosed ? [beforeWrap + afterWrap] : [beforeWrap, afterWrap]
                    kept += runs.filter { !$0.isEmpty }.map { Path.Contour(curves: $0, isClosed: false) }
                }
                distance += length
            }
            path.contours = kept
        }
    }

    private static func subpath(of curves: [ArcLengthCurve], from start: Double, to end: Double) -> [Cubic] {
        var result: [Cubic] = []
        var distance = 0.0
        for curve in curves {
            if distance + curve.length > start + 1e-9, distance < end - 1e-9, curve.length > 0 {
                result.append(curve.subcurve(from: start - distance, to: end - distance))
            }
            distance += curve.length
        }
        return result
    }

    /// Rounds the corners that have no tangents. The rounding takes at most half of each adjacent edge.
    private static func rounded(_ contour: Path.Contour, radius: Double) -> Path.Contour {
        let curves = contour.curves
        var vertices: [BezierShape.Vertex] = []
        for index in 0..<(contour.isClosed ? curves.count : curves.count + 1) {
            let before = index > 0 ? curves[index - 1] : contour.isClosed ? curves.last : nil
            let after = index < curves.count ? curves[index] : nil
            let point = after?.start ?? curves[index - 1].end
            guard let before, let after, before.second == point, after.first == point else {
                vertices.append(
                    BezierShape.Vertex(
                        point: point, inTangent: (before?.second ?? point) - point,
                        outTangent: (after?.first ?? point) - point)
                )
                continue
            }
            func step(towards other: Point) -> Point {
                (other - point) * min(radius / max((other - point).length, 1e-9), 0.5)
            }
            let (towardsPrevious, towardsNext) = (step(towards: before.start), step(towards: after.end))
            vertices.append(
                BezierShape.Vertex(point: point + towardsPrevious, outTangent: -towardsPrevious * ShapeGeometry.kappa))
            vertices.append(
                BezierShape.Vertex(point: point + towardsNext, inTangent: -towardsNext * ShapeGeometry.kappa))
        }
        return BezierShape(vertices: vertices, isClosed: contour.isClosed).contours.first ?? contour
    }

    /// Applies pucker and bloat: vertices move towards their centroid, and their control points away from it.
    private static func bloated(_ contour: Path.Contour, by amount: Double) -> Path.Contour {
        let center = contour.curves.reduce(Point.zero) { $0 + $1.start } / Double(contour.curves.count)
        func moved(_ point: Point, _ fraction: Double) -> Point { point + (center - point) * fraction }
        let curves = contour.curves.map {
            Cubic(moved($0.start, amount), moved($0.first, -amount), moved($0.second, -amount), moved($0.end, amount))
        }
        return Path.Contour(curves: curves, isClosed: contour.isClosed)
    }
}
