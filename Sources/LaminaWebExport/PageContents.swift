import LaminaArchive
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Collects the scenes of one page, and prepares the media that they share.
package final class PageContents {
    /// A scene as a page carries it.
    package struct Entry {
        package let name: String
        package let scripts: [String]
        /// The archive of the scene at its own size, then at those of phones, and then the same with reduced motion.
        package let layouts: [(size: Size, reducesMotion: Bool, archive: [UInt8])]
        /// The numbers of the images that have to be decoded before it runs.
        package fileprivate(set) var images: [Int] = []
        fileprivate var pictures: Set<Int> = []
        fileprivate var paths: Set<String> = []
    }

    package private(set) var entries: [Entry] = []
    package let images: PicturePreparer
    private let tables: ArchiveTables = ArchiveTables()
    private let needs: MediaNeeds
    private var largestSize: Size = .zero

    /// `media` has to be the library with which the scenes were loaded. `density` is in pixels per point.
    package init(media: any MediaLibrary, density: Double) {
        needs = MediaNeeds(of: media)
        images = PicturePreparer(density: density)
    }

    /// Adds a scene with its other layouts, and returns warnings about what the page may lack.
    package func add(_ scene: Scene, named name: String, layouts: [Scene]) -> [Diagnostic] {
        var pictures: Set<Int> = []
        let archives = ([scene] + layouts).map { layout in
            let archive = ArchiveWriter(tables: tables)
            layout.write(to: archive)
            pictures.formUnion(archive.pictureNumbers)
            return (size: layout.size, reducesMotion: layout.settings.reducesMotion, archive: archive.bytes)
        }
        needs.notes.withLock { $0.folders = tables.foldersByAlias }
        let collector = TemplateMediaCollector(of: scene, into: needs, tables: tables)
        for isReduced in [false, true] {
            // Only a layout of the scene's own size can come before the lowest one.
            let group = layouts.filter { $0.settings.reducesMotion == isReduced }
            for layout in group.prefix(2) + group.dropFirst(2).suffix(1) {
                _ = TemplateMediaCollector(of: layout, into: needs, tables: tables)
            }
        }
        // The scripts run on the scene as the page will read it, so that they ask for files by the page's paths.
        let archive = ArchiveReader(archives[0].archive, strings: tables.strings) { [tables] in tables.pictures[$0] }
        ScriptMediaCollector(needs: needs).run(Scene.read(from: archive, media: needs))
        var entry = Entry(name: name, scripts: scene.scripts.map(\.name), layouts: archives)
        entry.pictures = pictures
        entry.paths = needs.notes.withLock { exchange(&$0.pathsInScene, with: []) }
        if collector.movesElements { needs.notes.withLock { $0.matchedPaths.formUnion(entry.paths) } }
        entries.append(entry)
        largestSize = pointwiseMax(largestSize, scene.size)
        return collector.warnings
    }

    /// Returns true if two loads of a scene differ in nothing but the settings that they name.
    package static func areAlike(_ first: Scene, _ second: Scene) -> Bool {
        var second = second
        second.settings = first.settings
        let tables = ArchiveTables()
        let archives = [first, second].map { scene in
            let archive = ArchiveWriter(tables: tables)
            scene.write(to: archive)
            return archive.bytes
        }
        return archives[0] == archives[1]
    }

    /// Returns the archive of all the scenes' media, and fills in the images of each entry.
    package func finish() throws(SystemFailure) -> [UInt8] {
        var (catalog, picturesByPath) = try catalogOfFiles()
        let notes = needs.notes.withLock { $0 }
        catalog.fonts = FontPreparer(media: needs.system).fonts(for: notes.fonts, requests: notes.requests)
        (catalog.iconFamily, catalog.icons) = icons(among: notes.requests)
        // All the pictures that are first met from here on are glyphs.
        let firstGlyph = tables.pictures.count
        let (catalogArchive, pictureArchive) = (ArchiveWriter(tables: tables), ArchiveWriter(tables: tables))
        catalogArchive.write(catalog)
        var imagesByPicture: [Range<Int>] = []
        let uses = uses(in: notes)
        let prepared = tables.pictures.enumerated().map { number, picture in
            let firstImage = images.imageCount
            defer { imagesByPicture.append(firstImage..<images.imageCount) }
            let isGlyph = number >= firstGlyph
            let otherUse = PicturePreparer.Use(shownSize: isGlyph ? picture.size : largestSize, isGlyph: isGlyph)
            return images.prepare(picture, for: uses[ObjectIdentifier(picture)] ?? otherUse)
        }
        pictureArchive.write(prepared)
        for (index, entry) in entries.enumerated() {
            let used = entry.pictures.union(entry.paths.flatMap { picturesByPath[$0] ?? [] }).union(
                firstGlyph..<prepared.count)
            entries[index].images = used.sorted().flatMap { imagesByPicture[$0] }
        }
        let paths = AbsolutePaths(Array(picturesByPath.keys) + catalog.families.keys, among: tables.strings)
        return PreparedMedia.archive(
            strings: tables.strings.map(paths.hidden), pictures: pictureArchive, catalog: catalogArchive)
    }

    /// Returns a catalog of the files, and the numbers of the pictures that each one has.
    private func catalogOfFiles() throws(SystemFailure) -> (MediaCatalog, [String: [Int]]) {
        let notes = needs.notes.withLock { $0 }
        var catalog = MediaCatalog()
        var picturesByPath: [String: [Int]] = [:]
        catalog.families = notes.families
        for (path, picture) in notes.pictures.sorted(by: { $0.key < $1.key }) {
            catalog.pictures[path] = tables.index(of: picture)
            picturesByPath[path] = [tables.index(of: picture)]
        }
        for path in notes.animations.sorted() {
            do {
                let lottie = try LottiePreparer(contentsOfFile: needs.realPath(of: path), media: needs, tables: tables)
                catalog.animations[path] = lottie.animation
                picturesByPath[path] = lottie.pictures.map(tables.index(of:))
            } catch {
                throw SystemFailure("the animation '\(needs.realPath(of: path))' \(error.reason)")
            }
        }
        return (catalog, picturesByPath)
    }

    /// Returns the icon font's family, and those of its icons that are shown.
    private func icons(among requests: Set<TextRequest>) -> (String, [String: String]) {
        let spans = requests.flatMap(\.spans).filter { $0.font.size == 1 }
        guard !spans.isEmpty, let (family, characters) = try? needs.icons() else { return ("", [:]) }
        let shown = Set(spans.filter { $0.font.family == family }.map(\.text))
        return (family, characters.filter { shown.contains($0.value) })
    }

    private func uses(in notes: MediaNeeds.Notes) -> [ObjectIdentifier: PicturePreparer.Use] {
        func shownSize(_ path: String) -> Size {
            let name = path.hasPrefix("/") ? path : String(path.drop { $0 != "/" }.dropFirst())
            return pointwiseMax(notes.shownSizes[path] ?? .one, notes.shownSizes[name] ?? .one)
        }
        var uses = notes.slices.mapValues {
            PicturePreparer.Use(
                shownSize: shownSize($0.path), isRepainted: $0.isRepainted,
                isMatched: notes.matchedPaths.contains($0.path))
        }
        for (path, picture) in notes.pictures {
            let other = uses[ObjectIdentifier(picture)]?.shownSize ?? .zero
            uses[ObjectIdentifier(picture)] = PicturePreparer.Use(
                shownSize: pointwiseMax(shownSize(path), other), isMatched: notes.matchedPaths.contains(path))
        }
        return uses
    }
}
