import LaminaGraphics
import LaminaModel

/// Reads sequences, and records which properties they animate on the layers that they name.
struct SequenceReader: SubReader {
    let reader: SceneReader

    /// Reads a layer's `sequences`. Call this before reading its descendants, whose bindings depend on what the
    /// sequences animate.
    func readSequences(_ node: YAMLNode?, on template: LayerTemplate, scope: Scope) throws(Diagnostic) {
        guard let node else { return }
        guard node.nodeCount <= Limits.expansion / 10 else {
            throw node.error("these sequences are too long once aliases are expanded")
        }
        let collector = SequenceTargetCollector(of: template)
        reader.sequenceTargetCollectors.append(collector)
        loadContext.index?.declare(.animation, keysOf: node)
        for entry in try node.mapping("sequences") {
            reader.animationNames.insert(entry.key)
            attempt { template.sequences.append(try sequence(entry, collector: collector, scope: scope)) }
        }
    }

    /// Returns the properties that sequences may animate on a layer, with their component counts. Call this after the
    /// layer and its descendants have been read: it also reports the targets of the layer's own sequences that were not
    /// found.
    func sequencedCounts(of template: LayerTemplate) -> [Property: Int] {
        guard !reader.sequenceTargetCollectors.isEmpty else { return [:] }
        let counts = reader.sequenceTargetCollectors.reduce([:]) {
            $0.merging($1.componentCounts(for: template), uniquingKeysWith: max)
        }
        if reader.sequenceTargetCollectors.last?.owner === template {
            for error in reader.sequenceTargetCollectors.removeLast().errors where !hasErrors { report(error) }
        }
        return counts
    }

    private func sequence(_ entry: YAMLNode.Entry, collector: SequenceTargetCollector, scope: Scope) throws(Diagnostic)
        -> SequenceTemplate
    {
        let node = entry.value
        let isLongForm = node.entries != nil
        if isLongForm { try node.allow(.sequence) }
        let items = try (isLongForm ? node.required("steps") : node).list("steps")
        let steps = items.compactMap { item in attempt { try step(item, collector: collector, scope: scope) } }
        let progress = try node["progress"].map { value throws(Diagnostic) in try scope.expression(value, .number) }
        let sequence = SequenceTemplate(
            name: entry.key, location: entry.location, steps: steps, clock: try scope.animationReader.clock(in: node),
            progress: progress)
        loadContext.sceneText?.steps[ObjectIdentifier(sequence)] = items.map { ($0, scope.forStepTarget) }
        guard progress != nil else { return sequence }
        if let other = node["loop"] ?? node["autoreverse"] ?? node["speed"] {
            throw other.error("a sequence with 'progress' has no clock for this to act on")
        }
        if let action = sequence.actions.first {
            throw Diagnostic("a sequence with 'progress' holds no actions", at: action.location, hint: "Use 'when'.")
        }
        return sequence
    }

    private func step(_ node: YAMLNode, collector: SequenceTargetCollector, scope: Scope) throws
        -> SequenceTemplate.Step
    {
        if let length = node["wait"] {
            try node.allow(["wait"], in: "a sequence's 'wait'")
            return .wait(try scope.timeSpan(length))
        }
        let isAction = ActionReader.actionTable.contains { node[$0.key] != nil }
        guard !isAction, node["to"] != nil || node["from"] != nil else {
            return .action(try actionReader.action(node, scope: scope, otherKeys: ["to", "from"]))
        }
        try node.allow(
            SchemaSection.sequenceStep.ownKeys.map(\.name) + TimingReader.keys, in: SchemaSection.sequenceStep.title)
        var targets: [(key: String, target: SequenceTemplate.Target)] = []
        for side in ["from", "to"] {
            for entry in try node[side]?.mapping("layers, each with its values") ?? [] {
                if entry.key != "self" {
                    loadContext.index?.use(
                        address: Expression(text: entry.key, at: entry.location),
                        in: YAMLNode(.scalar(entry.key), at: entry.location))
                }
                let index = targets.firstIndex { $0.key == entry.key } ?? targets.count
                if index == targets.count {
                    let address = try scope.text(YAMLNode(.scalar(entry.key), at: entry.location))
                    targets.append((entry.key, SequenceTemplate.Target(address: address, changes: [])))
                }
                try read(
                    entry.value, isStart: side == "from", into: &targets[index].target.changes,
                    scope: scope.forStepTarget)
                let last = entry.key.split { $0 == "/" || $0 == "." }.last ?? ""
                collector.add(targets[index].target.changes, id: String(last.prefix { $0 != "[" }), at: entry.location)
            }
        }
        return .move(
            SequenceTemplate.Move(
                timing: try scope.timingReader.timingOrDefault(in: node),
                stagger: try node["stagger"].map(scope.timeSpan),
                overlap: try ActionReader.number("overlap", in: node, scope: scope), targets: targets.map(\.target)))
    }

    private func read(_ node: YAMLNode, isStart: Bool, into changes: inout [SequenceTemplate.Change], scope: Scope)
        throws
    {
        for entry in try node.mapping("a layer's values") {
            guard !entry.key.hasPrefix("mask"), let settings = try scope.settingReader.settings(entry.key, entry.value)
            else {
                throw entry.unknownKeyError(
                    in: "a sequence's values", among: Property.layerKeys + Property.allCases.map(\.key))
            }
            for (property, components) in settings {
                guard property.canBeDriven else {
                    let hint = "Let it follow a state value, and 'set' that in a step."
                    throw Diagnostic("'\(property.key)' cannot be animated", at: entry.location, hint: hint)
                }
                if components.count == 1 { try validator.check(property, components[0], in: entry.value) }
                let index = changes.firstIndex { $0.property == property } ?? changes.count
                if index == changes.count { changes.append(SequenceTemplate.Change(property: property)) }
                if isStart { changes[index].from = components } else { changes[index].to = components }
            }
        }
    }
}

extension Scope {
    /// The scope of a step's values, in which the size, the parent and `index` refer to the target layer.
    fileprivate var forStepTarget: Scope {
        let inner = SymbolTable(inside: names)
        if names?.find("index")?.target == nil {
            let location = Location(file: BuiltInFiles.transitions.location.file)
            inner.entries["index"] = SymbolTable.Entry(expression: Expression(input: .nearestIndex, at: location))
        }
        return with(inner).at(depth: Self.anyDepth)
    }

    /// Reads a length of time in seconds, and rejects a negative constant.
    func timeSpan(_ node: YAMLNode) throws(Diagnostic) -> Expression {
        let length = try expression(node, .number)
        guard length.constantValue ?? 0 >= 0 else { throw node.error("a length of time is 0 or more") }
        return length
    }
}
