import LaminaGraphics
import LaminaLoader
import LaminaModel

/// A value in a source file, with its scope. It can follow tokens and props to where their values are written.
struct SourceValue {
    /// The last token or prop that was followed to reach a value.
    enum Indirection {
        case token(String)
        case prop(String, component: String, isDefault: Bool)
        /// A name that `let` declares.
        case formula(String)
    }

    /// A place in the source at which a literal can be written.
    enum Place {
        /// A whole value, or some bytes of its text.
        case text(YAMLNode, span: Range<Int>?)
        /// A key inside a mapping, which may be absent.
        case key([String], of: Location)
    }

    private static let maxIndirections: Int = 64
    /// Maps Lamina's keys to their names in the design-token format.
    private static let importedKeys: [String: String] = [
        "curve": "timingFunction", "size": "fontSize", "weight": "fontWeight",
    ]

    let sceneText: SceneText
    let isDark: Bool
    private(set) var node: YAMLNode
    private(set) var scope: Scope?
    private(set) var via: Indirection?
    /// The location of the first name that was followed.
    private(set) var useLocation: Location?
    /// The converted value of an imported design token. `node` is then its text in the original format.
    private(set) var imported: Value?
    /// The bytes of the node's text that the value consists of, if it is a part of a formula.
    private(set) var span: Range<Int>?
    /// Where to write a literal that only this layer uses, if the value itself may be shared.
    var localPlace: Place?
    private var token: TokenTable.Token?

    init(_ node: YAMLNode, scope: Scope?, in sceneText: SceneText, isDark: Bool) {
        self.node = node
        self.scope = scope
        self.sceneText = sceneText
        self.isDark = isDark
    }

    /// The text of a scalar, or of a part of one.
    var text: String? {
        guard let whole = sceneText.liveNumbers?.text(of: node) ?? node.text else { return nil }
        return span.map { String(decoding: whole.utf8.prefix($0.upperBound).dropFirst($0.lowerBound), as: UTF8.self) }
            ?? whole
    }

    // MARK: Parts

    /// Returns a part of a formula.
    func part(_ range: Range<Int>) -> SourceValue {
        var result = self
        result.span = range
        return result
    }

    var keys: [String] {
        if case .record(let fields) = imported { return fields.map(\.name) }
        if let token, !token.members.isEmpty { return token.order }
        return imported == nil ? node.entries?.map(\.key) ?? [] : []
    }

    /// Returns the member with the given key as it is written, without following names.
    subscript(key: String) -> SourceValue? {
        var member = sharedMember(key)
        member?.localPlace = nil
        return member
    }

    private func sharedMember(_ key: String) -> SourceValue? {
        if let member = token?.member(key) { return retargeted(to: member) }
        guard case .record(let fields) = imported else {
            return imported == nil ? node[key].map { retargeted(to: $0) } : nil
        }
        guard let field = fields.first(where: { $0.name == key }) else { return nil }
        return retargeted(
            to: node[key] ?? Self.importedKeys[key].flatMap { node[$0] } ?? emptyNode, imported: field.value)
    }

    var items: [SourceValue]? {
        sharedItems?.map { shared in
            var item = shared
            item.localPlace = nil
            return item
        }
    }

    private var sharedItems: [SourceValue]? {
        guard case .list(let values) = imported else {
            return imported == nil ? node.items?.map { retargeted(to: $0) } : nil
        }
        return values.indices.map { retargeted(to: node.items?.dropFirst($0).first ?? emptyNode, imported: values[$0]) }
    }

    /// A placeholder for a part of an imported token that has no text of its own.
    private var emptyNode: YAMLNode { YAMLNode(.scalar(""), at: node.location) }

    private func retargeted(to node: YAMLNode, imported: Value? = nil) -> SourceValue {
        var result = self
        result.node = node
        result.token = nil
        result.span = nil
        result.imported = imported
        return result
    }

    private func retargeted(to token: TokenTable.Token) -> SourceValue {
        if let rootMember = token.members["$root"], token.members.count == 1 { return retargeted(to: rootMember) }
        var result = retargeted(to: token.node ?? node)
        result.token = token
        result.via = .token(token.name)
        result.scope = scope.map { Scope(loadContext: $0.loadContext) }
        guard case .computed(let value) = result.node.content else { return result }
        let tokenNode = sceneText.importedNode(ofKeyAt: value.location)
        result.node = tokenNode?["$value"] ?? tokenNode?["value"] ?? result.emptyNode
        result.imported =
            if case .adaptive(let light, let dark) = value.payload { isDark ? dark : light } else { value.payload }
        return result
    }

    // MARK: Following

    /// The value at its definition, after following all tokens and props. A formula is not followed.
    var resolved: SourceValue {
        var current = self
        for _ in 0..<Self.maxIndirections {
            guard var next = current.next, next.node !== current.node else { break }
            next.useLocation = current.useLocation ?? (next.via == nil ? nil : current.node.location)
            current = next
        }
        return current
    }

    private var next: SourceValue? {
        if let rootMember = token?.members["$root"] { return retargeted(to: rootMember) }
        if Set(keys) == ["light", "dark"], !node.isTokenGroup { return sharedMember(isDark ? "dark" : "light") }
        guard var name = text?.trimmed, Lexer.numberLiteral(String(name)) == nil, let scope else { return nil }
        let opener = imported == nil ? "${" : "{"
        if name.hasPrefix(opener), name.hasSuffix("}") {
            name = name.dropFirst(opener.count).dropLast().trimmed
        } else if imported != nil {
            return nil
        }
        let parts = name.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard let first = parts.first else { return nil }
        let head =
            scope.names?.find(first) == nil
            ? scope.loadContext.tokens.root.member(first).map(retargeted) : formula(first) ?? prop(first)
        var result = parts.dropFirst().reduce(head) { outer, part in outer?[part] ?? outer?.resolved[part] }
        // A prop leads out to one instance, so a local literal belongs there and not in the component.
        if case .prop = head?.via, parts.count == 1 { return result }
        result?.localPlace = localPlace ?? .text(node, span: span)
        return result
    }

    private func formula(_ name: String) -> SourceValue? {
        guard let definition = scope?.formula(named: name) else { return nil }
        var result = retargeted(to: definition.node)
        result.via = .formula(name)
        result.scope = definition.scope
        return result
    }

    private func prop(_ name: String) -> SourceValue? {
        guard let props = scope?.instance?.props, let declared = props.declared?[name] else { return nil }
        let given = props.given?[name]
        var result = retargeted(to: given ?? (declared["oneOf"] == nil ? declared : declared["default"] ?? declared))
        result.via = .prop(name, component: scope?.components.last ?? "", isDefault: given == nil)
        if given != nil { result.scope = props.user }
        result.localPlace = given == nil ? localPlace ?? .text(node, span: span) : nil
        if given == nil, let site = scope?.instance?.site,
            sceneText.syntaxNode(at: site)?["use"]?.text == scope?.components.last
        {
            result.localPlace = .key(["with", name], of: site)
        }
        return result
    }
}
