import LaminaGraphics
import LaminaLoader
import LaminaModel

/// Converts the value of a design token into the form that a scene expects: a shadow for `shadow`, typography for
/// `font`, a transition for `motion`.
package struct TokenConverter {
    package static let rem: Double = 16
    private static let units: [String: Double] = [
        "": 1, "px": 1, "pt": 1, "dp": 1, "sp": 1, "deg": 1, "rem": rem, "em": rem, "%": 0.01, "s": 1, "ms": 0.001,
    ]
    private static let weights: [String: Double] = SettingReader.weights.merging(
        [
            "hairline": 100, "ultralight": 200, "book": 400, "demibold": 600, "ultrabold": 800, "heavy": 900,
            "extrablack": 950, "ultrablack": 950, "": 400,
        ]
    ) { $1 }
    private static let curves: [String: Curve] = Dictionary(
        uniqueKeysWithValues: Curve.named.filter { !$0.curve.isEmphasized }.map { ($0.name.lowercased(), $0.curve) })

    /// Descriptions of the features of the value that Lamina cannot represent, for warnings.
    var droppedFeatures: [String] = []

    package init(droppedFeatures: [String] = []) {
        self.droppedFeatures = droppedFeatures
    }

    mutating func value(of node: YAMLNode, type: String?) throws(TokenError) -> Value {
        if !["string", "text"].contains(type?.lowercased()), let gradient = try gradient(css: node) { return gradient }
        switch type?.lowercased() ?? "" {
        case "color": return .color(try color(node))
        case "duration", "time": return try duration(node)
        case "cubicbezier": return try curve(node)
        case "fontfamily", "fontfamilies": return try family(node)
        case "fontweight", "fontweights": return .number(try weight(node).weight)
        case "typography": return try font(node)
        case "shadow", "boxshadow": return try shadow(node)
        case "transition": return try transition(node)
        case "border": return try border(node)
        case "gradient": return try gradient(node)
        case "letterspacing": return try spacing(node)
        case "strokestyle": throw TokenError("is a stroke style")
        case "dimension", "number", "sizing", "spacing", "borderradius", "borderwidth", "fontsize", "fontsizes",
            "opacity":
            let isLength = !["number", "opacity"].contains(type?.lowercased())
            if isLength, (node.text ?? node["unit"]?.text)?.contains("%") == true {
                throw TokenError("is a percentage, and a token has nothing to take it of")
            }
            // As in CSS, several numbers are the sides or the corners.
            let words = node.text?.split(separator: " ").map { YAMLNode(.scalar(String($0)), at: node.location) } ?? []
            if (try? number(node)) == nil, words.count > 1, let numbers = try? words.map(number) {
                return .list((numbers + (numbers.count == 3 ? [numbers[1]] : [])).map(Value.number))
            }
            return .number(try number(node))
        case "string", "text": if let text = node.text { return .text(text) }
        default: break
        }
        return try inferValue(node)
    }

    /// Converts a token that has no type, or whose type does not determine the form of its value.
    private mutating func inferValue(_ node: YAMLNode) throws(TokenError) -> Value {
        if node["colorSpace"] != nil || node["r"] != nil { return .color(try color(node)) }
        if let unit = node["unit"]?.text { return unit.hasSuffix("s") ? try duration(node) : .number(try number(node)) }
        if let items = node.items, items.allSatisfy({ $0.text != nil }) {
            return .list(try items.map { item throws(TokenError) in try inferValue(item) })
        }
        if node.oneOrMany.allSatisfy({ $0["blur"] != nil && $0["color"] != nil }) { return try shadow(node) }
        guard let text = node.text else { throw TokenError("has a kind of value that Lamina has no use for") }
        if text.hasPrefix("#") || text.hasSuffix(")"), let color = ColorSpace.color(css: text) { return .color(color) }
        if text.hasPrefix("cubic-bezier(") { return try curve(node) }
        if text.hasSuffix("s"), let seconds = try? duration(node) { return seconds }
        return (try? number(node)).map(Value.number) ?? Value.literal(text, isQuoted: false).value
    }

    /// Returns the text that replaces a reference inside a longer string.
    func inlineText(of node: YAMLNode, type: String?) throws(TokenError) -> String {
        if type == "color" || node["colorSpace"] != nil || node["r"] != nil { return try color(node).hex }
        guard let text = node.text else { return try number(node).formatted }
        return text.dropFirst().contains(where: "+-*/".contains) ? (try? number(node).formatted) ?? text : text
    }

    // MARK: Plain values

    /// Reads a number, in points or seconds. Tokens Studio's arithmetic is evaluated.
    func number(_ node: YAMLNode) throws(TokenError) -> Double {
        let text = node.text ?? (node["value"]?.text).map { $0 + (node["unit"]?.text ?? "") } ?? ""
        var formula = ""
        var rest = text.prefix(1000)
        while let first = rest.first {
            guard first.isNumber || first == "." else {
                formula.append(rest.removeFirst())
                continue
            }
            var digits = rest.prefix { $0.isNumber || $0 == "." }
            let exponent = rest[digits.endIndex...].prefix(5)
            let length = (2...5).last {
                exponent.first?.lowercased() == "e" && Double(digits + exponent.prefix($0)) != nil
            }
            digits = rest.prefix(digits.count + (length ?? 0))
            let unit = rest[digits.endIndex...].prefix { $0.isLetter || $0 == "%" }
            guard let factor = Self.units[unit.lowercased()] else { throw TokenError("has the unit '\(unit)'") }
            formula = formula + "(\(Double(digits)?.formatted(decimals: 12) ?? String(digits)) * \(factor))"
            rest = rest[unit.endIndex...]
        }
        let scope = Scope(loadContext: LoadContext())
        guard let value = try? scope.constant(YAMLNode(.scalar(formula), at: node.location), "a token") else {
            throw TokenError("has \(node.summary) where a number belongs")
        }
        return value
    }

    /// Reads a letter spacing. A percentage or an em is relative to the size of the font that uses it, so the value
    /// keeps an `em` suffix in its text.
    private func spacing(_ node: YAMLNode) throws(TokenError) -> Value {
        let text = node.text ?? node["unit"]?.text ?? ""
        let isEm = text.hasSuffix("em") && !text.hasSuffix("rem")
        let amount = try text == "normal" ? 0 : number(node) / (isEm ? Self.rem : 1)
        return isEm || text.hasSuffix("%") ? .withSourceText(.number(amount), amount.formatted + "em") : .number(amount)
    }

    /// Reads a duration. A number without a unit is in milliseconds.
    func duration(_ node: YAMLNode) throws(TokenError) -> Value {
        let seconds = try number(node) * (node.text?.contains("s") == false ? 0.001 : 1)
        return .withSourceText(.number(seconds), seconds.formatted + "s")
    }

    package func color(_ node: YAMLNode) throws(TokenError) -> Color {
        let alpha = (node["alpha"] ?? node["a"])?.text.flatMap { Double($0) } ?? 1
        // This is Figma's form. Some plugins write channels out of 255.
        if case let channels = ["r", "g", "b"].compactMap({ node[$0]?.text.flatMap { Double($0) } }),
            channels.count == 3
        {
            return ColorSpace.srgb.color(SIMD3(channels) / (channels.contains { $0 > 1 } ? 255 : 1), alpha: alpha)
        }
        let parts = (node["components"]?.items ?? []).compactMap {
            $0.text == "none" ? 0 : $0.text.flatMap { Double($0) }
        }
        if let space = node["colorSpace"]?.text.flatMap(ColorSpace.init), parts.count == 3 {
            return space.color(SIMD3(parts), alpha: alpha)
        }
        guard let color = (node["hex"] ?? node).text.flatMap(ColorSpace.color(css:)) else {
            throw TokenError("has \(node.summary) where a colour belongs")
        }
        return Color(red: color.red, green: color.green, blue: color.blue, alpha: color.alpha * alpha)
    }

    /// Reads a colour and applies a Tokens Studio modifier to it: alpha, mix, lighten or darken.
    func color(_ node: YAMLNode, modifiedBy modifier: YAMLNode) throws(TokenError) -> Color {
        var base = try color(node)
        let kind = modifier["type"]?.text ?? ""
        let amount = try number(modifier["value"] ?? modifier)
        if kind == "alpha" {
            base.alpha = amount.clamped(0, 1)
            return base
        }
        guard modifier["space"]?.text ?? "srgb" == "srgb", ["mix", "lighten", "darken"].contains(kind) else {
            throw TokenError(
                "is changed by '\(kind)' in \(modifier["space"]?.text ?? "srgb"), which Lamina does not work out")
        }
        let shade = kind == "lighten" ? 1.0 : 0
        let other =
            kind == "mix"
            ? try color(modifier["color"] ?? modifier) : Color(red: shade, green: shade, blue: shade, alpha: base.alpha)
        return Color(premultiplied: base.premultiplied + (other.premultiplied - base.premultiplied) * amount)
    }

    func curve(_ node: YAMLNode) throws(TokenError) -> Value {
        let text = node.text ?? ""
        let words =
            node.items?.map { $0.text ?? "" }
            ?? text.drop { $0 != "(" }.dropFirst().dropLast().split(separator: ",").map { String($0.trimmed) }
        let points =
            Self.curves[text.lowercased().filter(\.isLetter)].map { [$0.x1, $0.y1, $0.x2, $0.y2] }
            ?? words.compactMap { Double($0) }
        guard points.count == 4, points.allSatisfy(\.isFinite), (0...1).contains(points[0]), (0...1).contains(points[2])
        else {
            throw TokenError("has \(node.summary) where a curve belongs")
        }
        return .list(points.map(Value.number))
    }

    /// Reads a font family. Of a fallback list, only the first is kept.
    func family(_ node: YAMLNode) throws(TokenError) -> Value {
        guard let first = node.oneOrMany.first?.text?.split(separator: ",").first else {
            throw TokenError("names no font family")
        }
        return .text(first.trimmed.filter { $0 != "'" && $0 != "\"" })
    }

    func weight(_ node: YAMLNode) throws(TokenError) -> (weight: Double, isItalic: Bool) {
        let name = (node.text ?? "?").lowercased().filter { $0 != " " && $0 != "-" && $0 != "_" }
        let plain = name.replacing("italic", by: "")
        guard let weight = Self.weights[plain] ?? (try? number(YAMLNode(.scalar(plain), at: node.location))) else {
            throw TokenError("has \(node.summary) where a font's weight belongs")
        }
        return (weight, plain != name)
    }
}
