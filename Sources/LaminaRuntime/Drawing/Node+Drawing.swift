import LaminaGraphics
import LaminaScene

// Keeps each node's `Layer` in step with what it shows. What still holds is not touched.
extension Node {
    /// The children that are drawn, back to front.
    var orderedChildren: [Node] {
        let drawn = children.filter(\.isDrawn)
        guard template.children.contains(where: { $0.declared.contains(.z) }) else { return drawn }
        return drawn.map { ($0, $0.number(.z)) }.sorted { $0.1 < $1.1 }.map(\.0)
    }

    /// False for a shared element that is drawn elsewhere.
    private var isInPlace: Bool { rareState.map { $0.flightCount == 0 && $0.lentTo == nil } ?? true }

    /// `window` is the part of the parent's content that may be in sight, inside a scroller.
    func updateLayer(window: Rect? = nil) {
        if window != nil || self.window != nil { look(through: window) }
        refresh(.drawing) {
            place()
            var isRestyled = false
            refresh(.style) {
                updateStyle()
                isRestyled = true
            }
            layer.opacity = isTurnedAway ? 0 : number(.opacity)
            guard isRestyled || !template.children.isEmpty || stack != nil || mask != nil || entry != nil else {
                return layer.commitPlacement()
            }
            if !template.children.isEmpty || stack != nil { updateChildren() }
            if mask != nil || entry != nil { updateMask() }
            layer.commit()
        }
    }

    private func look(through outer: Rect?) {
        guard !template.children.isEmpty, !template.declared.contains(.scroll) else { return }
        place()
        let isFlat = layer.projection == nil && layer.transform.isInvertible && rareState?.flightCount ?? 0 == 0
        setWindow(isFlat && template.repetition == nil ? outer.map(layer.transform.inverse.apply(to:)) : nil)
    }

    private func setWindow(_ new: Rect?) {
        guard new != window else { return }
        window = new
        for memo in [Memo.order, .interior, .drawing] { forget(memo) }
    }

    private func updateChildren() {
        let scroller = template.declared.contains(.scroll) ? scroller : nil
        if scroller != nil {
            // In steps of its own size, with at least as much to spare, so that the rows in hand seldom change.
            let step = Size(max(size(0), 200), max(size(1), 200))
            let corner = (-Point(contentShift(0), contentShift(1)) / step).rounded(.down)
            setWindow(Rect(from: (corner - 1) * step, to: (corner + 3) * step))
        }
        let holder = scroller?.content ?? layer
        refresh(.interior) {
            refresh(.order) {
                drawn = orderedChildren.filter { window == nil || $0.mayShow(in: window) }
                holder.children = drawn.filter(\.isInPlace).map(\.layer)
            }
            for child in drawn { child.updateLayer(window: window) }
            if let stack {
                holder.children = stack.layers() + drawn.filter(\.isInPlace).map(\.layer)
            }
            if scroller != nil { holder.commit() }
        }
        guard let scroller else { return }
        let shifted = Layer()
        shifted.transform = Transform(translation: Point(contentShift(0), contentShift(1)))
        shifted.children = [scroller.content]
        shifted.commit()
        layer.children = [shifted] + scroller.indicators(of: self)
    }

    /// Only the copies of a repeat are left out, as a plain layer may hold rows far outside its own box.
    private func mayShow(in window: Rect?) -> Bool {
        guard let window, template.repetition != nil else { return true }
        place()
        return layer.projection != nil
            || !layer.transform.apply(to: Rect(size: size)).grown(by: 1).intersection(window).isEmpty
    }

    private func updateMask() {
        let own = mask.flatMap { $0.isDrawn ? $0 : nil }
        own?.updateLayer()
        layer.mask = own?.layer
        guard entry?.drives(PropertySet(.maskFrame, through: .maskFrame)) == true, let frame = four(.maskFrame) else {
            return
        }
        let cutout = Layer()
        cutout.box = RoundedBox(size: Size(max(frame[2], 0), max(frame[3], 0)), radii: four(.maskRadius) ?? .zero)
        cutout.transform = Transform(translation: Point(frame[0], frame[1]))
        cutout.fill = .color(.one)
        cutout.commit()
        layer.mask = cutout
        guard let own else { return }
        let both = Layer()
        (both.children, both.mask) = ([own.layer], cutout)
        both.commit()
        layer.mask = both
    }

    /// Whether it has a shadow, a border or a stroke: of its own, or from a transition that is running.
    func has(_ first: Property, through last: Property) -> Bool {
        let group = PropertySet(first, through: last)
        return template.declared.meets(group) || entry?.drives(group) == true
    }

    private func updateStyle() {
        layer.box = roundedBox
        layer.content = content
        layer.fill = template.declared.contains(.path) ? nil : paint(.fill)
        if let stack, let color = stack.background { layer.fill = .color(color) }
        let width = has(.borderWidth, through: .borderTo) ? number(.borderWidth) : 0
        layer.border =
            width > 0 ? Border(width: width, paint: paint(.borderColor) ?? .color(Color.black.premultiplied)) : nil
        layer.shadow = shadow(.shadowColor, .shadowRadius, .shadowOffset)
        layer.innerShadow = shadow(.innerShadowColor, .innerShadowRadius, .innerShadowOffset)
        (layer.blur, layer.backdropBlur, layer.dim) = (number(.blur), number(.backdropBlur), number(.dim))
        (layer.saturation, layer.backdropSaturation) = (number(.saturation), number(.backdropSaturation))
        layer.blend = flag(.blend) ? word(.blend) : .normal
        layer.clips = clips
    }

    private func shadow(_ color: Property, _ radius: Property, _ offset: Property) -> Shadow? {
        guard has(color, through: offset) else { return nil }
        let shade = four(color) ?? PremultipliedColor(color.definition.standard ?? [0, 0, 0, 0])
        return shade.w > 0 ? Shadow(color: shade, radius: number(radius), offset: point(offset) ?? .zero) : nil
    }

    func paint(_ property: Property) -> Paint? {
        guard let place = template.place(of: property), let first = four(property) else { return nil }
        let count = template.bindings[place].count / 4
        guard count > 1 else { return first.w > 0 ? .color(first) : property == .fill ? nil : .color(.zero) }
        let parts = property.gradient
        let kind: Gradient.Kind = word(parts.type)
        let from = point(parts.from) ?? (kind == .linear ? Point(0.5, 0) : Point(0.5, 0.5))
        let to = point(parts.to) ?? (kind == .linear ? Point(0.5, 1) : kind == .radial ? Point(1, 1) : Point(0.5, 0))
        let (positions, start) = (Array(numbers(parts.stops)), template.bindings[place].offset)
        let stops = (0..<count).map { index in
            let offset = start + 4 * index
            return Gradient.Stop(
                position: index < positions.count ? positions[index] : Double(index) / Double(count - 1),
                color: PremultipliedColor(values[offset], values[offset + 1], values[offset + 2], values[offset + 3]))
        }
        return .gradient(Gradient(kind: kind, stops: stops, from: from, to: to))
    }
}
