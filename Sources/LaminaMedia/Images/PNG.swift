import CPNG
import LaminaGraphics

/// Reads and writes PNG files with libpng.
package enum PNG {
    // png.h builds these with macros that Swift cannot import.
    private static let rgb: UInt32 = 2
    private static let rgba: UInt32 = 3

    static func recognizes(_ bytes: [UInt8]) -> Bool { bytes.starts(with: [0x89] + "PNG".utf8) }

    static func profile(of bytes: [UInt8]) -> ColorProfile? {
        let chunks = chunks(of: bytes)
        if let codes = chunks.first(where: { $0.type == "cICP" }).map({ Array($0.data) }), codes.count == 4,
            let chromaticities = ColorProfile.chromaticitiesByCode[codes[0]],
            let toneCurve = ColorProfile.toneCurve(code: codes[1])
        {
            return ColorProfile.make(toneCurve: toneCurve, chromaticities: chromaticities)
        }
        let packed = chunks.first { $0.type == "iCCP" }?.data.drop { $0 != 0 }.dropFirst(2)
        if let packed { return packed.inflated(limit: 16 << 20).flatMap { ColorProfile($0) } }
        func numbers(_ type: String) -> [Double] {
            let data = chunks.first { $0.type == type }?.data ?? []
            return (0..<data.count / 4).map { Double(data.number(at: 4 * $0, size: 4)) / 100_000 }
        }
        guard let gamma = numbers("gAMA").first, gamma > 0.01, !chunks.contains(where: { $0.type == "sRGB" }) else {
            return nil
        }
        // Programs write a gamma of 2.2 when they mean sRGB.
        let isSRGB = abs(1 / gamma - 2.2) < 0.05
        return ColorProfile.make(toneCurve: isSRGB ? .sRGB : .gamma(1 / gamma), chromaticities: numbers("cHRM"))
    }

    static func exif(of bytes: [UInt8]) -> ArraySlice<UInt8>? {
        chunks(of: bytes).first { $0.type == "eXIf" }?.data.trimmingPrefix("Exif\0\0".utf8)
    }

    /// Decodes a file to a bitmap with straight alpha.
    static func decode(_ bytes: [UInt8]) throws(FileFailure) -> Bitmap {
        var width = UInt32(0)
        var height = UInt32(0)
        var message = [UInt8](repeating: 0, count: 200)
        func read(into bitmap: Bitmap?) throws(FileFailure) {
            guard
                !lamina_read_png(
                    bytes, bytes.count, &width, &height, bitmap?.bytes, (bitmap?.stride ?? 0) * 4, &message, 200)
            else { return }
            throw FileFailure("is a damaged PNG file: \(String(decoding: message.prefix { $0 != 0 }, as: UTF8.self))")
        }
        try read(into: nil)
        let bitmap = try ImageDecoder.bitmap(width: Int(width), height: Int(height))
        try read(into: bitmap)
        return bitmap
    }

    /// Encodes `area`, or the whole bitmap. If `hasAlpha` is nil, an alpha channel is written only when the bitmap is
    /// not opaque. With `favorsSpeed`, the file is barely compressed.
    package static func encode(
        _ bitmap: Bitmap, area: PixelRect? = nil, hasAlpha: Bool? = nil, favorsSpeed: Bool = false
    )
        throws(FileFailure)
        -> [UInt8]
    {
        let area = area ?? bitmap.bounds
        let isOpaque = hasAlpha.map(!) ?? bitmap.isOpaque
        let channels = isOpaque ? 3 : 4
        var samples = [UInt8](repeating: 0, count: area.width * area.height * channels)
        var offset = 0
        for y in area.top..<area.bottom {
            for pixel in bitmap.row(y)[area.left..<area.right] {
                let straight = pixel.unpremultiplied
                for channel in 0..<channels {
                    samples[offset + channel] = UInt8(truncatingIfNeeded: straight >> (8 * channel))
                }
                offset += channels
            }
        }
        // Most files need far less than the worst case. If the buffer is too small, libpng reports the size that it
        // needs.
        var size = min(samples.count + samples.count / 8 + bitmap.height + 1024, 32 << 20)
        while true {
            var file = [UInt8](repeating: 0, count: size)
            let succeeded = withImage { image in
                image.pointee.width = UInt32(area.width)
                image.pointee.height = UInt32(area.height)
                image.pointee.format = isOpaque ? rgb : rgba
                image.pointee.flags = favorsSpeed ? UInt32(PNG_IMAGE_FLAG_FAST) : 0
                return png_image_write_to_memory(image, &file, &size, 0, samples, 0, nil) != 0
            }
            if succeeded { return Array(file[..<size]) }
            guard size > file.count else { throw FileFailure("cannot be encoded as a PNG") }
        }
    }

    /// Splits a file into its chunks. If the file is truncated, so is the last chunk.
    package static func chunks(of file: [UInt8]) -> [(type: String, data: ArraySlice<UInt8>)] {
        var chunks = [(type: String, data: ArraySlice<UInt8>)]()
        var rest = file.dropFirst(8)
        while !rest.isEmpty, chunks.last?.type != "IEND" {
            let length = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
            chunks.append(
                (String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self), rest.dropFirst(8).prefix(length)))
            rest = rest.dropFirst(length + 12)
        }
        return chunks
    }

    package static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
        let body = Array(type.utf8) + data
        return data.count.bigEndian(4) + body + Int(crc32_z(0, body, body.count)).bigEndian(4)
    }

    /// Calls `body` with a `png_image` at a stable address, because libpng keeps a pointer to it.
    private static func withImage<Result>(_ body: (UnsafeMutablePointer<png_image>) -> Result) -> Result {
        var image = png_image()
        image.version = UInt32(PNG_IMAGE_VERSION)
        return withUnsafeMutablePointer(to: &image) { image in
            defer { png_image_free(image) }
            return body(image)
        }
    }
}

extension Int {
    /// Returns the low `count` bytes, most significant first.
    package func bigEndian(_ count: Int) -> [UInt8] {
        (0..<count).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
    }
}
