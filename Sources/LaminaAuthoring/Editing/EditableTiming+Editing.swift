import LaminaGraphics
import LaminaLoader
import LaminaModel

extension EditableTiming {
    /// Returns the edit that changes the timing from `old`, its current value, to `new`. Only the parts that differ are
    /// written.
    package func edit(from old: Timing, to new: Timing) throws(EditError) -> SceneEdit {
        for part in Part.allCases where old.differs(from: new, in: part) {
            guard let formula = formula(in: part) else { continue }
            throw EditError("'\(formula.sourceText.prefix(40))' is a formula, so it is left as it is")
        }
        var editor = TimingRewriter(timing: self, rewriter: SourceRewriter(sceneText))
        guard old != new else { return try editor.rewriter.finish() }
        if isBuiltInTransition { try editor.override(with: new) } else { try editor.change(from: old, to: new) }
        return try editor.rewriter.finish()
    }
}

/// Accumulates the changes to one timing's keys.
private struct TimingRewriter {
    let timing: EditableTiming
    var rewriter: SourceRewriter
    /// The entries to add, for keys that were left at their defaults until now.
    var added: [YAMLLiteral.Entry] = []

    /// Copies a built-in transition into the scene with the new timing. A transition in the scene overrides the
    /// built-in one of the same name.
    mutating func override(with new: Timing) throws(EditError) {
        // Only a spring can start with a velocity.
        let dropped = if case .spring = new.easing { TimingReader.keys } else { TimingReader.keys + ["velocity"] }
        let kept = (timing.mapping.node.entries ?? []).filter { !dropped.contains($0.key) }
        let delay: [YAMLLiteral.Entry] = new.delay == 0 ? [] : [("delay", YAMLLiteral(new.delay, unit: "s"))]
        let copy = YAMLLiteral.mapping(new.easingEntries + delay + kept.map { ($0.key, YAMLLiteral($0.value)) })
        let entry = (try rewriter.syntaxNode(at: timing.location).name ?? "", copy)
        guard let document = timing.sceneText.documents.last else { return }
        let owner = try rewriter.syntaxNode(at: (document["transitions"] ?? document).location)
        rewriter.add([document["transitions"] == nil ? ("transitions", .mapping([entry])) : entry], to: owner)
    }

    mutating func change(from old: Timing, to new: Timing) throws(EditError) {
        switch (old.easing, new.easing) {
        case (.curve(let before), .curve(let after)):
            if old.duration != new.duration { try set("duration", to: new.duration) }
            if before != after { try set(after) }
        case (.spring(let before), .spring(let after)):
            if before != after { try change(before, to: after) }
        default:
            try replaceEasing(with: new.easingEntries)
            if case .curve = new.easing, let velocity = timing.sceneText.syntaxNode(at: timing.location)?["velocity"] {
                rewriter.remove(velocity)
            }
        }
        if old.delay != new.delay { try set("delay", to: new.delay) }
        if !added.isEmpty { rewriter.add(added, to: try rewriter.syntaxNode(at: timing.location)) }
    }

    private mutating func set(_ key: String, to seconds: Double) throws(EditError) {
        guard let entry = timing.entry(key) else {
            let sibling = ["duration", "delay"].compactMap(timing.entry).first.map {
                EditableValue($0.value).unitFactor
            }
            return added.append(
                (key, sibling == 0.001 ? YAMLLiteral(seconds * 1000, unit: "ms") : YAMLLiteral(seconds, unit: "s")))
        }
        try set(entry.value, to: seconds)
    }

    private mutating func set(_ value: SourceValue, to number: Double) throws(EditError) {
        let editable = EditableValue(value)
        guard case .number(let old, let unit) = editable.content else {
            return try editable.write(.other, with: &rewriter)
        }
        if abs(old * editable.unitFactor - number) > 1e-9 {
            try editable.write(.number(number / editable.unitFactor, unit: unit), with: &rewriter)
        }
    }

    /// Returns true if a preset's name can replace a list or a mapping without losing a comment or a part that is
    /// shared.
    private func canUsePresetName(_ value: SourceValue) throws(EditError) -> Bool {
        let node = try rewriter.syntaxNode(at: value.node.location)
        let arePartsUnshared = node.children.allSatisfy {
            $0.anchor == nil && $0.text.flatMap(Lexer.numberLiteral) != nil
        }
        return value.via == nil && node.start.line == node.end.line && node.isFlow && arePartsUnshared
    }

    private mutating func set(_ curve: Curve) throws(EditError) {
        guard let value = timing.entry("curve").map(timing.resolved) else {
            return added.append(("curve", curve.literal))
        }
        let usesPresetName = try (canUsePresetName(value) && curve.name != nil) || curve.isEmphasized
        guard let items = value.items, !usesPresetName else {
            return rewriter.replace(try rewriter.syntaxNode(at: value.node.location), with: curve.literal)
        }
        for (item, number) in zip(items, curve.numbers) { try set(item, to: number) }
    }

    /// Rewrites a spring, keeping the parameters in which it is written.
    private mutating func change(_ old: Spring, to new: Spring) throws(EditError) {
        guard let value = timing.entry("spring").map(timing.resolved) else {
            return added.append(("spring", new.literal))
        }
        let node = try rewriter.syntaxNode(at: value.node.location)
        let usesPresetName = try canUsePresetName(value) && new.name != nil
        guard node.kind == .mapping, !usesPresetName else { return rewriter.replace(node, with: new.literal) }
        let form =
            TimingTemplate.SpringForm.allCases.first { $0.parameters.contains { value[$0.key] != nil } } ?? .physical
        var mass = 1.0
        if let editable = value["mass"].map(EditableValue.init(_:)) {
            guard case .number(let number, _) = editable.content else {
                return try editable.write(.other, with: &rewriter)
            }
            mass = number
        }
        var missing: [YAMLLiteral.Entry] = []
        let numbers = zip(old.numbers(in: form, mass: mass), new.numbers(in: form, mass: mass))
        for (key, (before, after)) in zip(form.parameters.map(\.key), numbers) where abs(before - after) > 1e-9 {
            if let part = value[key] {
                try set(part, to: after)
            } else {
                missing.append((key, YAMLLiteral(after, unit: key == "duration" || key == "response" ? "s" : "")))
            }
        }
        rewriter.add(missing, to: node)
    }

    /// Switches between a curve and a spring. The mapping's own keys override those of its `timing` token, so the token
    /// is changed only if the mapping has none of them.
    private mutating func replaceEasing(with entries: [YAMLLiteral.Entry]) throws(EditError) {
        let all = ["spring", "duration", "curve"].compactMap(timing.entry)
        guard all.allSatisfy({ $0.owner.imported == nil }) else {
            throw EditError("a design token has no way to say a spring")
        }
        let own = all.filter { $0.owner.node === timing.mapping.node }
        let nodes = (own.isEmpty ? all : own).compactMap { entry in
            entry.owner.node.entries?.first { $0.key == entry.key }.flatMap {
                timing.sceneText.syntaxTree(of: $0.location.file).value(ofKeyAt: $0.location)
            }
        }.sorted { $0.start.precedes($1.start) }
        guard let first = nodes.first else { return added += entries }
        rewriter.replaceEntry(first, with: entries)
        for node in nodes.dropFirst() { rewriter.remove(node) }
    }
}

extension Timing {
    var easingEntries: [YAMLLiteral.Entry] {
        switch easing {
        case .curve(let curve): [("duration", YAMLLiteral(duration, unit: "s")), ("curve", curve.literal)]
        case .spring(let spring): [("spring", spring.literal)]
        }
    }

    fileprivate func differs(from other: Timing, in part: EditableTiming.Part) -> Bool {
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
    fileprivate var literal: YAMLLiteral { name.map(YAMLLiteral.scalar) ?? .list(numbers.map { YAMLLiteral($0) }) }
}

extension Spring {
    fileprivate var literal: YAMLLiteral {
        name.map(YAMLLiteral.scalar)
            ?? .mapping([("duration", YAMLLiteral(duration, unit: "s")), ("bounce", YAMLLiteral(bounce))])
    }

    /// Returns the spring's parameters in the given form, in that form's order.
    fileprivate func numbers(in form: TimingTemplate.SpringForm, mass: Double) -> [Double] {
        switch form {
        case .physical: [frequency * frequency * mass, 2 * dampingRatio * frequency * mass, mass]
        case .response: [duration, dampingRatio]
        case .perceptual: [duration, bounce]
        }
    }
}
