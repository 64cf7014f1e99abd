import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// What a web page has to know of a scene's text fields, to raise a keyboard and to place an input method.
package struct TextFieldStatus {
    private let simulation: Simulation

    package init(of simulation: Simulation) { self.simulation = simulation }

    /// True if the scene draws its own keyboard, in which case the phone's is not needed.
    private var hasKeyboard: Bool {
        func containsKeyboard(_ layer: LayerTemplate) -> Bool {
            layer.componentName == "Keyboard" || layer.children.contains(where: containsKeyboard)
        }
        return containsKeyboard(simulation.scene.root)
            || simulation.scene.screens.values.contains(where: containsKeyboard)
    }

    /// The bounds of all text fields, in scene coordinates. An iPhone raises its keyboard only during the touch itself,
    /// so the web page must know them in advance.
    package var bounds: JSON {
        guard case let boxes = simulation.textFieldBounds, !boxes.isEmpty, !hasKeyboard else { return .list([]) }
        return .list(
            boxes.map { box in
                .list([box.minimum.x, box.minimum.y, box.maximum.x, box.maximum.y].map { .number($0.rounded()) })
            })
    }

    /// The caret and the selection of the focused text field, or null if there is none.
    package var focusedField: JSON {
        guard simulation.isEditing else { return .null }
        let caret = simulation.caretBounds ?? Rect(size: .zero)
        return JSON([
            ("caret", .list([caret.minimum.x, caret.center.y].map { .number($0.rounded()) })),
            ("selected", .text(simulation.selectedText ?? "")), ("hasKeyboard", .boolean(hasKeyboard)),
        ])
    }
}
