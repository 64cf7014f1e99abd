import Foundation
import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel
import SceneTestSupport
import TestSupport
import Testing

/// These tests apply successive random edits to each sample. PyYAML says what else has changed.
struct RandomEditTests {
    private static let comparison: String = """
        import glob, re, yaml
        def leaves(node, path=()):
            if isinstance(node, yaml.ScalarNode): return {path: (node.value, node.start_mark.index)}
            pairs = enumerate(node.value) if isinstance(node, yaml.SequenceNode) else ((k.value, v) for k, v in node.value)
            return {p: leaf for key, part in pairs for p, leaf in leaves(part, path + (key,)).items()}
        for name in sorted(glob.glob("*.before")):
            texts = [open(name).read(), open(name.replace("before", "after")).read()]
            old, new = (leaves(yaml.compose(text, yaml.CSafeLoader)) for text in texts)
            changed = [p for p in old.keys() | new.keys() if old.get(p, "?")[0] != new.get(p, "?")[0]]
            assert changed and len({str(re.findall(r"(?m)(?:^| )# .*", text)) for text in texts}) == 1, name
            if "field" in name:
                assert len({new[p][1] for p in changed}) == 1, (name, changed)
                assert sum(a != b for a, b in zip(*(t.splitlines() for t in texts))) <= 1 or changed[0] not in old, name
            else:
                assert all({"spring", "curve", "duration", "delay", "tokens", "transitions", "with", "props"} & set(p) for p in changed), changed
        """

    private let folder: Folder

    init() throws {
        folder = try Folder()
        // Links are followed, or the changes would reach the samples themselves.
        try folder.tool("cp", "-rL", projectRoot.appending(path: "scenes").path, ".")
    }

    /// Returns nil if the scene cannot take the value, as with a gradient's stop that passes the next.
    private func save(_ edit: SceneEdit, to path: String, as name: String) throws -> EditedScene? {
        var texts: [String: [UInt8]] = [:]
        try edit.apply(to: &texts)
        guard !edit.isEmpty, let scene = try? EditedScene(path: path, texts: texts) else { return nil }
        try folder.tool("cp", edit.files[0].path, name + ".before")
        try edit.save()
        try folder.tool("cp", edit.files[0].path, name + ".after")
        return scene
    }

    @Test(arguments: Checkout.sampleNames)
    func aSampleReadsBackWithTheValueAndIsOtherwiseTheSame(name: String) throws {
        var random = SeededGenerator(seed: name.utf8.reduce(0) { $0 + Int($1) })
        let path = folder["scenes/\(name).yaml"]
        var scene = try EditedScene(path: path)
        var count = 0
        for round in 0..<6 {
            if let changed = try changeField(of: scene, at: path, round: round, &random) {
                (scene, count) = (changed, count + 1)
            }
            guard round % 2 == 0, let changed = try changeTiming(of: scene, at: path, round: round, &random) else {
                continue
            }
            scene = changed
        }
        #expect(count >= 4)
        try folder.python(Self.comparison)
    }

    private func changeField(of scene: EditedScene, at path: String, round: Int, _ random: inout SeededGenerator) throws
        -> EditedScene?
    {
        let own = scene.templates.enumerated().filter { !$1.location.file.isBuiltIn && $0 > 0 }
        let candidates = own.shuffled(using: &random).prefix(5).flatMap { layer, template in
            scene.text.rows(of: template, isDark: false).flatMap { row in
                row.literals.enumerated().filter { $1.canChange && (row.key == "text" || !$1.isFreeText) }.map {
                    (layer: layer, row: row.name, index: $0, field: $1)
                }
            }
        }
        let wantsDefault = round == 3
        let wanted = candidates.filter { $0.field.isDefault == wantsDefault }
        guard let candidate = wanted.randomElement(using: &random) else { return nil }
        var new = EditableValue.Content.color(Color(hex: UInt32(random.number(0...0xFF_FFFF))))
        if case .number(let old, let unit) = candidate.field.content {
            new = .number(((old * 0.9 + 0.03) * 100).rounded() / 100, unit: unit)
        }
        if case .flag(let isOn) = candidate.field.content { new = .flag(!isOn) }
        if case .word(let old) = candidate.field.content {
            new = .word(candidate.field.choices.first { $0 != old } ?? "a: [b], #c")
        }
        guard let changed = try save(candidate.field.edit(to: new), to: path, as: "field\(round)") else { return nil }
        // A count that has changed may have moved the layers.
        guard changed.templates.count == scene.templates.count else { return changed }
        let rows = changed.text.rows(of: changed.templates[candidate.layer], isDark: false)
        #expect(
            rows.contains { $0.name == candidate.row && $0.literals[candidate.index].content == new },
            "\(candidate.row)")
        return changed
    }

    private func changeTiming(of scene: EditedScene, at path: String, round: Int, _ random: inout SeededGenerator)
        throws -> EditedScene?
    {
        let free = scene.timings.filter { text, _ in
            EditableTiming.Part.allCases.allSatisfy { text.formula(in: $0) == nil }
                && (!text.location.file.isBuiltIn || text.isBuiltInTransition)
        }
        guard let (text, old) = free.randomElement(using: &random) else { return nil }
        let numbers = (0..<5).map { _ in random.number(5...90).rounded() / 100 }
        var new =
            random.chance(0.5)
            ? Timing(spring: Spring(duration: numbers[0], bounce: numbers[1]))
            : Timing(curve: Curve(numbers[1], numbers[2], numbers[3], numbers[4]), duration: numbers[0])
        new.delay = random.chance(0.3) ? 0.07 : old.delay
        guard let edit = try? text.edit(from: old, to: new) else { return nil }
        let changed = try #require(try save(edit, to: path, as: "timing\(round)"), "line \(text.location.line)")
        let read = try #require(EditableTiming(text.identity, in: changed.text, isDark: false)).timing(orAs: old)
        for seconds in [0.05, 0.1, 0.2, 0.4, 0.8] {
            #expect(
                isNear(
                    read.progress(after: Time(seconds: seconds)), new.progress(after: Time(seconds: seconds)),
                    within: 0.002))
        }
        return changed
    }
}

extension EditableRow {
    /// The row's values, with each formula replaced by the values in it.
    fileprivate var literals: [EditableValue] { values.flatMap { $0.parts(on: nil).compactMap(\.value) } }
}

extension EditableValue {
    fileprivate var isFreeText: Bool { if case .word = content { choices.isEmpty } else { false } }
}
