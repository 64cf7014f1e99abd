import LaminaGraphics

extension TimingText {
    /// The change that makes `old`, which is what it comes to now, into `new`. Only what differs is written.
    package func edit(from old: Timing, to new: Timing) throws(Refusal) -> SceneEdit {
        for part in Part.allCases where old.differs(from: new, in: part) {
            guard let formula = formula(in: part) else { continue }
            throw Refusal("'\(formula.spelling.prefix(40))' is a formula, so it is left as it is")
        }
        var draft = TimingDraft(timing: self, scribe: Scribe(text))
        guard old != new else { return try draft.scribe.finish() }
        if isBuiltInTransition { try draft.override(with: new) } else { try draft.change(from: old, to: new) }
        return try draft.scribe.finish()
    }
}

/// The changes to one timing's keys.
private struct TimingDraft {
    let timing: TimingText
    var scribe: Scribe
    /// The keys that it has left to their defaults so far.
    var added: [Phrase.Entry] = []

    /// The scene gets a copy of the whole transition, as its own of the same name takes the built-in one's place.
    mutating func override(with new: Timing) throws(Refusal) {
        let kept = (timing.holder.node.entries ?? []).filter { !TimingReader.keys.contains($0.key) }
        let delay: [Phrase.Entry] = new.delay == 0 ? [] : [("delay", Phrase(new.delay, unit: "s"))]
        let copy = Phrase.mapping(new.easingEntries + delay + kept.map { ($0.key, Phrase($0.value)) })
        let entry = (try scribe.piece(at: timing.location).name ?? "", copy)
        guard let document = timing.text.documents.last else { return }
        let owner = try scribe.piece(at: (document["transitions"] ?? document).location)
        scribe.add([document["transitions"] == nil ? ("transitions", .mapping([entry])) : entry], to: owner)
    }

    mutating func change(from old: Timing, to new: Timing) throws(Refusal) {
        switch (old.easing, new.easing) {
        case (.curve(let before), .curve(let after)):
            if old.duration != new.duration { try set("duration", to: new.duration) }
            if before != after { try set(after) }
        case (.spring(let before), .spring(let after)):
            if before != after { try change(before, to: after) }
        default: try replaceEasing(with: new.easingEntries)
        }
        if old.delay != new.delay { try set("delay", to: new.delay) }
        if !added.isEmpty { scribe.add(added, to: try scribe.piece(at: timing.location)) }
    }

    private mutating func set(_ key: String, to seconds: Double) throws(Refusal) {
        guard let entry = timing.entry(key) else {
            let sibling = ["duration", "delay"].compactMap(timing.entry).first.map { Field($0.value).factor }
            return added.append(
                (key, sibling == 0.001 ? Phrase(seconds * 1000, unit: "ms") : Phrase(seconds, unit: "s")))
        }
        try set(entry.value, to: seconds)
    }

    private mutating func set(_ value: Written, to number: Double) throws(Refusal) {
        let field = Field(value)
        guard case .number(let old, let unit) = field.content else { return try field.write(.other, with: &scribe) }
        if abs(old * field.factor - number) > 1e-9 {
            try field.write(.number(number / field.factor, unit: unit), with: &scribe)
        }
    }

    /// Whether a preset's name can take a list's or a mapping's place with no comment lost, and no part that others read.
    private func canBeNamed(_ value: Written) throws(Refusal) -> Bool {
        let piece = try scribe.piece(at: value.node.location)
        let arePartsOwn = piece.children.allSatisfy { $0.anchor == nil && $0.text.flatMap(Lexer.wholeNumber) != nil }
        return value.via == nil && piece.start.line == piece.end.line && piece.isFlow && arePartsOwn
    }

    private mutating func set(_ curve: Curve) throws(Refusal) {
        guard let value = timing.entry("curve").map(timing.opened) else { return added.append(("curve", curve.phrase)) }
        let isNamed = try canBeNamed(value) && curve.name != nil
        guard let items = value.items, !isNamed else {
            return scribe.replace(try scribe.piece(at: value.node.location), with: curve.phrase)
        }
        for (item, number) in zip(items, curve.numbers) { try set(item, to: number) }
    }

    /// A spring stays in the form in which it is written.
    private mutating func change(_ old: Spring, to new: Spring) throws(Refusal) {
        guard let value = timing.entry("spring").map(timing.opened) else { return added.append(("spring", new.phrase)) }
        let piece = try scribe.piece(at: value.node.location)
        let isNamed = try canBeNamed(value) && new.name != nil
        guard piece.kind == .mapping, !isNamed else { return scribe.replace(piece, with: new.phrase) }
        let form =
            TimingTemplate.SpringForm.allCases.first { $0.parameters.contains { value[$0.key] != nil } } ?? .physical
        var mass = 1.0
        if let field = value["mass"].map(Field.init(_:)) {
            guard case .number(let number, _) = field.content else { return try field.write(.other, with: &scribe) }
            mass = number
        }
        var missing: [Phrase.Entry] = []
        let numbers = zip(old.numbers(in: form, mass: mass), new.numbers(in: form, mass: mass))
        for (key, (before, after)) in zip(form.parameters.map(\.key), numbers) where abs(before - after) > 1e-9 {
            if let part = value[key] {
                try set(part, to: after)
            } else {
                missing.append((key, Phrase(after, unit: key == "duration" || key == "response" ? "s" : "")))
            }
        }
        scribe.add(missing, to: piece)
    }

    /// The mapping's own keys hide those of its `timing` token, so that is changed only if it has them all.
    private mutating func replaceEasing(with entries: [Phrase.Entry]) throws(Refusal) {
        let all = ["spring", "duration", "curve"].compactMap(timing.entry)
        guard all.allSatisfy({ $0.owner.imported == nil }) else {
            throw Refusal("a design token has no way to say a spring")
        }
        let own = all.filter { $0.owner.node === timing.holder.node }
        let pieces = (own.isEmpty ? all : own).compactMap { entry in
            entry.owner.node.entries?.first { $0.key == entry.key }.flatMap {
                timing.text.outline(of: $0.location.file).value(ofKeyAt: $0.location)
            }
        }.sorted { $0.start.precedes($1.start) }
        guard let first = pieces.first else { return added += entries }
        scribe.replaceEntry(first, with: entries)
        for piece in pieces.dropFirst() { scribe.remove(piece) }
    }
}

extension Timing {
    fileprivate var easingEntries: [Phrase.Entry] {
        switch easing {
        case .curve(let curve): [("duration", Phrase(duration, unit: "s")), ("curve", curve.phrase)]
        case .spring(let spring): [("spring", spring.phrase)]
        }
    }

    fileprivate func differs(from other: Timing, in part: TimingText.Part) -> Bool {
        switch (part, easing, other.easing) {
        case (.delay, _, _): delay != other.delay
        case (.duration, .curve, .curve): duration != other.duration
        case (.curve, .curve(let one), .curve(let another)): one != another
        case (.duration, .spring(let one), .spring(let another)): abs(one.duration - another.duration) > 1e-9
        case (.bounce, .spring(let one), .spring(let another)): abs(one.bounce - another.bounce) > 1e-9
        case (_, .curve, .curve), (_, .spring, .spring): false
        default: true
        }
    }
}

extension Curve {
    fileprivate var phrase: Phrase { name.map(Phrase.word) ?? .list(numbers.map { Phrase($0) }) }
}

extension Spring {
    fileprivate var phrase: Phrase {
        name.map(Phrase.word) ?? .mapping([("duration", Phrase(duration, unit: "s")), ("bounce", Phrase(bounce))])
    }

    /// In the order of the form's parameters.
    fileprivate func numbers(in form: TimingTemplate.SpringForm, mass: Double) -> [Double] {
        switch form {
        case .physical: [frequency * frequency * mass, 2 * dampingRatio * frequency * mass, mass]
        case .response: [duration, dampingRatio]
        case .perceptual: [duration, bounce]
        }
    }
}
