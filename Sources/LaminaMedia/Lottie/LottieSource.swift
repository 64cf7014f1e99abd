import LaminaGraphics
import LaminaLottie
import LaminaSystem

/// The contents of a Lottie file, a Telegram sticker or a dotLottie archive, unpacked and parsed.
package struct LottieSource {
    /// The animation, with the comment of each marker replaced by the name that it holds.
    package let document: JSON
    package let themeSlots: JSON
    let images: LottieImageLoader

    package init(contentsOfFile path: String) throws(FileFailure) {
        try self.init(Files.read(path, limit: ImageDecoder.maxFileBytes), path: path)
    }

    init(_ contents: [UInt8], path: String) throws(FileFailure) {
        let megabytes = LottieLimits.maxBytes >> 20
        // A Telegram sticker is a gzipped Lottie file.
        let isCompressed = contents.starts(with: [0x1F, 0x8B])
        guard let bytes = isCompressed ? contents[...].inflated(limit: LottieLimits.maxBytes) : contents else {
            throw FileFailure("is damaged, or unpacks to more than the limit of \(megabytes) MB")
        }
        guard bytes.count <= LottieLimits.maxBytes else { throw FileFailure("is over the limit of \(megabytes) MB") }
        let archive = DotLottieArchive.recognizes(bytes) ? try DotLottieArchive(bytes) : nil
        let (text, theme) = try archive?.animation() ?? (bytes, JSON.null)
        document = Self.namingMarkers(of: try JSON(lottie: text))
        themeSlots = theme
        images = LottieImageLoader(path: path, archive: archive)
    }

    /// Returns one of the animation's images, or the reason why it must be skipped.
    package func image(named name: String, inFolder folder: String) throws(FileFailure) -> Result<Picture, FileFailure>
    {
        try images.picture(named: name, inFolder: folder)
    }

    private static func namingMarkers(of document: JSON) -> JSON {
        guard let markers = document["markers"]?.items else { return document }
        let named = markers.map { marker in
            let name = name(ofMarker: marker["cm"]?.text ?? "")
            return JSON([("cm", .text(name)), ("tm", marker["tm"] ?? .null), ("dr", marker["dr"] ?? .null)])
        }
        return JSON(document.members.map { ($0.key, $0.value) } + [("markers", .list(named))])
    }

    /// Extracts a marker's name from its comment, which is either the name itself, JSON such as `{"name": "done"}`, or
    /// text with a line `name: done`.
    private static func name(ofMarker comment: String) -> String {
        let line = comment.split(whereSeparator: \.isNewline).first { $0.hasPrefix("name:") }
        let named = JSON(parsing: Array(comment.utf8))?["name"]?.text
        return named ?? line.map { String($0.dropFirst(5).trimmed) } ?? comment
    }
}

extension JSON {
    /// Parses a Lottie file's text. A file with too many values is rejected before memory is allocated for them.
    init(lottie bytes: [UInt8]) throws(FileFailure) {
        let text = bytes.asUTF8
        guard JSONValue.estimatedCount(in: text) <= LottieLimits.maxJSONValues else {
            throw FileFailure("holds more than the limit of \(LottieLimits.maxJSONValues.grouped) values")
        }
        // A group takes two levels, so whatever lies deeper than this is past the limit on nesting anyway.
        self = try JSONValue.parsing(text) { JSON($0, levels: 2 * LottieLimits.maxNestingDepth + 40) }
    }
}
