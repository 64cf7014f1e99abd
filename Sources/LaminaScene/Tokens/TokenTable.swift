import LaminaGraphics

/// The tokens of a scene and its imports. Each is worked out when it is first read.
final class TokenTable {
    final class Token {
        let name: String
        var node: YAMLNode?
        var members: [String: Token] = [:]
        var order: [String] = []
        var value: Expression?
        var isRead: Bool = false
        /// The members' names that an expression would take for something else, longest first.
        private(set) var oddNames: [String] = []
        /// Those members again, in camel case.
        private var nicknames: [String: Token] = [:]

        init(name: String) { self.name = name }

        func member(_ name: String) -> Token? { members[name] ?? nicknames[name] }

        /// Whether its two members are its values in light and dark.
        var isAdaptive: Bool {
            members.count == 2 && members["light"] != nil && members["dark"] != nil && node?.isTokenGroup != true
        }

        fileprivate func empty() {
            members = [:]
            order = []
            oddNames = []
            nicknames = [:]
        }

        fileprivate func adopt(_ member: Token, as key: String) {
            members[key] = member
            order.append(key)
            // A plain number stays a number, and so does one with a unit unless it comes after a dot.
            let isNumber = name.isEmpty ? Lexer.wholeNumber(key) != nil : key.allSatisfy(\.isNumber)
            guard Lexer(Array(key.utf8)).token != .name(key), !isNumber, !key.isEmpty else { return }
            oddNames.insert(key, at: oddNames.partitionIndex { $0.utf8.count < key.utf8.count })
            nicknames[key.camelCased] = member
        }
    }

    let root: Token = Token(name: "")
    weak var globals: Globals?
    /// The tokens that are being worked out, outermost first.
    private var pending: [Token] = []

    /// Groups merge; a value that is added later wins.
    func add(_ node: YAMLNode) throws(Diagnostic) {
        guard node.weight <= Limits.expansion else {
            throw node.error("the tokens hold too many values once aliases are expanded")
        }
        _ = try node.mapping("tokens")
        if !node.isBlank { try add(node, to: root) }
    }

    private func add(_ node: YAMLNode, to token: Token) throws(Diagnostic) {
        token.node = node
        guard node.entries != nil else { return token.empty() }
        for entry in try node.mapping("tokens") {
            let member =
                token.members[entry.key] ?? Token(name: token === root ? entry.key : "\(token.name).\(entry.key)")
            if token.members[entry.key] == nil { token.adopt(member, as: entry.key) }
            globals?.index?.declare(Symbol(.token, member.name), as: entry.key, at: entry.location)
            try add(entry.value, to: member)
        }
    }

    /// Gives the errors. A token that has one gets a stand-in, so that the rest of the scene can still be checked.
    func workOutAll() -> [Diagnostic] {
        var errors: [Diagnostic] = []
        func visit(_ token: Token) {
            for key in token.order { token.members[key].map(visit) }
            guard token !== root, let node = token.node else { return }
            globals?.hasReadStandIn = false
            do { _ = try value(of: token) } catch {
                if globals?.hasReadStandIn != true { errors.append(error) }
                token.value = Expression(standingInAt: node.location)
            }
        }
        visit(root)
        return errors
    }

    /// For a token that something uses.
    func read(_ token: Token) throws(Diagnostic) -> Expression {
        token.isRead = true
        let value = try value(of: token)
        if value.isStandIn || token.members.values.contains(where: { $0.value?.isStandIn == true }) {
            globals?.hasReadStandIn = true
        }
        return value
    }

    private func value(of token: Token) throws(Diagnostic) -> Expression {
        if let value = token.value { return value }
        guard let node = token.node, let globals else {
            preconditionFailure("a token is made from a node, for a scene")
        }
        if let start = pending.firstIndex(where: { $0 === token }) {
            throw node.error(
                "the token '\(token.name)' is defined by itself, in a cycle: \((pending[start...] + [token]).map(\.name).joined(separator: " → "))"
            )
        }
        guard pending.count <= Limits.nesting else {
            throw node.error("tokens refer to one another more than \(Limits.nesting) deep")
        }
        pending.append(token)
        defer { pending.removeLast() }
        let value: Expression
        if let own = token.members["$root"] {
            value = try self.value(of: own)
        } else if token.isAdaptive, let light = token.members["light"], let dark = token.members["dark"] {
            value = try .adaptive(light: self.value(of: light), dark: self.value(of: dark), at: node.location)
        } else if node.entries != nil {
            let members = token.order.compactMap { key in token.members[key].map { (key, $0) } }
            value = try .record(
                members.map { key, member throws(Diagnostic) in (key, try self.value(of: member)) }, at: node.location)
        } else {
            value = try Scope(globals: globals).declaration(node, aliases: true)
        }
        token.value = value
        return value
    }

    /// The token that a scalar names, if it names one.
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
        let isItself =
            pending.contains { $0 === token }
            && (token.node?.entries != nil || ColorNames.color(named: token.name) != nil)
        guard token !== root, Lexer.wholeNumber(node.text ?? "") == nil, !(isItself && parts.isEmpty) else {
            return nil
        }
        var offset = 0
        for (token, spelling) in path {
            globals?.index?.use(Symbol(.token, token.name), as: spelling, in: node, at: offset)
            offset += spelling.utf8.count + 1
        }
        if let part = parts.first, !token.members.isEmpty, token.members["light"] == nil {
            guard let nearest = Suggestion.nearest(to: part, in: token.order) else { return nil }
            throw node.error(
                "there is no token '\(token.name).\(part)'", mend: "Did you mean '\(token.name).\(nearest)'?")
        }
        var value = try read(token)
        for part in parts {
            guard let inner = try? value.field(part, at: node.location) else { return nil }
            value = inner
        }
        return value
    }
}
