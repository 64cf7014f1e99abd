import CWebP
import LaminaGraphics

/// Compresses pictures with libwebp, and joins them as an animation. It keeps the compressed frames until the end.
package final class WebPAnimation {
    private struct Frame {
        let bytes: [UInt8]
        let area: PixelRect
        let blends: Bool
        let start: Int
    }

    /// In milliseconds. The format has 24 bits for it.
    private static let longestDelay: Int = 1 << 24 - 1

    /// Of the frames so far.
    package private(set) var byteCount: Int = 0
    private let joiner: OpaquePointer
    private var configuration: WebPConfig = WebPConfig()
    /// The last frame, whose delay is known once the next one comes.
    private var pending: Frame?

    /// A quality of 100 is lossless.
    package init(width: Int, height: Int, loops: Int, quality: Int) throws(FileFailure) {
        guard max(width, height) <= WEBP_MAX_DIMENSION, let joiner = WebPMuxNew() else {
            throw FileFailure("cannot be over \(Int(WEBP_MAX_DIMENSION).grouped) pixels a side")
        }
        self.joiner = joiner
        var parameters = WebPMuxAnimParams(bgcolor: 0, loop_count: Int32(loops))
        WebPMuxSetAnimationParams(joiner, &parameters)
        WebPMuxSetCanvasSize(joiner, Int32(width), Int32(height))
        WebPConfigInit(&configuration)
        if quality == 100 {
            WebPConfigLosslessPreset(&configuration, 1)
        } else {
            configuration.quality = Float(quality)
            configuration.method = 2
        }
    }

    deinit { WebPMuxDelete(joiner) }

    /// `bitmap` has straight alpha, and goes to `area`, whose corner is even. It lies over what is there if it `blends`,
    /// and else takes its place.
    package func add(_ bitmap: Bitmap, at area: PixelRect, blends: Bool, atMilliseconds time: Int) throws(FileFailure) {
        try pushPending(until: time)
        let bytes = try compress(bitmap)
        pending = Frame(bytes: bytes, area: area, blends: blends, start: time)
        byteCount += bytes.count
    }

    package func finish(atMilliseconds time: Int) throws(FileFailure) -> [UInt8] {
        try pushPending(until: time)
        var data = WebPData()
        try check(WebPMuxAssemble(joiner, &data))
        defer { WebPDataClear(&data) }
        return Array(UnsafeBufferPointer(start: data.bytes, count: data.size))
    }

    private func check(_ status: WebPMuxError) throws(FileFailure) {
        guard status == WEBP_MUX_OK else { throw FileFailure("cannot be put together: error \(status.rawValue)") }
    }

    private func compress(_ bitmap: Bitmap) throws(FileFailure) -> [UInt8] {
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

    /// A very long hold shows the same picture again.
    private func pushPending(until end: Int) throws(FileFailure) {
        guard let frame = pending else { return }
        let pieces = (end - frame.start) / Self.longestDelay + 1
        for piece in 0..<pieces {
            var info = WebPMuxFrameInfo()
            info.id = WEBP_CHUNK_ANMF
            info.x_offset = Int32(frame.area.left)
            info.y_offset = Int32(frame.area.top)
            info.duration = Int32((end - frame.start + piece) / pieces)
            info.dispose_method = WEBP_MUX_DISPOSE_NONE
            info.blend_method = frame.blends ? WEBP_MUX_BLEND : WEBP_MUX_NO_BLEND
            let status = frame.bytes.withUnsafeBufferPointer { bytes in
                info.bitstream = WebPData(bytes: bytes.baseAddress, size: bytes.count)
                return WebPMuxPushFrame(joiner, &info, 1)
            }
            try check(status)
        }
    }
}
