import CPNG
import Testing

/// The pixels of a PNG file with straight alpha, as libpng reads them. The comparisons are in this module because it is
/// optimised and the tests are not.
package struct PNGImage {
    package let width: Int
    package let height: Int
    private let pixels: [SIMD4<UInt8>]

    package init(path: String) throws {
        var image = png_image()
        image.version = UInt32(PNG_IMAGE_VERSION)
        defer { png_image_free(&image) }
        // libpng keeps the address of `image` from the first call to the second.
        let decoded: [SIMD4<UInt8>]? = withUnsafeMutablePointer(to: &image) { image in
            guard png_image_begin_read_from_file(image, path) != 0 else { return nil }
            image.pointee.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
            var pixels = [SIMD4<UInt8>](repeating: .zero, count: Int(image.pointee.width * image.pointee.height))
            return png_image_finish_read(image, nil, &pixels, 0, nil) != 0 ? pixels : nil
        }
        pixels = try #require(decoded, "\(path) is not a readable PNG")
        width = Int(image.width)
        height = Int(image.height)
    }

    package var size: SIMD2<Int> { SIMD2(width, height) }

    /// Returns a pixel's red, green and blue, from 0 to 255.
    package func rgb(_ x: Int, _ y: Int) -> SIMD3<Int> { Self.rgb(pixels[y * width + x]) }

    private static func rgb(_ pixel: SIMD4<UInt8>) -> SIMD3<Int> { SIMD3(Int(pixel.x), Int(pixel.y), Int(pixel.z)) }

    private func differences(from other: PNGImage) -> [SIMD3<Int>] {
        zip(pixels, other.pixels).map { pointwiseMax(Self.rgb($0) &- Self.rgb($1), Self.rgb($1) &- Self.rgb($0)) }
    }

    /// Returns the mean difference of red, green and blue from an image of the same size, in levels.
    package func meanDifference(from other: PNGImage) -> Double {
        Double(differences(from: other).reduce(0) { $0 + $1.wrappedSum() }) / Double(3 * pixels.count)
    }

    /// Counts the pixels whose red, green or blue differs by more than `levels` from an image of the same size.
    package func countPixels(differingFrom other: PNGImage, byMoreThan levels: Int) -> Int {
        differences(from: other).count { $0.max() > levels }
    }

    private var premultiplied: [SIMD4<Double>] {
        pixels.map { pixel in
            var color = SIMD4<Double>(pixel) * Double(pixel.w) / 255
            color.w = Double(pixel.w)
            return color
        }
    }

    /// Returns the indices of the pixels that are off by more than `tolerance` levels plus 30% of the contrast around
    /// them in `expected`, which has the same size. Edges thus have much tolerance, and flat areas little.
    package func wrongPixels(expecting expected: PNGImage, tolerance: Double) -> [Int] {
        let actual = premultiplied
        let wanted = expected.premultiplied
        return actual.indices.filter { index in
            let (y, x) = index.quotientAndRemainder(dividingBy: width)
            var lowest = wanted[index]
            var highest = wanted[index]
            for row in max(y - 1, 0)...min(y + 1, height - 1) {
                for column in max(x - 1, 0)...min(x + 1, width - 1) {
                    lowest = pointwiseMin(lowest, wanted[row * width + column])
                    highest = pointwiseMax(highest, wanted[row * width + column])
                }
            }
            let error = actual[index] - wanted[index]
            return max(error.max(), -error.min()) > tolerance + 0.3 * (highest - lowest).max()
        }
    }

    /// Writes an opaque copy in which the pixels at `indices` are magenta. Returns true if that succeeded.
    package func write(to path: String, marking indices: [Int]) -> Bool {
        var marked = pixels.map { $0 | SIMD4(0, 0, 0, 255) }
        for index in indices { marked[index] = SIMD4(255, 0, 255, 255) }
        var image = png_image()
        image.version = UInt32(PNG_IMAGE_VERSION)
        image.width = UInt32(width)
        image.height = UInt32(height)
        image.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
        return png_image_write_to_file(&image, path, 0, marked, 0, nil) != 0
    }
}
