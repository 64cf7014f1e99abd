import CWebP
import LaminaGraphics

/// Reads WebP files, through libwebp.
enum WebP {
    private static var damage: FileFailure { FileFailure("is a damaged WebP file") }

    static func recognizes(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: "RIFF".utf8) && bytes.dropFirst(8).starts(with: "WEBP".utf8)
    }

    /// A still file or one frame's data, with straight alpha.
    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Bitmap {
        var features = WebPBitstreamFeatures()
        guard WebPGetFeatures(bytes, bytes.count, &features) == VP8_STATUS_OK else { throw damage }
        let bitmap = try ImageDecoder.bitmap(width: Int(features.width), height: Int(features.height))
        guard WebPDecodeRGBAInto(bytes, bytes.count, bitmap.bytes, bitmap.byteCount, Int32(bitmap.stride * 4)) != nil
        else { throw damage }
        return bitmap
    }

    static func profile(of bytes: [UInt8]) -> ColorProfile? {
        withContainer(bytes) { container in
            var chunk = WebPChunkIterator()
            guard WebPDemuxGetChunk(container, "ICCP", 1, &chunk) != 0 else { return nil }
            defer { WebPDemuxReleaseChunkIterator(&chunk) }
            return ColorProfile(Array(UnsafeBufferPointer(start: chunk.chunk.bytes, count: chunk.chunk.size)))
        }
    }

    /// Nil unless it is animated.
    static func pages(of bytes: [UInt8]) -> Flipbook.Pages? {
        withContainer(bytes) { container in
            func fact(_ feature: WebPFormatFeature) -> Int { Int(WebPDemuxGetI(container, feature)) }
            var frame = WebPIterator()
            guard fact(WEBP_FF_FORMAT_FLAGS) & Int(ANIMATION_FLAG.rawValue) != 0,
                WebPDemuxGetFrame(container, 1, &frame) != 0
            else { return nil }
            defer { WebPDemuxReleaseIterator(&frame) }
            var pages = Flipbook.Pages(
                width: fact(WEBP_FF_CANVAS_WIDTH), height: fact(WEBP_FF_CANVAS_HEIGHT), rounds: fact(WEBP_FF_LOOP_COUNT)
            )
            pages.profile = profile(of: bytes)
            repeat {
                let data = Array(UnsafeBufferPointer(start: frame.fragment.bytes, count: frame.fragment.size))
                pages.patches.append(
                    Flipbook.Patch(
                        left: Int(frame.x_offset), top: Int(frame.y_offset), seconds: Double(frame.duration) / 1000,
                        blends: frame.blend_method == WEBP_MUX_BLEND,
                        disposal: frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND ? .clear : .keep
                    ) { () throws(FileFailure) in try decode(data) })
            } while WebPDemuxNextFrame(&frame) != 0
            return pages
        }
    }

    private static func withContainer<Result>(_ bytes: [UInt8], _ body: (OpaquePointer) -> Result?) -> Result? {
        bytes.withUnsafeBufferPointer { buffer in
            var data = WebPData(bytes: buffer.baseAddress, size: buffer.count)
            guard let container = WebPDemux(&data) else { return nil }
            defer { WebPDemuxDelete(container) }
            return body(container)
        }
    }
}
