import CPNG
import LaminaGraphics

/// PNG files, through libpng's simplified interface.
package enum PNG {
    // png.h builds these with macros that Swift cannot import.
    private static let rgb: UInt32 = 2
    private static let rgba: UInt32 = 3

    /// With straight alpha.
    static func decode(_ bytes: [UInt8]) throws(MediaFailure) -> Bitmap {
        try bytes.withUnsafeBytes { file in
            withImage { image in
                Result { () throws(MediaFailure) in
                    guard png_image_begin_read_from_memory(image, file.baseAddress, file.count) != 0 else {
                        throw damage(in: image)
                    }
                    let bitmap = try ImageDecoder.bitmap(
                        width: Int(image.pointee.width), height: Int(image.pointee.height))
                    image.pointee.format = rgba
                    // Without this, 16-bit values would be taken for linear light.
                    image.pointee.flags |= UInt32(PNG_IMAGE_FLAG_16BIT_sRGB)
                    guard png_image_finish_read(image, nil, bitmap.base, Int32(bitmap.stride * 4), nil) != 0 else {
                        throw damage(in: image)
                    }
                    return bitmap
                }
            }
        }.get()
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

    private static func damage(in image: UnsafeMutablePointer<png_image>) -> MediaFailure {
        let message = withUnsafeBytes(of: image.pointee.message) {
            String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
        }
        return MediaFailure("is a damaged PNG file: \(message)")
    }
}
