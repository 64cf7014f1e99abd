/// Resource limits. A scene that exceeds one is rejected.
package enum Limits {
    package static let fileSize: Int = 16 << 20
    package static let valuesInFile: Int = 2_000_000
    package static let nesting: Int = 200
    package static let layers: Int = 200_000
    /// The most items that all the repeats of a scene may test with `where`.
    package static let filteredItems: Int = 2_000_000
    package static let pictureSide: Int = 16_384
    package static let picturePixels: Int = 100_000_000
    package static let frames: Int = 1_000_000
    package static let actionsAtOnce: Int = 10_000
    package static let screensInStack: Int = 1000
    /// The number of screens at the top of a stack that are drawn and receive events, in addition to its first screen.
    package static let activeScreens: Int = 16
    /// The most letters or words of one text that animate separately, and the most characters that one script step
    /// types one by one.
    package static let textUnits: Int = 2000
    /// The most particles that one emitter has alive at once.
    package static let particles: Int = 20_000
    /// The most drawn elements of one SVG that a transition matches by their ids.
    package static let matchedElements: Int = 10_000
    /// The maximum length of a text, in bytes of UTF-8.
    package static let textLength: Int = 20_000
    /// The most values in a declaration, or operations in an expression, after aliases and props are expanded.
    package static let expansion: Int = 1_000_000

    package static var tooMuchText: String { "this text is over the limit of \(textLength.grouped) bytes" }

    package static var tooManyLayers: String {
        "there are over \(layers.grouped) layers once repeats, components and aliases are expanded"
    }

    /// Returns an error message if a picture of this size in pixels is empty or too large, and otherwise nil.
    package static func limitError(ofPicture size: Size) -> String? {
        let width = size.x.rounded()
        let height = size.y.rounded()
        let picture = "a picture of \(width.formatted) × \(height.formatted) pixels"
        if !(width >= 1 && height >= 1) { return "\(picture) is empty" }
        if max(width, height) > Double(pictureSide) {
            return "\(picture) is over the limit of \(pictureSide.grouped) a side"
        }
        return width * height > Double(picturePixels) ? "\(picture) is over the limit of 100 million in all" : nil
    }
}
