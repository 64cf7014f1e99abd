import LaminaGraphics
import LaminaModel

/// Reads event handlers and the actions in them.
struct ActionReader: SubReader {
    let reader: SceneReader

    static func number(_ key: String, in entry: YAMLNode, scope: Scope) throws -> Expression? {
        try entry[key].map { try scope.expression($0, .number) }
    }

    /// Reads how an action's changes are animated: with a timing, instantly, or unspecified.
    static func animationMode(in entry: YAMLNode, scope: Scope) throws(Diagnostic) -> Action.AnimationMode {
        let timing = try scope.timingReader.timing(in: entry)
        guard try scope.flag(entry["instant"], "'instant'") else {
            return timing.map(Action.AnimationMode.timed) ?? .unspecified
        }
        guard timing == nil else { throw entry.error("what is instant has no timing") }
        return .instant
    }

    /// Reads the name given to `play` or `stop`, and records it to be checked once all animations are known.
    func animationName(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        let name = try scope.text(node)
        reader.playedNames.append(name)
        return name
    }

    /// Reads a layer address. If it is constant, checks that the layer ids in its last component exist.
    func address(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> Expression {
        let address = try scope.text(node)
        loadContext.index?.use(address: address, in: node)
        guard let text = address.constantText, !loadContext.hasDynamicIds,
            reader.screenNodes[String(text.split(separator: "/").last ?? "")] == nil,
            !loadContext.ids.contains(text)
        else { return address }
        for segment in (text.split(separator: "/").last ?? "").split(separator: ".", omittingEmptySubsequences: false) {
            try validator.check(
                Expression(text: String(segment.prefix { $0 != "[" }), at: node.location), isAmong: loadContext.ids,
                "layer"
            )
        }
        return address
    }

    func navigation(_ verb: Action.Navigation.Verb, _ value: YAMLNode, entry: YAMLNode, scope: Scope) throws
        -> Action.Navigation
    {
        var navigation = Action.Navigation(verb: verb)
        navigation.stack = try entry["in"].map { try address($0, scope: scope) }
        navigation.transition = try entry["transition"].map(scope.text)
        navigation.follow = try entry["follow"].map { try scope.choice($0, among: Direction.allCases.map(\.rawValue)) }
        if let name = navigation.transition {
            try validator.check(transition: name)
        } else if verb == .present || ((verb == .push || verb == .replace) && !reader.hasOwnDefaultTransition),
            reader.screenNodes[value.text ?? ""]?["transition"] == nil
        {
            reader.namedTransitions.insert(verb == .present ? "sheet" : loadContext.settings.platform.pushTransition)
        }
        if verb == .pop || verb == .dismiss {
            guard value.isBlank || Bool(yaml: value.text) == true || value.entries?.isEmpty == true else {
                throw value.error(
                    "'\(verb.rawValue)' takes no value",
                    hint: verb == .pop ? "To go back to a screen, write popTo: SCREEN." : nil)
            }
            return navigation
        }
        let screen = try scope.text(value)
        try validator.check(screen, isAmong: reader.screenNodes.keys, "screen")
        navigation.screen = screen
        guard let given = entry["with"] else { return navigation }
        // If the screen is only known at run time, every screen that has these props is a candidate.
        let named = screen.outcomes.compactMap(\.constantText)
        let keys = try given.mapping("props").map(\.key)
        let isKnown = named.count == screen.outcomes.count
        let candidates = reader.screenProps.filter { name, props in
            isKnown ? named.contains(name) : keys.allSatisfy(props.map(\.name).contains)
        }
        guard !candidates.isEmpty else { throw given.error("no screen has these props") }
        for (name, props) in candidates.sorted(by: { $0.key < $1.key }) {
            loadContext.index?.use(props, in: given)
            try given.allow(props.map(\.name), in: "the props of '\(name)'")
            navigation.props[name] = try props.enumerated().compactMap { slot, prop in
                try given[prop.name].map { (slot, try prop.read($0, scope: scope)) }
            }
        }
        return navigation
    }

    /// Reads one action or a list of them. The actions after a `wait` are moved into that action's `rest`.
    func actions(_ node: YAMLNode?, scope: Scope) throws(Diagnostic) -> [Action] {
        guard let node else { return [] }
        guard node.nodeCount <= Limits.expansion / 10 else {
            throw node.error("these actions are too many once aliases are expanded")
        }
        let parsed = node.oneOrMany.compactMap { item in attempt { try action(item, scope: scope) } }
        guard parsed.count(where: \.isWait) <= Limits.nesting else {
            throw node.error("a list of actions holds \(Limits.nesting) waits at most")
        }
        var reversed: [Action] = []
        for var action in parsed.reversed() {
            if action.isWait { (action.continuation, reversed) = (reversed.reversed(), []) }
            reversed.append(action)
        }
        return reversed.reversed()
    }

    /// Reads one action. `otherKeys` are further candidates for the spelling suggestion when a key is unknown.
    func action(_ node: YAMLNode, scope: Scope, otherKeys: [String] = []) throws -> Action {
        var scope = scope
        scope.kind = .handler
        let (spec, entry) = try Self.findSpec(
            of: node, in: Self.actionTable, common: SchemaSection.commonActionKeys.map(\.name), otherKeys: otherKeys)
        var action = Action(
            effect: try spec.read(reader, entry.required(spec.key), entry, scope), location: node.location)
        action.instanceDepth = scope.instance?.depth
        action.condition = try entry["if"].map { try scope.expression($0, .boolean) }
        if let otherwise = entry["else"], action.condition == nil {
            throw otherwise.error("'else' needs an 'if' beside it")
        }
        action.otherwise = try actions(entry["else"], scope: scope)
        action.then = try actions(entry["then"], scope: scope)
        return action
    }

    /// Finds the one spec in `table` whose key the mapping has, checks the other keys, and returns the spec with the
    /// mapping. A bare word is read as that key with no value.
    static func findSpec<Result>(
        of node: YAMLNode, in table: [ActionSpec<Result>], common: [String], otherKeys: [String]
    )
        throws(Diagnostic) -> (ActionSpec<Result>, YAMLNode)
    {
        var entry = node
        if let word = node.text, !word.isEmpty {
            entry = YAMLNode(
                .mapping([
                    YAMLNode.Entry(key: word, location: node.location, value: YAMLNode(.scalar(""), at: node.location))
                ]), at: node.location)
        }
        let items = try entry.mapping("an action")
        let matches = table.filter { entry[$0.key] != nil }
        guard let spec = matches.first else {
            let candidates = table.map(\.key) + otherKeys
            guard
                let item = items.first(where: { item in
                    !common.contains(item.key) && !table.contains { $0.companionKeys.contains(item.key) }
                })
            else {
                throw node.error(
                    "expected an action here", hint: "The actions are: \(table.map(\.key).joined(separator: ", ")).")
            }
            throw Diagnostic(
                "unknown action '\(item.key)'", at: item.location,
                hint: Suggestion.hint(for: item.key, among: candidates))
        }
        guard matches.count == 1 else {
            throw node.error(
                "'\(spec.key)' and '\(matches[1].key)' are two actions",
                hint: "Put them in a list, one after the other.")
        }
        try entry.allow([spec.key] + spec.companionKeys + common, in: "'\(spec.key)'")
        return (spec, entry)
    }

    func handlers(_ node: YAMLNode, scope: Scope) throws(Diagnostic) -> [Handler] {
        var result: [Handler] = []
        for entry in try node.mapping("handlers") {
            guard let trigger = Trigger(rawValue: entry.key) else {
                report(entry.unknownKeyError(in: "'on'", among: Trigger.allCases.map(\.rawValue)))
                continue
            }
            if trigger == .hover || trigger == .unhover { loadContext.readsHover = true }
            guard trigger.hasParameter else {
                result.append(
                    Handler(trigger: trigger, parameter: nil, actions: try actions(entry.value, scope: scope)))
                continue
            }
            if entry.value.items?.isEmpty == true { continue }
            for item in try entry.value.mapping("what '\(entry.key)' answers to") {
                let key = YAMLNode(.scalar(item.key), at: item.location)
                let parameter =
                    switch trigger {
                    case .swipe: try scope.choice(key, among: Direction.allCases.map(\.rawValue))
                    case .key: Expression(text: try KeyName.validated(key), at: item.location)
                    default: try scope.expression(key, trigger == .after ? .number : .boolean)
                    }
                result.append(
                    Handler(trigger: trigger, parameter: parameter, actions: try actions(item.value, scope: scope)))
            }
        }
        return result
    }
}
