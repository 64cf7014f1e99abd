import Glibc
import LaminaGraphics
import LaminaScene

/// A shared element's box and trim, in its stack's points.
struct FlightLook {
    var center: Point
    var size: Size
    var degrees: Double
    var radii: SIMD4<Double>
    var opacity: Double = 1
    /// What the clips around it leave in sight.
    var visible: Rect
    var fill: PremultipliedColor
    var border: (width: Double, color: PremultipliedColor) = (0, .zero)
    var shadow: Shadow = Shadow(color: .zero, radius: 0, offset: .zero)

    var transform: Transform {
        Transform(translation: center) * Transform(scale: .one, degrees: degrees) * Transform(translation: -size / 2)
    }

    /// Contents keep their shape, and grow with the box's width.
    func contentScale(for node: Node) -> Double { size.x / max(node.size(.horizontal), 1e-6) }

    /// Where a node would show if its screen were at rest in the passages that carry it.
    init(_ node: Node, in stack: Stack) {
        let host = stack.host
        let carriers = stack.entries.compactMap(\.passage).filter { $0.carries(node) }
        var map = Transform.identity
        // Far larger than the stack, so that an element with no clip around it has none in flight.
        visible = Rect(size: host.size).grown(by: host.size.max())
        for outer in node.lineage.prefix(while: { $0 !== host }).reversed() {
            if outer.parent === host {
                map = map * Self.transform(of: outer, restingIn: carriers)
                continue
            }
            map = map * (outer.placement.toParent.affine ?? outer.layer.transform)
            opacity *= outer.number(.opacity)
            guard outer !== node, outer.style.clips, !outer.flights.isFlying else { continue }
            let cut = map.apply(to: Rect(size: outer.size))
            let common = visible.intersection(cut)
            visible = common.isEmpty ? cut : common
        }
        node.drawing.update()
        let layer = node.layer
        let zoom = abs(map.determinant).squareRoot()
        center = map.apply(to: node.size / 2)
        size = node.size * Size(map.xAxis.length, map.yAxis.length)
        degrees = atan2(map.xAxis.y, map.xAxis.x) * 180 / .pi
        radii = layer.box.radii * zoom
        fill = layer.fill?.solidColor ?? .zero
        if let own = layer.border, let color = own.paint.solidColor { border = (own.width * zoom, color) }
        if let own = layer.shadow {
            shadow = Shadow(color: own.color, radius: own.radius * zoom, offset: own.offset * zoom)
        }
    }

    /// A screen's transform without what some passages are doing to it.
    private static func transform(of screen: Node, restingIn passages: [Passage]) -> Transform {
        func value(_ property: Property) -> Double {
            guard let place = screen.template.place(of: property) else { return screen.number(property) }
            let binding = screen.template.bindings[place]
            let driven = screen.entry?.applyingTransitions(to: binding, restingIn: passages)
            return driven?.first ?? binding.components.first?.number(in: screen) ?? 0
        }
        let pivot = screen.placement.pivot
        let origin = Point(value(.x) + value(.translateX), value(.y) + value(.translateY)) + pivot
        let turn = Transform(scale: Size(value(.scaleX), value(.scaleY)) * value(.scale), degrees: value(.rotate))
        return Transform(translation: origin) * turn * Transform(translation: -pivot)
    }

    mutating func move(towards other: FlightLook, by share: Double) {
        func mix<Vector: SIMD<Double>>(_ from: Vector, _ to: Vector) -> Vector { from + (to - from) * share }
        func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * share }
        center = mix(center, other.center)
        size = pointwiseMax(mix(size, other.size), .zero)
        degrees = mix(degrees, other.degrees)
        opacity = mix(opacity, other.opacity)
        radii = mix(radii, other.radii)
        fill = mix(fill, other.fill)
        visible = Rect(
            from: mix(visible.minimum, other.visible.minimum), to: mix(visible.maximum, other.visible.maximum))
        border = (mix(border.width, other.border.width), mix(border.color, other.border.color))
        shadow = Shadow(
            color: mix(shadow.color, other.shadow.color), radius: max(mix(shadow.radius, other.shadow.radius), 0),
            offset: mix(shadow.offset, other.shadow.offset))
    }
}

extension Paint {
    var solidColor: PremultipliedColor? { if case .color(let color) = self { color } else { nil } }
}
