import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline
import LaminaTokens

/// Changes values, timings and layers of a saved scene. A change is refused, or else leaves YAML, and undoing it gives
/// back the original bytes.
struct EditFuzzing {
    private let path: String
    private let seed: Int

    init(at path: String, seed: Int) {
        self.path = path
        self.seed = seed
    }

    private var saved: [UInt8] { (try? Files.read(path, limit: Limits.fileSize)) ?? [] }

    func run() -> Bool {
        var options = LoadOptions()
        options.keepsText = true
        FuzzTarget.media.beginLoad()
        guard let scene = try? SceneLoader.load(path, options: options, media: FuzzTarget.media).scene,
            let text = scene.text
        else {
            fix(options: options)
            return false
        }
        func all(_ template: LayerTemplate) -> [LayerTemplate] { [template] + template.children.prefix(8).flatMap(all) }
        let layers = ([scene.root] + scene.screens.sorted { $0.key < $1.key }.map(\.value)).flatMap(all).prefix(30)
        let fields = layers.flatMap { text.rows(of: $0, isDark: seed % 2 == 0) }.flatMap(\.values).filter(\.canChange)
        for field in some(of: fields) { check(try? field.edit(to: changed(field.content))) }
        let templates =
            layers.flatMap { $0.bindings.compactMap(\.motion).prefix(1) + $0.animations.map(\.clock.timing) }
            + scene.transitionsInUse.compactMap { scene.transitions[$0]?.timing }
        for old in some(of: templates).map({ $0.resolve(in: ConstantContext()) }) {
            var new =
                seed % 3 == 0
                ? Timing(spring: Spring(duration: 0.4, bounce: 0.2))
                : Timing(curve: Curve(0.1, 0.7, 0.3, 1), duration: 0.6)
            new.delay = seed % 5 < 2 ? 0.1 : old.delay
            check(try? old.source.flatMap { EditableTiming($0, isDark: false) }?.edit(from: old, to: new))
        }
        let simulation = RunConfiguration(scene: scene, script: nil, isDark: seed % 2 == 0).start()
        let running = SceneInspector(simulation).layers
        for layer in some(of: running) { drag(layer, among: running, in: text) }
        return true
    }

    /// Applies the fix-its of a rejected scene. They would also rewrite what it imports, so such a scene is left out.
    private func fix(options: LoadOptions) {
        guard let outcome = try? SceneLoader.load(path, options: options, media: FuzzTarget.media),
            outcome.files.allSatisfy({ $0 == path }), !saved.contains(Array("import".utf8))
        else { return }
        let size = saved.count
        let fixed = (try? SceneFixer.fix(path, options: options, media: FuzzTarget.media)) ?? []
        precondition(fixed.count <= size, "the fix-its do not come to an end")
    }

    /// Makes the edits that the canvas makes of drags on a layer's handles, and of its bar of variants.
    private func drag(_ layer: InspectedLayer, among all: [InspectedLayer], in text: SceneText) {
        guard let source = EditableLayer(layer.template, in: text, context: layer.context) else { return }
        let handles: [[Property]] = [[.x, .y], [.x, .width, .height], [.rotate], [.radius], [.padding], [.gap]]
        let delta = seed % 4 < 2 ? 12.5 : -300
        let changes = handles[seed % handles.count].map { NumberChange($0, from: [10], by: delta) }
        let variant = source.variants.last?.name
        var poses: [Pose] = [.current(variant: nil)]
        if let variant { poses.append(.current(variant: variant)) }
        if let animation = layer.template.animations.first { poses.append(.keyframe(animation, index: 0)) }
        for pose in poses { check(try? source.edit(changes, in: pose, isLocal: seed % 5 < 2)) }
        check(try? source.edit(removing: changes[0].property.key, fromVariant: variant))
        check(try? source.edit(addingVariant: "down", when: "pressed"))
        if let sibling = all.last(where: { $0.depth == layer.depth }) {
            check(try? source.edit(movingToPlaceOf: sibling.template))
        }
    }

    private func some<Item>(of items: [Item]) -> [Item] {
        (0..<min(items.count, 3)).map { items[(seed + $0 * 7) % items.count] }
    }

    private func changed(_ content: EditableValue.Content) -> EditableValue.Content {
        switch content {
        case .number(let number, let unit): .number(number / 2 + 0.25, unit: unit)
        case .flag(let isOn): .flag(!isOn)
        case .word: .word("it's #1")
        case .color, .other: .color(Color(hex: 0x123456, alpha: 0.5))
        }
    }

    private func check(_ edit: SceneEdit?) {
        let before = saved
        // The scene may have imported any file, and only its own is ours to change.
        guard let edit, edit.files.map(\.path) == [path], let made = try? edit.save() else { return }
        let file = SourceFile(path: path, contents: saved)
        precondition(file.bytes == edit.files[0].after, "the file is not what was tried out")
        precondition(SyntaxTree(of: file).failure == nil, "the file is no longer YAML")
        _ = try? made.inverse.save()
        precondition(SourceFile(path: path, contents: saved).bytes == SourceFile(path: path, contents: before).bytes)
        // Restored line endings copy their neighbours, so undo is exact only if the file uses one kind.
        precondition(saved == before || before.contains(13), "undoing has not restored the file")
    }
}
