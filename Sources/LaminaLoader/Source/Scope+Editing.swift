import LaminaModel

// An editor reads parts of a loaded scene's formulas again, to find what they give now.
extension Scope {
    /// Compiles a part of a formula that was written in this scope. Returns nil if it is no formula by itself.
    package func compile(_ formula: String, base: PercentBase = .one, at location: Location) -> Expression? {
        let liveNumbers = loadContext.liveNumbers.take()
        defer { loadContext.liveNumbers = liveNumbers }
        return try? expression(YAMLNode(.scalar(formula), at: location), .unknown, base: base)
    }

    /// Returns the definition of a name that `let` declares, with the scope of that definition.
    package func formula(named name: String) -> (node: YAMLNode, scope: Scope)? {
        guard let table = names?.table(declaring: name), let (node, depth) = table.entries[name]?.formula else {
            return nil
        }
        return (node, with(table).at(depth: depth))
    }

    /// Consumes a token's name that is no identifier, such as `blue-500`, and returns that token.
    package func skipIrregularName(in group: TokenTable.Token, with lexer: inout Lexer) -> TokenTable.Token? {
        guard let name = group.nonIdentifierNames.first(where: lexer.isAt) else { return nil }
        lexer.skip(name)
        return group.members[name]
    }
}
