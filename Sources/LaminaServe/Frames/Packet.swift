import LaminaGraphics
import LaminaMedia

/// A frame on its way: the picture's width and height, and then for each piece its left, top, width, height, how many
/// times it is enlarged, and its length, followed by a JPEG or a PNG file. Numbers have 32 bits, the lowest first.
struct Packet {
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

    private mutating func append(_ file: [UInt8]?, for area: PixelRect, enlarged: Int = 1) {
        guard let file else { return }
        append([area.left, area.top, area.width, area.height, enlarged, file.count])
        bytes += file
        isEmpty = false
    }

    mutating func addExactly(_ area: PixelRect) {
        append(try? PNG.encode(bitmap, area: area, hasAlpha: false), for: area)
    }

    /// `half` takes the area at half its size, if that is what is to be sent.
    mutating func addRoughly(_ area: PixelRect, quality: Int, through half: Bitmap?) {
        guard let half else { return append(JPEG.encode(bitmap, area: area, quality: quality), for: area) }
        half.halve(area, of: bitmap)
        append(JPEG.encode(half, area: half.bounds, quality: quality), for: area, enlarged: 2)
    }
}

extension Plane<UInt32> {
    fileprivate func halve(_ area: PixelRect, of source: Bitmap) {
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
