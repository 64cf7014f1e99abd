import LaminaGraphics
import LaminaSystem

/// Changes the outlines of the figures before it.
enum Modifier: Sendable {
    /// `isInTurn` trims the figures as one line, and not each by itself.
    case trim(start: Animated<Vector>, end: Animated<Vector>, offset: Animated<Vector>, isInTurn: Bool)
    case rounding(radius: Animated<Vector>)
    case bloat(amount: Animated<Vector>)

    static let types: [String] = ["tm", "rd", "pb"]

    init?(_ json: JSONValue, type: String, _ reading: Reading) {
        switch type {
        case "tm":
            self = .trim(
                start: reading.number(json["s"]), end: reading.number(json["e"], 100),
                offset: reading.number(json["o"]),
                isInTurn: json["m"].integer == 2)
        case "rd": self = .rounding(radius: reading.number(json["r"]))
        case "pb": self = .bloat(amount: reading.number(json["a"]))
        default: return nil
        }
    }

    func apply(to outlines: [Outline], at frame: Double) {
        switch self {
        case .trim(let start, let end, let offset, let isInTurn):
            let ends = Point(start.number(at: frame).clamped(0, 100), end.number(at: frame).clamped(0, 100)) / 100
            let share = ends.max() - ends.min()
            guard share < 1 - 1e-9 else { return }
            let first = ends.min() + offset.number(at: frame) / 360
            for line in isInTurn ? [outlines] : outlines.map({ [$0] }) {
                Self.trim(line, from: first - first.rounded(.down), share: share)
            }
        case .rounding(let radius):
            guard case let radius = radius.number(at: frame), radius > 0 else { return }
            for outline in outlines { outline.contours = outline.contours.map { Self.rounded($0, radius: radius) } }
        case .bloat(let amount):
            let amount = amount.number(at: frame) / 100
            for outline in outlines where amount != 0 {
                outline.contours = outline.contours.map { Self.bloated($0, by: amount) }
            }
        }
    }

    /// What reaches past the end of the line goes on from its start.
    private static func trim(_ outlines: [Outline], from first: Double, share: Double) {
        guard share > 1e-9 else {
            for outline in outlines { outline.contours = [] }
            return
        }
        let measured = outlines.map { $0.contours.map { $0.curves.map(MeasuredCurve.init) } }
        let total = measured.joined().joined().reduce(0) { $0 + $1.length }
        var passed = 0.0
        for (outline, contours) in zip(outlines, measured) {
            var kept: [Path.Contour] = []
            for (contour, curves) in zip(outline.contours, contours) {
                let length = curves.reduce(0) { $0 + $1.length }
                let (start, end) = (first * total - passed, (first + share) * total - passed)
                let late = part(of: curves, from: start, to: end)
                let early = part(of: curves, from: start - total, to: end - total)
                if (start <= 0 && end >= length) || end - total >= length {
                    kept.append(contour)
                } else {
                    let pieces = contour.isClosed ? [late + early] : [late, early]
                    kept += pieces.filter { !$0.isEmpty }.map { Path.Contour(curves: $0, isClosed: false) }
                }
                passed += length
            }
            outline.contours = kept
        }
    }

    private static func part(of curves: [MeasuredCurve], from start: Double, to end: Double) -> [Cubic] {
        var result: [Cubic] = []
        var passed = 0.0
        for curve in curves {
            if passed + curve.length > start + 1e-9, passed < end - 1e-9, curve.length > 0 {
                result.append(curve.part(from: start - passed, to: end - passed))
            }
            passed += curve.length
        }
        return result
    }

    /// Only a corner with no handles is rounded, by at most half of each side.
    private static func rounded(_ contour: Path.Contour, radius: Double) -> Path.Contour {
        let curves = contour.curves
        var vertices: [Bezier.Vertex] = []
        for index in 0..<(contour.isClosed ? curves.count : curves.count + 1) {
            let before = index > 0 ? curves[index - 1] : contour.isClosed ? curves.last : nil
            let after = index < curves.count ? curves[index] : nil
            let point = after?.start ?? curves[index - 1].end
            guard let before, let after, before.second == point, after.first == point else {
                vertices.append(
                    Bezier.Vertex(
                        point: point, before: (before?.second ?? point) - point, after: (after?.first ?? point) - point)
                )
                continue
            }
            func step(towards other: Point) -> Point {
                (other - point) * min(radius / max((other - point).length, 1e-9), 0.5)
            }
            let (back, on) = (step(towards: before.start), step(towards: after.end))
            vertices.append(Bezier.Vertex(point: point + back, after: -back * Figure.handle))
            vertices.append(Bezier.Vertex(point: point + on, before: -on * Figure.handle))
        }
        return Bezier(vertices: vertices, isClosed: contour.isClosed).contours.first ?? contour
    }

    /// Points move towards the middle, and their handles away from it.
    private static func bloated(_ contour: Path.Contour, by amount: Double) -> Path.Contour {
        let center = contour.curves.reduce(Point.zero) { $0 + $1.start } / Double(contour.curves.count)
        func moved(_ point: Point, _ share: Double) -> Point { point + (center - point) * share }
        let curves = contour.curves.map {
            Cubic(moved($0.start, amount), moved($0.first, -amount), moved($0.second, -amount), moved($0.end, amount))
        }
        return Path.Contour(curves: curves, isClosed: contour.isClosed)
    }
}
