import LaminaGraphics

/// The geometry of one of SVG's basic shapes or paths, in its own user units.
struct SVGOutline {
    /// How far a path may stray from a rounded box and still count as one. Design tools round to about this.
    private static let tolerance: Double = 0.05

    let bounds: Rect
    /// The outline with the corner of `bounds` at the origin, or nil if it is a box with circular corners.
    private(set) var path: Path?
    private(set) var radii: SIMD4<Double> = .zero

    var box: RoundedBox { RoundedBox(size: bounds.size, radii: radii) }

    /// Returns nil for any other element, and for one that draws nothing. Percentages are of `viewport`.
    init?(_ element: SVGElement, viewport: Size) {
        func length(_ name: String, _ axis: Axis) -> Double? {
            element.properties[name].flatMap { CSSText.measure($0, of: viewport[axis]) }
        }
        func point(_ x: String, _ y: String) -> Point { Point(length(x, .horizontal) ?? 0, length(y, .vertical) ?? 0) }
        let (across, down) = (length("rx", .horizontal), length("ry", .vertical))
        let radius = Size(across ?? down ?? 0, down ?? across ?? 0)
        switch element.name {
        case "rect": self.init(Rect(origin: point("x", "y"), size: point("width", "height")), radius: radius)
        case "circle", "ellipse":
            let half = element.name == "circle" ? Size(repeating: length("r", .horizontal) ?? 0) : radius
            self.init(Rect(origin: point("cx", "cy") - half, size: 2 * half), radius: half)
        case "line":
            let (from, to) = (point("x1", "y1"), point("x2", "y2"))
            self.init(data: "M\(from.x) \(from.y)L\(to.x) \(to.y)")
        case "polyline": self.init(data: "M" + (element["points"] ?? ""))
        case "polygon": self.init(data: "M" + (element["points"] ?? "") + "Z")
        case "path": self.init(data: element["d"] ?? "")
        default: return nil
        }
    }

    private init?(_ rect: Rect, radius: Size) {
        guard !rect.isEmpty else { return nil }
        let corner = radius.min() > 0 ? pointwiseMin(radius, rect.size / 2) : .zero
        bounds = rect
        if abs(corner.x - corner.y) < Self.tolerance {
            radii = SIMD4(repeating: corner.x)
        } else {
            path = Path(size: rect.size, cornerRadii: Array(repeating: corner, count: 4))
        }
    }

    private init?(data: String) {
        guard let parsed = try? Path.parse(data), !parsed.contours.isEmpty else { return nil }
        let points = parsed.flattened(tolerance: Self.tolerance / 5).flatMap(\.vertices).map(\.point)
        bounds = points.reduce(.nothing) { $0.including($1) }
        let moved = parsed.transformed(by: Transform(translation: -bounds.minimum))
        if let found = Self.cornerRadii(of: moved, size: bounds.size) { radii = found } else { path = moved }
    }

    /// Returns the radii of a path that is a rounded box. Figma writes one so if its corners differ.
    private static func cornerRadii(of path: Path, size: Size) -> SIMD4<Double>? {
        guard path.contours.count == 1, path.contours[0].isClosed, size.min() > 0,
            case let curves = path.contours[0].curves, (4...12).contains(curves.count)
        else { return nil }
        let corners = Rect(size: size).corners
        let radii = SIMD4(corners.map { corner in curves.map { ($0.end - corner).length }.min() ?? 0 })
        guard radii.max() <= size.min() / 2 + tolerance else { return nil }
        func isOnBox(_ point: Point) -> Bool {
            let isRight = point.x > size.x / 2
            let radius = point.y > size.y / 2 ? radii[isRight ? 2 : 3] : radii[isRight ? 1 : 0]
            let beyond = Point { abs(point[$0] - size[$0] / 2) } - size / 2 + radius
            let distance = pointwiseMax(beyond, .zero).length + min(beyond.max(), 0) - radius
            return abs(distance) < tolerance + radius / 1000
        }
        return curves.allSatisfy { curve in [0.25, 0.5, 1].map(curve.point).allSatisfy(isOnBox) } ? radii : nil
    }
}
