/// A prop of a component or a screen.
struct Prop {
    let name: String
    let standard: Expression
    /// The values that it may take, if it lists them.
    let allowed: [Value]?

    /// Reads what a user gives for it.
    func read(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        let value = try scope.value(node, declaredAs: standard.type)
        guard let allowed else { return value }
        func restricted(_ value: Expression) throws(Diagnostic) -> Expression {
            try .make(.restricted, [value], type: value.type, payload: .list(allowed), at: node.location).checked()
        }
        for outcome in value.outcomes { _ = try restricted(outcome) }
        return try restricted(value)
    }
}

extension SceneReader {
    private func checkName(_ entry: YAMLNode.Entry) throws(Diagnostic) {
        guard Lexer(Array(entry.key.utf8)).token == .name(entry.key),
            !["if", "else", "and", "or", "not", "true", "false"].contains(entry.key)
        else {
            throw Diagnostic(
                "no expression could read the name '\(entry.key)'", at: entry.location,
                mend: "Use letters, digits and '_', and begin with a letter.")
        }
    }

    /// A default may read the props before it. `given` turns each prop into what its name then stands for.
    func props(_ node: YAMLNode?, scope: Scope, into names: Names? = nil, given: ((Prop, Int) -> Expression)? = nil)
        throws(Diagnostic) -> [Prop]
    {
        var scope = scope
        let names = names ?? Names(inside: scope.names)
        scope.names = names
        var result: [Prop] = []
        for entry in try node?.mapping("props") ?? [] {
            try checkName(entry)
            var prop: Prop
            if let choices = entry.value["oneOf"] {
                try entry.value.allow(["oneOf", "default"], in: "a prop with 'oneOf'")
                let options = try choices.list("values").map { item throws(Diagnostic) in try scope.declaration(item) }
                let allowed = options.compactMap(\.constant)
                let isWords = options.contains { $0.type != options[0].type || $0.type == .text }
                guard !options.isEmpty, isWords || allowed.count == options.count else {
                    throw choices.error("'oneOf' lists one or more fixed values")
                }
                let words = choices.oneOrMany.map { Value.text($0.text ?? "") }
                prop = Prop(
                    name: entry.key,
                    standard: isWords ? Expression(words[0], type: .text, at: choices.location) : options[0],
                    allowed: isWords ? words : allowed)
                if let standard = entry.value["default"] {
                    prop = Prop(name: prop.name, standard: try prop.read(standard, scope: scope), allowed: prop.allowed)
                }
            } else {
                prop = Prop(name: entry.key, standard: try scope.declaration(entry.value), allowed: nil)
            }
            names.entries[entry.key] = Names.Entry(expression: given?(prop, result.count) ?? prop.standard)
            result.append(prop)
        }
        return result
    }

    /// Adds a variable to a layer, and gives the expression that reads it.
    func hold(_ variable: Variable, on template: LayerTemplate, isGlobal: Bool = false) -> (
        Expression, VariableReference
    ) {
        let reference = VariableReference(
            depth: isGlobal ? -1 : Int16(template.depth), slot: Int32(template.variables.count))
        template.variables.append(variable)
        return (
            Expression(input: .variable(reference), type: variable.initial.type, at: variable.initial.location),
            reference
        )
    }

    /// `{value: …, motion: …}` gives a state value a motion of its own.
    func declareState(
        _ node: YAMLNode?, on template: LayerTemplate, into names: Names, scope: Scope, isGlobal: Bool = false
    ) throws(Diagnostic) {
        for entry in try node?.mapping("state") ?? [] {
            try checkName(entry)
            guard names.entries[entry.key] == nil else {
                throw Diagnostic("'\(entry.key)' is already a prop", at: entry.location)
            }
            var variable: Variable
            if entry.value.entries?.count == 2, let value = entry.value["value"], let motion = entry.value["motion"] {
                variable = Variable(name: entry.key, role: .state, initial: try scope.declaration(value))
                guard variable.initial.type == .number || variable.initial.type == .color else {
                    throw motion.error("only a number or a colour can have a motion")
                }
                let motions = try scope.motions(motion)
                guard motions.count == 1, motions[0].only == nil else {
                    throw motion.error("a state value's motion is one timing")
                }
                variable.motion = motions[0].timing
            } else {
                variable = Variable(name: entry.key, role: .state, initial: try scope.declaration(entry.value))
            }
            let (expression, target) = hold(variable, on: template, isGlobal: isGlobal)
            names.entries[entry.key] = Names.Entry(expression: expression, target: target)
        }
    }
}
