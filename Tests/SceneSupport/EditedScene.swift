import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaTokens
import Testing

/// Loads a scene for editing, and gives access to all its values and timings.
package struct EditedScene {
    package let scene: Scene
    package let text: SceneText

    package init(path: String, texts: [String: [UInt8]] = [:]) throws {
        var options = LoadOptions()
        options.keepsText = true
        let outcome = try SceneLoader.load(
            path, from: UnsavedFiles(texts.mapValues { $0 }), options: options, media: SystemMedia())
        guard let scene = outcome.scene, let text = scene.text else { throw EditError("\(outcome.diagnostics)") }
        self.scene = scene
        self.text = text
    }

    package var templates: [LayerTemplate] {
        func all(_ template: LayerTemplate) -> [LayerTemplate] { [template] + template.children.flatMap(all) }
        return ([scene.root] + scene.screens.sorted { $0.key < $1.key }.map(\.value)).flatMap(all)
    }

    /// Returns a key's value in the last layer that has the key.
    package func field(_ name: String, at index: Int = 0, isDark: Bool = false) throws -> EditableValue {
        try #require(templates.flatMap { text.rows(of: $0, isDark: isDark) }.last { $0.name == name }).values[index]
    }

    /// Lists the timings of the layers, and then those of the transitions that are used.
    package var timings: [(text: EditableTiming, timing: Timing)] {
        let own = templates.flatMap { $0.bindings.compactMap(\.motion).prefix(1) + $0.animations.map(\.clock.timing) }
        return (own + scene.transitionsInUse.compactMap { scene.transitions[$0]?.timing }).compactMap { template in
            let timing = template.resolve(in: ConstantContext())
            return timing.source.flatMap { EditableTiming($0, isDark: false) }.map { ($0, timing) }
        }
    }
}
