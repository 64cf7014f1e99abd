import Glibc
import LaminaGraphics

/// Writes nodes as the items of a shape layer, which are listed from front to back.
struct LottieShapeWriter {
    let properties: LottieProperties

    /// Returns true if a node can be a group of shapes. It then needs nothing that only a layer has in every player: a
    /// name, a time of its own, an opacity over several shapes, or a position whose coordinates ease apart.
    static func accepts(_ node: VectorNode, during spans: Spans, _ fitter: TrackFitter) -> Bool {
        guard node.attributes.name == nil, node.spans.contains(spans),
            node.attributes.transform.map(fitter.movesInLine) != false
        else { return false }
        switch node.operation {
        case .shape: return true
        case .group:
            let inside = fitter.inside(node)
            return node.attributes.opacity == nil && node.children.allSatisfy { accepts($0, during: spans, inside) }
        default: return false
        }
    }

    func groups(of nodes: [VectorNode], _ fitter: TrackFitter) -> [String] {
        nodes.reversed().filter { !$0.bounds.isEmpty }.map { node in
            let outside = fitter.outside(node)
            let transform = properties.transform(
                node.attributes.transform.map { outside.transform($0, of: node) },
                opacity: node.attributes.opacity.map { outside.levels($0) { [$0] } }, isComplete: true)
            return Self.group(items(of: node, fitter.inside(node)), transform: transform)
        }
    }

    private static func group(_ items: [String], transform: [String]) -> String {
        let placement = "{\"ty\":\"tr\",\(transform.joined(separator: ","))}"
        return "{\"ty\":\"gr\",\"it\":[\((items + [placement]).joined(separator: ","))]}"
    }

    /// Returns the items of a node's shape, or of its children.
    func items(of node: VectorNode, _ fitter: TrackFitter) -> [String] {
        guard case .shape(let shape) = node.operation else { return groups(of: node.children, fitter) }
        var items = geometry(shape.outline, fitter)
        if let stroke = shape.stroke, stroke.values.contains(where: { $0.isTrimmed }) {
            let length = shape.outline.estimatedLength
            let start = properties.numbers(fitter.factors(stroke, of: length) { [$0.start] }.inPercent)
            let end = properties.numbers(fitter.factors(stroke, of: length) { [$0.end] }.inPercent)
            items.append("{\"ty\":\"tm\",\"s\":\(start),\"e\":\(end),\"o\":\(LottieProperties.constant("0")),\"m\":1}")
        }
        return items + [style(of: shape, fitter)]
    }

    /// Returns a box that cannot be seen. lottie-web cuts an effect off at the bounds of its layer's shapes.
    func spacer(_ bounds: Rect, _ fitter: TrackFitter) -> String {
        let clear = Shape(outline: Outline(bounds), paint: Signal(constant: .color(.zero)))
        let items = geometry(clear.outline, fitter) + [style(of: clear, fitter)]
        return Self.group(items, transform: properties.transform(nil, opacity: nil, isComplete: true))
    }

    private func geometry(_ outline: Outline, _ fitter: TrackFitter) -> [String] {
        switch outline {
        case .box(let box):
            let center = properties.numbers(fitter.points(box) { $0.rect.center })
            let size = properties.numbers(fitter.points(box) { $0.rect.size })
            let radius = properties.numbers(fitter.lengths(box) { [$0.radius] })
            return ["{\"ty\":\"rc\",\"d\":1,\"p\":\(center),\"s\":\(size),\"r\":\(radius)}"]
        case .path(let path, _):
            return properties.contours(fitter.path(path), topology: path.first.topology).map {
                "{\"ty\":\"sh\",\"ks\":\($0)}"
            }
        case .glyphs(let glyphs):
            // Each glyph is written about its own origin, so that its text repeats and compresses.
            return glyphs.map { glyph in
                var transform = properties.transform(nil, opacity: nil, isComplete: true)
                transform[1] = "\"p\":" + properties.numbers(fitter.points(Signal(constant: glyph.origin)) { $0 })
                return Self.group(
                    geometry(.path(Signal(constant: glyph.outline), .nonzero), fitter), transform: transform)
            }
        }
    }

    private func style(of shape: Shape, _ fitter: TrackFitter) -> String {
        var members: [String]
        if let (gradient, stops) = shape.paint.gradientAndStops {
            members = ["\"ty\":\"\(shape.stroke == nil ? "gf" : "gs")\""] + self.members(of: gradient, stops, fitter)
        } else {
            let (rgb, alpha) = fitter.color(shape.paint.map { $0.colors[0] })
            members = [
                "\"ty\":\"\(shape.stroke == nil ? "fl" : "st")\"", "\"c\":\(properties.color(rgb))",
                "\"o\":\(properties.numbers(alpha.inPercent))",
            ]
        }
        members +=
            shape.stroke.map { self.members(of: $0, fitter) } ?? ["\"r\":\(shape.outline.fillRule == .evenodd ? 2 : 1)"]
        return "{\(members.joined(separator: ","))}"
    }

    private func members(of gradient: Signal<Gradient>, _ stops: Signal<[GradientStops.Stop]>, _ fitter: TrackFitter)
        -> [String]
    {
        let isLinear = gradient.first.kind == .linear
        let hasAlpha = stops.values.contains { $0.contains { $0.color.w < 1 } }
        let data = fitter.levels(stops) { stops in
            stops.flatMap { [$0.position, $0.color.x, $0.color.y, $0.color.z] }
                + (hasAlpha ? stops.flatMap { [$0.position, $0.color.w] } : [])
        }
        let end = fitter.points(gradient) { isLinear ? $0.to : $0.from + Point($0.radius, 0) }
        let members = [
            "\"o\":\(LottieProperties.constant("100"))", "\"t\":\(isLinear ? 1 : 2)",
            "\"g\":{\"p\":\(stops.first.count),\"k\":\(properties.numbers(data))}",
            "\"s\":\(properties.numbers(fitter.points(gradient) { $0.from }))", "\"e\":\(properties.numbers(end))",
        ]
        guard !isLinear else { return members }
        let radius = gradient.maximum { $0.radius }
        let distance = fitter.factors(gradient, of: radius) { [$0.focus.length] }.inPercent
        let angle = fitter.factors(gradient.map { $0.focus }.degrees, of: radius * .pi / 180) { [$0] }
        return members + ["\"h\":\(properties.numbers(distance))", "\"a\":\(properties.numbers(angle))"]
    }

    private func members(of stroke: Signal<StrokeStyle>, _ fitter: TrackFitter) -> [String] {
        let style = stroke.first
        let members = [
            "\"w\":\(properties.numbers(fitter.lengths(stroke) { [$0.width] }))",
            "\"lc\":\(style.cap == .butt ? 1 : style.cap == .round ? 2 : 3)",
            "\"lj\":\(style.join == .miter ? 1 : style.join == .round ? 2 : 3)",
            "\"ml\":\(style.miterLimit.text(decimals: 2))",
        ]
        guard !style.dash.isEmpty else { return members }
        // lottie-web keeps the dashes by their names, so each needs its own.
        func dash(_ kind: String, _ index: Int, _ track: Track) -> String {
            "{\"n\":\"\(kind)\",\"nm\":\"\(kind)\(index)\",\"v\":\(properties.numbers(track))}"
        }
        let dashes = style.dash.indices.map { index in
            dash(index % 2 == 0 ? "d" : "g", index, fitter.factors(stroke, of: 100) { [$0.dash[index]] })
        }
        let offset = dash("o", 0, fitter.lengths(stroke) { [$0.dashOffset] })
        return members + ["\"d\":[\((dashes + [offset]).joined(separator: ","))]"]
    }
}

extension Signal<Point> {
    /// The direction of each offset, clockwise from the x axis. It never jumps by a turn, and an offset of zero keeps
    /// it.
    var degrees: Signal<Double> {
        guard let directions = compactMap({ $0.length > 1e-6 ? atan2($0.y, $0.x) * 180 / .pi : nil }) else {
            return Signal<Double>(constant: 0)
        }
        var last = directions.first
        return directions.map {
            last += ($0 - last).remainder(dividingBy: 360)
            return last
        }
    }
}

extension Outline {
    var estimatedLength: Double {
        path.maximum { $0.contours.reduce(0) { $1.curves.reduce($0) { $0 + $1.approximateLength } } }
    }
}
