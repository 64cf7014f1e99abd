import LaminaGraphics

extension Photo.Reduction {
    /// Undoes the orientation that a block of EXIF data gives.
    func upright(byEXIF exif: ArraySlice<UInt8>?) -> Photo.Reduction {
        guard let orientation = exif.flatMap(Self.orientation), (2...8).contains(orientation) else { return self }
        let isTurned = orientation >= 5
        let flipsX = [2, 3, 7, 8].contains(orientation)
        let flipsY = [3, 4, 6, 7].contains(orientation)
        let width = bitmap.width
        let height = bitmap.height
        let result = Bitmap(width: isTurned ? height : width, height: isTurned ? width : height)
        for y in 0..<height {
            for (x, pixel) in bitmap.row(y).enumerated() {
                let column = flipsX ? width - 1 - x : x
                let row = flipsY ? height - 1 - y : y
                result[isTurned ? row : column, isTurned ? column : row] = pixel
            }
        }
        func turned(_ point: Point) -> Point { isTurned ? Point(point.y, point.x) : point }
        let corner = (bitmap.size - area.size) * Point(flipsX ? 1 : 0, flipsY ? 1 : 0)
        return Photo.Reduction(result, divisor: divisor, area: Rect(origin: turned(corner), size: turned(area.size)))
    }

    private static func orientation(in exif: ArraySlice<UInt8>) -> Int? {
        func number(at offset: Int, size: Int) -> Int {
            exif.number(at: offset, size: size, isBigEndian: exif.first == UInt8(ascii: "M"))
        }
        let directory = number(at: 4, size: 4)
        let entries = (0..<number(at: directory, size: 2)).map { directory + 2 + 12 * $0 }
        return entries.first { number(at: $0, size: 2) == 0x0112 }.map { number(at: $0 + 8, size: 2) }
    }
}
