import LaminaGraphics

// A path is archived as the steps between its points, in whole parts of a unit. `resolution` is the number of parts.
extension Path {
    func write(to archive: ArchiveWriter, resolution: Double) {
        var last = Point.zero
        func write(_ point: Point) {
            let units = Point { (point[$0] * resolution).clamped(-1e15, 1e15) }.rounded(.toNearestOrEven)
            archive.write(Int64(units.x - last.x), Int64(units.y - last.y))
            last = units
        }
        archive.write(each: contours) { contour in
            archive.write(contour.isClosed)
            write(contour.curves[0].start)
            archive.write(each: contour.curves) { curve in
                let isLine = curve == Cubic(lineFrom: curve.start, to: curve.end)
                archive.write(isLine)
                for point in isLine ? [curve.end] : [curve.first, curve.second, curve.end] { write(point) }
            }
        }
    }

    static func read(from archive: ArchiveReader, resolution: Double) -> Path {
        var last = Point.zero
        func readPoint() -> Point {
            last += Point(Double(archive.readInteger()), Double(archive.readInteger())) / resolution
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
        return Path(contours: contours)
    }
}
