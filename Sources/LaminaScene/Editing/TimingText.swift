import LaminaGraphics

/// A timing as its file has it, to be changed there.
package struct TimingText {
    package enum Part: CaseIterable { case duration, bounce, curve, delay }

    /// The same through edits that leave the timing in its place, and when a built-in transition is overridden.
    package struct Identity: Equatable {
        fileprivate let path: [String]
        /// Each instance of a component reads the same text anew.
        fileprivate let reading: Int
    }

    /// A key of the timing, with the mapping that has it.
    struct Entry {
        let value: Written
        let owner: Written
        let key: String
    }

    package let identity: Identity
    let text: SceneText
    /// The mapping that has its keys.
    let holder: Written
    private let source: TimingSource

    package init?(_ source: TimingSource, isDark: Bool) {
        guard let text = source.scope.globals.text, let piece = text.piece(at: source.location) else { return nil }
        self.text = text
        self.source = source
        let reading = text.timings.prefix { $0 !== source }.count { $0.location == source.location }
        identity = Identity(path: piece.path, reading: reading)
        // Where a name stands for the whole timing, the reader has kept only what it came to.
        let node = piece.text.map { YAMLNode(.scalar($0), at: piece.start) } ?? source.holder
        holder = Written(node, scope: source.scope, in: text, isDark: isDark).followed
    }

    /// The same timing in another version of the scene.
    package init?(_ identity: Identity, in text: SceneText, isDark: Bool) {
        let pieces = text.documents.reversed().lazy.compactMap { document in
            identity.path.reduce(text.outline(of: document.location.file).root) { piece, step in
                piece?.kind == .sequence ? Int(step).flatMap { piece?.children.dropFirst($0).first } : piece?[step]
            }
        }
        guard let piece = pieces.first else { return nil }
        let readings = text.timings.filter { $0.location == piece.start }
        guard let source = readings.dropFirst(identity.reading).first ?? readings.last else { return nil }
        self.init(source, isDark: isDark)
    }

    package var location: Location { holder.node.location }
    package var isBuiltInTransition: Bool { location.file.isBuiltIn && identity.path.first == "transitions" }
    /// A release goes on at the finger's speed, which only a spring can.
    package var isRelease: Bool { ["drag", "paging"].contains(identity.path.last) }

    /// For a step of a sequence, its `stagger` and its `overlap`.
    package var stepFields: [(key: String, field: Field)] {
        guard identity.path.contains("sequences"), holder["to"] != nil || holder["from"] != nil, holder["set"] == nil
        else { return [] }
        return ["stagger", "overlap"].map { key in
            (key, holder[key].map(Field.init(_:)) ?? Field(missing: key, of: holder, standard: 0))
        }
    }

    package func isSource(of timing: Timing?) -> Bool { timing?.source?.location == source.location }

    /// What it is now. What formulas give is taken from `seen`.
    package func timing(orAs seen: Timing) -> Timing {
        var timing = seen
        if case .fixed(let fixed) = source.template.easing { timing = fixed }
        timing.delay = source.template.delay.map { $0.constantValue ?? seen.delay } ?? 0
        return timing
    }

    /// As the reader finds it: among the mapping's own keys, else among those of the token that `timing` names.
    func entry(_ key: String) -> Entry? {
        if let own = holder[key] { return Entry(value: own, owner: holder, key: key) }
        let rivals = key == "spring" ? ["duration", "curve"] : key == "delay" ? [] : ["spring"]
        guard rivals.allSatisfy({ holder[$0] == nil }), let token = holder["timing"]?.followed else { return nil }
        return token[key].map { Entry(value: $0, owner: token, key: key) }
    }

    /// A preset's name is not looked up as a token.
    func opened(_ entry: Entry) -> Written { Self.isPreset(entry.value.node.text) ? entry.value : entry.value.followed }

    static func isPreset(_ word: String?) -> Bool {
        Curve.named.contains { $0.name == word } || Spring.named.contains { $0.name == word }
    }

    /// The values that a change to a part writes over. Names of presets are left out.
    private func fields(of part: Part) -> [Field] {
        guard holder.node.text == nil || isRelease else { return [Field(holder)] }
        if let token = holder["timing"]?.followed, token.keys.isEmpty { return [Field(token)] }
        let isSpring = entry("spring") != nil
        let key = part == .delay ? "delay" : isSpring ? "spring" : part == .curve ? "curve" : "duration"
        guard let value = entry(key).map(opened), !Self.isPreset(value.node.text) else { return [] }
        if let items = value.items { return items.map(Field.init(_:)) }
        guard key == "spring", !value.keys.isEmpty else { return [Field(value)] }
        let keys =
            part == .duration
            ? ["duration", "response", "stiffness", "damping"] : ["bounce", "dampingFraction", "damping"]
        return keys.compactMap { value[$0] }.map(Field.init(_:))
    }

    /// What keeps a part from being changed.
    package func formula(in part: Part) -> Field? { fields(of: part).first { $0.content == .other } }

    /// What else changes with it.
    package var sharings: [Sharing] {
        let values =
            ["spring", "duration", "curve"].compactMap(entry).map(opened) + Part.allCases.flatMap(fields).map(\.written)
        var result: [Sharing] = []
        for sharing in ([holder] + values).compactMap(\.sharing) {
            let isKnown = result.contains { $0.title == sharing.title || sharing.title.hasPrefix($0.title + ".") }
            if !isKnown { result.append(sharing) }
        }
        return result
    }
}
