import CPNG
import LaminaGraphics

/// PNG files, through libpng.
package enum PNG {
    // png.h builds these with macros that Swift cannot import.
    private static let rgb: UInt32 = 2
    private static let rgba: UInt32 = 3

    /// With straight alpha.
    static func decode(_ bytes: [UInt8]) throws(MediaFailure) -> Bitmap {
        var (width, height, message) = (UInt32(0), UInt32(0), [UInt8](repeating: 0, count: 200))
        func read(into bitmap: Bitmap?) throws(MediaFailure) {
            guard
                !lamina_read_png(
                    bytes, bytes.count, &width, &height, bitmap?.bytes, (bitmap?.stride ?? 0) * 4, &message, 200)
            else { return }
            throw MediaFailure("is a damaged PNG file: \(String(decoding: message.prefix { $0 != 0 }, as: UTF8.self))")
        }
        try read(into: nil)
        let bitmap = try ImageDecoder.bitmap(width: Int(width), height: Int(height))
        try read(into: bitmap)
        return bitmap
    }

    /// An opaque picture is written without an alpha channel.
    package static func encode(_ bitmap: Bitmap) throws(MediaFailure) -> [UInt8] {
        let isOpaque = bitmap.isOpaque
        let channels = isOpaque ? 3 : 4
        var samples = [UInt8](repeating: 0, count: bitmap.width * bitmap.height * channels)
        var offset = 0
        for y in 0..<bitmap.height {
            for pixel in bitmap.row(y) {
                let straight = pixel.straightened
                for channel in 0..<channels {
                    samples[offset + channel] = UInt8(truncatingIfNeeded: straight >> (8 * channel))
                }
                offset += channels
            }
        }
        var file = [UInt8](repeating: 0, count: samples.count + samples.count / 8 + bitmap.height + 1024)
        var size = file.count
        let succeeded = withImage { image in
            (image.pointee.width, image.pointee.height, image.pointee.format) = (
                UInt32(bitmap.width), UInt32(bitmap.height), isOpaque ? rgb : rgba
            )
            return png_image_write_to_memory(image, &file, &size, 0, samples, 0, nil) != 0
        }
        guard succeeded else { throw MediaFailure("cannot be encoded as a PNG") }
        return Array(file[..<size])
    }

    /// libpng keeps the structure's address, so it must stay in one place.
    private static func withImage<Result>(_ body: (UnsafeMutablePointer<png_image>) -> Result) -> Result {
        var image = png_image()
        image.version = UInt32(PNG_IMAGE_VERSION)
        return withUnsafeMutablePointer(to: &image) { image in
            defer { png_image_free(image) }
            return body(image)
        }
    }
}
