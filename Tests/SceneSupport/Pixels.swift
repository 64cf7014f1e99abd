import LaminaGraphics

/// Holds a copy of a picture for comparison. Tests are not optimised, and would take seconds over two arrays.
package struct Pixels: Equatable, Sendable, CustomStringConvertible {
    fileprivate let elements: [UInt32]

    package var description: String { "\(elements.count) pixels" }
}

extension PixelBuffer<UInt32> {
    /// Returns a pixel's red, green, blue and alpha, from 0 to 255.
    package func color(_ x: Int, _ y: Int) -> SIMD4<Double> {
        SIMD4<Double>((SIMD4(repeating: self[x, y]) &>> SIMD4(0, 8, 16, 24)) & 255)
    }

    /// Returns the largest difference of any channel of any pixel from a model, which is given the pixel's centre.
    package func worstError(from model: (Point) -> SIMD4<Double>) -> Double {
        var worst = 0.0
        for y in 0..<height {
            for x in 0..<width {
                let error = color(x, y) - model(Point(Double(x), Double(y)) + 0.5)
                worst = Swift.max(worst, error.max(), -error.min())
            }
        }
        return worst
    }

    package func worstError(from other: Bitmap) -> Double { worstError { other.color(Int($0.x), Int($0.y)) } }

    package var pixels: Pixels { Pixels(elements: elements) }

    /// Arranges pictures of one size in a grid.
    package static func sheet(of rows: [[Bitmap]]) -> Bitmap {
        let width = rows[0][0].width
        let height = rows[0][0].height
        let sheet = Bitmap(width: width * rows[0].count, height: height * rows.count)
        for y in 0..<sheet.height {
            for x in 0..<sheet.width { sheet[x, y] = rows[y / height][x / width][x % width, y % height] }
        }
        return sheet
    }

    /// Measures the sum of all alpha, in pixels, and its centroid.
    package var ink: (area: Double, center: Point) {
        var area = 0.0
        var moment = Point.zero
        for y in 0..<height {
            for x in 0..<width {
                let alpha = Double(self[x, y] >> 24) / 255
                area += alpha
                moment += (Point(Double(x), Double(y)) + 0.5) * alpha
            }
        }
        return (area, moment / area)
    }
}
