import LaminaGraphics
import LaminaMedia

/// The wire format of a frame update: the image's width and height, then for each rect its left, top, width, height,
/// upscale factor and byte count, followed by a JPEG or PNG file. All numbers are 32-bit little-endian.
struct FramePacket {
    private let bitmap: Bitmap
    private(set) var bytes: [UInt8] = []
    private(set) var isEmpty: Bool = true

    init(of bitmap: Bitmap) {
        self.bitmap = bitmap
        append([bitmap.width, bitmap.height])
    }

    private mutating func append(_ numbers: [Int]) {
        for number in numbers { withUnsafeBytes(of: UInt32(number).littleEndian) { bytes += $0 } }
    }

    private mutating func append(_ file: [UInt8]?, for area: PixelRect, upscale: Int = 1) {
        guard let file else { return }
        append([area.left, area.top, area.width, area.height, upscale, file.count])
        bytes += file
        isEmpty = false
    }

    mutating func addLossless(_ area: PixelRect) {
        append(try? PNG.encode(bitmap, area: area, hasAlpha: false), for: area)
    }

    /// Adds a rect as a JPEG. If `halfSizeBuffer` is given, the rect is downsampled into it and sent at half
    /// resolution.
    mutating func addLossy(_ area: PixelRect, quality: Int, through halfSizeBuffer: Bitmap?) {
        guard let halfSizeBuffer else { return append(JPEG.encode(bitmap, area: area, quality: quality), for: area) }
        halfSizeBuffer.downsample(area, of: bitmap)
        append(JPEG.encode(halfSizeBuffer, area: halfSizeBuffer.bounds, quality: quality), for: area, upscale: 2)
    }
}

extension PixelBuffer<UInt32> {
    /// Replaces the contents with `area` of `source` at half resolution, using a 2 × 2 box filter.
    fileprivate func downsample(_ area: PixelRect, of source: Bitmap) {
        reshape(width: (area.width + 1) / 2, height: (area.height + 1) / 2)
        func mean(_ one: UInt32, _ other: UInt32) -> UInt32 { (one & other) &+ ((one ^ other) & 0xFEFE_FEFE) >> 1 }
        for y in 0..<height {
            let upper = source.row(area.top + 2 * y)
            let lower = source.row(Swift.min(area.top + 2 * y + 1, area.bottom - 1))
            let target = row(y)
            for x in 0..<width {
                let left = area.left &+ 2 &* x
                let right = Swift.min(left &+ 1, area.right &- 1)
                target[x] = mean(mean(upper[left], upper[right]), mean(lower[left], lower[right]))
            }
        }
    }
}
