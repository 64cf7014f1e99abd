import LaminaGraphics

/// Writes shapes as SVG elements with presentation attributes.
struct SVGShapeWriter {
    let smil: SMIL
    let definitions: SVGDefinitions
    let fitter: TrackFitter

    func element(for shape: Shape) -> MarkupElement {
        let gradient = shape.paint.gradientAndStops
        var element: MarkupElement
        // A `use` would move the gradient along with each glyph.
        if case .glyphs(let glyphs) = shape.outline, gradient == nil {
            element = MarkupElement("g", content: glyphs.map(use).joined())
        } else {
            element = self.element(for: shape.outline)
        }
        let key = shape.stroke == nil ? "fill" : "stroke"
        if let (gradient, stops) = gradient {
            element.set(key, definitions.url(of: self.element(for: gradient, stops)))
        } else {
            smil.set(key, opacity: key + "-opacity", of: &element, to: fitter.color(shape.paint.map { $0.colors[0] }))
        }
        if shape.outline.fillRule == .evenodd { element.set("fill-rule", "evenodd") }
        if let stroke = shape.stroke { set(stroke, along: shape.outline, of: &element) }
        return element
    }

    func element(for outline: Outline) -> MarkupElement {
        guard case .box(let box) = outline else {
            let path = outline.path
            let track = fitter.path(path)
            guard !track.isConstant else {
                return MarkupElement(
                    "path", ["d": SVGPathData.text(of: path[fitter.spans.hull.lowerBound], decimals: track.decimals)])
            }
            let topology = path.first.topology
            var element = MarkupElement("path")
            smil.set("d", of: &element, to: track) {
                SVGPathData.text(of: $0, topology: topology, decimals: track.decimals)
            }
            return element
        }
        var element = MarkupElement("rect")
        smil.set("x", of: &element, to: fitter.lengths(box) { [$0.rect.minimum.x] }, default: 0)
        smil.set("y", of: &element, to: fitter.lengths(box) { [$0.rect.minimum.y] }, default: 0)
        smil.set("width", of: &element, to: fitter.lengths(box) { [$0.rect.size.x] }.notNegative)
        smil.set("height", of: &element, to: fitter.lengths(box) { [$0.rect.size.y] }.notNegative)
        smil.set("rx", of: &element, to: fitter.lengths(box) { [$0.radius] }.notNegative, default: 0)
        return element
    }

    private func use(_ glyph: Outline.PlacedGlyph) -> String {
        let decimals = fitter.decimals
        var key = glyph.outline.contentHash
        key.add(decimals)
        let id = definitions.id(for: key) {
            MarkupElement("path", ["d": SVGPathData.text(of: glyph.outline, decimals: decimals)])
        }
        let x = SMIL.number(glyph.origin.x, decimals: decimals)
        return MarkupElement("use", ["href": "#" + id, "x": x, "y": SMIL.number(glyph.origin.y, decimals: decimals)])
            .text
    }

    private func set(_ stroke: Signal<StrokeStyle>, along outline: Outline, of element: inout MarkupElement) {
        let style = stroke.first
        element.set("fill", "none")
        smil.set("stroke-width", of: &element, to: fitter.lengths(stroke) { [$0.width] }.notNegative, default: 1)
        if style.cap != .butt { element.set("stroke-linecap", style.cap.rawValue) }
        if style.join != .miter { element.set("stroke-linejoin", style.join.rawValue) }
        if style.join == .miter, style.miterLimit != 4 {
            element.set("stroke-miterlimit", SMIL.number(max(style.miterLimit, 1), decimals: 2))
        }
        if !style.dash.isEmpty {
            smil.set("stroke-dasharray", of: &element, to: fitter.factors(stroke, of: 100) { $0.dash }.notNegative)
            smil.set("stroke-dashoffset", of: &element, to: fitter.lengths(stroke) { [$0.dashOffset] }, default: 0)
        } else if stroke.values.contains(where: { $0.isTrimmed }) {
            // A trim is one dash, in percent of the length, with a gap that outlasts the path.
            let length = outline.estimatedLength
            let dash = fitter.factors(stroke, of: length) { [$0.end - $0.start] }.inPercent.notNegative
            element.set("pathLength", "100")
            smil.set("stroke-dasharray", of: &element, to: dash.map { $0 + [200] })
            smil.set(
                "stroke-dashoffset", of: &element, to: fitter.factors(stroke, of: length) { [-$0.start] }.inPercent,
                default: 0)
        }
    }

    private func element(for gradient: Signal<Gradient>, _ stops: Signal<[GradientStops.Stop]>) -> MarkupElement {
        let isLinear = gradient.first.kind == .linear
        var element = MarkupElement(isLinear ? "linearGradient" : "radialGradient", ["gradientUnits": "userSpaceOnUse"])
        func set(_ x: String, _ y: String, _ point: (Gradient) -> Point) {
            smil.set(x, of: &element, to: fitter.lengths(gradient) { [point($0).x] })
            smil.set(y, of: &element, to: fitter.lengths(gradient) { [point($0).y] })
        }
        if isLinear {
            set("x1", "y1") { $0.from }
            set("x2", "y2") { $0.to }
        } else {
            set("cx", "cy") { $0.from }
            if gradient.values.contains(where: { $0.focus != .zero }) {
                set("fx", "fy") { $0.from + $0.focus * $0.radius }
            }
            smil.set("r", of: &element, to: fitter.lengths(gradient) { [$0.radius] }.notNegative)
        }
        for index in stops.first.indices {
            var stop = MarkupElement("stop")
            let color = stops.map { $0[index].color }
            smil.set("offset", of: &stop, to: fitter.levels(stops) { [$0[index].position] })
            smil.set(
                "stop-color", opacity: "stop-opacity", of: &stop,
                to: (fitter.levels(color) { [$0.x, $0.y, $0.z] }, fitter.levels(color) { [$0.w] }))
            element.content += stop.text
        }
        return element
    }
}
