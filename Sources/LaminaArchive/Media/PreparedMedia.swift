import LaminaGraphics
import LaminaLottie
import LaminaModel

/// The media library of a page, which also holds the tables that its scenes refer to. A page has one thread.
package final class PreparedMedia: MediaLibrary, @unchecked Sendable {
    private static var missing: FileFailure { FileFailure("is not in this page, as its name was not known at export") }

    private let host: any MediaHost
    private let strings: [String]
    private let preparedPictures: [PreparedPicture]
    private var catalog: MediaCatalog = MediaCatalog()
    private var pictures: [Int: Picture] = [:]
    private var animations: [String: LottieFile] = [:]
    private var texts: Cache<TextRequest, ShapedText> = Cache(budget: 200_000)
    private var drawnClusters: Cache<TextRequest.Span, PreparedCluster> = Cache(budget: 4000)

    /// Joins the parts of a media archive. `pictures` and `catalog` have to be written first, as they add strings.
    package static func archive(strings: [String], pictures: ArchiveWriter, catalog: ArchiveWriter) -> [UInt8] {
        let table = ArchiveWriter(tables: ArchiveTables())
        table.write(each: strings) { table.write(bytes: Array($0.utf8)) }
        return table.bytes + pictures.bytes + catalog.bytes
    }

    package init(archive bytes: [UInt8], host: any MediaHost) {
        let archive = ArchiveReader(bytes, strings: []) { _ in preconditionFailure("the pictures come first") }
        self.host = host
        strings = archive.readEach { String(decoding: archive.readBytes(), as: UTF8.self) }
        archive.strings = strings
        preparedPictures = archive.read()
        archive.picture = picture(numbered:)
        catalog = archive.read()
    }

    package func scene(archive bytes: [UInt8]) -> Scene {
        Scene.read(from: ArchiveReader(bytes, strings: strings, picture: picture(numbered:)), media: self)
    }

    /// Forgets the decoded images, when another scene is opened.
    package func releasePictures() {
        pictures = [:]
        animations = [:]
    }

    private func picture(numbered number: Int) -> Picture {
        let picture = pictures[number] ?? preparedPictures[number].picture(drawnBy: host)
        pictures[number] = picture
        return picture
    }

    package func picture(atPath path: String) throws(FileFailure) -> Picture {
        guard let number = catalog.pictures[path] else { throw Self.missing }
        return picture(numbered: number)
    }

    package func vectorAnimation(atPath path: String) throws(FileFailure) -> any VectorAnimation {
        if let file = animations[path] { return file }
        guard let animation = catalog.animations[path] else { throw Self.missing }
        let file = try LottieFile(animation.document, themeSlots: animation.themeSlots, media: self) { name, _ in
            guard let number = Int(name) else { return .failure(Self.missing) }
            return .success(self.picture(numbered: number))
        }
        animations[path] = file
        return file
    }

    package func family(inFileAtPath path: String) throws(FileFailure) -> String {
        guard let family = catalog.families[path] else { throw Self.missing }
        return family
    }

    // These three serve only warnings, which the export has given already.
    package func substitute(forFamily family: String) -> String? { nil }
    package func axes(ofFamily family: String) -> [String] { [] }
    package func missingCharacter(in text: String) -> Unicode.Scalar? { nil }

    package func icons() -> (family: String, characters: [String: String]) { (catalog.iconFamily, catalog.icons) }

    package func shape(_ request: TextRequest) -> ShapedText {
        if let cached = texts.find(request) { return cached }
        let text = catalog.fonts.shape(request, draw: drawnCluster)
        texts.insert(text, for: request, cost: text.runs.reduce(32) { $0 + $1.glyphs.count })
        return text
    }

    private func drawnCluster(of text: Substring, in font: Font) -> PreparedCluster {
        var key = TextRequest.Span(text: String(text), font: font)
        (key.font.size, key.font.lineHeight, key.font.letterSpacing) = (0, 0, 0)
        if let cached = drawnClusters.find(key) { return cached }
        let cluster = PreparedCluster(text, font: font, drawnBy: host)
        drawnClusters.insert(cluster, for: key, cost: text.utf8.count)
        return cluster
    }
}
