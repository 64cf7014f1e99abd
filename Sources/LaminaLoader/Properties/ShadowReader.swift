import LaminaGraphics
import LaminaModel

/// Reads the forms of `shadow` and `innerShadow` other than a single mapping: lists and tokens.
struct ShadowReader {
    let scope: Scope

    /// Reads a list of shadows, or a token that stands for one. Returns nil for a single shadow that is written out.
    func settings(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        if let settings = try insetShadows(key, node) { return settings }
        return try shadows(key, node)
    }

    /// Reads shadows that are marked `inset` or carry an extra `inner` shadow, as imported tokens may. Returns nil if
    /// none does.
    private func insetShadows(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        let marks = ["inset", "inner"]
        guard node.text == nil || scope.beginsWithName(node) else { return nil }
        let shadows = try scope.structure(node).oneOrMany.mapCollectingErrors { item throws(Diagnostic) in
            try scope.structure(item)
        }
        guard shadows.contains(where: { shadow in marks.contains { shadow[$0] != nil } }) else { return nil }
        var shadowsByKey: [String: [YAMLNode]] = [:]
        for shadow in shadows {
            let unmarked =
                shadow.entries.map { YAMLNode(.mapping($0.filter { !marks.contains($0.key) }), at: shadow.location) }
                ?? shadow
            let isInset =
                try shadow["inset"].map { mark throws(Diagnostic) in try scope.flag(mark, "'inset'") } ?? false
            if let inner = shadow["inner"] { shadowsByKey["innerShadow", default: []].append(inner) }
            if shadow["inner"] == nil || key == "shadow" {
                shadowsByKey[isInset ? "innerShadow" : key, default: []].append(unmarked)
            }
        }
        return try shadowsByKey.sorted { $0.key < $1.key }.mapCollectingErrors { key, items throws(Diagnostic) in
            try scope.settingReader.settings(
                key, items.count == 1 ? items[0] : YAMLNode(.sequence(items), at: node.location)) ?? []
        }.flatMap(\.self)
    }

    /// Reads a list of shadows into one setting per property: all the colours, all the radii, and so on.
    private func shadows(_ key: String, _ node: YAMLNode) throws(Diagnostic) -> [Setting]? {
        guard node.text == nil || scope.beginsWithName(node) || node.text?.hasPrefix("${") == true else { return nil }
        let value = try scope.structure(node)
        guard
            value.items != nil || value.entries?.contains(where: { ShadowToken.offset(ofField: $0.key) != nil }) == true
        else { return nil }
        let each = try value.oneOrMany.mapCollectingErrors { item throws(Diagnostic) in
            try Self.layers(of: scope.structure(item))
        }
        .flatMap(\.self)
        guard each.count <= ShadowToken.maxShadows else {
            throw node.error("a list has at most \(ShadowToken.maxShadows) shadows")
        }
        let frames = try each.mapCollectingErrors { shadow throws(Diagnostic) in
            guard shadow.items == nil else { throw shadow.error("expected a shadow, found a list") }
            return try scope.settingReader.settings(key, shadow) ?? []
        }
        guard !frames.isEmpty else { return [] }
        return Property.all(under: key).map { property in
            let defaults = property.defaultComponents(at: node.location) ?? []
            return (property, frames.flatMap { $0.first { $0.property == property }?.components ?? defaults })
        }
    }

    /// Returns the shadows of a token, topmost first. If an expression picks another token that has fewer, the missing
    /// ones are transparent.
    private static func layers(of node: YAMLNode) throws(Diagnostic) -> [YAMLNode] {
        guard let entries = node.entries else { return [node] }
        var layers = [
            (0, YAMLNode(.mapping(entries.filter { ShadowToken.offset(ofField: $0.key) == nil }), at: node.location))
        ]
        for entry in entries {
            guard let offset = ShadowToken.offset(ofField: entry.key) else { continue }
            guard case .computed(var part) = entry.value.content else {
                throw Diagnostic("a shadow has no key '\(entry.key)'", at: entry.location)
            }
            if part.operation == .field {
                let clear = Expression(ShadowToken.clear, type: part.type, at: part.location)
                part = try .make(
                    .field, [part.operands[0], clear], type: part.type, payload: part.payload, at: part.location)
            }
            layers.append((offset, YAMLNode(.computed(part), at: node.location)))
        }
        return layers.sorted { $0.0 < $1.0 }.map(\.1)
    }
}

/// The record format of a shadow token. A token with several shadows is stored as its most blurred one, so that it can
/// be used wherever a single shadow can. The others are its fields `above1`, `above2`, … and `below1`, `below2`, …
package enum ShadowToken {
    static let maxShadows: Int = 32

    static var clear: Value { record(color: .clear, numbers: [0, 0, 0, 0], hasSpread: true) }

    /// Makes the record for one shadow. `numbers` are as in CSS: x, y, the blur (twice σ) and the spread.
    package static func record(color: Color, numbers: [Double], hasSpread: Bool, extraFields: [Value.Field] = [])
        -> Value
    {
        let parts: [(String, Value)] = [
            ("color", .color(color)), ("radius", .number(numbers[2] / 2)),
            ("offset", .list([.number(numbers[0]), .number(numbers[1])])), ("spread", .number(numbers[3])),
        ]
        return .record(parts.dropLast(hasSpread ? 0 : 1).map { Value.Field(name: $0, value: $1) } + extraFields)
    }

    /// Returns the field name for a shadow at an offset from the most blurred one. Negative offsets are above it.
    package static func fieldName(at offset: Int) -> String { (offset < 0 ? "above" : "below") + String(abs(offset)) }

    /// Returns the offset that a field name such as `above2` stands for, or nil for any other name.
    static func offset(ofField name: String) -> Int? {
        Int(name.dropFirst(5)).flatMap { [-$0, $0].first { $0 != 0 && fieldName(at: $0) == name } }
    }
}

extension [[Setting]] {
    /// Pads keyframes of shadow lists to the same length with transparent shadows, as CSS does. Keyframes of other keys
    /// are returned unchanged.
    func padded(asShadows key: String, at location: Location) -> [[Setting]] {
        guard key == "shadow" || key == "innerShadow" else { return self }
        let parts = Property.all(under: key)
        let count = joined().filter { $0.property == parts[0] }.map(\.components.count).max() ?? 1
        guard count > 1 else { return self }
        return map { frame in
            parts.map { property in
                let components =
                    frame.first { $0.property == property }?.components ?? property.defaultComponents(at: location)
                    ?? []
                let filler =
                    property == parts[0]
                    ? Expression(.color(.clear), type: .color, at: location) : Expression(0, at: location)
                let wanted = count * (property.definition.kind == .point ? 2 : 1)
                return (property, components + repeatElement(filler, count: Swift.max(wanted - components.count, 0)))
            }
        }
    }
}
