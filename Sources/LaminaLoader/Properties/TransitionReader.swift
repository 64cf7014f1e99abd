import LaminaGraphics
import LaminaModel

/// Reads the definition of a screen transition.
struct TransitionReader {
    let scope: Scope

    func transition(named name: String, _ node: YAMLNode) throws(Diagnostic) -> Transition {
        try node.allow(.transition)
        guard node.nodeCount <= 10_000 else {
            throw node.error("this transition is too large once aliases are expanded")
        }
        let matches = try scope.flag(node["match"], "'match'")
        var push = try direction("push", of: node)
        if matches, node["push"] == nil { push.upper = Self.fadeIn(at: node.location) }
        var pop = try direction("pop", of: node)
        let popHasOnlyTiming = pop.timing != nil && node["pop"]?["incoming"] == nil && node["pop"]?["outgoing"] == nil
        if node["pop"] == nil || popHasOnlyTiming {
            (pop.upper, pop.lower) = (push.upper.reversed, push.lower.reversed)
        }
        return Transition(
            name: name, timing: try scope.timingReader.timingOrDefault(in: node),
            push: push, pop: pop,
            keepsBelow: try scope.flag(node["keepBelow"], "'keepBelow'"), gesture: try backGesture(of: node),
            closesOnTapOutside: try scope.flag(node["tapOutside"], "'tapOutside'"),
            background: try node["background"].map { color throws(Diagnostic) in try scope.expression(color, .color) },
            matches: matches, dragged: try dragged(of: node, besides: pop),
            initialVelocity: try initialVelocity(of: node),
            liftsSource: try scope.flag(node["liftSource"], "'liftSource'"))
    }

    private func direction(_ key: String, of transition: YAMLNode) throws(Diagnostic) -> Transition.Direction {
        guard let node = transition[key] else { return Transition.Direction() }
        try node.allow(SchemaSection.direction.names, in: "'\(key)'")
        let timing = try scope.timingReader.timing(in: node)
        let owner = timing == nil ? transition : node
        let (incoming, outgoing) = (try side(node["incoming"], of: owner), try side(node["outgoing"], of: owner))
        return key == "push"
            ? Transition.Direction(upper: incoming, lower: outgoing, timing: timing)
            : Transition.Direction(upper: outgoing, lower: incoming, timing: timing)
    }

    /// Reads `gesture`. A screen that it leaves out moves as in the pop.
    private func dragged(of transition: YAMLNode, besides pop: Transition.Direction) throws(Diagnostic)
        -> Transition.Direction?
    {
        guard let node = transition["gesture"] else { return nil }
        var dragged = try direction("gesture", of: transition)
        if node["outgoing"] == nil { dragged.upper = pop.upper }
        if node["incoming"] == nil { dragged.lower = pop.lower }
        return dragged
    }

    private func backGesture(of transition: YAMLNode) throws(Diagnostic) -> Transition.Gesture {
        guard let node = transition["back"] else {
            return scope.loadContext.settings.platform == .android ? .horizontal : .left
        }
        let gestures = Transition.Gesture.allCases
        guard let index = try scope.backGesture(node, among: gestures.map(\.rawValue)).constantValue else {
            throw transition.error("a transition's 'back' cannot change while the scene runs")
        }
        return gestures[Int(index)]
    }

    private func initialVelocity(of transition: YAMLNode) throws(Diagnostic) -> Double {
        guard let node = transition["velocity"] else { return 0 }
        let token = try transition["timing"].map { name throws(Diagnostic) in try scope.structure(name) }
        guard transition["spring"] != nil || token?["spring"] != nil else {
            throw node.error("only a spring has a 'velocity'", hint: "A curve sets its own speed.")
        }
        let velocity = try scope.constant(node, "the velocity")
        guard (0...1000).contains(velocity) else { throw node.error("the velocity is from 0 to 1,000") }
        return velocity
    }

    /// Returns what the incoming screen does in a transition that matches layers and has no `push`.
    private static func fadeIn(at location: Location) -> Transition.Side {
        let keyframes = [[Expression(0, at: location)], [Expression(1, at: location)]]
        let track = AnimationTrack(property: .opacity, keyframes: keyframes)
        return Transition.Side(parts: [.init(timing: nil, times: nil, followsProgress: true, track: track)])
    }

    private func side(_ node: YAMLNode?, of transition: YAMLNode) throws(Diagnostic) -> Transition.Side {
        var side = Transition.Side()
        for entry in node?.oneOrMany ?? [] {
            let tracks = try scope.animationReader.tracks(
                in: entry, besides: TimingReader.keys + SchemaSection.side.ownKeys.map(\.name))
            // Timing keys that an entry leaves out are inherited from the transition.
            let own = (entry.entries ?? []).filter { TimingReader.keys.contains($0.key) }
            let replacesSpring = own.contains { $0.key != "delay" }
            let inherited = (transition.entries ?? []).filter { inherited in
                TimingReader.keys.contains(inherited.key) && entry[inherited.key] == nil && entry["timing"] == nil
                    && (inherited.key == "spring"
                        ? !replacesSpring : inherited.key == "delay" || entry["spring"] == nil)
            }
            let timing =
                own.isEmpty
                ? nil : try scope.timingReader.timing(in: YAMLNode(.mapping(own + inherited), at: entry.location))
            let stops = try scope.animationReader.times("progress", in: entry, for: tracks)
            if stops != nil, timing != nil || entry["times"] != nil {
                throw entry.error("values that follow the transition's 'progress' have no timing of their own")
            }
            let times = stops == nil ? try scope.animationReader.times(in: entry, for: tracks) : stops
            side.parts += tracks.map {
                Transition.Side.Part(timing: timing, times: times, followsProgress: stops != nil, track: $0)
            }
        }
        return side
    }
}

extension Scope {
    /// Reads `back` as an index into `words`. Two opposite edges in a list count as one word, in either order.
    func backGesture(_ node: YAMLNode, among words: [String]) throws(Diagnostic) -> Expression {
        guard let items = node.items else { return try choice(node, among: words) }
        if items.count == 1 { return try choice(items[0], among: words) }
        let pairs: [[String]: Transition.Gesture] = [["left", "right"]: .horizontal, ["bottom", "top"]: .vertical]
        guard let word = pairs[items.map { $0.text ?? "" }.sorted()]?.rawValue else {
            throw node.error("expected one edge, [left, right] or [top, bottom]")
        }
        return try choice(YAMLNode(.scalar(word), at: node.location), among: words)
    }
}

extension Transition.Side {
    var reversed: Self {
        var side = self
        for index in parts.indices { side.parts[index].isReversed = true }
        return side
    }
}
