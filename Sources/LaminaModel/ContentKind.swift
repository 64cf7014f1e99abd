import LaminaGraphics

/// The kind of content that a layer draws above its fill and below its children. It is fixed at load time.
package enum ContentKind: CaseIterable, Sendable {
    case text, icon, image, lottie, path

    /// The property that gives a layer this kind.
    package var property: Property {
        switch self {
        case .text: .text
        case .icon: .icon
        case .image: .image
        case .lottie: .lottie
        case .path: .path
        }
    }

    /// True if a layer without an explicit size takes the content's size instead of its parent's.
    package var hasIntrinsicSize: Bool {
        switch self {
        case .text, .icon, .image, .lottie: true
        case .path: false
        }
    }

    /// Reports at load time the errors that would otherwise appear when the content is first shown. `locate` gives the
    /// source location of a byte of `text`.
    package func check(_ text: String, at location: Location, media: any MediaLibrary, locate: (Int) -> Location)
        throws(Diagnostic)
    {
        switch self {
        case .text: if text.utf8.count > Limits.textLength { throw Diagnostic(Limits.tooMuchText, at: location) }
        case .icon: _ = try media.icon(named: text, at: location)
        case .image: _ = try media.picture(named: text, at: location)
        case .lottie: _ = try media.movie(named: text, at: location)
        case .path: _ = try Path.parse(text, locate: locate)
        }
    }
}
