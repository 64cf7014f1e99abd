import Glibc
import LaminaGraphics
import LaminaScene

/// A shared element's box and trim, in its stack's points.
struct FlightLook {
    var center: Point
    var size: Size
    var degrees: Double
    var radii: SIMD4<Double>
    var opacity: Double
    /// What the clips around it leave in sight.
    var visible: Rect
    var fill: PremultipliedColor
    var border: (width: Double, color: PremultipliedColor)
    var shadow: Shadow

    var transform: Transform {
        Transform(translation: center) * Transform(scale: .one, degrees: degrees) * Transform(translation: -size / 2)
    }

    /// Contents keep their shape, and grow with the box's width.
    func contentScale(for node: Node) -> Double { size.x / max(node.size(0), 1e-6) }

    /// Where a node would show if its screen were at rest in the passages that carry it.
    fileprivate init(_ node: Node, in stack: Stack) {
        let host = stack.host
        let carriers = stack.entries.compactMap(\.passage).filter {
            $0.pairs.contains { $0.lower === node || $0.upper === node }
        }
        var (map, opacity) = (Transform.identity, 1.0)
        // Far larger than the stack, so that an element with no clip around it has none in flight.
        visible = Rect(size: host.size).grown(by: host.size.max())
        for outer in node.lineage.prefix(while: { $0 !== host }).reversed() {
            let isScreen = outer.parent === host
            map =
                map * (isScreen ? outer.restingTransform(in: carriers) : outer.toParent.affine ?? outer.layer.transform)
            if !isScreen { opacity *= outer.number(.opacity) }
            if !isScreen, outer !== node, outer.clips, outer.rareState?.flightCount ?? 0 == 0 {
                let cut = map.apply(to: Rect(size: outer.size))
                let common = visible.intersection(cut)
                visible = common.isEmpty ? cut : common
            }
        }
        node.updateLayer()
        let (layer, zoom) = (node.layer, abs(map.determinant).squareRoot())
        center = map.apply(to: node.size / 2)
        size = node.size * Size(map.xAxis.length, map.yAxis.length)
        degrees = atan2(map.xAxis.y, map.xAxis.x) * 180 / .pi
        radii = layer.box.radii * zoom
        self.opacity = opacity
        fill = layer.fill?.solidColor ?? .zero
        border = layer.border.flatMap { own in own.paint.solidColor.map { (own.width * zoom, $0) } } ?? (0, .zero)
        shadow =
            layer.shadow.map { Shadow(color: $0.color, radius: $0.radius * zoom, offset: $0.offset * zoom) }
            ?? Shadow(color: .zero, radius: 0, offset: .zero)
    }

    fileprivate mutating func move(towards other: FlightLook, by share: Double) {
        func mix<Vector: SIMD<Double>>(_ from: Vector, _ to: Vector) -> Vector { from + (to - from) * share }
        func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * share }
        center = mix(center, other.center)
        size = pointwiseMax(mix(size, other.size), .zero)
        (degrees, opacity) = (mix(degrees, other.degrees), mix(opacity, other.opacity))
        (radii, fill) = (mix(radii, other.radii), mix(fill, other.fill))
        visible = Rect(
            from: mix(visible.minimum, other.visible.minimum), to: mix(visible.maximum, other.visible.maximum))
        border = (mix(border.width, other.border.width), mix(border.color, other.border.color))
        shadow = Shadow(
            color: mix(shadow.color, other.shadow.color), radius: max(mix(shadow.radius, other.shadow.radius), 0),
            offset: mix(shadow.offset, other.shadow.offset))
    }
}

/// One element in flight. If several transitions carry it at once, each goes on from where the one before has it.
private struct Flight {
    var look: FlightLook
    /// Each node that it stands for, with how far it has come over those before.
    var faces: [(node: Node, share: Double)]
    /// It is drawn above this screen.
    var screen: Node

    var layer: Layer {
        let box = Layer()
        let isContinuous = faces.contains { $0.node.layer.box.isContinuous }
        box.box = RoundedBox(size: look.size, radii: look.radii, isContinuous: isContinuous)
        box.transform = Transform(translation: -look.visible.minimum) * look.transform
        box.opacity = look.opacity.clamped(0, 1)
        box.fill = look.fill.w > 0 ? .color(look.fill) : nil
        box.border = look.border.width > 0 ? Border(width: look.border.width, paint: .color(look.border.color)) : nil
        box.shadow = look.shadow.color.w > 0 ? look.shadow : nil
        box.clips = faces.contains { $0.node.layer.clips }
        // The faces' shares add up to one, and so does their light: a cross-fade with no dip half way.
        let blend = Layer()
        var rest = 1.0
        for (node, share) in faces.reversed() {
            blend.children.insert(face(of: node, opacity: rest * share, isContinuous: isContinuous), at: 0)
            rest *= 1 - share
        }
        blend.isIsolated = true
        blend.commit()
        box.children = [blend]
        box.commit()
        let window = Layer()
        window.box = RoundedBox(size: look.visible.size)
        window.transform = Transform(translation: look.visible.minimum)
        (window.clips, window.children) = (true, [box])
        window.commit()
        return window
    }

    private func face(of node: Node, opacity: Double, isContinuous: Bool) -> Layer {
        let (own, face, scale) = (node.layer, Layer(), max(look.contentScale(for: node), 1e-6))
        face.box = RoundedBox(size: look.size / scale, radii: look.radii / scale, isContinuous: isContinuous)
        face.transform = Transform(scale: Size(repeating: scale))
        (face.opacity, face.blend) = (opacity, .plus)
        face.fill = own.fill?.solidColor == nil ? own.fill : nil
        face.border = own.border?.paint.solidColor == nil ? own.border : nil
        (face.content, face.children, face.innerShadow, face.dim) = (
            own.content, own.children, own.innerShadow, own.dim
        )
        (face.mask, face.blur, face.saturation) = (own.mask, own.blur, own.saturation)
        (face.backdropBlur, face.backdropSaturation) = (own.backdropBlur, own.backdropSaturation)
        face.commit()
        return face
    }
}

extension Stack {
    /// The layers of its entries and of the elements that fly between them, back to front.
    func layers() -> [Layer] {
        let drawn = drawnEntries
        for entry in drawn { entry.node.updateLayer() }
        var flights: [Flight] = []
        for passage in entries.compactMap(\.passage) where passage.isRunning {
            for pair in passage.pairs where !pair.lower.isDismantled && !pair.upper.isDismantled {
                let index = flights.firstIndex { $0.faces.contains { $0.node === pair.lower } } ?? flights.count
                if index == flights.count {
                    flights.append(
                        Flight(
                            look: FlightLook(pair.lower, in: self), faces: [(pair.lower, 1)],
                            screen: passage.upper))
                }
                // It has arrived once a sheet is at its lowest detent.
                let lowest = passage.upper.entry?.detents.min() ?? 1
                let share = lowest < 1 ? min(passage.presence / lowest, 1) : passage.presence
                flights[index].look.move(towards: FlightLook(pair.upper, in: self), by: share)
                flights[index].faces.append((pair.upper, share.clamped(0, 1)))
                flights[index].screen = passage.upper
            }
        }
        for flight in flights { for face in flight.faces { face.node.rare.flying = (host, flight.look) } }
        return drawn.flatMap { entry in [entry.node.layer] + flights.filter { $0.screen === entry.node }.map(\.layer) }
    }
}

extension Node {
    /// The layers on show inside it that have a `shared` key, back to front.
    var sharedElements: [(key: String, node: Node)] {
        let own = entry == nil ? text(.shared).flatMap { $0.isEmpty ? nil : [($0, self)] } ?? [] : []
        return own + (stack?.top?.node.sharedElements ?? [])
            + orderedChildren.filter(\.isShown).flatMap(\.sharedElements)
    }

    /// A screen's transform without what some passages are doing to it.
    fileprivate func restingTransform(in passages: [Passage]) -> Transform {
        func value(_ property: Property) -> Double {
            guard let place = template.place(of: property) else { return number(property) }
            let binding = template.bindings[place]
            var value = binding.components.first?.number(in: self) ?? 0
            entry?.applyTransitions(to: binding, pinned: passages, values: { _ in value }) { value = $1 }
            return value
        }
        let pivot = (point(.anchor) ?? Point(0.5, 0.5)) * size
        let origin = Point(value(.x) + value(.translateX), value(.y) + value(.translateY)) + pivot
        let turn = Transform(scale: Size(value(.scaleX), value(.scaleY)) * value(.scale), degrees: value(.rotate))
        return Transform(translation: origin) * turn * Transform(translation: -pivot)
    }
}

extension Paint {
    fileprivate var solidColor: PremultipliedColor? { if case .color(let color) = self { color } else { nil } }
}
