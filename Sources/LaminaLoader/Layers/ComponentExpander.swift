import LaminaGraphics
import LaminaModel

/// Sets up repeats, and expands component instances inline.
struct ComponentExpander: SubReader {
    let reader: SceneReader

    /// Returns a layer's entries after its repeat has been set up and its component expanded. `entries` were written in
    /// `scope`, or override entries that were. The entries that come from the component are paired with the component's
    /// own scope.
    func expand(_ entries: [ScopedEntry], scope: Scope, on template: LayerTemplate) throws(Diagnostic) -> [ScopedEntry]
    {
        var entries = entries
        var scope = scope
        func take(_ key: String) -> YAMLNode? {
            entries.firstIndex { $0.entry.key == key }.map { entries.remove(at: $0).entry.value }
        }
        let key = take("key")
        let condition = take("where")
        let formulas = take("let")
        let repeated = take("repeat")
        if let repeated {
            let source = try source(repeated, scope: declarationReader.scope(scope, withWhatItCanOf: formulas))
            scope = try repeating(source, written: repeated, on: template, scope: scope)
        } else if let key {
            throw key.error("'key' tells the items of a 'repeat' apart, and this layer has none")
        } else if let condition {
            throw condition.error("'where' picks items of a 'repeat', and this layer has none", hint: "Use 'hidden'.")
        }
        scope = try declarationReader.scope(scope, withFormulas: formulas)
        if repeated != nil || formulas != nil { entries = entries.map { ($0.entry, scope) } }
        if let condition {
            let test = try scope.expression(condition, .boolean)
            template.repeatSpec?.condition = test
        }
        if let key {
            let identity = try scope.text(key)
            template.repeatSpec?.key = identity
            guard !identity.isConstant else {
                throw key.error(
                    "this key is the same for every item", hint: "Write it as a formula, such as ${item.id}.")
            }
        }
        if repeated != nil, let repetition = template.repeatSpec { try checkNumbering(of: repetition, on: template) }
        let arguments = take("with")
        guard let use = take("use") else {
            if let arguments { throw arguments.error("'with' gives props to a component, and this layer has no 'use'") }
            return entries
        }
        let (name, body) = try component(named: use, scope: scope)
        let inner = try instantiate(name, body, arguments: arguments, caller: scope, on: template)
        if let index = entries.firstIndex(where: { $0.entry.key == "on" }) {
            let rest = try connectEvents(to: entries[index].entry, of: inner, caller: scope)
            if let rest { entries[index].entry = rest } else { entries.remove(at: index) }
        }
        if body.hasSlot, let layers = take("layers") { inner.instance?.slot = (layers, scope) }
        let componentEntries = try body.mapping("a component").filter {
            !["props", "state", "events"].contains($0.key)
        }
        var replaced = Set(entries.map(\.entry.key))
        replaced.subtract(["on", "variants"])
        if replaced.contains("frame") { replaced.formUnion(["x", "y", "width", "height"]) }
        let kept = componentEntries.filter { !replaced.contains($0.key) }
        let inherited = try expand(kept.map { ($0, inner) }, scope: inner, on: template)
        return HandlerMerge.merge(entries, over: inherited.filter { !replaced.contains($0.entry.key) })
    }

    /// Throws if `where` or `key` reads the numbers that follow from them.
    private func checkNumbering(of repetition: RepeatSpec, on template: LayerTemplate) throws(Diagnostic) {
        guard let slot = repetition.visibleIndexSlot else { return }
        let numbers = [slot, slot + 1].map { VariableReference(depth: Int16(template.depth), slot: $0) }
        for case let formula? in [repetition.condition, repetition.key]
        where formula.variablesRead.contains(where: numbers.contains) {
            throw Diagnostic(
                "'visibleIndex' and 'visibleCount' are known only after 'where' and 'key'", at: formula.location,
                hint: "To show only the first few copies, use 'hidden'.")
        }
    }

    /// Reads the list or count of a `repeat`. It is evaluated before any copy exists, on a placeholder for one.
    private func source(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        node.items == nil ? try scope.expression(node, .unknown) : try scope.declaration(node)
    }

    /// Makes the layer repeat over `source`, and returns a scope that declares `item` and `index`.
    private func repeating(_ source: Expression, written node: YAMLNode, on template: LayerTemplate, scope: Scope)
        throws(Diagnostic) -> Scope
    {
        guard template.repeatSpec == nil else {
            throw node.error("this layer is repeated twice: here, and where its component is used")
        }
        var itemType = ValueType.unknown
        switch source.type {
        case .list(let element, _): itemType = element
        case .number: itemType = .number
        case .unknown: break
        default: throw node.error("expected a number or a list, found \(source.type)")
        }
        if source.type == .number, source.constantValue ?? 0 < 0 { throw node.error("a count is 0 or more") }
        let (item, reference) = declarationReader.addVariable(
            Variable(
                name: "item", role: .transient, initial: Expression(.number(0), type: itemType, at: node.location)),
            on: template)
        var inner = scope
        let names = SymbolTable(inside: scope.names)
        names.entries["index"] = SymbolTable.Entry(
            expression: Expression(input: .index(depth: Int16(template.depth)), at: node.location))
        names.entries["item"] = SymbolTable.Entry(expression: item)
        names.repeatedLayer = template
        inner.names = names
        template.repeatSpec = RepeatSpec(source: source, itemSlot: reference.slot)
        return inner
    }

    private func component(named use: YAMLNode, scope: Scope) throws(Diagnostic) -> (String, YAMLNode) {
        let nameExpression = try scope.text(use)
        loadContext.index?.use(.component, named: nameExpression)
        guard let name = nameExpression.constantText else {
            throw use.error("which component a layer uses cannot change while the scene runs")
        }
        guard let body = reader.components[name] else {
            let hint =
                Suggestion.hint(for: name, among: reader.components.keys.sorted())
                ?? "The built-in ones need 'import: lamina/ios' or 'import: lamina/material'."
            throw use.error("there is no component '\(name)'", hint: hint)
        }
        reader.usedComponents.insert(name)
        if let start = scope.components.firstIndex(of: name) {
            throw use.error(
                "the component '\(name)' uses itself, in a cycle: \((scope.components[start...] + [name]).joined(separator: " → "))"
            )
        }
        guard scope.components.count <= Limits.nesting else {
            throw use.error("components are nested more than \(Limits.nesting) deep")
        }
        return (name, body)
    }

    /// Declares an instance's props, state and events, and returns the scope of the component's body. Each prop is
    /// replaced by the expression that the caller passed.
    private func instantiate(
        _ name: String, _ body: YAMLNode, arguments: YAMLNode?, caller: Scope, on template: LayerTemplate
    ) throws(Diagnostic) -> Scope {
        template.componentName = template.componentName ?? name
        let enclosing = SymbolTable(inside: reader.globalSymbols)
        for name in ["index", "item"] { enclosing.entries[name] = caller.names?.find(name) }
        enclosing.repeatedLayer = caller.names?.repeatedLayer
        let names = SymbolTable(inside: enclosing)
        let instance = ComponentInstance(depth: template.depth)
        instance.props = (body["props"], arguments, caller)
        instance.site = template.location
        let scope = Scope(
            loadContext: loadContext, names: names, depth: template.depth, instance: instance,
            components: caller.components + [name])
        let props = try declarationReader.props(body["props"], scope: scope, into: names) { prop, _ in
            arguments?[prop.name].flatMap { node in attempt { try prop.read(node, scope: caller) } }
                ?? prop.defaultValue
        }
        loadContext.index?.use(props, in: arguments)
        attempt { try arguments?.allow(props.map(\.name), in: "the props of '\(name)'") }
        try declarationReader.declareState(body["state"], on: template, into: names, scope: scope)
        for entry in try body["events"]?.mapping("events") ?? [] {
            let (value, target) = declarationReader.addVariable(
                Variable(name: entry.key, role: .transient, initial: try scope.declaration(entry.value)), on: template)
            instance.events[entry.key] = (value, target, [])
            loadContext.index?.declare(
                Symbol(.event, entry.key, origin: value.location), as: entry.key, at: entry.location)
        }
        return scope
    }

    /// Connects the caller's `on` handlers to the component's events, and returns the remaining handlers, or nil if
    /// there are none.
    private func connectEvents(to on: YAMLNode.Entry, of component: Scope, caller: Scope) throws(Diagnostic) -> YAMLNode
        .Entry?
    {
        guard let instance = component.instance, !instance.events.isEmpty else { return on }
        var rest: [YAMLNode.Entry] = []
        for entry in try on.value.mapping("handlers") {
            guard let event = instance.events[entry.key] else {
                guard Trigger(rawValue: entry.key) != nil else {
                    throw entry.unknownKeyError(
                        in: "'on'", among: instance.events.keys.sorted() + Trigger.allCases.map(\.rawValue))
                }
                rest.append(entry)
                continue
            }
            loadContext.index?.use(Symbol(.event, entry.key, origin: event.value.location), at: entry.location)
            var scope = caller
            let names = SymbolTable(inside: caller.names)
            names.entries["value"] = SymbolTable.Entry(expression: event.value)
            scope.names = names
            instance.events[entry.key]?.actions = try actionReader.actions(entry.value, scope: scope)
        }
        return rest.isEmpty
            ? nil
            : YAMLNode.Entry(key: on.key, location: on.location, value: YAMLNode(.mapping(rest), at: on.value.location))
    }
}

extension YAMLNode {
    fileprivate var hasSlot: Bool {
        nodeCount <= Limits.expansion && (self["layers"]?.items ?? []).contains { $0.text == "slot" || $0.hasSlot }
    }
}
