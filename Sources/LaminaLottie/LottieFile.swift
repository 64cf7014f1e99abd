import LaminaGraphics
import LaminaSystem

/// A Lottie animation, from its JSON or from a dotLottie archive.
package final class LottieFile: Movie {
    package static var byteLimit: Int { LottieLimits.bytes }
    package let size: Size
    package let framesPerSecond: Double
    package let frames: ClosedRange<Double>
    package let markers: [(name: String, frames: ClosedRange<Double>)]
    package let omissions: [String]
    /// The images that it looked for beside itself, as they were then.
    package let imageFiles: [String: FileStamp?]
    private let composition: Composition

    /// `bytes` are those of the file at `path`. `media` shapes its text.
    package init(
        _ bytes: [UInt8], path: String, media: any MediaLibrary,
        decode: @escaping ([UInt8]) throws(FileFailure) -> Picture
    ) throws(FileFailure) {
        guard bytes.count <= LottieLimits.bytes else {
            throw FileFailure("is over the limit of \(LottieLimits.bytes >> 20) MB")
        }
        let archive = Archive.recognizes(bytes) ? try Archive(bytes) : nil
        let images = ImageFinder(path: path, archive: archive, decode: decode)
        let (text, theme) = try archive?.animation() ?? (bytes, JSON.null)
        (size, framesPerSecond, frames, markers, composition, omissions) = try JSONValue.parsing(lottie: text) {
            document throws(FileFailure) in
            func number(_ key: String, _ meaning: String, above least: Double) throws(FileFailure) -> Double {
                guard let number = document[key].number, number > least else {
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
            return try JSONValue.parsing(Array(theme.spelled(levels: 0).utf8)) { themeSlots throws(FileFailure) in
                let reader = CompositionReader(
                    document: document, themeSlots: themeSlots, framesPerSecond: rate, images: images, media: media)
                let composition = try reader.composition(of: document["layers"], depth: 0)
                return (size, rate, first...end, markers, composition, reader.reading.omissions)
            }
        }
        imageFiles = images.files
    }

    /// A marker's comment is its name, or holds it as `{"name": "done"}` or on a line `name: done`.
    private static func name(ofMarker comment: String) -> String {
        let line = comment.split(whereSeparator: \.isNewline).first { $0.hasPrefix("name:") }
        let named = JSON(parsing: Array(comment.utf8))?["name"]?.text
        return named ?? line.map { String($0.dropFirst(5).trimmed) } ?? comment
    }

    package func makeProjector() -> (_ frame: Double) -> Layer {
        let projector = Projector()
        return { [composition, size] in projector.layer(of: composition, size: size, at: $0) }
    }
}
