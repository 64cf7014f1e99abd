import LaminaGraphics

/// What `render` and `export` draw around a scene. Its layer is the last child of the scene's root, so that it shares
/// the scene's state and events, and the first child of that layer is the box in which the scene shows.
package struct Stage: Sendable {
    package let size: Size
    /// True if the scene shows in the frame of its model.
    package let showsDevice: Bool
    /// True if the stage is known to cover every pixel.
    package let isOpaque: Bool

    package init(size: Size, showsDevice: Bool, isOpaque: Bool) {
        self.size = size
        self.showsDevice = showsDevice
        self.isOpaque = isOpaque
    }
}
