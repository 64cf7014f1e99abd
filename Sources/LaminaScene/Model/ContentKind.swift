import LaminaGraphics

/// What a layer shows between its fill and its children. It is settled at load.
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

    /// Whether a layer that is given no size takes the content's, and not its parent's.
    var hasOwnSize: Bool {
        switch self {
        case .text, .icon, .image, .lottie: true
        case .path: false
        }
    }

    /// Finds at load what would otherwise fail when it is first shown. `place` gives the location of a byte of `text`.
    func check(_ text: String, at location: Location, media: any MediaLibrary, place: (Int) -> Location)
        throws(Diagnostic)
    {
        switch self {
        case .text: if text.utf8.count > Limits.textLength { throw Diagnostic(Limits.tooMuchText, at: location) }
        case .icon: _ = try media.icon(named: text, at: location)
        case .image: _ = try media.picture(named: text, at: location)
        case .lottie: _ = try media.movie(named: text, at: location)
        case .path: _ = try Path.parse(text, place: place)
        }
    }
}
