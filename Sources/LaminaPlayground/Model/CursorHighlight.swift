import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime

/// Finds the layers whose source contains the cursor of an external editor, so that they can be outlined.
final class CursorHighlight {
    static let color: Color = Color(hex: 0xBF5AF2)
    private static let maxLayerCount: Int = 60

    private let cursor: EditorCursor
    private var cached: (text: SceneText, tests: [(LayerTemplate) -> Bool])?

    init(_ cursor: EditorCursor) { self.cursor = cursor }

    /// Returns the innermost visible layer whose source contains the cursor, with all its copies and instances.
    func layers(among layers: [InspectedLayer], of scene: Scene?) -> [InspectedLayer] {
        guard let text = scene?.text else { return [] }
        if cached?.text !== text { cached = (text, cursor.layers(in: text)) }
        let found = cached?.tests.lazy.map { test in layers.filter { test($0.template) } }.first { !$0.isEmpty }
        return Array(found?.prefix(Self.maxLayerCount) ?? [])
    }
}
