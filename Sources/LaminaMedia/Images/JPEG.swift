import CJPEG
import Glibc
import LaminaGraphics

/// Reads and writes JPEG files with libjpeg.
package enum JPEG {
    /// Encodes `area` of the bitmap, favouring speed and ignoring alpha. `quality` is from 1 to 100.
    package static func encode(_ bitmap: Bitmap, area: PixelRect, quality: Int) -> [UInt8]? {
        var size: UInt = 0
        let corner = bitmap.bytes + 4 * (area.top * bitmap.stride + area.left)
        let file = lamina_write_jpeg(
            corner, UInt32(area.width), UInt32(area.height), bitmap.stride * 4, Int32(quality), &size)
        defer { free(file) }
        return file.map { Array(UnsafeBufferPointer(start: $0, count: Int(size))) }
    }

    static func recognizes(_ bytes: [UInt8]) -> Bool { bytes.starts(with: [0xFF, 0xD8, 0xFF]) }

    /// Decodes a file. `divisor` chooses the downsampling factor from the pixel count; libjpeg decodes directly to a
    /// half, a quarter or an eighth of the size.
    static func decode(_ bytes: [UInt8], divisor: (Int) -> Int) throws(FileFailure) -> LazyImage.Downsampled {
        var info = lamina_jpeg()
        func read(into bitmap: Bitmap?, divisor: Int) throws(FileFailure) {
            guard
                !lamina_read_jpeg(bytes, bytes.count, &info, UInt32(divisor), bitmap?.bytes, (bitmap?.stride ?? 0) * 4)
            else { return }
            let message = withUnsafeBytes(of: info.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
            throw FileFailure("is a damaged JPEG file: \(message)")
        }
        try read(into: nil, divisor: 1)
        try ImageDecoder.checkSize(width: Int(info.width), height: Int(info.height))
        let divisor = divisor(Int(info.width) * Int(info.height))
        let size = Size(Double(info.width), Double(info.height)) / Double(divisor)
        let bitmap = Bitmap(width: size.x.ceiled, height: size.y.ceiled)
        try read(into: bitmap, divisor: divisor)
        let profile = profile(of: bytes, isCMYK: info.is_ink)
        if info.is_ink {
            convertCMYK(of: bitmap, areInverted: !segments("Adobe", in: bytes).isEmpty, by: profile)
        } else {
            profile?.convert(bitmap)
        }
        let stored = LazyImage.Downsampled(bitmap, divisor: divisor, area: Rect(size: size))
        return stored.upright(byEXIF: segments("Exif\0\0", in: bytes).first)
    }

    /// Returns the embedded ICC profile. A long profile is split over several segments, each prefixed with its sequence
    /// number and the segment count.
    static func profile(of bytes: [UInt8], isCMYK: Bool = false) -> ColorProfile? {
        let chunks = segments("ICC_PROFILE\0", in: bytes).sorted { $0.first ?? 0 < $1.first ?? 0 }
        return ColorProfile(chunks.flatMap { $0.dropFirst(2) }, isCMYK: isCMYK)
    }

    /// Returns the payloads of the application segments that are identified by `name` and precede the image data.
    private static func segments(_ name: String, in bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        var segments = [ArraySlice<UInt8>]()
        var position = 2
        while position + 4 <= bytes.count, bytes[position] != 0xFF || bytes[position + 1] != 0xDA {
            guard bytes[position] == 0xFF, bytes[position + 1] != 0xFF, bytes[position + 1] != 0 else {
                position += 1
                continue
            }
            let end = position + 2 + max(bytes[position...].number(at: 2, size: 2), 2)
            let body = bytes[(position + 4)..<min(end, bytes.count)]
            if bytes[position + 1] & 0xF0 == 0xE0, body.starts(with: name.utf8) {
                segments.append(body.dropFirst(name.utf8.count))
            }
            position = end
        }
        return segments
    }

    /// Converts CMYK pixels to RGB in place. Adobe's files store inverted ink amounts.
    private static func convertCMYK(of bitmap: Bitmap, areInverted: Bool, by profile: ColorProfile?) {
        func change(_ change: (UInt32) -> UInt32) {
            for y in 0..<bitmap.height {
                let row = bitmap.row(y)
                for x in row.indices { row[x] = change(row[x]) }
            }
        }
        if !areInverted { change(~) }
        profile?.convert(bitmap)
        change { (profile == nil ? $0.premultiplied : $0) | 0xFF00_0000 }
    }
}
