import LaminaGraphics
import LaminaLoader
import LaminaModel

/// A timing as it is written in its file, which can be inspected and rewritten.
package struct EditableTiming {
    package enum Part: CaseIterable { case duration, bounce, curve, delay }

    /// Identifies a timing across reloads. It survives edits that leave the timing at its key path, and the overriding
    /// of a built-in transition.
    package struct Identity: Equatable {
        fileprivate let path: [String]
        /// Tells apart the instances of a component, each of which reads the same text again.
        fileprivate let occurrence: Int
    }

    /// A key of the timing, with the mapping that has it.
    struct Entry {
        let value: SourceValue
        let owner: SourceValue
        let key: String
    }

    package let identity: Identity
    let sceneText: SceneText
    /// The mapping that contains the timing's keys.
    let mapping: SourceValue
    private let source: TimingDeclaration

    package init?(_ source: any TimingSource, isDark: Bool) {
        guard let source = source as? TimingDeclaration else { return nil }
        guard let sceneText = source.scope.loadContext.sceneText, let syntax = sceneText.syntaxNode(at: source.location)
        else { return nil }
        self.sceneText = sceneText
        self.source = source
        let occurrence = sceneText.timings.prefix { $0 !== source }.count { $0.location == source.location }
        identity = Identity(path: syntax.path, occurrence: occurrence)
        // If a name stands for the whole timing, the reader has kept only its value, so the name is recovered from the
        // syntax tree.
        let node = syntax.text.map { YAMLNode(.scalar($0), at: syntax.start) } ?? source.mapping
        mapping = SourceValue(node, scope: source.scope, in: sceneText, isDark: isDark).resolved
    }

    /// Finds the same timing in another version of the scene.
    package init?(_ identity: Identity, in sceneText: SceneText, isDark: Bool) {
        let matches = sceneText.documents.reversed().lazy.compactMap { document in
            identity.path.reduce(sceneText.syntaxTree(of: document.location.file).root) { syntax, step in
                syntax?.kind == .sequence ? Int(step).flatMap { syntax?.children.dropFirst($0).first } : syntax?[step]
            }
        }
        guard let syntax = matches.first else { return nil }
        let occurrences = sceneText.timings.filter { $0.location == syntax.start }
        guard let source = occurrences.dropFirst(identity.occurrence).first ?? occurrences.last else { return nil }
        self.init(source, isDark: isDark)
    }

    /// Returns the place of the same timing in another version of the scene, or nil if it is gone.
    package static func successor(of source: any TimingSource, in sceneText: SceneText) -> (any TimingSource)? {
        guard let old = EditableTiming(source, isDark: false) else { return nil }
        return old.sceneText === sceneText ? source : EditableTiming(old.identity, in: sceneText, isDark: false)?.source
    }

    package var location: Location { mapping.node.location }
    /// The place at which the timing is used, which may have only its name.
    var useLocation: Location { source.location }
    package var isBuiltInTransition: Bool { location.file.isBuiltIn && identity.path.first == "transitions" }
    /// True for the timing of a drag's or a pager's release. That continues at the finger's velocity, which only a
    /// spring can do.
    package var isRelease: Bool { ["drag", "paging"].contains(identity.path.last) }

    /// The `stagger` and `overlap` of a sequence step. It is empty for any other timing.
    package var stepValues: [(key: String, field: EditableValue)] {
        guard identity.path.contains("sequences"), mapping["to"] != nil || mapping["from"] != nil, mapping["set"] == nil
        else { return [] }
        return ["stagger", "overlap"].map { key in
            (key, mapping[key].map(EditableValue.init(_:)) ?? EditableValue(missing: key, of: mapping, defaultValue: 0))
        }
    }

    package func isSource(of timing: Timing?) -> Bool { timing?.source?.location == source.location }

    /// Returns the timing's current value. The parts that are formulas are taken from `observed`.
    package func timing(orAs observed: Timing) -> Timing {
        var timing = observed
        if case .fixed(let fixed) = source.template.easing { timing = fixed }
        timing.delay = source.template.delay.map { $0.constantValue ?? observed.delay } ?? 0
        return timing
    }

    /// Looks up a key as the reader does: among the mapping's own keys, and then among those of the token that `timing`
    /// names.
    func entry(_ key: String) -> Entry? {
        if let own = mapping[key] { return Entry(value: own, owner: mapping, key: key) }
        let conflictingKeys = key == "spring" ? ["duration", "curve"] : key == "delay" ? [] : ["spring"]
        guard conflictingKeys.allSatisfy({ mapping[$0] == nil }), let token = mapping["timing"]?.resolved else {
            return nil
        }
        return token[key].map { Entry(value: $0, owner: token, key: key) }
    }

    /// Follows an entry's value through tokens and props, unless it is the name of a preset.
    func resolved(_ entry: Entry) -> SourceValue {
        Self.isPreset(entry.value.node.text) ? entry.value : entry.value.resolved
    }

    static func isPreset(_ word: String?) -> Bool {
        Curve.named.contains { $0.name == word } || Spring.named.contains { $0.name == word }
    }

    /// Returns the values that a change to a part would overwrite. Names of presets are left out.
    private func editableValues(of part: Part) -> [EditableValue] {
        guard mapping.node.text == nil || isRelease else { return [EditableValue(mapping)] }
        if let token = mapping["timing"]?.resolved, token.keys.isEmpty { return [EditableValue(token)] }
        let isSpring = entry("spring") != nil
        let key = part == .delay ? "delay" : isSpring ? "spring" : part == .curve ? "curve" : "duration"
        guard let value = entry(key).map(resolved), !Self.isPreset(value.node.text) else { return [] }
        if let items = value.items { return items.map(EditableValue.init(_:)) }
        guard key == "spring", !value.keys.isEmpty else { return [EditableValue(value)] }
        let keys =
            part == .duration
            ? ["duration", "response", "stiffness", "damping"] : ["bounce", "dampingFraction", "damping"]
        return keys.compactMap { value[$0] }.map(EditableValue.init(_:))
    }

    /// Returns the formula that prevents a part from being edited, if there is one.
    package func formula(in part: Part) -> EditableValue? { editableValues(of: part).first { $0.content == .other } }

    /// The shared values that an edit to this timing would also change.
    package var usages: [ValueUsages] {
        let values =
            ["spring", "duration", "curve"].compactMap(entry).map(resolved)
            + Part.allCases.flatMap(editableValues).map(\.sourceValue)
        var result: [ValueUsages] = []
        for usage in ([mapping] + values).compactMap(\.usages) {
            let isKnown = result.contains { $0.title == usage.title || usage.title.hasPrefix($0.title + ".") }
            if !isKnown { result.append(usage) }
        }
        return result
    }
}
