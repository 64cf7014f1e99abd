import LaminaGraphics

extension Glyph: Archivable {
    /// The grid on which outlines come from the font libraries: 256ths of a pixel, at 64 pixels to the em.
    private static var unitsPerEm: Double { 16_384 }

    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(picture)
            guard picture == nil else { return archive.write(bounds) }
            outline.write(to: archive, resolution: Self.unitsPerEm)
        }
    }

    package static func read(from archive: ArchiveReader) -> Glyph {
        archive.readShared {
            if let picture = Picture?.read(from: archive) { return Glyph(picture: picture, bounds: archive.read()) }
            return Glyph(outline: Path.read(from: archive, resolution: unitsPerEm))
        }
    }
}
