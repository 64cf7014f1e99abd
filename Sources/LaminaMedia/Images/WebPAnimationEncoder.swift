import CWebP
import LaminaGraphics

/// Compresses frames with libwebp and muxes them into an animation. The compressed frames stay in memory until
/// `finish`.
package final class WebPAnimationEncoder {
    private struct Frame {
        let bytes: [UInt8]
        let area: PixelRect
        let blends: Bool
        let start: Int
    }

    /// The longest frame duration that the format's 24-bit field can hold, in milliseconds.
    private static let maxDelay: Int = 1 << 24 - 1

    /// The total size of the frames compressed so far.
    package private(set) var byteCount: Int = 0
    private let muxer: OpaquePointer
    private let encoder: WebPEncoder
    /// The last frame, whose delay is known once the next one comes.
    private var pending: Frame?

    /// A quality of 100 is lossless.
    package init(width: Int, height: Int, loops: Int, quality: Int) throws(FileFailure) {
        guard max(width, height) <= WEBP_MAX_DIMENSION, let muxer = WebPMuxNew() else {
            throw FileFailure("cannot be over \(Int(WEBP_MAX_DIMENSION).grouped) pixels a side")
        }
        self.muxer = muxer
        encoder = WebPEncoder(quality: quality)
        var parameters = WebPMuxAnimParams(bgcolor: 0, loop_count: Int32(loops))
        WebPMuxSetAnimationParams(muxer, &parameters)
        WebPMuxSetCanvasSize(muxer, Int32(width), Int32(height))
    }

    deinit { WebPMuxDelete(muxer) }

    /// Adds a frame that covers `area`, whose origin must have even coordinates. `bitmap` has straight alpha. It is
    /// composited over the canvas if `blends` is true, and replaces it otherwise.
    package func add(_ bitmap: Bitmap, at area: PixelRect, blends: Bool, atMilliseconds time: Int) throws(FileFailure) {
        try pushPending(until: time)
        let bytes = try encoder.compress(bitmap)
        pending = Frame(bytes: bytes, area: area, blends: blends, start: time)
        byteCount += bytes.count
    }

    package func finish(atMilliseconds time: Int) throws(FileFailure) -> [UInt8] {
        try pushPending(until: time)
        var data = WebPData()
        try check(WebPMuxAssemble(muxer, &data))
        defer { WebPDataClear(&data) }
        return Array(UnsafeBufferPointer(start: data.bytes, count: data.size))
    }

    private func check(_ status: WebPMuxError) throws(FileFailure) {
        guard status == WEBP_MUX_OK else { throw FileFailure("cannot be put together: error \(status.rawValue)") }
    }

    /// Passes the pending frame to the muxer. A frame that lasts longer than `maxDelay` is repeated.
    private func pushPending(until end: Int) throws(FileFailure) {
        guard let frame = pending else { return }
        let repeatCount = (end - frame.start) / Self.maxDelay + 1
        for index in 0..<repeatCount {
            var info = WebPMuxFrameInfo()
            info.id = WEBP_CHUNK_ANMF
            info.x_offset = Int32(frame.area.left)
            info.y_offset = Int32(frame.area.top)
            info.duration = Int32((end - frame.start + index) / repeatCount)
            info.dispose_method = WEBP_MUX_DISPOSE_NONE
            info.blend_method = frame.blends ? WEBP_MUX_BLEND : WEBP_MUX_NO_BLEND
            let status = frame.bytes.withUnsafeBufferPointer { bytes in
                info.bitstream = WebPData(bytes: bytes.baseAddress, size: bytes.count)
                return WebPMuxPushFrame(muxer, &info, 1)
            }
            try check(status)
        }
    }
}
