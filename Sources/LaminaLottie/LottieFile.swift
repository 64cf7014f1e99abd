import LaminaGraphics
import LaminaSystem

/// A Lottie animation, loaded from a JSON file or a dotLottie archive.
package final class LottieFile: VectorAnimation {
    package static var byteLimit: Int { LottieLimits.maxBytes }
    package let size: Size
    package let framesPerSecond: Double
    package let frames: ClosedRange<Double>
    package let markers: [(name: String, frames: ClosedRange<Double>)]
    package let unsupportedFeatures: [String]
    /// The external image files that the animation refers to, each with its stamp at load time, or nil if it was
    /// missing.
    package let imageFiles: [String: FileStamp?]
    private let composition: Composition

    /// Parses `bytes`, the contents of the file at `path`. `media` shapes the animation's text, and `decode` decodes
    /// its images.
    package init(
        _ bytes: [UInt8], path: String, media: any MediaLibrary,
        decode: @escaping ([UInt8]) throws(FileFailure) -> Picture
    ) throws(FileFailure) {
        guard bytes.count <= LottieLimits.maxBytes else {
            throw FileFailure("is over the limit of \(LottieLimits.maxBytes >> 20) MB")
        }
        let archive = DotLottieArchive.recognizes(bytes) ? try DotLottieArchive(bytes) : nil
        let images = LottieImageLoader(path: path, archive: archive, decode: decode)
        let (text, theme) = try archive?.animation() ?? (bytes, JSON.null)
        (size, framesPerSecond, frames, markers, composition, unsupportedFeatures) = try JSONValue.parsing(lottie: text)
        {
            document throws(FileFailure) in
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
            let markers = document["markers"].items.map { marker in
                let start = marker["tm"].number ?? 0
                return (
                    name: Self.name(ofMarker: marker["cm"].text ?? ""),
                    frames: start...start + max(marker["dr"].number ?? 0, 0)
                )
            }
            return try JSONValue.parsing(Array(theme.serialized(levels: 0).utf8)) { themeSlots throws(FileFailure) in
                let reader = CompositionReader(
                    document: document, themeSlots: themeSlots, framesPerSecond: rate, images: images, media: media)
                let composition = try reader.composition(of: document["layers"], depth: 0)
                return (size, rate, first...end, markers, composition, reader.context.warnings)
            }
        }
        imageFiles = images.files
    }

    /// Extracts a marker's name from its comment, which is either the name itself, JSON such as `{"name": "done"}`, or
    /// text with a line `name: done`.
    private static func name(ofMarker comment: String) -> String {
        let line = comment.split(whereSeparator: \.isNewline).first { $0.hasPrefix("name:") }
        let named = JSON(parsing: Array(comment.utf8))?["name"]?.text
        return named ?? line.map { String($0.dropFirst(5).trimmed) } ?? comment
    }

    package func makeRenderer() -> (_ frame: Double) -> Layer {
        let renderer = LottieRenderer()
        return { [composition, size] in renderer.layer(of: composition, size: size, at: $0) }
    }
}
