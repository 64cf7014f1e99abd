import LaminaGraphics
import LaminaSystem

/// Tells an image's kind by its content, and hands it to that kind's library.
package enum ImageDecoder {
    static let fileLimit: Int = 256 << 20
    /// In pixels: an image with more is a photo, and a photo's preview has no more unless that is below an eighth.
    private static let largestWhole: Int = 750_000
    private static let largestPreview: Int = 250_000

    /// All of an image file that is no drawing, however large.
    package static func bitmap(inFileAtPath path: String) -> Bitmap? {
        try? raster(Files.read(path, limit: fileLimit)) { _ in 1 }?.reduction.bitmap
    }

    /// `bytes` are those of the file at `path`, which a photo reads again when it needs more pixels.
    static func decode(_ bytes: [UInt8], from path: String) throws(FileFailure) -> Picture {
        let density = density(ofFileNamed: Files.stem(of: path))
        if let flipbook = try Flipbook(bytes) { return flipbook.picture(density: density) }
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
        let unrepeatable = Files.isPlainFile(path) ? nil : bytes
        let photo = Photo(preview: preview) { divisor in
            let again = try? raster(unrepeatable ?? Files.read(path, limit: fileLimit)) { _ in divisor }
            return again?.reduction.fullSize == size ? again?.reduction : nil
        }
        return Picture(source: .photo(photo), size: size / density, isOpaque: isOpaque)
    }

    /// Pixels a point, as in `icon@2x`, `icon@1.5x` or `icon@3x~iphone`.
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
        pixels <= largestWhole ? 1 : [2, 4].first { pixels <= largestPreview * $0 * $0 } ?? 8
    }

    /// Upright and in sRGB. Nil for a file of another kind. `divisor` is given the count of the image's pixels.
    static func raster(_ bytes: [UInt8], divisor: (Int) -> Int) throws(FileFailure) -> (
        reduction: Photo.Reduction, isOpaque: Bool
    )? {
        if JPEG.recognizes(bytes) { return (try JPEG.decode(bytes, divisor: divisor), true) }
        if let first = try Flipbook(bytes)?.firstFrame { return (Photo.Reduction(first), first.isOpaque) }
        let isPNG = PNG.recognizes(bytes)
        guard isPNG || WebP.recognizes(bytes) else { return nil }
        let bitmap = try isPNG ? PNG.decode(bytes) : WebP.decode(bytes)
        (isPNG ? PNG.profile(of: bytes) : WebP.profile(of: bytes))?.convert(bitmap)
        let isOpaque = bitmap.premultiply()
        let stored = bitmap.reduced(by: divisor(bitmap.width * bitmap.height))
        return (stored.upright(byEXIF: isPNG ? PNG.exif(of: bytes) : nil), isOpaque)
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
}

extension Plane<UInt32> {
    /// Says whether the bitmap is opaque.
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
    /// The whole number in some of its bytes. Those past its end count as missing.
    func number(at offset: Int, size: Int, isBigEndian: Bool = true) -> Int {
        let field = dropFirst(offset).prefix(size)
        return (isBigEndian ? Array(field) : field.reversed()).reduce(0) { $0 << 8 | Int($1) }
    }
}
