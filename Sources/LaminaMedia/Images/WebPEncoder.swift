import CWebP
import LaminaGraphics

/// Compresses still pictures with libwebp.
package struct WebPEncoder {
    private var configuration: WebPConfig = WebPConfig()

    /// A quality of 100 is lossless.
    package init(quality: Int) {
        WebPConfigInit(&configuration)
        if quality == 100 {
            WebPConfigLosslessPreset(&configuration, 1)
        } else {
            configuration.quality = Float(quality)
            configuration.method = 2
        }
    }

    /// Returns the file of a premultiplied bitmap.
    package func file(of bitmap: Bitmap) throws(FileFailure) -> [UInt8] {
        let straight = Bitmap(width: bitmap.width, height: bitmap.height)
        for y in 0..<bitmap.height { _ = straight.row(y).update(from: bitmap.row(y).lazy.map(\.unpremultiplied)) }
        return try compress(straight)
    }

    /// Returns the file of a bitmap with straight alpha.
    func compress(_ bitmap: Bitmap) throws(FileFailure) -> [UInt8] {
        var configuration = configuration
        var picture = WebPPicture()
        var output = WebPMemoryWriter()
        WebPPictureInit(&picture)
        WebPMemoryWriterInit(&output)
        defer {
            WebPPictureFree(&picture)
            WebPMemoryWriterClear(&output)
        }
        picture.use_argb = 1
        picture.width = Int32(bitmap.width)
        picture.height = Int32(bitmap.height)
        picture.writer = WebPMemoryWrite
        let succeeded = withUnsafeMutablePointer(to: &output) { output in
            picture.custom_ptr = UnsafeMutableRawPointer(output)
            return WebPPictureImportRGBA(&picture, bitmap.bytes, Int32(bitmap.stride * 4)) != 0
                && WebPEncode(&configuration, &picture) != 0
        }
        guard succeeded else { throw FileFailure("cannot be encoded: error \(picture.error_code.rawValue)") }
        return Array(UnsafeBufferPointer(start: output.mem, count: output.size))
    }
}
