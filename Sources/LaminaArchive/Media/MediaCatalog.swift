import LaminaGraphics

/// All the media of a page, but for its pictures. Files are named by their paths in the archive, and pictures by their
/// numbers in the page's table.
package struct MediaCatalog {
    /// A Lottie file in which each image is named by its picture's number.
    package struct Animation {
        package let document: JSON
        package let themeSlots: JSON

        package init(document: JSON, themeSlots: JSON) {
            self.document = document
            self.themeSlots = themeSlots
        }
    }

    package var pictures: [String: Int] = [:]
    package var animations: [String: Animation] = [:]
    /// The family that each font file holds.
    package var families: [String: String] = [:]
    package var iconFamily: String = ""
    package var icons: [String: String] = [:]
    package var fonts: PreparedFonts = PreparedFonts()

    package init() {}
}

extension MediaCatalog.Animation: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(document, themeSlots) }

    package static func read(from archive: ArchiveReader) -> MediaCatalog.Animation {
        MediaCatalog.Animation(document: archive.read(), themeSlots: archive.read())
    }
}

extension MediaCatalog: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(pictures, animations, families)
        archive.write(iconFamily, icons, fonts)
    }

    package static func read(from archive: ArchiveReader) -> MediaCatalog {
        var catalog = MediaCatalog()
        catalog.pictures = archive.read()
        catalog.animations = archive.read()
        catalog.families = archive.read()
        catalog.iconFamily = archive.read()
        catalog.icons = archive.read()
        catalog.fonts = archive.read()
        return catalog
    }
}
