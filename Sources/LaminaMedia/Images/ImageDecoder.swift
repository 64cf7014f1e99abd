import CWebP
import LaminaGraphics

/// Tells an image's kind by its content, and hands it to that kind's library.
enum ImageDecoder {
    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Picture {
        if bytes.starts(with: [0x89] + "PNG".utf8) { return picture(straight: try PNG.decode(bytes)) }
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return picture(straight: try JPEG.decode(bytes)) }
        if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
            return picture(straight: try decodeWebP(bytes))
        }
        if SVG.recognizes(bytes) { return try SVG.decode(bytes) }
        throw FileFailure(bytes.isEmpty ? "is empty" : "is not a PNG, JPEG, WebP or SVG file")
    }

    /// Refuses a size past the limits before any memory goes into it.
    static func bitmap(width: Int, height: Int) throws(FileFailure) -> Bitmap {
        guard width > 0, height > 0 else { throw FileFailure("is damaged: it has no pixels") }
        guard max(width, height) <= Limits.pictureSide, width * height <= Limits.picturePixels else {
            throw FileFailure(
                "is \(width) × \(height) pixels, over the limit of \(Limits.pictureSide.grouped) a side or 100 million in all"
            )
        }
        return Bitmap(width: width, height: height)
    }

    private static func picture(straight bitmap: Bitmap) -> Picture {
        var isOpaque = true
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            guard row.reduce(UInt32.max, &) >> 24 != 255 else { continue }
            isOpaque = false
            for x in row.indices { row[x] = row[x].premultiplied }
        }
        return Picture(source: .pixels(bitmap), size: bitmap.size, isOpaque: isOpaque)
    }

    private static func decodeWebP(_ bytes: [UInt8]) throws(FileFailure) -> Bitmap {
        var features = WebPBitstreamFeatures()
        guard WebPGetFeatures(bytes, bytes.count, &features) == VP8_STATUS_OK else {
            throw FileFailure("is a damaged WebP file")
        }
        guard features.has_animation == 0 else {
            throw FileFailure("is an animated WebP file, and only still ones can be shown")
        }
        let bitmap = try bitmap(width: Int(features.width), height: Int(features.height))
        guard WebPDecodeRGBAInto(bytes, bytes.count, bitmap.bytes, bitmap.byteCount, Int32(bitmap.stride * 4)) != nil
        else {
            throw FileFailure("is a damaged WebP file")
        }
        return bitmap
    }
}
