import LaminaAuthoring
import LaminaGraphics

/// The behaviour of a window region that edits the scene's source. A drag is previewed as it goes and saved on release.
package struct EditControl {
    /// What a click without a drag does.
    package enum Click {
        case nothing
        case change(() throws -> SceneEdit)
        case type(TextEntry)
        /// Opens or closes the colour picker with the given name.
        case pick(String)
    }

    package var click: Click = .nothing
    /// Returns the edit for a drag, given its translation and the pointer's position in window points. Each edit is
    /// relative to the scene as it was at the press.
    var drag: ((_ travel: Point, _ point: Point) throws -> SceneEdit)?
    /// True if the drag starts at the press without a threshold, as on a slider.
    package var dragsImmediately: Bool = false
}

/// A line of text that is being typed into the panel.
package struct TextEntry {
    static let filterName: String = "filter"

    /// The name of the cell being edited.
    package let name: String
    var text: String
    /// True while all the text is selected, so that the next key replaces it.
    var isSelected: Bool = true
    /// Turns the submitted text into an edit. It is nil for the layer filter, which changes no file.
    var change: ((String) throws -> SceneEdit)?

    mutating func type(_ key: Keystroke) {
        if key.names.contains("backspace") || key.names.contains("delete") {
            text = isSelected || key.isControlDown ? "" : String(text.dropLast())
        } else if !key.text.isEmpty {
            text = String(((isSelected ? "" : text) + key.text).prefix(80))
        } else if !key.names.contains(where: ["left", "right", "home", "end"].contains) {
            return
        }
        isSelected = false
    }
}
