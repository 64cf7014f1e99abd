import LaminaGraphics

/// Maintains the latest frame as planar 4:2:0 video in BT.709 with limited range. Only changed areas are converted,
/// which is most of what ffmpeg would otherwise spend on a frame besides encoding it.
final class YUVFrame {
    /// The size of the planes. Chroma needs even dimensions, so an odd width or height repeats its last column or row.
    let width: Int
    let height: Int
    let hasAlpha: Bool
    /// The planes of luma, blue and red difference and perhaps alpha, one after the other.
    private(set) var bytes: [UInt8]

    init(for bitmap: Bitmap, hasAlpha: Bool) {
        width = bitmap.width + bitmap.width % 2
        height = bitmap.height + bitmap.height % 2
        self.hasAlpha = hasAlpha
        bytes = Array(repeating: 0, count: width * height * (hasAlpha ? 5 : 3) / 2)
    }

    func update(from bitmap: Bitmap, changes: [PixelRect]) {
        let (width, area) = (width, width * height)
        bytes.withUnsafeMutableBufferPointer { planes in
            guard let luma = planes.baseAddress else { return }
            for change in changes {
                let columns = change.left & ~1..<min(change.right + change.right % 2, width)
                for y in stride(from: change.top & ~1, to: change.bottom, by: 2) {
                    let rows = [y, min(y + 1, bitmap.height - 1)].map {
                        UnsafePointer(bitmap.base + $0 * bitmap.stride)
                    }
                    let chroma = luma + area + y / 2 * (width / 2)
                    for (offset, row) in rows.enumerated() {
                        let start = luma + (y + offset) * width
                        convertLuma(of: row, in: columns, lastColumn: bitmap.width - 1, to: start)
                    }
                    convertChroma(
                        of: (rows[0], rows[1]), in: columns, lastColumn: bitmap.width - 1,
                        to: (chroma, chroma + area / 4))
                }
            }
        }
    }

    private func convertLuma(
        of row: UnsafePointer<UInt32>, in columns: Range<Int>, lastColumn: Int, to luma: UnsafeMutablePointer<UInt8>
    ) {
        let own = columns.lowerBound..<min(columns.upperBound, lastColumn + 1)
        guard hasAlpha else {
            for x in own { luma[x] = Self.luma(of: row[x]) }
            return luma[columns.upperBound - 1] = luma[own.upperBound - 1]
        }
        let alpha = luma + width * height * 3 / 2
        for x in columns {
            let pixel = row[min(x, lastColumn)]
            luma[x] = Self.luma(of: pixel >> 24 == 255 ? pixel : pixel.unpremultiplied)
            alpha[x] = UInt8(truncatingIfNeeded: pixel >> 24)
        }
    }

    @inline(__always) private static func luma(of pixel: UInt32) -> UInt8 {
        let sum = 5983 &* (pixel & 255) &+ 20127 &* (pixel >> 8 & 255) &+ 2032 &* (pixel >> 16 & 255)
        return UInt8(truncatingIfNeeded: (sum &+ (16 << 15 + 1 << 14)) >> 15)
    }

    private func convertChroma(
        of rows: (UnsafePointer<UInt32>, UnsafePointer<UInt32>), in columns: Range<Int>, lastColumn: Int,
        to planes: (blue: UnsafeMutablePointer<UInt8>, red: UnsafeMutablePointer<UInt8>)
    ) {
        @inline(__always) func convert(_ index: Int, right: Int, weighsByAlpha: Bool) {
            let block = SIMD4(rows.0[2 &* index], rows.0[right], rows.1[2 &* index], rows.1[right])
            let redAndBlue = (block & 0xFF_00FF).wrappedSum()
            let greenAndAlpha = (block &>> 8 & 0xFF_00FF).wrappedSum()
            var (red, green, blue) = (
                Int32(redAndBlue & 0xFFFF), Int32(greenAndAlpha & 0xFFFF), Int32(redAndBlue >> 16)
            )
            if weighsByAlpha, case let alpha = Int32(greenAndAlpha >> 16), alpha > 0 {
                // A transparent pixel has no colour, and must not grey the edge beside it.
                (red, green, blue) = (red * 1020 / alpha, green * 1020 / alpha, blue * 1020 / alpha)
            }
            let middle: Int32 = 128 << 17 + 1 << 16
            planes.blue[index] = UInt8(
                truncatingIfNeeded: (14392 &* blue &- 3298 &* red &- 11094 &* green &+ middle) >> 17)
            planes.red[index] = UInt8(
                truncatingIfNeeded: (14392 &* red &- 13073 &* green &- 1319 &* blue &+ middle) >> 17)
        }
        let (first, last) = (columns.lowerBound / 2, columns.upperBound / 2 - 1)
        if hasAlpha {
            for index in first..<last { convert(index, right: 2 &* index &+ 1, weighsByAlpha: true) }
        } else {
            for index in first..<last { convert(index, right: 2 &* index &+ 1, weighsByAlpha: false) }
        }
        convert(last, right: min(2 * last + 1, lastColumn), weighsByAlpha: hasAlpha)
    }
}
