import LaminaGraphics

extension LazyImage.Downsampled {
    /// Returns the image rotated and flipped upright according to its EXIF orientation.
    func upright(byEXIF exif: ArraySlice<UInt8>?) -> LazyImage.Downsampled {
        guard let orientation = exif.flatMap(Self.orientation), (2...8).contains(orientation) else { return self }
        let swapsAxes = orientation >= 5
        let flipsX = [2, 3, 7, 8].contains(orientation)
        let flipsY = [3, 4, 6, 7].contains(orientation)
        let width = bitmap.width
        let height = bitmap.height
        let result = Bitmap(width: swapsAxes ? height : width, height: swapsAxes ? width : height)
        for y in 0..<height {
            for (x, pixel) in bitmap.row(y).enumerated() {
                let column = flipsX ? width - 1 - x : x
                let row = flipsY ? height - 1 - y : y
                result[swapsAxes ? row : column, swapsAxes ? column : row] = pixel
            }
        }
        func transposed(_ point: Point) -> Point { swapsAxes ? Point(point.y, point.x) : point }
        let corner = (bitmap.size - area.size) * Point(flipsX ? 1 : 0, flipsY ? 1 : 0)
        return LazyImage.Downsampled(
            result, divisor: divisor, area: Rect(origin: transposed(corner), size: transposed(area.size)))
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
