import LaminaGraphics

/// Sets up repeats, and fills components in.
struct ComponentExpander: ReaderPart {
    let reader: SceneReader

    /// The keys of a layer with its repeat set up and its component filled in.
    ///
    /// `entries` were written in `scope`, or replace ones that were. Those of a component come back in its own scope.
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
            let source = try source(repeated, scope: declarations.scope(scope, withWhatItCanOf: formulas))
            scope = try repeating(source, written: repeated, on: template, scope: scope)
        } else if let key {
            throw key.error("'key' tells the items of a 'repeat' apart, and this layer has none")
        } else if let condition {
            throw condition.error("'where' picks items of a 'repeat', and this layer has none", mend: "Use 'hidden'.")
        }
        scope = try declarations.scope(scope, withFormulas: formulas)
        if repeated != nil || formulas != nil { entries = entries.map { ($0.entry, scope) } }
        if let condition { template.repetition?.condition = try scope.expression(condition, .boolean) }
        if let key {
            template.repetition?.key = try scope.text(key)
            guard template.repetition?.key?.isConstant == false else {
                throw key.error(
                    "this key is the same for every item", mend: "Write it as a formula, such as ${item.id}.")
            }
        }
        let given = take("with")
        guard let use = take("use") else {
            if let given { throw given.error("'with' gives props to a component, and this layer has no 'use'") }
            return entries
        }
        let (name, body) = try component(named: use, scope: scope)
        let inner = try instantiate(name, body, given: given, user: scope, on: template)
        if let index = entries.firstIndex(where: { $0.entry.key == "on" }) {
            let rest = try listen(to: entries[index].entry, of: inner, user: scope)
            if let rest { entries[index].entry = rest } else { entries.remove(at: index) }
        }
        if body.hasSlot, let layers = take("layers") { inner.instance?.slot = (layers, scope) }
        let own = try body.mapping("a component").filter { !["props", "state", "events"].contains($0.key) }
        var replaced = Set(entries.map(\.entry.key))
        replaced.remove("on")
        if replaced.contains("frame") { replaced.formUnion(["x", "y", "width", "height"]) }
        let kept = own.filter { !replaced.contains($0.key) }
        let inherited = try expand(kept.map { ($0, inner) }, scope: inner, on: template)
        return HandlerMerge.merge(entries, over: inherited.filter { !replaced.contains($0.entry.key) })
    }

    /// It is read before there is any copy, on a stand-in for one.
    private func source(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        node.items == nil ? try scope.expression(node, .unknown) : try scope.declaration(node)
    }

    private func repeating(_ source: Expression, written node: YAMLNode, on template: LayerTemplate, scope: Scope)
        throws(Diagnostic) -> Scope
    {
        guard template.repetition == nil else {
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
        let (item, reference) = declarations.hold(
            Variable(name: "item", role: .passing, initial: Expression(.number(0), type: itemType, at: node.location)),
            on: template)
        var inner = scope
        let names = Names(inside: scope.names)
        names.entries["index"] = Names.Entry(
            expression: Expression(input: .index(depth: Int16(template.depth)), at: node.location))
        names.entries["item"] = Names.Entry(expression: item)
        inner.names = names
        template.repetition = Repetition(source: source, itemSlot: reference.slot)
        return inner
    }

    private func component(named use: YAMLNode, scope: Scope) throws(Diagnostic) -> (String, YAMLNode) {
        let given = try scope.text(use)
        globals.index?.use(.component, named: given)
        guard let name = given.constantText else {
            throw use.error("which component a layer uses cannot change while the scene runs")
        }
        guard let body = reader.components[name] else {
            let mend =
                Suggestion.mend(for: name, among: reader.components.keys.sorted())
                ?? "The built-in ones need 'import: lamina/ios'."
            throw use.error("there is no component '\(name)'", mend: mend)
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

    /// Gives the scope of the component's text. A prop stands for the very expression that the user gave.
    private func instantiate(
        _ name: String, _ body: YAMLNode, given: YAMLNode?, user: Scope, on template: LayerTemplate
    ) throws(Diagnostic) -> Scope {
        template.componentName = template.componentName ?? name
        let around = Names(inside: reader.state)
        for name in ["index", "item"] { around.entries[name] = user.names?.find(name) }
        let names = Names(inside: around)
        let instance = Instance(depth: template.depth)
        instance.props = (body["props"], given, user)
        let scope = Scope(
            globals: globals, names: names, depth: template.depth, instance: instance,
            components: user.components + [name])
        let props = try declarations.props(body["props"], scope: scope, into: names) { prop, _ in
            given?[prop.name].flatMap { node in attempt { try prop.read(node, scope: user) } } ?? prop.standard
        }
        globals.index?.use(props, in: given)
        attempt { try given?.allow(props.map(\.name), in: "the props of '\(name)'") }
        try declarations.declareState(body["state"], on: template, into: names, scope: scope)
        for entry in try body["events"]?.mapping("events") ?? [] {
            let (value, target) = declarations.hold(
                Variable(name: entry.key, role: .passing, initial: try scope.declaration(entry.value)), on: template)
            instance.events[entry.key] = (value, target, [])
            globals.index?.declare(Symbol(.event, entry.key, origin: value.location), as: entry.key, at: entry.location)
        }
        return scope
    }

    /// Takes the component's own events out of its user's `on`, and gives what is left of that, if anything.
    private func listen(to on: YAMLNode.Entry, of component: Scope, user: Scope) throws(Diagnostic) -> YAMLNode.Entry? {
        guard let instance = component.instance, !instance.events.isEmpty else { return on }
        var rest: [YAMLNode.Entry] = []
        for entry in try on.value.mapping("handlers") {
            guard let event = instance.events[entry.key] else {
                guard Trigger(rawValue: entry.key) != nil else {
                    throw entry.unknown(
                        in: "'on'", among: instance.events.keys.sorted() + Trigger.allCases.map(\.rawValue))
                }
                rest.append(entry)
                continue
            }
            globals.index?.use(Symbol(.event, entry.key, origin: event.value.location), at: entry.location)
            var scope = user
            let names = Names(inside: user.names)
            names.entries["value"] = Names.Entry(expression: event.value)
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
        weight <= Limits.expansion && (self["layers"]?.items ?? []).contains { $0.text == "slot" || $0.hasSlot }
    }
}
