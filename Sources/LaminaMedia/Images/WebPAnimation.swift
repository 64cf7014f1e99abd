import CWebP
import LaminaGraphics

/// libwebp's animation encoder. It keeps the compressed frames until the end.
package final class WebPAnimation {
    private let encoder: OpaquePointer
    private var configuration: WebPConfig = WebPConfig()

    /// A quality of 100 is lossless.
    package init(width: Int, height: Int, loops: Int, quality: Int) throws(FileFailure) {
        var options = WebPAnimEncoderOptions()
        WebPAnimEncoderOptionsInit(&options)
        options.anim_params.loop_count = Int32(loops)
        guard max(width, height) <= WEBP_MAX_DIMENSION,
            let encoder = WebPAnimEncoderNew(Int32(width), Int32(height), &options)
        else {
            throw FileFailure("cannot be over \(Int(WEBP_MAX_DIMENSION).grouped) pixels a side")
        }
        self.encoder = encoder
        WebPConfigInit(&configuration)
        if quality == 100 {
            WebPConfigLosslessPreset(&configuration, 1)
        } else {
            configuration.quality = Float(quality)
            configuration.method = 2
        }
    }

    deinit { WebPAnimEncoderDelete(encoder) }

    private var failure: FileFailure {
        FileFailure("cannot be encoded: \(String(cString: WebPAnimEncoderGetError(encoder)))")
    }

    /// `bitmap` has straight alpha.
    package func add(_ bitmap: Bitmap, atMilliseconds time: Int) throws(FileFailure) {
        var picture = WebPPicture()
        WebPPictureInit(&picture)
        defer { WebPPictureFree(&picture) }
        picture.use_argb = 1
        picture.width = Int32(bitmap.width)
        picture.height = Int32(bitmap.height)
        guard WebPPictureImportRGBA(&picture, bitmap.bytes, Int32(bitmap.stride * 4)) != 0,
            WebPAnimEncoderAdd(encoder, &picture, Int32(clamping: time), &configuration) != 0
        else { throw failure }
    }

    package func finish(atMilliseconds time: Int) throws(FileFailure) -> [UInt8] {
        var data = WebPData()
        guard WebPAnimEncoderAdd(encoder, nil, Int32(clamping: time), nil) != 0,
            WebPAnimEncoderAssemble(encoder, &data) != 0
        else { throw failure }
        defer { WebPDataClear(&data) }
        return Array(UnsafeBufferPointer(start: data.bytes, count: data.size))
    }
}
