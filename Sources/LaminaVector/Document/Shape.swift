import LaminaGraphics

/// An outline that is either filled or stroked.
struct Shape {
    var outline: Outline
    /// A colour, a linear gradient or a circular one, of the same kind and number of stops all the time. A gradient is
    /// in the outline's coordinates, and not in the unit square.
    var paint: Signal<Paint>
    /// The stroke, or nil for a fill. Its caps, joins and number of dashes stay the same. It is trimmed only if it has
    /// one contour and no dashes.
    var stroke: Signal<StrokeStyle>?

    var bounds: Rect { outline.bounds.grown(by: stroke?.maximum { $0.maxOutset } ?? 0) }

    func isConstant(in range: Range<Int>) -> Bool {
        outline.isConstant(in: range) && paint.isConstant(in: range) && stroke?.isConstant(in: range) != false
    }
}

/// The geometry of a shape or a clip.
enum Outline {
    /// A rectangle with equal circular corners.
    struct Box: Equatable {
        var rect: Rect
        var radius: Double = 0
    }

    /// A glyph's outline at its font's size, and the place of its origin.
    struct PlacedGlyph {
        let outline: Path
        let origin: Point
    }

    case box(Signal<Box>)
    /// A path that has the same `topology` all the time.
    case path(Signal<Path>, FillRule)
    case glyphs([PlacedGlyph])

    init(_ rect: Rect) { self = .box(Signal(constant: Box(rect: rect))) }

    /// Creates the outline of a rounded box with its origin at a point.
    init(_ boxes: Signal<(box: RoundedBox, origin: Point)>) {
        guard boxes.values.allSatisfy({ $0.box.hasEqualCircularCorners }) else {
            let corners = BoxPath(for: boxes.values.map { $0.box })
            self = .path(boxes.mapPaths { Path(contours: [corners.contour(of: $0.box, at: $0.origin)]) }, .nonzero)
            return
        }
        self = .box(
            boxes.map { box, origin in
                Box(
                    rect: Rect(origin: origin, size: box.size.replacing(with: 0, where: box.size .< 0)),
                    radius: box.radii[0])
            })
    }

    init(_ boxes: Signal<RoundedBox>) { self.init(boxes.map({ ($0, Point.zero) }) { $0.0 == $1.0 }) }

    var bounds: Rect {
        switch self {
        case .box(let box): box.union { $0.rect }
        case .path(let path, _): path.union { $0.bounds }
        case .glyphs(let glyphs): glyphs.reduce(.nothing) { $0.union($1.outline.bounds.moved(by: $1.origin)) }
        }
    }

    func isConstant(in range: Range<Int>) -> Bool {
        switch self {
        case .box(let box): box.isConstant(in: range)
        case .path(let path, _): path.isConstant(in: range)
        case .glyphs: true
        }
    }

    var fillRule: FillRule { if case .path(_, let rule) = self { rule } else { .nonzero } }

    /// The outline as a path, whatever its kind.
    var path: Signal<Path> {
        switch self {
        case .box(let boxes):
            func rounded(_ box: Box) -> RoundedBox {
                RoundedBox(size: box.rect.size, radii: SIMD4(repeating: box.radius))
            }
            let corners = BoxPath(for: boxes.values.map(rounded))
            return boxes.mapPaths { Path(contours: [corners.contour(of: rounded($0), at: $0.rect.minimum)]) }
        case .path(let path, _):
            return path
        case .glyphs(let glyphs):
            let contours = glyphs.flatMap { glyph in glyph.outline.mapped { $0 + glyph.origin }.contours }
            return Signal(constant: Path(contours: contours))
        }
    }
}

extension Path {
    /// The number of curves in each contour, which is negative for an open one. Paths that agree in it interpolate.
    var topology: [Int] { contours.map { $0.isClosed ? $0.curves.count : -$0.curves.count } }

    func mapped(by map: (Point) -> Point) -> Path {
        let mapped = contours.map { Contour(curves: $0.curves.map { $0.mapped(by: map) }, isClosed: $0.isClosed) }
        return Path(contours: mapped, isTraced: isTraced)
    }
}

extension RoundedBox {
    var hasEqualCircularCorners: Bool {
        radii == SIMD4(repeating: radii[0]) && cornerExtent(ofRadius: radii[0]) - radii[0] < 1e-6
    }
}

extension Paint {
    var gradient: Gradient? { if case .gradient(let gradient) = self { gradient } else { nil } }

    /// The paint's colour, or those of its stops.
    var colors: [PremultipliedColor] {
        switch self {
        case .color(let color): [color]
        case .gradient(let gradient): gradient.stops.map { $0.color }
        }
    }

    func mappingColors(_ map: (PremultipliedColor) -> PremultipliedColor) -> Paint {
        guard var gradient else { return .color(map(colors[0])) }
        gradient.stops = gradient.stops.map { Gradient.Stop(position: $0.position, color: map($0.color)) }
        return .gradient(gradient)
    }
}
