import LaminaGraphics

/// Red, green and blue from 0 to 255, or a difference of two colours. The fourth lane stays 0.
typealias ColorSample = SIMD4<Float>

extension SIMD4 where Scalar == Float {
    init(pixel: UInt32) {
        let bits = Int32(bitPattern: pixel)
        self.init(Float(bits & 255), Float(bits >> 8 & 255), Float(bits >> 16 & 255), 0)
    }

    /// Returns the dot product, scaled so that a grey of one level has a length of 1.
    func dot(_ other: ColorSample) -> Float { (x * other.x + y * other.y + z * other.z) * (1 / 3) }
    var length: Float { dot(self).squareRoot() }
}

/// One frame of a recording, blurred by about a pixel to even out dithering and compression. Positions are in its
/// pixels, with whole numbers at pixel centres.
struct SmoothedFrame {
    /// The side of a cell, in pixels. Changes are detected in the mean colours of these squares.
    static let cellSide: Int = 4

    /// The frame's timestamp, in seconds.
    var time: Double
    let width: Int
    let height: Int
    /// The mean colour of each cell, in row-major order.
    let cells: [ColorSample]
    private let pixels: [UInt32]

    init(_ bitmap: Bitmap, time: Double) {
        self.time = time
        width = bitmap.width
        height = bitmap.height
        pixels = Self.blurred(bitmap.elements, width: width, height: height)
        cells = Self.means(of: pixels, width: width, height: height)
    }

    var columns: Int { (width + Self.cellSide - 1) / Self.cellSide }
    var bounds: PixelRect { PixelRect(width: width, height: height) }

    @inline(__always) subscript(x: Int, y: Int) -> ColorSample {
        ColorSample(pixel: pixels[min(max(y, 0), height &- 1) &* width &+ min(max(x, 0), width &- 1)])
    }

    /// Returns the colour of the pixel nearest to `point`.
    @inline(__always) func color(near point: Point) -> ColorSample { self[Int(point.x + 0.5), Int(point.y + 0.5)] }

    /// Returns the bilinearly interpolated colour at `point`.
    func color(at point: Point) -> ColorSample {
        let x = Int(max(point.x, 0))
        let y = Int(max(point.y, 0))
        let right = Float(max(point.x, 0) - Double(x))
        let down = Float(max(point.y, 0) - Double(y))
        let upper = self[x, y] * (1 - right) + self[x + 1, y] * right
        let lower = self[x, y + 1] * (1 - right) + self[x + 1, y + 1] * right
        return upper * (1 - down) + lower * down
    }

    /// Returns the central difference of the colour, from `point - normal` to `point + normal`.
    func gradient(at point: Point, along normal: Point) -> ColorSample {
        color(at: point + normal) - color(at: point - normal)
    }

    /// Widens each channel to 16 bits, so that one addition serves all of them.
    @inline(__always) private static func spread(_ pixel: UInt32) -> UInt64 {
        UInt64(pixel & 0xFF_00FF) | UInt64(pixel & 0xFF00) << 24
    }

    /// Applies a separable 5 × 5 binomial blur.
    private static func blurred(_ source: [UInt32], width: Int, height: Int) -> [UInt32] {
        var result = source
        var line = [UInt64](repeating: 0, count: width + 4)
        for y in 0..<height {
            func row(_ offset: Int) -> Int { min(max(y + offset, 0), height - 1) * width }
            let (first, second, middle, fourth, fifth) = (row(-2), row(-1), row(0), row(1), row(2))
            for x in 0..<width {
                let outer = spread(source[first &+ x]) &+ spread(source[fifth &+ x])
                let inner = spread(source[second &+ x]) &+ spread(source[fourth &+ x])
                line[x &+ 2] = outer &+ 4 &* inner &+ 6 &* spread(source[middle &+ x])
            }
            (line[0], line[1]) = (line[2], line[2])
            (line[width + 2], line[width + 3]) = (line[width + 1], line[width + 1])
            for x in 0..<width {
                let outer = line[x] &+ line[x &+ 4]
                let inner = line[x &+ 1] &+ line[x &+ 3]
                let sum = outer &+ 4 &* inner &+ 6 &* line[x &+ 2] &+ 0x80_0080_0080
                result[middle &+ x] = UInt32(truncatingIfNeeded: sum >> 8 & 0xFF_00FF | sum >> 32 & 0xFF00)
            }
        }
        return result
    }

    private static func means(of pixels: [UInt32], width: Int, height: Int) -> [ColorSample] {
        var cells: [ColorSample] = []
        for top in stride(from: 0, to: height, by: cellSide) {
            let rows = top..<min(top + cellSide, height)
            for left in stride(from: 0, to: width, by: cellSide) {
                let columns = left..<min(left + cellSide, width)
                var sum: UInt64 = 0
                for y in rows { for x in columns { sum &+= spread(pixels[y &* width &+ x]) } }
                let total = ColorSample(
                    Float(Int(sum & 0xFFFF)), Float(Int(sum >> 32)), Float(Int(sum >> 16 & 0xFFFF)), 0)
                cells.append(total / Float(rows.count * columns.count))
            }
        }
        return cells
    }
}
