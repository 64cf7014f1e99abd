import CWebP
import LaminaGraphics

/// Reads WebP files, through libwebp.
enum WebP {
    private static var damagedError: FileFailure { FileFailure("is a damaged WebP file") }

    static func recognizes(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: "RIFF".utf8) && bytes.dropFirst(8).starts(with: "WEBP".utf8)
    }

    /// Decodes a still file or one frame's data to a bitmap with straight alpha.
    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Bitmap {
        var features = WebPBitstreamFeatures()
        guard WebPGetFeatures(bytes, bytes.count, &features) == VP8_STATUS_OK else { throw damagedError }
        let bitmap = try ImageDecoder.bitmap(width: Int(features.width), height: Int(features.height))
        guard WebPDecodeRGBAInto(bytes, bytes.count, bitmap.bytes, bitmap.byteCount, Int32(bitmap.stride * 4)) != nil
        else { throw damagedError }
        return bitmap
    }

    static func profile(of bytes: [UInt8]) -> ColorProfile? {
        withDemuxer(bytes) { demuxer in
            var chunk = WebPChunkIterator()
            guard WebPDemuxGetChunk(demuxer, "ICCP", 1, &chunk) != 0 else { return nil }
            defer { WebPDemuxReleaseChunkIterator(&chunk) }
            return ColorProfile(Array(UnsafeBufferPointer(start: chunk.chunk.bytes, count: chunk.chunk.size)))
        }
    }

    /// Parses an animated file, or returns nil for a still image.
    static func container(of bytes: [UInt8]) -> AnimatedImage.Container? {
        withDemuxer(bytes) { demuxer in
            func value(_ feature: WebPFormatFeature) -> Int { Int(WebPDemuxGetI(demuxer, feature)) }
            var frame = WebPIterator()
            guard value(WEBP_FF_FORMAT_FLAGS) & Int(ANIMATION_FLAG.rawValue) != 0,
                WebPDemuxGetFrame(demuxer, 1, &frame) != 0
            else { return nil }
            defer { WebPDemuxReleaseIterator(&frame) }
            var result = AnimatedImage.Container(
                width: value(WEBP_FF_CANVAS_WIDTH), height: value(WEBP_FF_CANVAS_HEIGHT),
                loopCount: value(WEBP_FF_LOOP_COUNT)
            )
            result.profile = profile(of: bytes)
            repeat {
                let data = Array(UnsafeBufferPointer(start: frame.fragment.bytes, count: frame.fragment.size))
                result.patches.append(
                    AnimatedImage.Patch(
                        left: Int(frame.x_offset), top: Int(frame.y_offset), seconds: Double(frame.duration) / 1000,
                        blends: frame.blend_method == WEBP_MUX_BLEND,
                        disposal: frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND ? .clear : .keep
                    ) { () throws(FileFailure) in try decode(data) })
            } while WebPDemuxNextFrame(&frame) != 0
            return result
        }
    }

    private static func withDemuxer<Result>(_ bytes: [UInt8], _ body: (OpaquePointer) -> Result?) -> Result? {
        bytes.withUnsafeBufferPointer { buffer in
            var data = WebPData(bytes: buffer.baseAddress, size: buffer.count)
            guard let demuxer = WebPDemux(&data) else { return nil }
            defer { WebPDemuxDelete(demuxer) }
            return body(demuxer)
        }
    }
}
