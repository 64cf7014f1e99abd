import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem
import LaminaTokens

/// Changes values and timings of a saved scene. A change is refused, or else leaves YAML, and undoing it gives back the
/// original bytes.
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
        else { return false }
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
        return true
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
