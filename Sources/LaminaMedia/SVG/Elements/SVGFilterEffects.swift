import LaminaGraphics

/// The shadows and the blur that a filter stands for. Figma writes each effect as a fixed run of primitives.
struct SVGFilterEffects {
    private(set) var shadows: [Shadow] = []
    private(set) var innerShadows: [Shadow] = []
    private(set) var blur: Double = 0

    /// The shadow whose primitives are being read.
    private var open: (shadow: Shadow, isInner: Bool)?

    init() {}

    /// Returns nil for a filter that does anything else.
    init?(_ filter: SVGElement, paints: inout SVGPaintReader) {
        let primitives = filter.children.filter { $0.name.hasPrefix("fe") }
        guard filter["primitiveUnits"] != "objectBoundingBox" else { return nil }
        if primitives.count == 5, primitives[3]["result"] == SVGDocument.dropShadowResult {
            let flood = primitives[2]
            let opacity = SVGPaintReader.number(flood["flood-opacity"]) ?? 1
            let color = paints.color(flood["flood-color"] ?? "black", in: [:]) * opacity
            shadows = [Shadow(color: color, radius: primitives[0].number("stdDeviation"), offset: primitives[1].offset)]
            return
        }
        for primitive in primitives {
            guard open == nil ? read(primitive) : readInShadow(primitive) else { return nil }
        }
        guard open == nil else { return nil }
    }

    /// Reads a primitive between two effects. Returns false if it is not understood.
    private mutating func read(_ primitive: SVGElement) -> Bool {
        switch primitive.name {
        case "feFlood": return primitive["flood-opacity"] == "0"
        case "feBlend": return primitive["in"] == "SourceGraphic" && primitive["mode"] ?? "normal" == "normal"
        case "feColorMatrix" where primitive["in"] == "SourceAlpha":
            open = (Shadow(color: .zero, radius: 0, offset: .zero), false)
            return true
        // A background blur draws nothing, since an SVG cannot see what lies behind it.
        case "feGaussianBlur" where primitive["in"]?.hasPrefix("Background") == true: return true
        case "feComposite": return primitive["result"]?.contains("backgroundBlur") == true
        case "feGaussianBlur" where primitive["in"] != "SourceAlpha":
            blur = primitive.number("stdDeviation")
            return blur > 0
        default: return false
        }
    }

    private mutating func readInShadow(_ primitive: SVGElement) -> Bool {
        switch primitive.name {
        case "feMorphology":
            open?.shadow.spread = primitive.number("radius") * (primitive["operator"] == "dilate" ? 1 : -1)
        case "feOffset": open?.shadow.offset = primitive.offset
        case "feGaussianBlur": open?.shadow.radius = primitive.number("stdDeviation")
        case "feComposite": open?.isInner = primitive["operator"] == "arithmetic"
        case "feColorMatrix":
            let matrix = CSSText.split(primitive["values"] ?? "", at: ", \n\t").compactMap { Double($0) }
            guard matrix.count == 20 else { return false }
            open?.shadow.color = PremultipliedColor(matrix[4], matrix[9], matrix[14], 1) * matrix[18].clamped(0, 1)
        case "feBlend":
            guard let (shadow, isInner) = open.take() else { return false }
            if isInner { innerShadows.insert(shadow, at: 0) } else { shadows.insert(shadow, at: 0) }
            // An inner shadow grows as its shape is eroded.
            if isInner { innerShadows[0].spread.negate() }
        default: return false
        }
        return true
    }
}

extension SVGElement {
    fileprivate func number(_ attribute: String) -> Double { SVGPaintReader.number(self[attribute]) ?? 0 }
    fileprivate var offset: Point { Point(number("dx"), number("dy")) }
}
