import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// Finds the layers that an editor's cursor is in.
final class CursorMark {
    static let color: Color = Color(hex: 0xBF5AF2)
    private static let mostLayers: Int = 60

    private let cursor: EditorCursor
    private var known: (text: SceneText, tests: [(LayerTemplate) -> Bool])?

    init(_ cursor: EditorCursor) { self.cursor = cursor }

    /// The innermost that is on show, with all its copies and instances.
    func layers(among layers: [SurveyedLayer], of scene: Scene?) -> [SurveyedLayer] {
        guard let text = scene?.text else { return [] }
        if known?.text !== text { known = (text, cursor.layers(in: text)) }
        let found = known?.tests.lazy.map { test in layers.filter { test($0.template) } }.first { !$0.isEmpty }
        return Array(found?.prefix(Self.mostLayers) ?? [])
    }
}
