import LaminaGraphics
import LaminaModel

/// Applies a node's visual properties, such as fill, border, shadows and filters, to its render layer. Position and
/// children are handled elsewhere.
package struct Style {
    let node: Node

    package var box: RoundedBox {
        let isContinuous =
            node.template.bindingIndex(of: .corners) != nil && node.keyword(.corners) == CornerStyle.continuous
        var radii = node.quadruple(.radius) ?? .zero
        if node.archetype.mirroring.isUprightInRightToLeft { radii = radii[SIMD4(1, 0, 3, 2)] }
        return RoundedBox(size: node.size, radii: radii, isContinuous: isContinuous)
    }

    /// True if the node clips its children. Scrollers and nested navigation stacks do so implicitly.
    package var clips: Bool {
        if node.flag(.clip) || node.scrolling?.isEnabled == true { return true }
        return node.template.traits.contains(.navigator) && node !== node.world.rootStackHost
    }

    var textPaint: Paint { node.owner(of: .color)?.style.paint(.color) ?? .color(DefaultTextColor(node: node).color) }

    /// Returns true if the node has a trait such as a shadow, border or stroke, either of its own or from a running
    /// transition.
    func has(_ trait: LayerTraits) -> Bool {
        node.template.traits.contains(trait) || node.entry?.isDriven { $0.traits.contains(trait) } == true
    }

    @inline(never) func apply(to layer: Layer) {
        let content = node.content
        layer.box = box
        let isChanging = ContentChange(of: node)?.isInProgress == true
        layer.content = isChanging ? nil : content?.drawn
        layer.fill = content?.usesFill == true || node.template.svgPartContent?.part != nil ? nil : paint(.fill)
        if let color = node.stack?.background { layer.fill = .color(color) }
        let width = has(.border) ? node.number(.borderWidth) : 0
        layer.border = width > 0 ? Border(width: width, paint: paint(.borderColor) ?? .black) : nil
        if has(.shadow) || !layer.shadows.isEmpty {
            layer.shadows = has(.shadow) ? shadows(.shadowColor, .shadowRadius, .shadowOffset, .shadowSpread) : []
        }
        if has(.innerShadow) || !layer.innerShadows.isEmpty {
            layer.innerShadows =
                has(.innerShadow)
                ? shadows(.innerShadowColor, .innerShadowRadius, .innerShadowOffset, .innerShadowSpread) : []
        }
        layer.glass = has(.glass) ? glass : nil
        layer.blur = node.number(.blur)
        layer.backdropBlur = node.number(.backdropBlur)
        layer.dim = node.number(.dim)
        layer.filter = ColorFilter(saturation: node.number(.saturation))
        if has(.filtered) {
            layer.filter.brightness = node.number(.brightness)
            layer.filter.contrast = node.number(.contrast)
            layer.filter.hueRotation = node.number(.hueRotate)
        }
        layer.backdropSaturation = node.number(.backdropSaturation)
        layer.blend = node.template.bindingIndex(of: .blend) == nil ? .normal : node.keyword(.blend)
        layer.clips = clips
        for feature in node.features { feature.applyStyle(of: node, to: layer) }
        MergedShape(of: node)?.takeStyle(from: layer)
        Preserve3DContext(rootedAt: node)?.takeStyle(from: layer)
    }

    /// Builds the shadows from four list-valued properties. A property with fewer values than there are shadows repeats
    /// them cyclically.
    private func shadows(_ color: Property, _ radius: Property, _ offset: Property, _ spread: Property) -> [Shadow] {
        let parts = [color, radius, offset, spread].map { property in
            let own = node.numbers(property)
            return own.isEmpty ? property.definition.defaultValue ?? [0] : own
        }
        return (0..<max(parts[0].count / 4, parts[1].count, parts[2].count / 2)).map { index in
            func value(_ part: Int, _ offset: Int) -> Double { parts[part][offset % parts[part].count] }
            return Shadow(
                color: parts[0].quadruple(at: 4 * index % parts[0].count), radius: value(1, index),
                offset: Point(value(2, 2 * index), value(2, 2 * index + 1)), spread: value(3, index))
        }.filter { $0.color.w > 0 }
    }

    private var glass: Glass? {
        let amount = node.number(.glassAmount)
        guard amount > 0 else { return nil }
        let defaultTint = node.isDark ? Color(hex: 0x18181C, alpha: 0.42) : Color(hex: 0xFFFFFF, alpha: 0.36)
        return Glass(
            amount: amount,
            frost: node.number(.glassFrost) * amount, bend: node.number(.glassBend) * amount,
            depth: node.number(.glassDepth), light: node.number(.glassLight) * amount * (node.isDark ? 0.55 : 1),
            saturation: 1 + (node.number(.glassSaturation) - 1) * amount,
            tint: (node.color(.glassTint) ?? defaultTint.premultiplied) * amount)
    }

    func paint(_ property: Property) -> Paint? {
        guard let bindingIndex = node.template.bindingIndex(of: property), let first = node.color(property) else {
            return nil
        }
        let binding = node.template.bindings[bindingIndex]
        if binding.count > 4, let parts = property.gradient { return .gradient(gradient(of: binding, parts)) }
        if first.w > 0 { return .color(first) }
        return property == .fill ? nil : .color(.zero)
    }

    private func gradient(of colors: Binding, _ parts: GradientParts) -> Gradient {
        let kind: Gradient.Kind = node.keyword(parts.type)
        var from = node.point(parts.from) ?? kind.defaultEndpoints.from
        var to = node.point(parts.to) ?? kind.defaultEndpoints.to
        if node.archetype.mirroring.isUprightInRightToLeft, node.template.content != .path {
            (from.x, to.x) = (1 - from.x, 1 - to.x)
        }
        let positions = node.numbers(parts.stops)
        let count = colors.count / 4
        let stops = (0..<count).map { index in
            Gradient.Stop(
                position: index < positions.count ? positions[index] : Double(index) / Double(count - 1),
                color: node.quadruple(at: colors.offset + 4 * index))
        }
        var gradient = Gradient(kind: kind, stops: stops, from: from, to: to)
        guard kind == .mesh else { return gradient }
        gradient.grid = meshGrid(parts, count: count)
        if gradient.grid == nil { gradient.kind = .linear }
        return gradient
    }

    /// Returns nil if the colours make no grid, as while keyframes go from another kind of gradient to a mesh.
    private func meshGrid(_ parts: GradientParts, count: Int) -> MeshGrid? {
        var grid = MeshGrid(columns: (node.number(parts.columns) + 0.5).floored, count: count)
        let numbers = node.numbers(parts.points)
        if numbers.count == 2 * count { grid?.points = (0..<count).map { Point(numbers[2 * $0], numbers[2 * $0 + 1]) } }
        return grid
    }
}

extension Paint {
    static var black: Paint { .color(Color.black.premultiplied) }
}

extension Node {
    package var style: Style { Style(node: self) }
}
