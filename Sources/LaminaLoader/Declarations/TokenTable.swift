import LaminaGraphics
import LaminaModel

/// The tokens of a scene and its imports. Each is evaluated lazily and memoized.
package final class TokenTable {
    package final class Token {
        package let name: String
        package var node: YAMLNode?
        package var members: [String: Token] = [:]
        /// The keys of `members`, in declaration order.
        package var order: [String] = []
        var value: Expression?
        var isRead: Bool = false
        /// The member names that are not identifiers, such as `blue-500`, longest first. The expression parser has to
        /// match them specially.
        private(set) var nonIdentifierNames: [String] = []
        /// The members whose names are not identifiers, keyed by those names in camel case.
        private var camelCaseAliases: [String: Token] = [:]

        init(name: String) { self.name = name }

        package func member(_ name: String) -> Token? { members[name] ?? camelCaseAliases[name] }

        /// True if the token's only two members are its `light` and `dark` values.
        var isAdaptive: Bool {
            members.count == 2 && members["light"] != nil && members["dark"] != nil && node?.isTokenGroup != true
        }

        /// The mapping of a group whose members come from several files, or nil for any other token.
        fileprivate var mergedNode: YAMLNode? {
            guard let node, let entries = node.entries, entries.count < order.count else { return nil }
            let merged = order.compactMap { key in
                members[key]?.node.map { YAMLNode.Entry(key: key, location: $0.location, value: $0) }
            }
            return YAMLNode(.mapping(merged), at: node.location)
        }

        fileprivate func removeAllMembers() {
            members = [:]
            order = []
            nonIdentifierNames = []
            camelCaseAliases = [:]
        }

        fileprivate func addMember(_ member: Token, as key: String) {
            members[key] = member
            order.append(key)
            // A plain number stays a number, and so does one with a unit unless it comes after a dot.
            let isNumber = name.isEmpty ? Lexer.numberLiteral(key) != nil : key.allSatisfy(\.isNumber)
            guard Lexer(Array(key.utf8)).token != .name(key), !isNumber, !key.isEmpty else { return }
            nonIdentifierNames.insert(key, at: nonIdentifierNames.partitionIndex { $0.utf8.count < key.utf8.count })
            camelCaseAliases[key.camelCased] = member
        }
    }

    package let root: Token = Token(name: "")
    weak var loadContext: LoadContext?
    /// The tokens that are being evaluated, outermost first.
    private var evaluationStack: [Token] = []

    /// Adds a document's `tokens`. Groups are merged, and a value that is added later wins.
    func add(_ node: YAMLNode) throws(Diagnostic) {
        guard node.nodeCount <= Limits.expansion else {
            throw node.error("the tokens hold too many values once aliases are expanded")
        }
        _ = try node.mapping("tokens")
        if !node.isBlank { try add(node, to: root) }
    }

    private func add(_ node: YAMLNode, to token: Token) throws(Diagnostic) {
        token.node = node
        guard node.entries != nil else { return token.removeAllMembers() }
        for entry in try node.mapping("tokens") {
            let member =
                token.members[entry.key] ?? Token(name: token === root ? entry.key : "\(token.name).\(entry.key)")
            if token.members[entry.key] == nil { token.addMember(member, as: entry.key) }
            loadContext?.index?.declare(Symbol(.token, member.name), as: entry.key, at: entry.location)
            try add(entry.value, to: member)
        }
    }

    /// Evaluates every token and returns the errors. A token with an error gets a placeholder value, so that the rest
    /// of the scene can still be checked.
    func evaluateAll() -> [Diagnostic] {
        var errors: [Diagnostic] = []
        func visit(_ token: Token) {
            for key in token.order { token.members[key].map(visit) }
            guard token !== root, let node = token.node else { return }
            loadContext?.hasReadErrorPlaceholder = false
            do { _ = try value(of: token) } catch {
                if loadContext?.hasReadErrorPlaceholder != true { errors.append(error) }
                token.value = Expression(standingInAt: node.location)
            }
        }
        visit(root)
        return errors
    }

    /// Returns a token's value, and marks the token as used.
    func read(_ token: Token) throws(Diagnostic) -> Expression {
        token.isRead = true
        let value = try value(of: token)
        if value.isErrorPlaceholder || token.members.values.contains(where: { $0.value?.isErrorPlaceholder == true }) {
            loadContext?.hasReadErrorPlaceholder = true
        }
        return value
    }

    private func value(of token: Token) throws(Diagnostic) -> Expression {
        if let value = token.value { return value }
        guard let node = token.node, let loadContext else {
            preconditionFailure("a token is made from a node, for a scene")
        }
        if let start = evaluationStack.firstIndex(where: { $0 === token }) {
            throw node.error(
                "the token '\(token.name)' is defined by itself, in a cycle: \((evaluationStack[start...] + [token]).map(\.name).joined(separator: " → "))"
            )
        }
        guard evaluationStack.count <= Limits.nesting else {
            throw node.error("tokens refer to one another more than \(Limits.nesting) deep")
        }
        evaluationStack.append(token)
        defer { evaluationStack.removeLast() }
        let value: Expression
        if let rootMember = token.members["$root"] {
            value = try self.value(of: rootMember)
        } else if token.isAdaptive, let light = token.members["light"], let dark = token.members["dark"] {
            value = try .adaptive(light: self.value(of: light), dark: self.value(of: dark), at: node.location)
        } else if node.entries != nil {
            let members = token.order.compactMap { key in token.members[key].map { (key, $0) } }
            value = try .record(
                members.map { key, member throws(Diagnostic) in (key, try self.value(of: member)) }, at: node.location)
        } else {
            value = try Scope(loadContext: loadContext).declaration(node, aliases: true)
        }
        if token.members["$root"] == nil, !token.isAdaptive {
            Scope(loadContext: loadContext).noteText(of: value, token.mergedNode ?? node)
        }
        token.value = value
        return value
    }

    /// Returns the value of the token that a scalar names, or nil if it names none.
    func alias(_ node: YAMLNode) throws(Diagnostic) -> Expression? {
        var parts = (node.text ?? "").split(separator: ".", omittingEmptySubsequences: false).map(String.init)[...]
        var token = root
        var path: [(token: Token, spelling: String)] = []
        while let member = parts.first.flatMap(token.member) {
            path.append((member, parts.first ?? ""))
            token = member
            parts = parts.dropFirst()
        }
        // `red: red` names the colour, and `title: title` within the group `title` is a word.
        let isSelfReference =
            evaluationStack.contains { $0 === token }
            && (token.node?.entries != nil || ColorNames.color(named: token.name) != nil)
        guard token !== root, Lexer.numberLiteral(node.text ?? "") == nil, !(isSelfReference && parts.isEmpty) else {
            return nil
        }
        var offset = 0
        for (token, spelling) in path {
            loadContext?.index?.use(Symbol(.token, token.name), as: spelling, in: node, at: offset)
            offset += spelling.utf8.count + 1
        }
        if let part = parts.first, !token.members.isEmpty, token.members["light"] == nil {
            guard let nearest = Suggestion.nearest(to: part, in: token.order) else { return nil }
            throw node.error(
                "there is no token '\(token.name).\(part)'", hint: "Did you mean '\(token.name).\(nearest)'?")
        }
        var value = try read(token)
        for part in parts {
            guard let inner = try? value.field(part, at: node.location) else { return nil }
            value = inner
        }
        return value
    }
}
