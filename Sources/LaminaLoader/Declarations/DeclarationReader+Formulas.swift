import LaminaModel

// `let` gives names to formulas. Like a prop, such a name is replaced by its expression wherever it is used.
extension DeclarationReader {
    /// Declares the formulas of a `let` in `names`. Each formula may read the earlier ones.
    func declareFormulas(_ node: YAMLNode?, into names: SymbolTable, scope: Scope) throws(Diagnostic) {
        var scope = scope
        scope.names = names
        for entry in try node?.mapping("names for formulas") ?? [] {
            try checkName(entry)
            guard names.entries[entry.key] == nil else {
                throw Diagnostic("'\(entry.key)' is already state", at: entry.location)
            }
            let formula = attempt { try scope.formula(entry.value) } ?? Expression(standingInAt: entry.location)
            names.entries[entry.key] = SymbolTable.Entry(
                expression: formula, symbol: entry.formulaSymbol, formula: (entry.value, scope.depth))
            loadContext.index?.declare(entry.formulaSymbol, as: entry.key, at: entry.location)
        }
    }

    func scope(_ outer: Scope, withFormulas node: YAMLNode?) throws(Diagnostic) -> Scope {
        guard let node else { return outer }
        let names = SymbolTable(inside: outer.names)
        try declareFormulas(node, into: names, scope: outer)
        return outer.with(names)
    }

    /// Returns a scope with only those formulas that compile in `outer`. A repeat's list is read in it, and so can use
    /// the formulas that need neither `item` nor `index`.
    func scope(_ outer: Scope, withWhatItCanOf node: YAMLNode?) -> Scope {
        let names = SymbolTable(inside: outer.names)
        let scope = outer.with(names)
        for entry in node?.entries ?? [] {
            if let formula = try? scope.formula(entry.value) {
                names.entries[entry.key] = SymbolTable.Entry(expression: formula, symbol: entry.formulaSymbol)
            }
        }
        return scope
    }
}

extension YAMLNode.Entry {
    fileprivate var formulaSymbol: Symbol { Symbol(.formula, key, origin: location) }
}

extension Scope {
    func with(_ names: SymbolTable) -> Scope {
        var scope = self
        scope.names = names
        return scope
    }

    fileprivate func formula(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        guard node.nodeCount <= 10_000 else { throw node.error("this is too large once aliases are expanded") }
        if let items = node.items { return try .list(items.map(formula), at: node.location) }
        guard let entries = node.entries else {
            return node.text?.firstRange(of: "${") != nil ? try declaration(node) : try expression(node, .unknown)
        }
        if entries.count == 2, let light = node["light"], let dark = node["dark"] {
            return try .adaptive(light: formula(light), dark: formula(dark), at: node.location)
        }
        return try .record(
            entries.map { entry throws(Diagnostic) in (entry.key, try formula(entry.value)) }, at: node.location)
    }
}
