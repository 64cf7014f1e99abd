import LaminaModel

/// A prop of a component or a screen.
struct Prop {
    let name: String
    let defaultValue: Expression
    /// The allowed values, if the prop is declared with `oneOf`.
    let allowed: [Value]?
    var symbol: Symbol?

    /// Reads a value that is passed for this prop, and restricts it to the allowed values.
    func read(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        let value = try value(node, scope: scope)
        scope.noteText(of: value, node)
        return try value.restricted(to: allowed ?? [], at: node.location)
    }

    private func value(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        guard defaultValue.type.isTiming else { return try scope.value(node, declaredAs: defaultValue.type) }
        // Timings and animations have several forms, so one need not have the form of the default.
        if node.text != nil { return try scope.expression(node, .unknown) }
        if let value = try? scope.value(node, declaredAs: defaultValue.type) { return value }
        return try scope.declaration(node)
    }
}

extension Expression {
    /// Returns an expression that fails unless its value is one of `allowed`. An empty list allows all values.
    func restricted(to allowed: [Value], at location: Location) throws(Diagnostic) -> Expression {
        guard !allowed.isEmpty else { return self }
        func restricted(_ value: Expression) throws(Diagnostic) -> Expression {
            try .make(.restricted, [value], type: value.type, payload: .list(allowed), at: location).validated()
        }
        for outcome in outcomes { _ = try restricted(outcome) }
        return try restricted(self)
    }
}

/// Reads the declarations of props, state and formulas, and enters them in a symbol table.
struct DeclarationReader: SubReader {
    let reader: SceneReader

    /// Throws unless the entry's key is an identifier that an expression can refer to.
    func checkName(_ entry: YAMLNode.Entry) throws(Diagnostic) {
        guard Lexer(Array(entry.key.utf8)).token == .name(entry.key),
            !["if", "else", "and", "or", "not", "true", "false"].contains(entry.key)
        else {
            throw Diagnostic(
                "no expression could read the name '\(entry.key)'", at: entry.location,
                hint: "Use letters, digits and '_', and begin with a letter.")
        }
    }

    func declare(_ file: DataFile, into names: SymbolTable) throws(Diagnostic) {
        try checkName(file.entry)
        let symbol = Symbol(.formula, file.entry.key, origin: file.entry.location)
        loadContext.index?.declare(symbol, as: file.entry.key, at: file.entry.location)
        names.entries[file.entry.key] = SymbolTable.Entry(expression: file.value, symbol: symbol)
    }

    /// Reads prop declarations. A default value may read the earlier props. `bind` is given each prop and its index,
    /// and returns the expression that the prop's name stands for; without it, that is the default value.
    func props(
        _ node: YAMLNode?, scope: Scope, into names: SymbolTable? = nil, bind: ((Prop, Int) -> Expression)? = nil
    )
        throws(Diagnostic) -> [Prop]
    {
        var scope = scope
        let names = names ?? SymbolTable(inside: scope.names)
        scope.names = names
        var result: [Prop] = []
        for entry in try node?.mapping("props") ?? [] {
            try checkName(entry)
            var prop =
                if let limited = try choice(entry, of: "a prop", scope: scope) { limited } else {
                    Prop(name: entry.key, defaultValue: try scope.declaration(entry.value), allowed: nil)
                }
            scope.noteText(of: prop.defaultValue, entry.value)
            prop.symbol = Symbol(.prop, entry.key, origin: entry.location)
            loadContext.index?.declare(prop.symbol, as: entry.key, at: entry.location)
            names.entries[entry.key] = SymbolTable.Entry(
                expression: bind?(prop, result.count) ?? prop.defaultValue, symbol: prop.symbol)
            result.append(prop)
        }
        return result
    }

    /// Reads a declaration of the form `{oneOf, default}`, or returns nil if it has another.
    private func choice(_ entry: YAMLNode.Entry, of kind: String, scope: Scope) throws(Diagnostic) -> Prop? {
        guard let choices = entry.value["oneOf"] else { return nil }
        try entry.value.allow(["oneOf", "default"], in: "\(kind) with 'oneOf'")
        let options = try choices.list("values").map { item throws(Diagnostic) in try scope.declaration(item) }
        let allowed = options.compactMap(\.constant)
        let isTextual = options.contains { $0.type != options[0].type || $0.type == .text }
        guard !options.isEmpty, isTextual || allowed.count == options.count else {
            throw choices.error("'oneOf' lists one or more fixed values")
        }
        let words = choices.oneOrMany.map { Value.text($0.text ?? "") }
        let first = Prop(
            name: entry.key,
            defaultValue: isTextual ? Expression(words[0], type: .text, at: choices.location) : options[0],
            allowed: isTextual ? words : allowed)
        guard let defaultValue = entry.value["default"] else { return first }
        return Prop(name: entry.key, defaultValue: try first.read(defaultValue, scope: scope), allowed: first.allowed)
    }

    /// Adds a variable to a layer, and returns an expression that reads it and a reference for assigning to it.
    func addVariable(_ variable: Variable, on template: LayerTemplate, isGlobal: Bool = false) -> (
        Expression, VariableReference
    ) {
        let reference = VariableReference(
            depth: isGlobal ? -1 : Int16(template.depth), slot: template.variables.count)
        template.variables.append(variable)
        reader.variableOwners[reference.depth] = template
        loadContext.rateState[reference] = nil
        loadContext.declaredState[reference] = (variable.name, variable.allowedValues, variable.motion != nil)
        return (
            Expression(input: .variable(reference), type: variable.initial.type, at: variable.initial.location),
            reference
        )
    }

    /// Reads one state declaration. A mapping with `value` and otherwise only `motion`, `range`, `rate` and `step`
    /// declares a single value with options, not a record.
    private func stateVariable(_ entry: YAMLNode.Entry, scope: Scope) throws(Diagnostic) -> Variable {
        if let choice = try choice(entry, of: "state", scope: scope) {
            var variable = Variable(name: entry.key, role: .state, initial: choice.defaultValue)
            variable.allowedValues = choice.allowed ?? []
            return variable
        }
        let node = entry.plainMapping ?? entry.value
        let keys = Set(entry.value.entries?.map(\.key) ?? [])
        let hasOptions =
            keys.isSubset(of: ["value", "motion", "range", "step"]) && (node["motion"] != nil || node["range"] != nil)
        guard let value = node["value"], hasOptions || entry.rate != nil else {
            return Variable(name: entry.key, role: .state, initial: try scope.declaration(node))
        }
        var variable = Variable(name: entry.key, role: .state, initial: try scope.declaration(value))
        if let rate = entry.rate, !ValueType.number.accepts(variable.initial.type) {
            throw entry.errorWithPlainFix("only a number can have a rate", at: rate.location)
        }
        if let motion = node["motion"] {
            guard [.number, .color, .unknown].contains(variable.initial.type) else {
                throw motion.error("only a number or a colour can have a motion")
            }
            let motions = try scope.timingReader.motions(motion)
            guard motions.count(where: { $0.condition == nil }) == 1, motions.allSatisfy({ $0.only == nil }) else {
                throw motion.error("a state value's motion is one timing")
            }
            variable.motion = motions.timing(for: nil)
        }
        if let part = node["range"] ?? node["step"], !ValueType.number.accepts(variable.initial.type) {
            throw part.error("only a number can have a range or a step")
        }
        if let range = node["range"] {
            let limits = try scope.fixedList(range, count: 2, "[least, most]").map { end throws(Diagnostic) in
                try scope.constant(end, "a range").clamped(-1e9, 1e9)
            }
            guard limits[0] < limits[1] else { throw range.error("a range runs from the least to the most") }
            variable.range = limits[0]...limits[1]
        }
        if let step = node["step"] {
            variable.step = try scope.constant(step, "a step")
            guard variable.step ?? 0 >= 1e-6 else { throw step.error("a step is above 0") }
        }
        return variable
    }

    func declareState(
        _ node: YAMLNode?, on template: LayerTemplate, into names: SymbolTable, scope: Scope, isGlobal: Bool = false
    ) throws(Diagnostic) {
        for entry in try node?.mapping("state") ?? [] {
            try checkName(entry)
            guard names.entries[entry.key] == nil else {
                throw Diagnostic("'\(entry.key)' is already \(isGlobal ? "data" : "a prop")", at: entry.location)
            }
            // A declaration with an error is still entered, or every use of its name would be an error too.
            let variable =
                attempt { try stateVariable(entry, scope: scope) }
                ?? Variable(name: entry.key, role: .state, initial: Expression(standingInAt: entry.location))
            let (expression, target) = addVariable(variable, on: template, isGlobal: isGlobal)
            if entry.rate != nil { loadContext.rateState[target] = entry }
            let symbol = Symbol(.state, entry.key, origin: entry.location)
            loadContext.index?.declare(symbol, as: entry.key, at: entry.location)
            names.entries[entry.key] = SymbolTable.Entry(
                expression: variable.initial.isErrorPlaceholder ? variable.initial : expression, target: target,
                symbol: symbol)
        }
        // A rate may read any state variable, so rates are read after all have been declared.
        var scope = scope
        scope.names = names
        for entry in node?.entries ?? [] {
            guard let rate = entry.rate, let slot = names.entries[entry.key]?.target?.slot else { continue }
            attempt {
                template.variables[slot].rate = try scope.expression(rate, .number)
                loadContext.readsTime = loadContext.readsTime ?? rate.location
                reader.mutatedState.insert(template.variables[slot].initial.location)
            }
        }
    }
}
