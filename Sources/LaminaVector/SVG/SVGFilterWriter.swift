import LaminaGraphics

/// Writes blurs, shadows, colour filters and blends as SVG filters.
struct SVGFilterWriter {
    /// The matrix that makes every pixel opaque, and keeps its straight colour.
    private static let opaque: String = "1 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 1"

    let smil: SMIL
    let fitter: TrackFitter

    /// Returns an element that covers a rectangle, rounded outwards.
    static func element(_ name: String, over rect: Rect, _ attributes: KeyValuePairs<String, String> = [:])
        -> MarkupElement
    {
        let area = PixelRect(covering: rect.intersection(Rect(size: .zero).grown(by: 1e5)))
        var element = MarkupElement(name, attributes)
        for (key, number) in [("x", area.left), ("y", area.top), ("width", area.width), ("height", area.height)] {
            element.set(key, String(area.isEmpty ? 0 : number))
        }
        return element
    }

    static func filter(over rect: Rect, _ primitives: [MarkupElement]) -> MarkupElement {
        var filter = element("filter", over: rect, ["filterUnits": "userSpaceOnUse"])
        filter.content = primitives.map { $0.text }.joined()
        return filter
    }

    func primitives(for blur: VectorNode.Blur) -> [MarkupElement] {
        var primitive = MarkupElement("feGaussianBlur")
        smil.set("stdDeviation", of: &primitive, to: fitter.lengths(blur.sigma) { [$0] }.notNegative)
        return [primitive] + (blur.isOpaque ? [MarkupElement("feColorMatrix", ["values": Self.opaque])] : [])
    }

    /// Returns the primitives that bend the result of those before them. `url` has the displacement map.
    func primitives(for refraction: VectorNode.Refraction, mapAt url: String, in area: Rect) -> [MarkupElement] {
        var map = MarkupElement("feImage", ["href": url, "x": "0", "y": "0", "preserveAspectRatio": "none"])
        smil.set("width", of: &map, to: fitter.lengths(refraction.size) { [$0.x] }.notNegative)
        smil.set("height", of: &map, to: fitter.lengths(refraction.size) { [$0.y] }.notNegative)
        var displacement = Self.element(
            "feDisplacementMap", over: area, ["in": "b", "in2": "m", "xChannelSelector": "R", "yChannelSelector": "G"])
        smil.set("scale", of: &displacement, to: fitter.lengths(refraction.bend) { [2 * $0] })
        // The map's own edge is soft, so it is laid over the level that shifts nothing.
        map.set("result", "m")
        return [
            MarkupElement("feOffset", ["result": "b"]), map,
            MarkupElement("feFlood", ["flood-color": "#808000", "result": "n"]),
            MarkupElement("feComposite", ["in": "m", "in2": "n", "result": "m"]), displacement,
        ]
    }

    func primitives(for shadows: [Signal<Shadow>], hidesSource: Bool) -> [MarkupElement] {
        var primitives: [MarkupElement] = []
        var merge = MarkupElement("feMerge")
        for (index, shadow) in shadows.enumerated().reversed() {
            var offset = MarkupElement("feOffset", ["in": "SourceAlpha"])
            smil.set("dx", of: &offset, to: fitter.lengths(shadow) { [$0.offset.x] }, default: 0)
            smil.set("dy", of: &offset, to: fitter.lengths(shadow) { [$0.offset.y] }, default: 0)
            primitives.append(offset)
            for (name, sign) in [("dilate", 1.0), ("erode", -1)] where shadow.maximum(of: { $0.spread * sign }) > 0 {
                var spread = MarkupElement("feMorphology", ["operator": name])
                smil.set("radius", of: &spread, to: fitter.lengths(shadow) { [max($0.spread * sign, 0)] }.notNegative)
                primitives.append(spread)
            }
            var blur = MarkupElement("feGaussianBlur", ["result": "b"])
            smil.set("stdDeviation", of: &blur, to: fitter.lengths(shadow) { [$0.radius] }.notNegative)
            var flood = MarkupElement("feFlood")
            smil.set("flood-color", opacity: "flood-opacity", of: &flood, to: fitter.color(shadow.map { $0.color }))
            primitives += [
                blur, flood, MarkupElement("feComposite", ["in2": "b", "operator": "in", "result": "s\(index)"]),
            ]
            merge.content += MarkupElement("feMergeNode", ["in": "s\(index)"]).text
        }
        if !hidesSource { merge.content += MarkupElement("feMergeNode", ["in": "SourceGraphic"]).text }
        return primitives + [merge]
    }

    func primitives(for filter: Signal<ColorFilter>) -> [MarkupElement] {
        let steps = filter.map(ColorMatrix.steps)
        return steps.first.indices.filter { index in steps.values.contains { !$0[index].isIdentity } }.map { index in
            let values = fitter.track(steps, tolerance: 0.001) { steps in
                steps[index].rows.flatMap { [$0.x, $0.y, $0.z, 0, $0.w] } + [0, 0, 0, 1, 0]
            }
            var primitive = MarkupElement("feColorMatrix")
            smil.set("values", of: &primitive, to: values)
            return primitive
        }
    }

    /// Returns the primitive that adds the input `b` to another.
    static func sum(of source: String, plus constant: String = "0", in area: Rect) -> MarkupElement {
        element(
            "feComposite", over: area,
            ["in": source, "in2": "b", "operator": "arithmetic", "k2": "1", "k3": "1", "k4": constant, "result": "s"])
    }

    /// Returns the primitives that blend the source with the input `b`, for drawing over the backdrop that `b` copies.
    static func primitives(for mode: BlendMode, in area: Rect) -> [MarkupElement] {
        func primitive(_ name: String, _ attributes: KeyValuePairs<String, String>) -> MarkupElement {
            element(name, over: area, attributes)
        }
        // A sum replaces the backdrop wherever the source draws at all.
        let anyAlpha = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 255 0"
        let replacing = [
            primitive("feColorMatrix", ["in": "SourceGraphic", "values": anyAlpha, "result": "a"]),
            primitive("feComposite", ["in": "s", "in2": "a", "operator": "in"]),
        ]
        switch mode {
        case .plus, .plusLighter:
            return [sum(of: "SourceGraphic", in: area)] + replacing
        case .plusDarker:
            let white = primitive("feFlood", ["flood-color": "#fff", "result": "w"])
            let overWhite = primitive("feComposite", ["in": "SourceGraphic", "in2": "w", "result": "w"])
            return [white, overWhite, sum(of: "w", plus: "-1", in: area)] + replacing
        default:
            let name = mode.rawValue.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
            return [
                primitive("feColorMatrix", ["in": "SourceGraphic", "values": opaque]),
                primitive("feBlend", ["in2": "b", "mode": name]),
                primitive("feComposite", ["in2": "SourceGraphic", "operator": "in"]),
            ]
        }
    }

    /// Returns the primitives that turn a mask of an inverted mode into its alpha.
    static func primitives(inverting mode: MaskMode) -> [MarkupElement] {
        let white = "0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 "
        guard mode.readsLuminance else { return [MarkupElement("feColorMatrix", ["values": white + "0 0 0 -1 1"])] }
        return [
            MarkupElement("feFlood", ["result": "b"]),
            MarkupElement("feComposite", ["in": "SourceGraphic", "in2": "b"]),
            MarkupElement("feColorMatrix", ["values": white + "-.213 -.715 -.072 0 1"]),
        ]
    }
}
