import LaminaGraphics

/// A Lottie animation, read from its parsed JSON.
package final class LottieFile: VectorAnimation {
    /// Returns an image, or the reason why it must be skipped. It throws only if the whole file must be rejected.
    package typealias ImageSource = (_ name: String, _ folder: String) throws(FileFailure) -> Result<
        Picture, FileFailure
    >

    package let size: Size
    package let framesPerSecond: Double
    package let frames: ClosedRange<Double>
    package let markers: [(name: String, frames: ClosedRange<Double>)]
    package let unsupportedFeatures: [String]
    private let composition: Composition

    /// Reads a document. `themeSlots` override its own slots, and `media` shapes its text.
    package init(_ json: JSON, themeSlots: JSON, media: any MediaLibrary, images: @escaping ImageSource)
        throws(FileFailure)
    {
        let document = LottieValue(json)
        func number(_ key: String, _ meaning: String, above lowerBound: Double) throws(FileFailure) -> Double {
            guard let number = document[key].number, number > lowerBound else {
                throw FileFailure("is not a Lottie animation: it has no usable '\(key)', its \(meaning)")
            }
            return number
        }
        guard document["layers"].isList else { throw FileFailure("is not a Lottie animation: it has no 'layers'") }
        let size = Size(try number("w", "width", above: 0), try number("h", "height", above: 0))
        let rate = try number("fr", "frame rate", above: 1e-3)
        let first = document["ip"].number ?? 0
        let end = try number("op", "last frame", above: first.nextDown)
        let reader = CompositionReader(
            document: document, themeSlots: LottieValue(themeSlots), framesPerSecond: rate, images: images, media: media
        )
        composition = try reader.composition(of: document["layers"], depth: 0)
        self.size = size
        framesPerSecond = rate
        frames = first...end
        markers = document["markers"].items.map { marker in
            let start = marker["tm"].number ?? 0
            return (name: marker["cm"].text ?? "", frames: start...start + max(marker["dr"].number ?? 0, 0))
        }
        unsupportedFeatures = reader.context.warnings
    }

    package func makeRenderer() -> (_ frame: Double) -> Layer {
        let renderer = LottieRenderer()
        return { [composition, size] in renderer.layer(of: composition, size: size, at: $0) }
    }
}
