import LaminaGraphics

/// Reads sequences, and tells the layers that they name what may be driven.
struct SequenceReader: ReaderPart {
    let reader: SceneReader

    /// They are read before the layers inside their owner, which have to know what may be driven on them.
    func readSequences(_ node: YAMLNode?, on template: LayerTemplate, scope: Scope) throws(Diagnostic) {
        guard let node else { return }
        guard node.weight <= Limits.expansion / 10 else {
            throw node.error("these sequences are too long once aliases are expanded")
        }
        let cast = Cast(of: template)
        reader.casts.append(cast)
        globals.index?.declare(.animation, keysOf: node)
        for entry in try node.mapping("sequences") {
            reader.animationNames.insert(entry.key)
            attempt { template.sequences.append(try sequence(entry, cast: cast, scope: scope)) }
        }
    }

    /// Once a layer and all inside it have been read: what sequences may drive on it.
    func sequencedCounts(of template: LayerTemplate) -> [Property: Int] {
        guard !reader.casts.isEmpty else { return [:] }
        let counts = reader.casts.reduce([:]) { $0.merging($1.counts(for: template), uniquingKeysWith: max) }
        if reader.casts.last?.owner === template {
            for error in reader.casts.removeLast().errors where !hasErrors { report(error) }
        }
        return counts
    }

    private func sequence(_ entry: YAMLNode.Entry, cast: Cast, scope: Scope) throws(Diagnostic) -> Choreography {
        let node = entry.value
        let isLong = node.entries != nil
        if isLong { try node.allow(.sequence) }
        let items = try (isLong ? node.required("steps") : node).list("steps")
        let steps = items.compactMap { item in attempt { try step(item, cast: cast, scope: scope) } }
        let progress = try node["progress"].map { value throws(Diagnostic) in try scope.expression(value, .number) }
        let sequence = Choreography(
            name: entry.key, location: entry.location, steps: steps, clock: try scope.animationReader.clock(in: node),
            progress: progress)
        guard progress != nil else { return sequence }
        if let other = node["loop"] ?? node["autoreverse"] ?? node["speed"] {
            throw other.error("a sequence with 'progress' has no clock for this to act on")
        }
        if let action = sequence.actions.first {
            throw Diagnostic("a sequence with 'progress' holds no actions", at: action.location, mend: "Use 'when'.")
        }
        return sequence
    }

    private func step(_ node: YAMLNode, cast: Cast, scope: Scope) throws -> Choreography.Step {
        if let length = node["wait"] {
            try node.allow(["wait"], in: "a sequence's 'wait'")
            return .wait(try scope.length(length))
        }
        let isAction = ActionReader.actionTable.contains { node[$0.key] != nil }
        guard !isAction, node["to"] != nil || node["from"] != nil else {
            return .act(try actionReader.action(node, scope: scope, otherKeys: ["to", "from"]))
        }
        try node.allow(Section.sequenceStep.ownKeys.map(\.name) + TimingReader.keys, in: Section.sequenceStep.title)
        var targets: [(key: String, target: Choreography.Target)] = []
        for side in ["from", "to"] {
            for entry in try node[side]?.mapping("layers, each with its values") ?? [] {
                if entry.key != "self" {
                    globals.index?.use(
                        address: Expression(text: entry.key, at: entry.location),
                        in: YAMLNode(.scalar(entry.key), at: entry.location))
                }
                let place = targets.firstIndex { $0.key == entry.key } ?? targets.count
                if place == targets.count {
                    let address = try scope.text(YAMLNode(.scalar(entry.key), at: entry.location))
                    targets.append((entry.key, Choreography.Target(address: address, changes: [])))
                }
                try read(
                    entry.value, isStart: side == "from", into: &targets[place].target.changes, scope: scope.ofTarget)
                let last = entry.key.split { $0 == "/" || $0 == "." }.last ?? ""
                cast.add(targets[place].target.changes, id: String(last.prefix { $0 != "[" }), at: entry.location)
            }
        }
        return .move(
            Choreography.Move(
                timing: try scope.timingReader.timingOrStandard(in: node),
                stagger: try node["stagger"].map(scope.length),
                overlap: try ActionReader.number("overlap", in: node, scope: scope), targets: targets.map(\.target)))
    }

    private func read(_ node: YAMLNode, isStart: Bool, into changes: inout [Choreography.Change], scope: Scope) throws {
        for entry in try node.mapping("a layer's values") {
            guard !entry.key.hasPrefix("mask"), let settings = try scope.settingReader.settings(entry.key, entry.value)
            else {
                throw entry.unknown(in: "a sequence's values", among: Property.layerKeys + Property.allCases.map(\.key))
            }
            for (property, components) in settings {
                guard property.canBeDriven else {
                    let mend = "Let it follow a state value, and 'set' that in a step."
                    throw Diagnostic("'\(property.key)' cannot be animated", at: entry.location, mend: mend)
                }
                if components.count == 1 { try checks.check(property, components[0], in: entry.value) }
                let place = changes.firstIndex { $0.property == property } ?? changes.count
                if place == changes.count { changes.append(Choreography.Change(property: property)) }
                if isStart { changes[place].from = components } else { changes[place].to = components }
            }
        }
    }
}

extension Scope {
    /// A step's values speak of the layer that they are for: its size, its parent and its `index`.
    fileprivate var ofTarget: Scope {
        let inner = Names(inside: names)
        if names?.find("index")?.target == nil {
            let location = Location(file: BuiltInFiles.transitions.location.file)
            inner.entries["index"] = Names.Entry(expression: Expression(input: .nearestIndex, at: location))
        }
        return with(inner).at(depth: Self.anyDepth)
    }

    func length(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        let length = try expression(node, .number)
        guard length.constantValue ?? 0 >= 0 else { throw node.error("a length of time is 0 or more") }
        return length
    }
}
