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
        func sides(_ key: String) throws(Diagnostic) -> (incoming: Transition.Side, outgoing: Transition.Side) {
            try node[key]?.allow(SchemaSection.direction.names, in: "'\(key)'")
            return (try side(node[key]?["incoming"], of: node), try side(node[key]?["outgoing"], of: node))
        }
        let matches = try scope.flag(node["match"], "'match'")
        var push = try sides("push")
        if matches, node["push"] == nil { push.incoming = Self.fadeIn(at: node.location) }
        let pop = try sides("pop")
        var backwards = Transition.Direction(upper: pop.outgoing, lower: pop.incoming)
        if node["pop"] == nil {
            backwards = Transition.Direction(upper: push.incoming.reversed, lower: push.outgoing.reversed)
        }
        let gestures = Transition.Gesture.allCases
        let gesture =
            try node["back"].map { back throws(Diagnostic) in
                try scope.choice(back, among: gestures.map(\.rawValue)).constantValue
            } ?? 0
        guard let gesture else { throw node.error("a transition's 'back' cannot change while the scene runs") }
        return Transition(
            name: name, timing: try scope.timingReader.timingOrDefault(in: node),
            push: Transition.Direction(upper: push.incoming, lower: push.outgoing), pop: backwards,
            keepsBelow: try scope.flag(node["keepBelow"], "'keepBelow'"), gesture: gestures[Int(gesture)],
            closesOnTapOutside: try scope.flag(node["tapOutside"], "'tapOutside'"),
            background: try node["background"].map { color throws(Diagnostic) in try scope.expression(color, .color) },
            matches: matches)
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

extension Transition.Side {
    fileprivate var reversed: Self {
        var side = self
        for index in parts.indices { side.parts[index].isReversed = true }
        return side
    }
}
