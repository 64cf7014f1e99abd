import LaminaGraphics
import LaminaLoader

// Resolves references between design tokens.
extension DesignTokenImporter {
    /// Returns a token's value in one appearance, with references substituted and colour modifiers applied. The result
    /// is memoized.
    func resolve(_ token: Token, appearance: TokenAppearance) throws(TokenError) -> Resolved {
        if let cached = token.resolved[appearance] { return try cached.get() }
        guard !resolutionStack.contains(where: { $0 === token }), resolutionStack.count < 50 else {
            throw TokenError("refers to itself, in a cycle")
        }
        resolutionStack.append(token)
        defer { resolutionStack.removeLast() }
        let result = Result { () throws(TokenError) -> Resolved in
            let raw = Self.rawValue(in: token.node, for: appearance)
            var (value, type) = try substitute(raw.value, appearance: appearance)
            if let alpha = raw.alpha, alpha.text != "null",
                var color = try? TokenConverter().color(value)
            {
                color.alpha = try TokenConverter().number(substitute(alpha, appearance: appearance).value).clamped(0, 1)
                value = YAMLNode(.scalar(color.hex), at: value.location, isQuoted: true)
            }
            if let modifier = token.node["$extensions"]?["studio.tokens"]?["modify"] {
                let color = try TokenConverter().color(
                    value, modifiedBy: substitute(modifier, appearance: appearance).value)
                value = YAMLNode(.scalar(color.hex), at: value.location, isQuoted: true)
            }
            type = (token.node["$type"] ?? token.node["type"])?.text ?? type ?? token.groupType
            return (value, type)
        }
        token.resolved[appearance] = result
        return try result.get()
    }

    /// Returns a token's unresolved value and its separate alpha. Some tools store one of each per appearance inside
    /// the token.
    private static func rawValue(in token: YAMLNode, for appearance: TokenAppearance) -> (
        value: YAMLNode, alpha: YAMLNode?
    ) {
        let alpha = token["alpha"] ?? token["$extensions"]?["alpha"]
        if let sets = token["sets"], let set = ([appearance.rawValue] + setNames).lazy.compactMap({ sets[$0] }).first {
            let inner = rawValue(in: set, for: appearance)
            return (inner.value, inner.alpha ?? alpha)
        }
        func matchingMode(among modes: YAMLNode?) -> YAMLNode? {
            guard let modes = modes?.entries, let index = appearance.bestMatch(among: modes.map(\.key)) else {
                return nil
            }
            return modes[index].value
        }
        let value = token["$value"] ?? token["value"] ?? token
        let baseValue = (appearance == .dark ? token["darkValue"] : nil) ?? value["default"] ?? value["base"] ?? value
        let extensions = token["$extensions"]
        let modes = [
            extensions?["mode"], extensions?["modes"],
            extensions?["org.primer.overrides"].flatMap { appearance == .dark ? $0 : nil }, value,
        ]
        guard let mode = modes.lazy.compactMap(matchingMode).first else { return (baseValue, alpha) }
        // An override is either a bare value, or has the keys of a token and inherits those that it leaves out.
        let hasTokenKeys = mode["$value"] != nil || mode.entries?.map(\.key) == ["alpha"]
        return hasTokenKeys ? (mode["$value"] ?? baseValue, mode["alpha"] ?? alpha) : (mode, alpha)
    }

    private func token(named name: String, appearance: TokenAppearance) throws(TokenError) -> Token? {
        guard byName[appearance]?[name] == nil, let candidates = byShortName[name] else {
            return byName[appearance]?[name]
        }
        if let sameGroup = candidates.last(where: { $0.path.first == resolutionStack.last?.path.first }) {
            return sameGroup
        }
        guard Set(candidates.map(\.name)).count == 1 else {
            throw TokenError("refers to '\(name)', which several groups have")
        }
        return candidates.last
    }

    /// Resolves a reference to a token, or to a field or element of one.
    private func follow(_ reference: String, appearance: TokenAppearance) throws(TokenError) -> Resolved {
        let path = Self.path(of: reference)
        for length in path.indices.prefix(Limits.nesting).reversed() {
            guard let token = try token(named: path[...length].joined(separator: "."), appearance: appearance) else {
                continue
            }
            var resolved = try resolve(token, appearance: appearance)
            var rest = path[(length + 1)...]
            if rest.first == "$value" || rest == ["value"] { rest = rest.dropFirst() }
            for part in rest {
                guard
                    let inner = resolved.value[part]
                        ?? Int(part).flatMap({ $0 >= 0 ? resolved.value.items?.dropFirst($0).first : nil })
                else {
                    throw TokenError("refers to '\(reference)', which has no '\(part)'")
                }
                resolved = (inner, nil)
            }
            return resolved
        }
        throw TokenError("refers to '\(reference)', which no imported file has")
    }

    /// Replaces all references in a value, including those inside text.
    private func substitute(_ node: YAMLNode, appearance: TokenAppearance) throws(TokenError) -> Resolved {
        if let reference = node["$ref"]?.text { return try follow(reference, appearance: appearance) }
        guard node.height <= 8 else { throw TokenError("is nested too deep") }
        var content = node.content
        switch node.content {
        case .sequence(let items):
            content = .sequence(
                try items.map { item throws(TokenError) in try substitute(item, appearance: appearance).value })
        case .mapping(let entries):
            content = .mapping(
                try entries.map { entry throws(TokenError) in
                    YAMLNode.Entry(
                        key: entry.key, location: entry.location,
                        value: try substitute(entry.value, appearance: appearance).value)
                })
        case .scalar(let text) where text.contains("{"):
            if text.hasPrefix("{"), text.firstIndex(of: "}") == text.indices.last {
                return try follow(text, appearance: appearance)
            }
            var result = ""
            var rest = text[...]
            while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}"),
                result.utf8.count <= Limits.textLength
            {
                let (value, type) = try follow(String(rest[open...close]), appearance: appearance)
                let inner = try TokenConverter().inlineText(of: value, type: type)
                result = result + rest[..<open] + inner
                rest = rest[close...].dropFirst()
            }
            guard result.utf8.count <= Limits.textLength else {
                throw TokenError("is too long once its references are filled in")
            }
            content = .scalar(result + rest)
        default: return (node, nil)
        }
        let substituted = YAMLNode(content, at: node.location, isQuoted: node.isQuoted)
        guard substituted.nodeCount <= 2000 else { throw TokenError("is too large once its references are filled in") }
        return (substituted, nil)
    }
}
