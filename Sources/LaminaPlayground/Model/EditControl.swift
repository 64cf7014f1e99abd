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
        case menu(() -> PopupMenu)
    }

    package var click: Click = .nothing
    /// Returns the edit for a drag, given its translation and the pointer's position in window points. Each edit is
    /// relative to the scene as it was at the press.
    var drag: ((_ travel: Point, _ point: Point) throws -> SceneEdit)?
    /// True if the drag starts at the press without a threshold, as on a slider.
    package var dragsImmediately: Bool = false

    /// True if the running scene can take the drag's numbers without being loaded again.
    var isLive: Bool = false

    package var canDrag: Bool { drag != nil }
    var opensPicker: Bool { if case .pick = click { true } else { false } }
}
