/// A decoded image, or a drawing that can be made at any size.
package final class Picture: Sendable {
    package enum Source: Sendable {
        case pixels(Bitmap)
        case photo(Photo)
        case drawing(@Sendable (_ width: Int, _ height: Int) -> Bitmap)
    }

    package let source: Source
    /// The natural size, in points.
    package let size: Size
    /// For a drawing, as far as a small picture of it shows.
    package let isOpaque: Bool
    package let identity: Fingerprint = .unique()

    package init(source: Source, size: Size, isOpaque: Bool) {
        self.source = source
        self.size = size
        self.isOpaque = isOpaque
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
    func shape(_ request: TextRequest) -> ShapedText
    /// The icon font's family, and the character of each icon.
    func icons() throws(FileFailure) -> (family: String, characters: [String: String])
}
