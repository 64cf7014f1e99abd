import LaminaGraphics
import LaminaScene

/// How a node looks, apart from where it is and what is inside it.
struct Style {
    let node: Node

    var box: RoundedBox {
        let isContinuous = node.template.place(of: .corners) != nil && node.word(.corners) == CornerStyle.continuous
        return RoundedBox(size: node.size, radii: node.quadruple(.radius) ?? .zero, isContinuous: isContinuous)
    }

    /// A nested stack keeps its screens within itself.
    var clips: Bool {
        if node.flag(.clip) || node.scrolling?.isEnabled == true { return true }
        return node.template.traits.contains(.navigator) && node !== node.world.frontHost
    }

    var textPaint: Paint { node.owner(of: .color)?.style.paint(.color) ?? .black }

    /// Whether it has a shadow, a border or a stroke: of its own, or from a transition that is running.
    func has(_ trait: Traits) -> Bool {
        node.template.traits.contains(trait) || node.entry?.isDriven { $0.traits.contains(trait) } == true
    }

    func apply(to layer: Layer) {
        let content = node.content
        layer.box = box
        layer.content = content?.drawn
        layer.fill = content?.takesFill == true ? nil : paint(.fill)
        if let color = node.stack?.background { layer.fill = .color(color) }
        let width = has(.border) ? node.number(.borderWidth) : 0
        layer.border = width > 0 ? Border(width: width, paint: paint(.borderColor) ?? .black) : nil
        layer.shadow = has(.shadow) ? shadow(.shadowColor, .shadowRadius, .shadowOffset) : nil
        layer.innerShadows =
            has(.innerShadow)
            ? shadow(.innerShadowColor, .innerShadowRadius, .innerShadowOffset).map { [$0] } ?? [] : []
        layer.blur = node.number(.blur)
        layer.backdropBlur = node.number(.backdropBlur)
        layer.dim = node.number(.dim)
        layer.filter = ColorFilter(saturation: node.number(.saturation))
        layer.backdropSaturation = node.number(.backdropSaturation)
        layer.blend = node.template.place(of: .blend) == nil ? .normal : node.word(.blend)
        layer.clips = clips
    }

    private func shadow(_ color: Property, _ radius: Property, _ offset: Property) -> Shadow? {
        let shade = node.color(color) ?? PremultipliedColor(color.definition.standard ?? [0, 0, 0, 0])
        guard shade.w > 0 else { return nil }
        return Shadow(color: shade, radius: node.number(radius), offset: node.point(offset) ?? .zero)
    }

    func paint(_ property: Property) -> Paint? {
        guard let place = node.template.place(of: property), let first = node.color(property) else { return nil }
        let binding = node.template.bindings[place]
        if binding.count > 4, let parts = property.gradient { return .gradient(gradient(of: binding, parts)) }
        if first.w > 0 { return .color(first) }
        return property == .fill ? nil : .color(.zero)
    }

    private func gradient(of colors: Binding, _ parts: GradientParts) -> Gradient {
        let kind: Gradient.Kind = node.word(parts.type)
        let from = node.point(parts.from) ?? kind.standardEnds.from
        let to = node.point(parts.to) ?? kind.standardEnds.to
        let positions = Array(node.numbers(parts.stops))
        let count = colors.count / 4
        let stops = (0..<count).map { index in
            Gradient.Stop(
                position: index < positions.count ? positions[index] : Double(index) / Double(count - 1),
                color: node.caches.values.quadruple(at: colors.offset + 4 * index))
        }
        return Gradient(kind: kind, stops: stops, from: from, to: to)
    }
}

extension Gradient.Kind {
    fileprivate var standardEnds: (from: Point, to: Point) {
        switch self {
        case .linear: (Point(0.5, 0), Point(0.5, 1))
        case .radial: (Point(0.5, 0.5), Point(1, 1))
        case .conic: (Point(0.5, 0.5), Point(0.5, 0))
        }
    }
}

extension Paint {
    static var black: Paint { .color(Color.black.premultiplied) }
}

extension Node {
    var style: Style { Style(node: self) }
}
