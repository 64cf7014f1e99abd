import LaminaGraphics

extension Glyph: Archivable {
    /// The grid on which outlines come from the font libraries: 256ths of a pixel, at 64 pixels to the em.
    private static var unitsPerEm: Double { 16_384 }

    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(picture)
            guard picture == nil else { return archive.write(bounds) }
            var last = Point.zero
            func write(_ point: Point) {
                let units = (point * Self.unitsPerEm).rounded(.toNearestOrEven)
                archive.write(Int(units.x - last.x), Int(units.y - last.y))
                last = units
            }
            archive.write(each: outline.contours) { contour in
                archive.write(contour.isClosed)
                write(contour.curves[0].start)
                archive.write(each: contour.curves) { curve in
                    let isLine = curve == Cubic(lineFrom: curve.start, to: curve.end)
                    archive.write(isLine)
                    for point in isLine ? [curve.end] : [curve.first, curve.second, curve.end] { write(point) }
                }
            }
        }
    }

    package static func read(from archive: ArchiveReader) -> Glyph {
        archive.readShared {
            if let picture = Picture?.read(from: archive) { return Glyph(picture: picture, bounds: archive.read()) }
            var last = Point.zero
            func readPoint() -> Point {
                last += Point(Double(archive.readInteger()), Double(archive.readInteger())) / unitsPerEm
                return last
            }
            let contours = archive.readEach {
                let isClosed = Bool.read(from: archive)
                _ = readPoint()
                let curves = archive.readEach {
                    let start = last
                    let isLine = Bool.read(from: archive)
                    return isLine
                        ? Cubic(lineFrom: start, to: readPoint()) : Cubic(start, readPoint(), readPoint(), readPoint())
                }
                return Path.Contour(curves: curves, isClosed: isClosed)
            }
            return Glyph(outline: Path(contours: contours))
        }
    }
}
