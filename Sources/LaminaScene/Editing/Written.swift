import LaminaGraphics

/// A value in a file, with the names that it sees there. Tokens and props are followed to where they are given.
struct Written {
    /// The last name that led here.
    enum Via {
        case token(String)
        case prop(String, component: String, isDefault: Bool)
    }

    private static let mostSteps: Int = 64
    /// What design tokens call some of our keys.
    private static let importedKeys: [String: String] = [
        "curve": "timingFunction", "size": "fontSize", "weight": "fontWeight",
    ]

    let text: SceneText
    let isDark: Bool
    private(set) var node: YAMLNode
    private(set) var scope: Scope?
    private(set) var via: Via?
    /// Where the first name on the way stands.
    private(set) var use: Location?
    /// What an imported design token has come to. `node` is then its text in the other format.
    private(set) var imported: Value?
    private var token: TokenTable.Token?

    init(_ node: YAMLNode, scope: Scope?, in text: SceneText, isDark: Bool) {
        self.node = node
        self.scope = scope
        self.text = text
        self.isDark = isDark
    }

    // MARK: Parts

    var keys: [String] {
        if case .record(let fields) = imported { return fields.map(\.name) }
        if let token, !token.members.isEmpty { return token.order }
        return imported == nil ? node.entries?.map(\.key) ?? [] : []
    }

    /// As it is written there. It has yet to be followed.
    subscript(key: String) -> Written? {
        if let member = token?.member(key) { return moved(to: member) }
        guard case .record(let fields) = imported else {
            return imported == nil ? node[key].map { moved(to: $0) } : nil
        }
        guard let field = fields.first(where: { $0.name == key }) else { return nil }
        return moved(to: node[key] ?? Self.importedKeys[key].flatMap { node[$0] } ?? unwritten, imported: field.value)
    }

    var items: [Written]? {
        guard case .list(let values) = imported else {
            return imported == nil ? node.items?.map { moved(to: $0) } : nil
        }
        return values.indices.map { moved(to: node.items?.dropFirst($0).first ?? unwritten, imported: values[$0]) }
    }

    /// For a part of an imported token that has no text of its own.
    private var unwritten: YAMLNode { YAMLNode(.scalar(""), at: node.location) }

    private func moved(to node: YAMLNode, imported: Value? = nil) -> Written {
        var result = self
        result.node = node
        result.token = nil
        result.imported = imported
        return result
    }

    private func moved(to token: TokenTable.Token) -> Written {
        if let own = token.members["$root"], token.members.count == 1 { return moved(to: own) }
        var result = moved(to: token.node ?? node)
        result.token = token
        result.via = .token(token.name)
        result.scope = scope.map { Scope(globals: $0.globals) }
        guard case .computed(let value) = result.node.content else { return result }
        let whole = text.importedNode(ofKeyAt: value.location)
        result.node = whole?["$value"] ?? whole?["value"] ?? result.unwritten
        result.imported =
            if case .adaptive(let light, let dark) = value.payload { isDark ? dark : light } else { value.payload }
        return result
    }

    // MARK: Following

    /// Where the value is given, through any names. A formula leads nowhere.
    var followed: Written {
        var current = self
        for _ in 0..<Self.mostSteps {
            guard var next = current.next, next.node !== current.node else { break }
            next.use = current.use ?? (next.via == nil ? nil : current.node.location)
            current = next
        }
        return current
    }

    private var next: Written? {
        if let own = token?.members["$root"] { return moved(to: own) }
        if Set(keys) == ["light", "dark"], !node.isTokenGroup { return self[isDark ? "dark" : "light"] }
        guard var name = node.text?.trimmed, Lexer.wholeNumber(String(name)) == nil, let scope else { return nil }
        let opener = imported == nil ? "${" : "{"
        if name.hasPrefix(opener), name.hasSuffix("}") {
            name = name.dropFirst(opener.count).dropLast().trimmed
        } else if imported != nil {
            return nil
        }
        let parts = name.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard let first = parts.first else { return nil }
        let head = scope.names?.find(first) == nil ? scope.globals.tokens.root.member(first).map(moved) : prop(first)
        return parts.dropFirst().reduce(head) { outer, part in outer?[part] ?? outer?.followed[part] }
    }

    private func prop(_ name: String) -> Written? {
        guard let props = scope?.instance?.props, let declared = props.declared?[name] else { return nil }
        let given = props.given?[name]
        var result = moved(to: given ?? (declared["oneOf"] == nil ? declared : declared["default"] ?? declared))
        result.via = .prop(name, component: scope?.components.last ?? "", isDefault: given == nil)
        if given != nil { result.scope = props.user }
        return result
    }
}
