import LaminaGraphics
import LaminaScene

/// An area of the window that changes the scene's text. A drag is tried out as it goes, and written on release.
struct Handle {
    enum Click {
        case nothing
        case change(() throws -> SceneEdit)
        case type(TextEntry)
        /// Opens or closes the colour picker of that name.
        case pick(String)
    }

    var click: Click = .nothing
    /// Each change is to the scene as it was at the press.
    var drag: ((_ travel: Point, _ point: Point) throws -> SceneEdit)?
    /// Whether the press is already a drag, as on a slider.
    var isImmediate: Bool = false
}

/// A line of text that is being typed into the panel.
struct TextEntry {
    static let filterName: String = "filter"

    /// Of the cell that it is in.
    let name: String
    var text: String
    /// Whether the next key replaces it all.
    var isSelected: Bool = true
    /// Nil for the filter, which changes no file.
    var change: ((String) throws -> SceneEdit)?

    mutating func type(_ key: Keystroke) {
        if key.names.contains("backspace") || key.names.contains("delete") {
            text = isSelected || key.isControlled ? "" : String(text.dropLast())
        } else if !key.text.isEmpty {
            text = String(((isSelected ? "" : text) + key.text).prefix(80))
        } else if !key.names.contains(where: ["left", "right", "home", "end"].contains) {
            return
        }
        isSelected = false
    }
}
