import LaminaGraphics

// Fills in what tokens refer to.
extension DesignTokens {
    func resolve(_ token: Token, side: Side) throws(TokenFailure) -> Resolved {
        if let known = token.resolved[side] { return try known.get() }
        guard !pending.contains(where: { $0 === token }), pending.count < 50 else {
            throw TokenFailure("refers to itself, in a cycle")
        }
        pending.append(token)
        defer { pending.removeLast() }
        let result = Result { () throws(TokenFailure) -> Resolved in
            let written = Self.written(in: token.node, for: side)
            var (value, type) = try substitute(written.value, side: side)
            if let alpha = written.alpha, alpha.text != "null",
                var color = try? TokenConverter().color(value)
            {
                color.alpha = try TokenConverter().number(substitute(alpha, side: side).value).clamped(0, 1)
                value = YAMLNode(.scalar(color.hex), at: value.location, isQuoted: true)
            }
            if let change = token.node["$extensions"]?["studio.tokens"]?["modify"] {
                let color = try TokenConverter().color(value, modifiedBy: substitute(change, side: side).value)
                value = YAMLNode(.scalar(color.hex), at: value.location, isQuoted: true)
            }
            type = (token.node["$type"] ?? token.node["type"])?.text ?? type ?? token.groupType
            return (value, type)
        }
        token.resolved[side] = result
        return try result.get()
    }

    /// Finds a token's value and the alpha beside it, where tools put one for each appearance inside the token.
    private static func written(in token: YAMLNode, for side: Side) -> (value: YAMLNode, alpha: YAMLNode?) {
        let alpha = token["alpha"] ?? token["$extensions"]?["alpha"]
        if let sets = token["sets"], let set = ([side.rawValue] + setNames).lazy.compactMap({ sets[$0] }).first {
            let inner = written(in: set, for: side)
            return (inner.value, inner.alpha ?? alpha)
        }
        func own(among modes: YAMLNode?) -> YAMLNode? {
            guard let modes = modes?.entries, let index = side.choice(among: modes.map(\.key)) else { return nil }
            return modes[index].value
        }
        let value = token["$value"] ?? token["value"] ?? token
        let usual = (side == .dark ? token["darkValue"] : nil) ?? value["default"] ?? value["base"] ?? value
        let extensions = token["$extensions"]
        let modes = [
            extensions?["mode"], extensions?["modes"],
            extensions?["org.primer.overrides"].flatMap { side == .dark ? $0 : nil }, value,
        ]
        guard let mode = modes.lazy.compactMap(own).first else { return (usual, alpha) }
        // An override is a bare value, or has the keys of a token and keeps those that it leaves out.
        let hasTokenKeys = mode["$value"] != nil || mode.entries?.map(\.key) == ["alpha"]
        return hasTokenKeys ? (mode["$value"] ?? usual, mode["alpha"] ?? alpha) : (mode, alpha)
    }

    private func token(named name: String, side: Side) throws(TokenFailure) -> Token? {
        guard byName[side]?[name] == nil, let candidates = byShortName[name] else { return byName[side]?[name] }
        if let near = candidates.last(where: { $0.path.first == pending.last?.path.first }) { return near }
        guard Set(candidates.map(\.name)).count == 1 else {
            throw TokenFailure("refers to '\(name)', which several groups have")
        }
        return candidates.last
    }

    private func follow(_ reference: String, side: Side) throws(TokenFailure) -> Resolved {
        let path = Self.path(of: reference)
        for length in path.indices.prefix(Limits.nesting).reversed() {
            guard let token = try token(named: path[...length].joined(separator: "."), side: side) else { continue }
            var resolved = try resolve(token, side: side)
            var rest = path[(length + 1)...]
            if rest.first == "$value" || rest == ["value"] { rest = rest.dropFirst() }
            for part in rest {
                guard
                    let inner = resolved.value[part]
                        ?? Int(part).flatMap({ $0 >= 0 ? resolved.value.items?.dropFirst($0).first : nil })
                else {
                    throw TokenFailure("refers to '\(reference)', which has no '\(part)'")
                }
                resolved = (inner, nil)
            }
            return resolved
        }
        throw TokenFailure("refers to '\(reference)', which no imported file has")
    }

    private func substitute(_ node: YAMLNode, side: Side) throws(TokenFailure) -> Resolved {
        if let reference = node["$ref"]?.text { return try follow(reference, side: side) }
        guard node.height <= 8 else { throw TokenFailure("is nested too deep") }
        var content = node.content
        switch node.content {
        case .sequence(let items):
            content = .sequence(try items.map { item throws(TokenFailure) in try substitute(item, side: side).value })
        case .mapping(let entries):
            content = .mapping(
                try entries.map { entry throws(TokenFailure) in
                    YAMLNode.Entry(
                        key: entry.key, location: entry.location, value: try substitute(entry.value, side: side).value)
                })
        case .scalar(let text) where text.contains("{"):
            if text.hasPrefix("{"), text.firstIndex(of: "}") == text.indices.last {
                return try follow(text, side: side)
            }
            var result = ""
            var rest = text[...]
            while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}"),
                result.utf8.count <= Limits.textLength
            {
                let (value, type) = try follow(String(rest[open...close]), side: side)
                let inner = try TokenConverter().inlineText(of: value, type: type)
                result = result + rest[..<open] + inner
                rest = rest[close...].dropFirst()
            }
            guard result.utf8.count <= Limits.textLength else {
                throw TokenFailure("is too long once its references are filled in")
            }
            content = .scalar(result + rest)
        default: return (node, nil)
        }
        let whole = YAMLNode(content, at: node.location, isQuoted: node.isQuoted)
        guard whole.weight <= 2000 else { throw TokenFailure("is too large once its references are filled in") }
        return (whole, nil)
    }
}
