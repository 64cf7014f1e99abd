import Glibc
import LaminaGraphics

/// Builds a shape that has a gradient. Both formats have linear and circular gradients. An elliptical or a conic one is
/// drawn round in coordinates of its own, stretched into place, and shown through the shape, as a mesh is.
struct GradientBuilder {
    /// The length that a gradient's radius has in its own coordinates.
    private static let unit: Double = 100
    private static let wedgeCount: Int = 120

    let shapes: ShapeBuilder

    private var attributes: VectorNode.Attributes { shapes.attributes }

    func nodes(for shape: Shape, stretchedOver sizes: Signal<Size>) -> [VectorNode] {
        guard let gradient = shape.paint.compactMap({ $0.gradient }) else { return [] }
        let stretched = gradient.joined(with: sizes.map { pointwiseMax($0, Size(repeating: 1e-3)) })
            .map({ ($0.0.resolved(in: $0.1), $0.1) }, isSame: { $0 == $1 })
        let kind = stretched.first.0.kind
        let isRound = stretched.values.allSatisfy { gradient, size in
            let radii = Self.radii(of: gradient, in: size)
            return abs(radii.x - radii.y) * shapes.zoom < 0.05
        }
        var shape = shape
        if kind == .mesh {
            let mesh = MeshBuilder(shapes: shapes).nodes(
                for: gradient.map { $0 }, stretchedOver: stretched.map { $0.1 }, covering: shape.bounds)
            shape.paint = Signal(constant: .color(.one))
            return VectorNode.masking(mesh, by: [VectorNode(.shape(shape), [], attributes)], attributes)
        }
        if kind == .linear || (kind == .radial && isRound) {
            shape.paint = stretched.map {
                .gradient(kind == .linear ? Self.linear($0, in: $1) : Self.circular($0, in: $1))
            }
            return [VectorNode(.shape(shape), [], attributes)]
        }
        let placement = stretched.map(Self.placement)
        let area = placement.union { $0.inverse.apply(to: shape.bounds.grown(by: 1)) }
            .intersection(Rect(from: .zero, to: .zero).grown(by: 1e5))
        guard !area.isEmpty else { return [] }
        let round = gradient.map { original in
            var gradient = original
            gradient.from = .zero
            gradient.to = Point(Self.unit, kind == .radial ? Self.unit : 0)
            return Paint.gradient(gradient)
        }
        let plane =
            kind == .radial
            ? [VectorNode(.shape(Shape(outline: Outline(area), paint: round)), [], attributes)]
            : conic(round, over: area, zoom: shapes.zoom * placement.maximum { $0.maxScale })
        shape.paint = Signal(constant: .color(.one))
        return VectorNode.masking(
            VectorNode.placing(plane, by: placement, attributes), by: [VectorNode(.shape(shape), [], attributes)],
            attributes)
    }

    private static func radii(of gradient: Gradient, in size: Size) -> Size {
        let span = (gradient.to - gradient.from) * size
        return Size(max(abs(span.x), 0.1), max(abs(span.y), 0.1))
    }

    /// Stretching tilts the lines of equal colour, so the end is not simply stretched with the start.
    private static func linear(_ original: Gradient, in size: Size) -> Gradient {
        let span = original.to - original.from
        let slope = (span.length > 1e-6 ? span / span.dot(span) : Point(0, 1e3)) / size
        var gradient = original
        gradient.from = original.from * size
        gradient.to = gradient.from + slope / slope.dot(slope)
        return gradient
    }

    private static func circular(_ original: Gradient, in size: Size) -> Gradient {
        var gradient = original
        gradient.from = original.from * size
        gradient.to = gradient.from + radii(of: original, in: size).x
        return gradient
    }

    /// Returns the transform from a radial or conic gradient's own coordinates to the shape's.
    private static func placement(of gradient: Gradient, in size: Size) -> Transform {
        let center = gradient.from * size
        guard gradient.kind == .conic else {
            return Transform(scale: radii(of: gradient, in: size) / unit, translation: center)
        }
        let span = gradient.to - gradient.from
        let degrees = span.length > 1e-6 ? atan2(span.y, span.x) * 180 / .pi : 90
        return Transform(scale: size / unit, translation: center) * Transform(scale: .one, degrees: degrees)
    }

    /// Draws a conic gradient into a picture if its colours are still, and otherwise as thin wedges.
    private func conic(_ paint: Signal<Paint>, over area: Rect, zoom: Double) -> [VectorNode] {
        guard !paint.isConstant else {
            let pixels = area.size * min(zoom * shapes.context.density, 512 / area.size.max())
            var key = ContentHash()
            key.add(area.minimum)
            key.add(area.maximum)
            for stop in paint.first.gradient?.stops ?? [] {
                key.add(stop.position)
                key.add(SIMD4<Float>(stop.color))
            }
            let bitmap = shapes.context.bitmap(of: area, pixels: pixels, key: key) {
                Shape(outline: Outline(area.grown(by: area.size.max())), paint: paint).layer(at: 0)
            }
            return VectorNode.showing(bitmap, in: Signal(constant: area), attributes)
        }
        let radius = 1.01 * area.corners.reduce(0) { max($0, $1.length) }
        // Opaque wedges overlap, so that no seam shows between them.
        let overlap = paint.values.allSatisfy { $0.minAlpha == 1 } ? 2 : 1
        func rim(_ index: Int) -> Point {
            Transform(scale: .one, degrees: 360 * Double(index) / Double(Self.wedgeCount)).xAxis * radius
        }
        return (0..<Self.wedgeCount).flatMap { index in
            var wedge = PathBuilder()
            wedge.line(to: rim(index))
            wedge.line(to: rim(min(index + overlap, Self.wedgeCount)))
            wedge.close()
            let position = (Double(index) + 0.5) / Double(Self.wedgeCount)
            let color = paint.map { $0.gradient.map { Paint.color($0.color(at: position)) } }
            return shapes.fill(.path(Signal(constant: wedge.finish()), .nonzero), with: color)
        }
    }
}

extension Gradient {
    func color(at position: Double) -> PremultipliedColor {
        guard let next = stops.firstIndex(where: { $0.position > position }) else {
            return stops[stops.count - 1].color
        }
        guard next > 0 else { return stops[0].color }
        let from = stops[next - 1]
        let to = stops[next]
        return from.color + (to.color - from.color) * ((position - from.position) / (to.position - from.position))
    }
}
