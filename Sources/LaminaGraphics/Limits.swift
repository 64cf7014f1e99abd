/// Past one of these, a scene is refused.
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
    /// Those at the top of a stack that are drawn and follow events, besides its first.
    package static let screensAwake: Int = 16
    /// The letters or words of one text that move by themselves, and the characters that one step types in turn.
    package static let pieces: Int = 2000
    /// That one emitter has alive at once.
    package static let particles: Int = 20_000
    /// In bytes of UTF-8.
    package static let textLength: Int = 20_000
    /// The values in a declaration, or the operations in an expression, once aliases and props are filled in.
    package static let expansion: Int = 1_000_000

    package static var tooMuchText: String { "this text is over the limit of \(textLength.grouped) bytes" }

    package static var tooManyLayers: String {
        "there are over \(layers.grouped) layers once repeats, components and aliases are expanded"
    }

    /// Why a picture of this size is refused, if it is.
    package static func refusal(ofPicture size: Size) -> String? {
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
