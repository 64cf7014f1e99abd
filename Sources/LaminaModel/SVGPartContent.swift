import LaminaGraphics

/// What one layer draws of an SVG that has been split into parts. Each part is a child of the image's layer, or of the
/// part that contains it.
package struct SVGPartContent: Sendable {
    package let fullImage: Picture
    package let slices: [SVGSlices.Element]
    /// The bounds of everything that the parts draw when untransformed, in the SVG's coordinates.
    package let drawnBounds: Rect
    /// The name and bounds of the part that this layer draws, or nil for the image's own layer.
    package let part: (name: String, bounds: Rect)?

    package init(
        fullImage: Picture, slices: [SVGSlices.Element], drawnBounds: Rect, part: (name: String, bounds: Rect)?
    ) {
        self.fullImage = fullImage
        self.slices = slices
        self.drawnBounds = drawnBounds
        self.part = part
    }
}
