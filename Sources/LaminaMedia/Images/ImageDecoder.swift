import CWebP
import LaminaGraphics
import LaminaSystem

/// Tells an image's kind by its content, and hands it to that kind's library.
package enum ImageDecoder {
    static let fileLimit: Int = 256 << 20
    /// In pixels: an image with more is a photo, and a photo's preview has no more unless that is below an eighth.
    private static let largestWhole: Int = 750_000
    private static let largestPreview: Int = 250_000

    /// All of a PNG, JPEG or WebP file, however large.
    package static func bitmap(inFileAtPath path: String) -> Bitmap? {
        try? raster(Files.read(path, limit: fileLimit)) { _ in 1 }?.reduction.bitmap
    }

    /// `bytes` are those of the file at `path`, which a photo reads again when it needs more pixels.
    static func decode(_ bytes: [UInt8], from path: String) throws(FileFailure) -> Picture {
        guard let (preview, isOpaque) = try raster(bytes, divisor: previewDivisor) else {
            if SVG.recognizes(bytes) { return try SVG.decode(bytes) }
            throw FileFailure(bytes.isEmpty ? "is empty" : "is not a PNG, JPEG, WebP or SVG file")
        }
        let size = preview.fullSize
        guard preview.divisor > 1 else {
            return Picture(source: .pixels(preview.bitmap), size: size, isOpaque: isOpaque)
        }
        // A pipe cannot be read twice.
        let unrepeatable = Files.isPlainFile(path) ? nil : bytes
        let photo = Photo(preview: preview) { divisor in
            let again = try? raster(unrepeatable ?? Files.read(path, limit: fileLimit)) { _ in divisor }
            return again?.reduction.fullSize == size ? again?.reduction : nil
        }
        return Picture(source: .photo(photo), size: size, isOpaque: isOpaque)
    }

    private static func previewDivisor(pixels: Int) -> Int {
        pixels <= largestWhole ? 1 : [2, 4].first { pixels <= largestPreview * $0 * $0 } ?? 8
    }

    /// Nil for a file of another kind. `divisor` is given the count of the image's pixels.
    private static func raster(_ bytes: [UInt8], divisor: (Int) -> Int) throws(FileFailure) -> (
        reduction: Photo.Reduction, isOpaque: Bool
    )? {
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return (try JPEG.decode(bytes, divisor: divisor), true) }
        let isWebP = bytes.starts(with: "RIFF".utf8) && bytes.dropFirst(8).starts(with: "WEBP".utf8)
        guard isWebP || bytes.starts(with: [0x89] + "PNG".utf8) else { return nil }
        let bitmap = try isWebP ? decodeWebP(bytes) : PNG.decode(bytes)
        let isOpaque = premultiply(bitmap)
        return (bitmap.reduced(by: divisor(bitmap.width * bitmap.height)), isOpaque)
    }

    /// Refuses a size past the limits before any memory goes into it.
    static func check(width: Int, height: Int) throws(FileFailure) {
        guard width > 0, height > 0 else { throw FileFailure("is damaged: it has no pixels") }
        guard max(width, height) <= Limits.pictureSide, width * height <= Limits.picturePixels else {
            throw FileFailure(
                "is \(width) × \(height) pixels, over the limit of \(Limits.pictureSide.grouped) a side or 100 million in all"
            )
        }
    }

    static func bitmap(width: Int, height: Int) throws(FileFailure) -> Bitmap {
        try check(width: width, height: height)
        return Bitmap(width: width, height: height)
    }

    /// Says whether the bitmap is opaque.
    private static func premultiply(_ bitmap: Bitmap) -> Bool {
        var isOpaque = true
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            guard row.reduce(UInt32.max, &) >> 24 != 255 else { continue }
            isOpaque = false
            for x in row.indices { row[x] = row[x].premultiplied }
        }
        return isOpaque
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
