/// A raster image, or a vector drawing that can be rendered at any size.
package final class Picture: Sendable {
    /// The origin of a picture's pixels.
    package enum Source: Sendable {
        case pixels(Bitmap)
        case photo(LazyImage)
        /// A vector drawing. The closure renders `area` of the drawing scaled to `size`, both in pixels.
        case drawing(@Sendable (_ size: Size, _ area: PixelRect) -> Bitmap)
    }

    /// Optional features that only some pictures have.
    package struct Extras: Sendable {
        /// The bounds of a drawing's contents in its own points, or nil if they are its whole size.
        package var window: Rect?
        /// The frames, if the image is animated. The picture itself is the first frame.
        package var animation: PictureAnimation?
        package var splittableSVG: (any SplittableSVG)?
        /// Returns the drawing in another colour. It is set only for a drawing that takes a colour from its layer.
        package var recolored: (@Sendable (Color) -> Picture)?
        /// Returns the picture with another fill, and with another stroke if one is given. It is set only for a part of
        /// an SVG.
        package var repainted: (@Sendable (_ fill: Color, _ stroke: Color?) -> Picture)?
        /// Returns a drawing's shapes as a layer tree in its own points, or nil if they cannot be had.
        package var shapes: (@Sendable () -> Layer?)?
        /// True for a drawing with ids that has more than `Limits.matchedElements` elements. It then gives none.
        package var isTooLargeToMatch: Bool = false
        /// Returns a drawing's elements in its own points, for a transition that matches them, or none if it has no
        /// ids.
        package var elements: (@Sendable () -> [DrawingElement])?
        /// Warnings about features of the file that are not rendered, each worded to follow the file's name.
        package var warnings: [String] = []

        package init() {}
    }

    package let source: Source
    /// The natural size, in points.
    package let size: Size
    /// True if every pixel is opaque. For a drawing, this is judged from a small rendering.
    package let isOpaque: Bool
    package let extras: Extras
    package let identity: ContentHash = .unique()

    package init(source: Source, size: Size, isOpaque: Bool, extras: Extras = Extras()) {
        self.source = source
        self.size = size
        self.isOpaque = isOpaque
        self.extras = extras
    }
}

/// The frames of an animated image.
package struct PictureAnimation: Sendable {
    /// The time at which each frame ends, measured from the start of a loop.
    package let frameEndTimes: [Time]
    /// The number of times that the animation plays, or 0 to loop for ever.
    package let loopCount: Int
    package let frame: @Sendable (_ index: Int) -> Picture

    package init(frameEndTimes: [Time], loopCount: Int, frame: @escaping @Sendable (_ index: Int) -> Picture) {
        self.frameEndTimes = frameEndTimes
        self.loopCount = loopCount
        self.frame = frame
    }
}

/// An error that says why a file could not be used. The reason is worded to follow the file's name.
package struct FileFailure: Error, Sendable {
    package let reason: String

    package init(_ reason: String) { self.reason = reason }
}

/// Provides scenes with images, fonts and icons, so that neither the checker nor the runtime depends on a codec.
package protocol MediaLibrary: AnyObject, Sendable {
    func picture(atPath path: String) throws(FileFailure) -> Picture
    func vectorAnimation(atPath path: String) throws(FileFailure) -> any VectorAnimation

    /// Registers a font file and returns the name of its family.
    func family(inFileAtPath path: String) throws(FileFailure) -> String
    /// Returns the fallback family if `family` is missing, and otherwise nil.
    func substitute(forFamily family: String) -> String?
    /// Returns the tags of a variable font's axes.
    func axes(ofFamily family: String) -> [String]
    /// Returns the first character of the text for which no font has a glyph.
    func missingCharacter(in text: String) -> Unicode.Scalar?
    func shape(_ request: TextRequest) -> ShapedText
    /// Returns the icon font's family, and the character for each icon name.
    func icons() throws(FileFailure) -> (family: String, characters: [String: String])
}
