import CJPEG
import LaminaGraphics

/// JPEG files, through libjpeg-turbo.
enum JPEG {
    /// `divisor` is given the count of pixels. The library decodes straight to a half, a quarter or an eighth.
    static func decode(_ bytes: [UInt8], divisor: (Int) -> Int) throws(FileFailure) -> Photo.Reduction {
        let decoder = tjInitDecompress()
        defer { tjDestroy(decoder) }
        func damage() -> FileFailure {
            FileFailure("is a damaged JPEG file: \(String(cString: tjGetErrorStr2(decoder)))")
        }
        var width = Int32(0)
        var height = Int32(0)
        var sampling = Int32(0)
        var colorSpace = Int32(0)
        guard tjDecompressHeader3(decoder, bytes, UInt(bytes.count), &width, &height, &sampling, &colorSpace) == 0
        else { throw damage() }
        try ImageDecoder.check(width: Int(width), height: Int(height))
        let divisor = divisor(Int(width) * Int(height))
        let size = Size(Double(width), Double(height)) / Double(divisor)
        let bitmap = Bitmap(width: size.x.ceiled, height: size.y.ceiled)
        let isInk = colorSpace == TJCS_CMYK.rawValue || colorSpace == TJCS_YCCK.rawValue
        let format = isInk ? TJPF_CMYK : TJPF_RGBA
        guard
            tjDecompress2(
                decoder, bytes, UInt(bytes.count), bitmap.bytes, Int32(bitmap.width), Int32(bitmap.stride * 4),
                Int32(bitmap.height),
                format.rawValue, TJFLAG_LIMITSCANS) == 0
        else { throw damage() }
        let segments = segments(in: bytes)
        if isInk { convertInks(of: bitmap, areInverted: segments.contains { $0.starts(with: "Adobe".utf8) }) }
        let exif = segments.first { $0.starts(with: "Exif\0\0".utf8) }
        let stored = Photo.Reduction(bitmap, divisor: divisor, area: Rect(size: size))
        return stored.upright(from: exif.map { orientation(inTIFF: Array($0.dropFirst(6))) } ?? 1)
    }

    /// The contents of the application segments before the picture's data.
    private static func segments(in bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        var segments = [ArraySlice<UInt8>]()
        var position = 2
        while position + 4 <= bytes.count, bytes[position] == 0xFF, bytes[position + 1] != 0xDA {
            let end = position + 2 + max(Int(bytes[position + 2]) << 8 | Int(bytes[position + 3]), 2)
            if bytes[position + 1] & 0xF0 == 0xE0, end <= bytes.count { segments.append(bytes[(position + 4)..<end]) }
            position = end
        }
        return segments
    }

    /// Adobe's files store how much of each ink is missing.
    private static func convertInks(of bitmap: Bitmap, areInverted: Bool) {
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            for x in row.indices { row[x] = (areInverted ? row[x] : ~row[x]).premultiplied | 0xFF00_0000 }
        }
    }

    private static func orientation(inTIFF bytes: [UInt8]) -> Int {
        func number(at offset: Int, size: Int) -> Int {
            let field = bytes.dropFirst(offset).prefix(size)
            return (bytes.first == UInt8(ascii: "M") ? Array(field) : field.reversed()).reduce(0) { $0 << 8 | Int($1) }
        }
        let directory = number(at: 4, size: 4)
        let entries = (0..<number(at: directory, size: 2)).map { directory + 2 + 12 * $0 }
        return entries.first { number(at: $0, size: 2) == 0x0112 }.map { number(at: $0 + 8, size: 2) } ?? 1
    }
}

extension Photo.Reduction {
    /// Undoes an EXIF orientation.
    fileprivate func upright(from orientation: Int) -> Photo.Reduction {
        guard (2...8).contains(orientation) else { return self }
        let isTurned = orientation >= 5
        let flipsX = [2, 3, 7, 8].contains(orientation)
        let flipsY = [3, 4, 6, 7].contains(orientation)
        let width = bitmap.width
        let height = bitmap.height
        let result = Bitmap(width: isTurned ? height : width, height: isTurned ? width : height)
        for y in 0..<height {
            for (x, pixel) in bitmap.row(y).enumerated() {
                let column = flipsX ? width - 1 - x : x
                let row = flipsY ? height - 1 - y : y
                result[isTurned ? row : column, isTurned ? column : row] = pixel
            }
        }
        func turned(_ point: Point) -> Point { isTurned ? Point(point.y, point.x) : point }
        let corner = (bitmap.size - area.size) * Point(flipsX ? 1 : 0, flipsY ? 1 : 0)
        return Photo.Reduction(result, divisor: divisor, area: Rect(origin: turned(corner), size: turned(area.size)))
    }
}
