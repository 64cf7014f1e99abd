import CGIF
import LaminaGraphics

/// Reads GIF files. Each frame is handed to giflib as a file of its own when it is needed, as a small file can hold
/// more pixels than fit in memory.
enum GIF {
    private final class Input {
        var rest: ArraySlice<UInt8>

        init(_ bytes: [UInt8]) { rest = bytes[...] }
    }

    static func recognizes(_ bytes: [UInt8]) -> Bool { bytes.starts(with: "GIF8".utf8) }

    static func pages(of bytes: [UInt8]) -> Flipbook.Pages {
        func number(_ bytes: ArraySlice<UInt8>, at offset: Int, size: Int = 2) -> Int {
            bytes.number(at: offset, size: size, isBigEndian: false)
        }
        func paletteSize(_ flags: Int) -> Int { flags & 0x80 == 0 ? 0 : 6 << (flags & 7) }
        let head = bytes.prefix(13 + paletteSize(number(bytes[...], at: 10, size: 1)))
        var pages = Flipbook.Pages(width: number(head, at: 6), height: number(head, at: 8), rounds: 1)
        var rest = bytes.dropFirst(head.count)
        var control = ArraySlice<UInt8>()
        while let kind = rest.first, kind == 0x21 || kind == 0x2C {
            var end = rest.startIndex + (kind == 0x21 ? 2 : 11 + paletteSize(number(rest, at: 9, size: 1)))
            while end < bytes.count, bytes[end] != 0 { end += Int(bytes[end]) + 1 }
            pages.isCutShort = end >= bytes.count
            guard !pages.isCutShort else { break }
            let block = bytes[rest.startIndex...end]
            rest = bytes[(end + 1)...]
            if block.starts(with: [0x21, 0xF9]) { control = block.dropFirst(3) }
            if block.starts(with: [0x21, 0xFF, 11] + "NETSCAPE2.0".utf8 + [3, 1]) {
                // It counts the rounds after the first.
                pages.rounds = number(block, at: 16) == 0 ? 0 : number(block, at: 16) + 1
            }
            guard kind == 0x2C else { continue }
            let flags = number(control, at: 0, size: 1)
            let clear = flags & 1 == 0 ? nil : number(control, at: 3, size: 1)
            let size = (width: number(block, at: 5), height: number(block, at: 7))
            if pages.patches.isEmpty {
                // Browsers grow the screen to hold the first frame, and cut later ones to it.
                pages.width = max(pages.width, number(block, at: 1) + size.width)
                pages.height = max(pages.height, number(block, at: 3) + size.height)
            }
            pages.patches.append(
                Flipbook.Patch(
                    left: number(block, at: 1), top: number(block, at: 3),
                    seconds: Double(number(control, at: 1)) / 100, blends: true,
                    disposal: [2: .clear, 3: .restore, 4: .restore][flags >> 2 & 7] ?? .keep
                ) { () throws(FileFailure) in
                    try decode(
                        Array(head) + block + [0x3B], into: ImageDecoder.bitmap(width: size.width, height: size.height),
                        clearIndex: clear)
                })
            control = []
        }
        return pages
    }

    private static func decode(_ bytes: [UInt8], into bitmap: Bitmap, clearIndex: Int?) throws(FileFailure) -> Bitmap {
        let input = Input(bytes)
        var status: Int32 = 0
        let file = DGifOpen(
            Unmanaged.passUnretained(input).toOpaque(),
            { file, target, count in
                guard let address = file?.pointee.UserData else { return 0 }
                let input = Unmanaged<Input>.fromOpaque(address).takeUnretainedValue()
                let block = input.rest.prefix(Int(count))
                input.rest = input.rest.dropFirst(block.count)
                return Int32(UnsafeMutableBufferPointer(start: target, count: Int(count)).update(fromContentsOf: block))
            }, &status)
        defer {
            DGifCloseFile(file, nil)
            withExtendedLifetime(input) {}
        }
        guard let file, DGifSlurp(file) == GIF_OK, let image = file.pointee.SavedImages?.pointee,
            let palette = (image.ImageDesc.ColorMap ?? file.pointee.SColorMap)?.pointee
        else { throw FileFailure("is a damaged GIF file") }
        let colors = (0..<256).map { index -> UInt32 in
            guard index != clearIndex, index < palette.ColorCount else { return 0 }
            let color = palette.Colors[index]
            return 0xFF00_0000 | UInt32(color.Red) | UInt32(color.Green) << 8 | UInt32(color.Blue) << 16
        }
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            for x in row.indices { row[x] = colors[Int(image.RasterBits[y * row.count + x])] }
        }
        return bitmap
    }
}
