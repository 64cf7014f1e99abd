/// A decoded image, or a drawing that can be made at any size.
package final class Picture: Sendable {
    package enum Source: Sendable {
        case pixels(Bitmap)
        case photo(Photo)
        /// Draws an area of what it would be at a size in pixels.
        case drawing(@Sendable (_ size: Size, _ area: PixelRect) -> Bitmap)
    }

    /// What only some pictures have.
    package struct Extras: Sendable {
        /// Around all that a drawing has in it, in its points, if that is not its whole size.
        package var window: Rect?
        /// The picture itself is the first frame.
        package var animation: PictureAnimation?
        package var artwork: (any Artwork)?
        /// For a drawing that takes a colour from its layer.
        package var recolored: (@Sendable (Color) -> Picture)?
        /// For a part of a drawing: the same with another fill, and with another stroke if one is given.
        package var repainted: (@Sendable (_ fill: Color, _ stroke: Color?) -> Picture)?
        /// What the file has that is not shown, in words that follow its name.
        package var warnings: [String] = []

        package init() {}
    }

    package let source: Source
    /// The natural size, in points.
    package let size: Size
    /// For a drawing, as far as a small picture of it shows.
    package let isOpaque: Bool
    package let extras: Extras
    package let identity: Fingerprint = .unique()

    package init(source: Source, size: Size, isOpaque: Bool, extras: Extras = Extras()) {
        self.source = source
        self.size = size
        self.isOpaque = isOpaque
        self.extras = extras
    }
}

/// The frames of an animated image.
package struct PictureAnimation: Sendable {
    /// When each frame goes off show, from the start of a round.
    package let ends: [Time]
    /// How many rounds it plays; 0 is for ever.
    package let rounds: Int
    package let frame: @Sendable (_ index: Int) -> Picture

    package init(ends: [Time], rounds: Int, frame: @escaping @Sendable (_ index: Int) -> Picture) {
        self.ends = ends
        self.rounds = rounds
        self.frame = frame
    }
}

/// Why a file could not be used, in words that follow its name.
package struct FileFailure: Error, Sendable {
    package let reason: String

    package init(_ reason: String) { self.reason = reason }
}

/// Gives scenes their images, fonts and icons, so that neither the checker nor the runtime knows a codec.
package protocol MediaLibrary: AnyObject, Sendable {
    func picture(atPath path: String) throws(FileFailure) -> Picture
    func movie(atPath path: String) throws(FileFailure) -> any Movie

    /// Makes a font file usable, and gives the name of its family.
    func family(inFileAtPath path: String) throws(FileFailure) -> String
    /// The family that is used in place of `family`, if that one is missing.
    func substitute(forFamily family: String) -> String?
    /// The tags of a variable font's axes.
    func axes(ofFamily family: String) -> [String]
    /// The first character of a text that no font has.
    func missingCharacter(in text: String) -> Unicode.Scalar?
    func shape(_ request: TextRequest) -> ShapedText
    /// The icon font's family, and the character of each icon.
    func icons() throws(FileFailure) -> (family: String, characters: [String: String])
}
