import LaminaGraphics
import LaminaModel

extension TokenTable {
    /// Returns the tokens that are colours, the user's own before those of the kits.
    package func colors(isDark: Bool) -> [(name: String, color: Color)] {
        func leaves(of token: Token) -> [Token] {
            token.value?.type == .color ? [token] : token.order.compactMap { token.members[$0] }.flatMap(leaves)
        }
        let tokens = leaves(of: root).filter { !$0.name.hasSuffix("$root") }
        let ordered = [false, true].flatMap { isKit in tokens.filter { $0.node?.location.file.isBuiltIn == isKit } }
        return ordered.compactMap { token in
            token.value.map { (token.name, $0.color(in: ConstantContext(isDark: isDark))) }
        }
    }

    /// Lists all tokens. A mapping that is a timing is one token; any other mapping is listed field by field. `file` is
    /// the scene's own file.
    func listed(of file: SourceFile) -> [ListedToken] {
        var result: [ListedToken] = []
        func visit(_ token: Token, isRead: Bool) {
            let isRead = isRead || token.isRead
            guard token === root || (!token.members.isEmpty && !token.isAdaptive && timing(of: token.value) == nil)
            else {
                let isUnused =
                    !isRead && !token.members.values.contains(where: \.isRead) && token.node?.location.file === file
                guard let value = token.value, let location = token.node?.location else { return }
                return add(value, named: token.name, at: location, isUnused: isUnused)
            }
            for key in token.order { token.members[key].map { visit($0, isRead: isRead) } }
        }
        func add(_ expression: Expression, named name: String, at location: Location, isUnused: Bool) {
            // A token with an error has no value to show.
            guard !expression.isErrorPlaceholder else { return }
            let variants = [false, true].map { expression.value(in: ConstantContext(isDark: $0)) }
            var content = ListedToken.Content.value(
                variants[0] == variants[1] ? variants[0] : .adaptive(light: variants[0], dark: variants[1]))
            if let timing = timing(of: expression) {
                content = .timing(timing)
            } else if case .record(let fields) = variants[0].plain(isDark: false) {
                for field in fields {
                    guard let part = try? expression.field(field.name, at: location) else { continue }
                    add(part, named: "\(name).\(field.name)", at: location, isUnused: isUnused)
                }
                return
            } else if ["curve", "eas", "bezier"].contains(where: name.lowercased().contains),
                expression.type == .list(.number, count: 4),
                let record = try? Expression.record([("curve", expression)], at: location),
                case .curve(let curve) = timing(of: record)?.easing
            {
                content = .curve(curve)
            }
            result.append(ListedToken(name: name, content: content, location: location, isUnused: isUnused))
        }
        visit(root, isRead: false)
        return result
    }

    /// Returns the timing that a record describes, if it has only the keys of a timing or only those of a spring.
    private func timing(of expression: Expression?) -> Timing? {
        guard var expression, let loadContext, case .record(let fields) = expression.type, !fields.isEmpty else {
            return nil
        }
        if !fields.keys.allSatisfy(SchemaSection.motion.names.contains) {
            guard fields.keys.allSatisfy(SchemaSection.spring.names.contains),
                let spring = try? Expression.record([("spring", expression)], at: expression.location)
            else { return nil }
            expression = spring
        }
        let motions = try? Scope(loadContext: loadContext).timingReader.motions(
            YAMLNode(.computed(expression), at: expression.location))
        return motions?.first?.timing.resolve(in: ConstantContext())
    }
}
