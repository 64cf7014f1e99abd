import LaminaGraphics

/// Reads what `shadow` and `innerShadow` take besides one mapping.
struct ShadowReader {
    let scope: Scope

    /// For a list of shadows, or a token that stands for one. Nil for a single shadow that is written out.
    func settings(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        if let settings = try insetShadows(key, node) { return settings }
        return try shadows(key, node)
    }

    /// A token may say that it is `inset`, or have an `inner` shadow besides its own.
    private func insetShadows(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        let marks = ["inset", "inner"]
        guard node.text == nil || scope.beginsWithName(node) else { return nil }
        let shadows = try scope.structure(node).oneOrMany.mapAll { item throws(Diagnostic) in try scope.structure(item)
        }
        guard shadows.contains(where: { shadow in marks.contains { shadow[$0] != nil } }) else { return nil }
        var sorted: [String: [YAMLNode]] = [:]
        for shadow in shadows {
            let own =
                shadow.entries.map { YAMLNode(.mapping($0.filter { !marks.contains($0.key) }), at: shadow.location) }
                ?? shadow
            let isInset =
                try shadow["inset"].map { mark throws(Diagnostic) in try scope.flag(mark, "'inset'") } ?? false
            if let inner = shadow["inner"] { sorted["innerShadow", default: []].append(inner) }
            if shadow["inner"] == nil || key == "shadow" {
                sorted[isInset ? "innerShadow" : key, default: []].append(own)
            }
        }
        return try sorted.sorted { $0.key < $1.key }.mapAll { key, items throws(Diagnostic) in
            try scope.settingReader.settings(
                key, items.count == 1 ? items[0] : YAMLNode(.sequence(items), at: node.location)) ?? []
        }.flatMap(\.self)
    }

    /// A list of shadows is kept part by part: all its colours in a row, all its radii, and so on.
    private func shadows(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        guard node.text == nil || scope.beginsWithName(node) || node.text?.hasPrefix("${") == true else { return nil }
        let value = try scope.structure(node)
        guard
            value.items != nil || value.entries?.contains(where: { ShadowToken.place(ofField: $0.key) != nil }) == true
        else { return nil }
        let each = try value.oneOrMany.mapAll { item throws(Diagnostic) in try Self.layers(of: scope.structure(item)) }
            .flatMap(\.self)
        guard each.count <= ShadowToken.mostShadows else {
            throw node.error("a list has at most \(ShadowToken.mostShadows) shadows")
        }
        let frames = try each.mapAll { shadow throws(Diagnostic) in
            guard shadow.items == nil else { throw shadow.error("expected a shadow, found a list") }
            return try scope.settingReader.settings(key, shadow) ?? []
        }
        guard !frames.isEmpty else { return [] }
        return Property.all(under: key).map { property in
            let standard = property.standardComponents(at: node.location) ?? []
            return (property, frames.flatMap { $0.first { $0.property == property }?.components ?? standard })
        }
    }

    /// The shadows of a token, the first on top. Where an expression picks another token that has fewer, the rest are clear.
    private static func layers(of node: YAMLNode) throws(Diagnostic) -> [YAMLNode] {
        guard let entries = node.entries else { return [node] }
        var layers = [
            (0, YAMLNode(.mapping(entries.filter { ShadowToken.place(ofField: $0.key) == nil }), at: node.location))
        ]
        for entry in entries {
            guard let place = ShadowToken.place(ofField: entry.key) else { continue }
            guard case .computed(var part) = entry.value.content else {
                throw Diagnostic("a shadow has no key '\(entry.key)'", at: entry.location)
            }
            if part.operation == .field {
                let clear = Expression(ShadowToken.clear, type: part.type, at: part.location)
                part = try .make(
                    .field, [part.operands[0], clear], type: part.type, payload: part.payload, at: part.location)
            }
            layers.append((place, YAMLNode(.computed(part), at: node.location)))
        }
        return layers.sorted { $0.0 < $1.0 }.map(\.1)
    }
}

/// A token with several shadows reads as its softest, so that it can stand wherever one with a single shadow can. The
/// others are its fields `above1`, `above2`, … and `below1`, `below2`, …
enum ShadowToken {
    static let mostShadows: Int = 32

    static var clear: Value { record(color: .clear, numbers: [0, 0, 0, 0], hasSpread: true) }

    /// `numbers` are CSS's: x, y, a blur of twice σ, and the spread.
    static func record(color: Color, numbers: [Double], hasSpread: Bool, more: [Value.Field] = []) -> Value {
        let parts: [(String, Value)] = [
            ("color", .color(color)), ("radius", .number(numbers[2] / 2)),
            ("offset", .list([.number(numbers[0]), .number(numbers[1])])), ("spread", .number(numbers[3])),
        ]
        return .record(parts.dropLast(hasSpread ? 0 : 1).map { Value.Field(name: $0, value: $1) } + more)
    }

    /// `place` is negative above the softest.
    static func field(at place: Int) -> String { (place < 0 ? "above" : "below") + String(abs(place)) }

    static func place(ofField name: String) -> Int? {
        Int(name.dropFirst(5)).flatMap { [-$0, $0].first { $0 != 0 && field(at: $0) == name } }
    }
}

extension [[Setting]] {
    /// Keyframes of whole shadow lists, with clear shadows added to the shorter ones, as in CSS.
    func evened(asShadows key: String, at location: Location) -> [[Setting]] {
        guard key == "shadow" || key == "innerShadow" else { return self }
        let parts = Property.all(under: key)
        let count = joined().filter { $0.property == parts[0] }.map(\.components.count).max() ?? 1
        guard count > 1 else { return self }
        return map { frame in
            parts.map { property in
                let own =
                    frame.first { $0.property == property }?.components ?? property.standardComponents(at: location)
                    ?? []
                let filler =
                    property == parts[0]
                    ? Expression(.color(.clear), type: .color, at: location) : Expression(0, at: location)
                let wanted = count * (property.definition.kind == .point ? 2 : 1)
                return (property, own + repeatElement(filler, count: Swift.max(wanted - own.count, 0)))
            }
        }
    }
}
