import Foundation
import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

/// These tests change random numbers of each sample's layers, as drags on the canvas do. The runtime says what the
/// property then is, and PyYAML what else has changed in the file.
struct RandomDragTests {
    private static let properties: [Property] = [.x, .y, .width, .height, .translateX, .rotate, .radius]
    private static let comparison: String = """
        import glob, re, yaml
        def leaves(node, path=()):
            if isinstance(node, yaml.ScalarNode): return {path: node.value}
            pairs = enumerate(node.value) if isinstance(node, yaml.SequenceNode) else ((k.value, v) for k, v in node.value)
            return {p: leaf for key, part in pairs for p, leaf in leaves(part, path + (key,)).items()}
        for name in glob.glob("*.before"):
            texts = [open(name).read(), open(name.replace("before", "after")).read()]
            assert len({str(sorted(re.findall(r"(?m)(?:^| )# .*", text))) for text in texts}) == 1, name
            old, new = (leaves(yaml.compose(text, yaml.CSafeLoader)) for text in texts)
            if "order" in name:
                unordered = [sorted(([k for k in p if isinstance(k, str)], v) for p, v in side.items()) for side in (old, new)]
                assert old != new and unordered[0] == unordered[1], name
                continue
            assert old.keys() <= new.keys() and sum(a != b for a, b in zip(*(t.splitlines() for t in texts))) <= 1 or len(new) > len(old), name
            assert len({new[p] for p in new if old.get(p) != new[p]}) == 1, name
        """

    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.tool("cp", "-rL", projectRoot.appending(path: "scenes").path, ".")
    }

    private func layers(of scene: Scene) -> [InspectedLayer] {
        SceneInspector(Simulation(scene)).layers.filter { !$0.isScreen }
    }

    /// Returns what a property's formula gives, before any limit or animation. It is nil if a layout decides it.
    private func value(of property: Property, on layer: InspectedLayer) -> Double? {
        guard let index = layer.template.bindingIndex(of: property) else { return 0 }
        return layer.template.bindings[index].components.first?.number(in: layer.context)
    }

    private func save(_ edit: SceneEdit, as name: String) throws {
        try folder.tool("cp", edit.files[0].path, name + ".before")
        try edit.save()
        try folder.tool("cp", edit.files[0].path, name + ".after")
    }

    /// Loads a scene with one edit's numbers live, and gives them the values of another's.
    private func liveScene(at path: String, loading first: SceneEdit, showing second: SceneEdit) throws -> Scene? {
        let (pattern, next) = (EditPattern(first, after: nil), EditPattern(second, after: nil))
        var texts: [String: [UInt8]] = [:]
        try first.apply(to: &texts)
        var options = LoadOptions()
        options.liveNumbers = LiveNumbers(pattern.literals, values: next.values)
        let files = UnsavedFiles(texts.mapValues { $0 })
        return next.matches(pattern)
            ? try SceneLoader.load(path, from: files, options: options, media: SystemMedia()).scene : nil
    }

    /// A value of an animation or of a sequence's `to`, with the layer on which it is evaluated.
    private struct Keyframe {
        let layer: InspectedLayer
        let property: Property
        let pose: Pose
        let value: Double
    }

    private func keyframes(of scene: Scene) -> [Keyframe] {
        var all: [Keyframe] = []
        for layer in SceneInspector(Simulation(scene)).layers where !layer.template.location.file.isBuiltIn {
            func add(_ property: Property, _ pose: Pose, _ values: [LaminaModel.Expression]?) {
                guard Self.properties.contains(property) || property == .translateY, let values, values.count == 1
                else { return }
                all.append(
                    Keyframe(layer: layer, property: property, pose: pose, value: values[0].number(in: layer.context)))
            }
            for animation in layer.template.animations where layer.template.componentName == nil {
                for track in animation.tracks {
                    for (index, values) in track.keyframes.enumerated() {
                        add(track.property, .keyframe(animation, index: index), values)
                    }
                }
            }
            for sequence in layer.template.sequences where !sequence.location.file.isBuiltIn {
                for case (let index, .move(let move)) in sequence.steps.enumerated() {
                    for (target, changes) in move.targets.map(\.changes).enumerated() {
                        let pose = Pose.step(sequence, index: index, target: target, isStart: false)
                        for change in changes { add(change.property, pose, change.to) }
                    }
                }
            }
        }
        return all
    }

    @Test func aKeyframeChangesByTheAmountAndTheFileByOneValue() throws {
        var random = SeededGenerator(seed: 7)
        var count = 0
        for name in Checkout.sampleNames {
            let path = folder["scenes/\(name).yaml"]
            let scene = try EditedScene(path: path)
            guard let (index, old) = Array(keyframes(of: scene.scene).enumerated()).randomElement(using: &random) else {
                continue
            }
            let source = try #require(EditableLayer(old.layer.template, in: scene.text, context: old.layer.context))
            let delta = random.number(2...30).rounded()
            try save(
                source.edit([NumberChange(old.property, from: [old.value], by: delta)], in: old.pose), as: name + " key"
            )
            let new = keyframes(of: try EditedScene(path: path).scene)[index]
            #expect(isNear(new.value, old.value + delta, within: 0.06), "\(name): line \(old.layer.location.line)")
            count += 1
        }
        #expect(count >= 5)
        try folder.python(Self.comparison)
    }

    @Test(arguments: Checkout.sampleNames)
    func aPropertyChangesByTheAmountAndTheFileByOneValue(name: String) throws {
        var random = SeededGenerator(seed: name.utf8.reduce(0) { $0 + Int($1) })
        let path = folder["scenes/\(name).yaml"]
        var scene = try EditedScene(path: path)
        for round in 0..<5 {
            let text = scene.text
            let candidates = layers(of: scene.scene).shuffled(using: &random).lazy.compactMap { layer in
                EditableLayer(layer.template, in: text, context: layer.context).flatMap {
                    $0.canChange ? (layer, $0) : nil
                }
            }
            var (layer, source) = try #require(candidates.first)
            if round == 3, let edit = try? source.edit(addingVariant: "tried", when: "true") {
                try edit.save()
                scene = try EditedScene(path: path)
                layer = try #require(layers(of: scene.scene).first { $0.identity == layer.identity })
                source = try #require(EditableLayer(layer.template, in: scene.text, context: layer.context))
            }
            if round == 4 {
                let edits = layer.siblingTemplates.compactMap { try? source.edit(movingToPlaceOf: $0) }
                if let edit = edits.first(where: { !$0.isEmpty }) { try save(edit, as: "order") }
                break
            }
            let property = random.pick(Self.properties.filter { value(of: $0, on: layer) != nil })
            let old = try #require(value(of: property, on: layer))
            let delta = random.number(2...30).rounded()
            let edits = try [delta - 1, delta].map {
                let pose = Pose.current(variant: source.variants.last { $0.isOn && $0.canChange }?.name)
                return try source.edit([NumberChange(property, from: [old], by: $0)], in: pose, isLocal: round % 2 == 0)
            }
            let live = try liveScene(at: path, loading: edits[0], showing: edits[1])
            try save(edits[1], as: "number\(round)")
            scene = try EditedScene(path: path)
            for version in [scene.scene, live].compactMap(\.self) {
                let changed = try #require(layers(of: version).first { $0.identity == layer.identity })
                let new = try #require(value(of: property, on: changed))
                #expect(isNear(new, old + delta, within: 0.06), "\(property.key) at line \(layer.location.line)")
            }
        }
        try folder.python(Self.comparison)
    }
}
