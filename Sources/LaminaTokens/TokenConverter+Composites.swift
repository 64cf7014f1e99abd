import LaminaGraphics
import LaminaLoader
import LaminaModel

// Converts composite tokens: typography, shadows, transitions, borders and gradients.
extension TokenConverter {
    func record(_ parts: KeyValuePairs<String, Value?>) -> Value {
        .record(parts.compactMap { name, value in value.map { Value.Field(name: name, value: $0) } })
    }

    /// Converts one field of a composite token. Returns nil if it is missing or is a keyword such as `none` or `auto`.
    private func part<Result>(_ node: YAMLNode?, _ read: (YAMLNode) throws(TokenError) -> Result) throws(TokenError)
        -> Result?
    {
        guard let node, !["", "null", "auto", "normal", "none"].contains(node.text?.lowercased() ?? "?") else {
            return nil
        }
        return try read(node)
    }

    private func requireParts(in node: YAMLNode) throws(TokenError) {
        guard node.entries != nil else {
            throw TokenError("has \(node.summary) where a mapping of its parts belongs")
        }
    }

    mutating func font(_ original: YAMLNode) throws(TokenError) -> Value {
        try requireParts(in: original)
        // Penpot writes these in the plural.
        let singulars = [
            "fontFamilies": "fontFamily", "fontSizes": "fontSize", "fontWeights": "fontWeight",
            "lineHeights": "lineHeight",
        ]
        let node = YAMLNode(
            (original.entries ?? []).map { (singulars[$0.key] ?? $0.key, $0.value) }, at: original.location)
        let size = try part(node["fontSize"], number)
        let weight =
            try node["fontWeight"]?.text?.lowercased() == "normal"
            ? (weight: 400.0, isItalic: false) : part(node["fontWeight"], weight)
        /// Reads a length in which a percentage or an em is relative to the font size.
        func relative(_ node: YAMLNode) throws(TokenError) -> Double {
            let text = node.text ?? node["unit"]?.text ?? ""
            return try number(node)
                * (text.hasSuffix("%")
                    ? size ?? Font().size
                    : text.hasSuffix("em") && !text.hasSuffix("rem") ? (size ?? Font().size) / Self.rem : 1)
        }
        let decoration = node["textDecoration"]?.text?.lowercased()
        if let textCase = try part(node["textCase"], { $0.text ?? "" }) {
            droppedFeatures.append("its text case '\(textCase)'")
        }
        return record([
            "family": try part(node["fontFamily"], family), "size": size.map(Value.number),
            "weight": weight.map { .number($0.weight) },
            "italic": weight?.isItalic == true || node["fontStyle"]?.text == "italic" ? .boolean(true) : nil,
            "lineHeight": try part(node["lineHeight"], relative).map(Value.number),
            "letterSpacing": try part(node["letterSpacing"], relative).map(Value.number),
            "underline": decoration == "underline" ? .boolean(true) : nil,
            "strike": decoration == "line-through" ? .boolean(true) : nil,
        ])
    }

    mutating func shadow(_ node: YAMLNode) throws(TokenError) -> Value {
        let layers: [YAMLNode] =
            node.text.map { Self.shadows(css: $0, at: node.location) } ?? node.oneOrMany.flatMap(\.oneOrMany)
        func isInset(_ layer: YAMLNode) -> Bool {
            layer["inset"]?.text == "true" || layer["type"]?.text == "innerShadow"
        }
        let (inner, outer) = (layers.filter(isInset), layers.filter { !isInset($0) })
        guard !inner.isEmpty else { return try shadows(outer) }
        guard !outer.isEmpty else {
            return try shadows(inner, extraFields: [Value.Field(name: "inset", value: .boolean(true))])
        }
        return try shadows(outer, extraFields: [Value.Field(name: "inner", value: shadows(inner))])
    }

    private func shadows(_ layers: [YAMLNode], extraFields: [Value.Field] = []) throws(TokenError) -> Value {
        let shadows: [(color: Color, numbers: [Double])] = try layers.map { layer throws(TokenError) in
            try requireParts(in: layer)
            let numbers = try [
                layer["offsetX"] ?? layer["x"], layer["offsetY"] ?? layer["y"], layer["blur"], layer["spread"],
            ].map {
                value throws(TokenError) in try part(value, number) ?? 0
            }
            var color = try part(layer["color"], color) ?? .black
            color.alpha *= try part(layer["alpha"], number)?.clamped(0, 1) ?? 1
            return (color: color, numbers: numbers)
        }
        guard let softest = shadows.indices.max(by: { shadows[$0].numbers[2] < shadows[$1].numbers[2] }) else {
            throw TokenError("holds no shadow")
        }
        let others = shadows.enumerated().filter { $0.offset != softest }.map { index, shadow in
            Value.Field(
                name: ShadowToken.fieldName(at: index - softest),
                value: ShadowToken.record(color: shadow.color, numbers: shadow.numbers, hasSpread: true))
        }
        let (shade, numbers) = shadows[softest]
        return ShadowToken.record(
            color: shade, numbers: numbers, hasSpread: numbers[3] != 0, extraFields: others + extraFields)
    }

    /// Parses a CSS shadow list such as `0 2px 8px rgba(0, 0, 0, 0.2), …` into mappings.
    private static func shadows(css text: String, at location: Location) -> [YAMLNode] {
        split(text, at: ",").map { shadow in
            let words = split(shadow, at: " ").filter { $0 != "inset" }
            let colors = words.filter { ColorSpace.color(css: $0) != nil }
            let parts =
                Array(zip(["x", "y", "blur", "spread"], words.filter { !colors.contains($0) }))
                + colors.prefix(1).map { ("color", $0) } + [("inset", String(split(shadow, at: " ").contains("inset")))]
            guard words.count > 1 else { return YAMLNode(.scalar(shadow), at: location) }
            return YAMLNode(
                .mapping(
                    parts.map {
                        YAMLNode.Entry(key: $0, location: location, value: YAMLNode(.scalar($1), at: location))
                    }), at: location)
        }
    }

    func transition(_ node: YAMLNode) throws(TokenError) -> Value {
        try requireParts(in: node)
        return record([
            "duration": try part(node["duration"], duration), "delay": try part(node["delay"], duration),
            "curve": try part(node["timingFunction"], curve),
        ])
    }

    mutating func border(_ node: YAMLNode) throws(TokenError) -> Value {
        try requireParts(in: node)
        if let style = node["style"], style.text != "solid" {
            droppedFeatures.append("its style, as a border is solid")
        }
        return record([
            "width": try part(node["width"], number).map(Value.number),
            "color": try part(node["color"], color).map(Value.color),
        ])
    }

    func gradient(_ node: YAMLNode) throws(TokenError) -> Value {
        let stops = try node.oneOrMany.flatMap(\.oneOrMany).map { stop throws(TokenError) in
            try requireParts(in: stop)
            return (
                Value.color(try color(stop["color"] ?? stop)),
                Value.number(try number(stop["position"] ?? stop).clamped(0, 1))
            )
        }
        guard !stops.isEmpty else { throw TokenError("holds no colour") }
        return record(["colors": .list(stops.map(\.0)), "stops": .list(stops.map(\.1))])
    }
}
