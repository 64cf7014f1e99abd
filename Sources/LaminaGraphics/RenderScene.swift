/// Everything that the compositor needs to draw one frame: a layer tree, a background and a size in pixels.
package struct RenderScene {
    package var root: Layer
    package var background: PremultipliedColor
    /// The transform from the coordinates in which the root is placed to pixels.
    package var transform: Transform
    package var width: Int
    package var height: Int

    package init(root: Layer, background: PremultipliedColor, transform: Transform, width: Int, height: Int) {
        self.root = root
        self.background = background
        self.transform = transform
        self.width = width
        self.height = height
    }
}
