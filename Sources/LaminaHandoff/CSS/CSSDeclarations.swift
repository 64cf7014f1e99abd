import LaminaGraphics
import LaminaModel

/// Converts a layer's property values to CSS declarations.
struct CSSDeclarations {
    /// The properties that map directly to one CSS property, with its unit.
    private static let directProperties: [Property: (name: String, unit: String)] = [
        .x: ("left", "px"), .y: ("top", "px"), .width: ("width", "px"), .height: ("height", "px"),
        .radius: ("border-radius", "px"),
        .opacity: ("opacity", ""), .rotate: ("rotate", "deg"), .borderWidth: ("border-width", "px"),
        .fontSize: ("font-size", "px"),
        .fill: ("background-color", ""), .color: ("color", ""), .borderColor: ("border-color", ""),
        .fontWeight: ("font-weight", ""),
        .fontLetterSpacing: ("letter-spacing", "px"), .strokeWidth: ("stroke-width", "px"),
        .strokeColor: ("stroke", ""),
        .strokeDashOffset: ("stroke-dashoffset", "px"),
    ]
    /// The CSS properties that are computed from one or more of the scene's properties.
    static let compositeProperties: [(name: String, parts: [Property])] = [
        ("translate", [.translateX, .translateY]), ("scale", [.scale, .scaleX, .scaleY]),
        ("filter", [.saturation, .brightness, .contrast, .hueRotate, .dim, .blur]),
        ("transform", [.perspective, .rotateX, .rotateY]),
        ("box-shadow", [.shadowColor, .shadowRadius, .shadowOffset, .shadowSpread]),
        ("backface-visibility", [.backface]), ("overflow", [.clip]),
        ("visibility", [.hidden]), ("transform-origin", [.anchor]), ("backdrop-filter", [.backdropBlur]),
    ]

    let values: [Property: [ScreenRelativeValue]]
    /// The size of the screen, in points.
    let screenSize: Size

    static func name(of property: Property) -> String? {
        directProperties[property]?.name ?? compositeProperties.first { $0.parts.contains(property) }?.name
    }

    static func canExpress(_ animation: PropertyAnimation) -> Bool {
        let isGradient =
            directProperties[animation.property] != nil && animation.property.definition.kind.containsColors
            && animation.keyframes.contains { $0.count > 4 }
        return !isGradient && name(of: animation.property) != nil
    }

    var lines: [String] {
        let simple = values.sorted { $0.key.rawValue < $1.key.rawValue }.compactMap { property, parts -> String? in
            guard let (name, unit) = Self.directProperties[property] else { return nil }
            if let axis = property.boxPart?.axis { return "\(name): \(length(property, axis: axis));" }
            let numbers = parts.map { $0.value(at: screenSize) }
            return
                "\(name): \(property.definition.kind.containsColors ? Self.color(numbers) : numbers.map { $0.short + unit }.joined(separator: " "));"
        }
        return simple
            + Self.compositeProperties.filter { $0.parts.contains { values[$0] != nil } }.map {
                "\($0.name): \(value(ofComposed: $0.name));"
            }
    }

    private static func color(_ parts: [Double]) -> String { Color(premultiplied: PremultipliedColor(parts)).hex }

    private func number(_ property: Property, part: Int = 0) -> Double {
        let parts = values[property]?.map { $0.value(at: screenSize) } ?? property.definition.defaultValue ?? [0]
        return parts[part % parts.count]
    }

    /// Formats a length. A fraction of the screen along `axis`, which is what CSS percentages refer to, stays a
    /// percentage.
    private func length(_ property: Property, axis: Axis) -> String {
        guard let length = values[property]?[0], length.fractions[axis] != 0, length.fractions[axis.other] == 0 else {
            return number(property).short + "px"
        }
        let percentage = (length.fractions[axis] * 100).short + "%"
        return length.points == 0 ? percentage : "calc(\(percentage) + \(length.points.short)px)"
    }

    private func value(ofComposed name: String) -> String {
        switch name {
        case "translate": "\(length(.translateX, axis: .horizontal)) \(length(.translateY, axis: .vertical))"
        case "scale": "\((number(.scale) * number(.scaleX)).short) \((number(.scale) * number(.scaleY)).short)"
        case "filter": filters
        case "transform":
            (number(.perspective) > 0 ? "perspective(\(number(.perspective).short)px) " : "")
                + "rotateY(\(number(.rotateY).short)deg) rotateX(\(number(.rotateX).short)deg)"
        case "box-shadow":
            (0..<max(values[.shadowRadius]?.count ?? 1, (values[.shadowColor]?.count ?? 4) / 4)).map(shadow).joined(
                separator: ", ")
        case "overflow": number(.clip) != 0 ? "hidden" : "visible"
        case "visibility": number(.hidden) > 0.5 ? "hidden" : "visible"
        case "transform-origin": "\((number(.anchor) * 100).short)% \((number(.anchor, part: 1) * 100).short)%"
        case "backdrop-filter": "blur(\(number(.backdropBlur).short)px)"
        default: number(.backface) != 0 ? "hidden" : "visible"
        }
    }

    private var filters: String {
        let all: [(Property, String)] = [
            (.dim, "brightness(\((1 - number(.dim)).short))"), (.blur, "blur(\(number(.blur).short)px)"),
            (.saturation, "saturate(\(number(.saturation).short))"),
            (.brightness, "brightness(\(number(.brightness).short))"),
            (.contrast, "contrast(\(number(.contrast).short))"),
            (.hueRotate, "hue-rotate(\(number(.hueRotate).short)deg)"),
        ]
        return all.filter { values[$0.0] != nil }.map(\.1).joined(separator: " ")
    }

    /// Formats one shadow. The blur radius of a CSS box shadow is twice the Gaussian's σ.
    private func shadow(_ index: Int) -> String {
        let spread = values[.shadowSpread] == nil ? [] : [number(.shadowSpread, part: index)]
        let lengths =
            [
                number(.shadowOffset, part: 2 * index), number(.shadowOffset, part: 2 * index + 1),
                2 * number(.shadowRadius, part: index),
            ] + spread
        return lengths.map { $0.short + "px " }.joined()
            + Self.color((0..<4).map { number(.shadowColor, part: 4 * index + $0) })
    }
}
