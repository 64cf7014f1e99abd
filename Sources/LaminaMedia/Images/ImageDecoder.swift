import LaminaGraphics
import LaminaSystem

/// Detects an image's format from its content and passes it to the decoder for that format.
package enum ImageDecoder {
    static let maxFileBytes: Int = 256 << 20
    /// An image with more pixels than this is loaded lazily, starting with a downsampled preview.
    private static let maxEagerPixels: Int = 750_000
    /// The maximum number of pixels in a preview, unless that would need a scale below one eighth.
    private static let maxPreviewPixels: Int = 250_000

    /// Decodes a raster image file at full resolution, however large it is.
    package static func bitmap(inFileAtPath path: String) -> Bitmap? {
        try? raster(Files.read(path, limit: maxFileBytes)) { _ in 1 }?.reduction.bitmap
    }

    /// Decodes `bytes`, the contents of the file at `path`. A lazily loaded image reads that file again when it needs
    /// more resolution.
    static func decode(_ bytes: [UInt8], from path: String) throws(FileFailure) -> Picture {
        let density = density(ofFileNamed: Files.stem(of: path))
        if let animated = try AnimatedImage(bytes) { return animated.picture(density: density) }
        guard let (preview, isOpaque) = try raster(bytes, divisor: previewDivisor) else {
            if SVG.recognizes(bytes) { return try SVG.decode(bytes) }
            if bytes.dropFirst(4).starts(with: "ftyp".utf8) {
                throw FileFailure("is a HEIC, AVIF or video file: save it as a PNG or a JPEG")
            }
            throw FileFailure(bytes.isEmpty ? "is empty" : "is not a PNG, JPEG, WebP, GIF or SVG file")
        }
        let size = preview.fullSize
        guard preview.divisor > 1 else {
            return Picture(source: .pixels(preview.bitmap), size: size / density, isOpaque: isOpaque)
        }
        // A pipe cannot be read twice.
        let retainedBytes = Files.isRegularFile(path) ? nil : bytes
        let lazyImage = LazyImage(preview: preview) { divisor in
            let reloaded = try? raster(retainedBytes ?? Files.read(path, limit: maxFileBytes)) { _ in divisor }
            return reloaded?.reduction.fullSize == size ? reloaded?.reduction : nil
        }
        return Picture(source: .photo(lazyImage), size: size / density, isOpaque: isOpaque)
    }

    /// Returns the pixels per point that a file name declares, as in `icon@2x`, `icon@1.5x` or `icon@3x~iphone`.
    private static func density(ofFileNamed name: String) -> Double {
        guard let start = name.lastIndex(of: "@") else { return 1 }
        let digits = name[start...].dropFirst().prefix { $0.isNumber || $0 == "." }
        let rest = name[digits.endIndex...].lowercased()
        guard rest.first == "x", rest.dropFirst().first?.isLetter != true, let density = Double(digits) else {
            return 1
        }
        return (0.25...16).contains(density) ? density : 1
    }

    private static func previewDivisor(pixels: Int) -> Int {
        pixels <= maxEagerPixels ? 1 : [2, 4].first { pixels <= maxPreviewPixels * $0 * $0 } ?? 8
    }

    /// Decodes a raster image, converted to sRGB and with its orientation applied, or returns nil for another format.
    /// `divisor` chooses the downsampling factor from the image's pixel count.
    static func raster(_ bytes: [UInt8], divisor: (Int) -> Int) throws(FileFailure) -> (
        reduction: LazyImage.Downsampled, isOpaque: Bool
    )? {
        if JPEG.recognizes(bytes) { return (try JPEG.decode(bytes, divisor: divisor), true) }
        if let first = try AnimatedImage(bytes)?.firstFrame { return (LazyImage.Downsampled(first), first.isOpaque) }
        let isPNG = PNG.recognizes(bytes)
        guard isPNG || WebP.recognizes(bytes) else { return nil }
        let bitmap = try isPNG ? PNG.decode(bytes) : WebP.decode(bytes)
        (isPNG ? PNG.profile(of: bytes) : WebP.profile(of: bytes))?.convert(bitmap)
        let isOpaque = bitmap.premultiply()
        let stored = bitmap.downsampled(by: divisor(bitmap.width * bitmap.height))
        return (stored.upright(byEXIF: isPNG ? PNG.exif(of: bytes) : nil), isOpaque)
    }

    /// Rejects a size that exceeds the limits, before any memory is allocated for it.
    static func checkSize(width: Int, height: Int) throws(FileFailure) {
        guard width > 0, height > 0 else { throw FileFailure("is damaged: it has no pixels") }
        guard max(width, height) <= Limits.pictureSide, width * height <= Limits.picturePixels else {
            throw FileFailure(
                "is \(width) × \(height) pixels, over the limit of \(Limits.pictureSide.grouped) a side or 100 million in all"
            )
        }
    }

    static func bitmap(width: Int, height: Int) throws(FileFailure) -> Bitmap {
        try checkSize(width: width, height: height)
        return Bitmap(width: width, height: height)
    }
}

extension PixelBuffer<UInt32> {
    /// Premultiplies the pixels in place and returns true if all are opaque.
    @discardableResult
    func premultiply() -> Bool {
        var isOpaque = true
        for y in 0..<height {
            let row = row(y)
            guard row.reduce(UInt32.max, &) >> 24 != 255 else { continue }
            isOpaque = false
            for x in row.indices { row[x] = row[x].premultiplied }
        }
        return isOpaque
    }
}

extension ArraySlice<UInt8> {
    /// Reads an unsigned integer of `size` bytes at `offset`. Bytes past the end are left out.
    func number(at offset: Int, size: Int, isBigEndian: Bool = true) -> Int {
        let field = dropFirst(offset).prefix(size)
        return (isBigEndian ? Array(field) : field.reversed()).reduce(0) { $0 << 8 | Int($1) }
    }
}
