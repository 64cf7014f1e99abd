import CGIF
import LaminaGraphics

/// Reads GIF files. Each frame is passed to giflib on demand as a single-frame file, because a small GIF can hold more
/// pixels than fit in memory.
enum GIF {
    private final class Input {
        var rest: ArraySlice<UInt8>

        init(_ bytes: [UInt8]) { rest = bytes[...] }
    }

    static func recognizes(_ bytes: [UInt8]) -> Bool { bytes.starts(with: "GIF8".utf8) }

    static func container(of bytes: [UInt8]) -> AnimatedImage.Container {
        func number(_ bytes: ArraySlice<UInt8>, at offset: Int, size: Int = 2) -> Int {
            bytes.number(at: offset, size: size, isBigEndian: false)
        }
        func paletteSize(_ flags: Int) -> Int { flags & 0x80 == 0 ? 0 : 6 << (flags & 7) }
        let head = bytes.prefix(13 + paletteSize(number(bytes[...], at: 10, size: 1)))
        var container = AnimatedImage.Container(width: number(head, at: 6), height: number(head, at: 8), loopCount: 1)
        var rest = bytes.dropFirst(head.count)
        var control = ArraySlice<UInt8>()
        while let kind = rest.first, kind == 0x21 || kind == 0x2C {
            var end = rest.startIndex + (kind == 0x21 ? 2 : 11 + paletteSize(number(rest, at: 9, size: 1)))
            while end < bytes.count, bytes[end] != 0 { end += Int(bytes[end]) + 1 }
            container.isTruncated = end >= bytes.count
            guard !container.isTruncated else { break }
            let block = bytes[rest.startIndex...end]
            rest = bytes[(end + 1)...]
            if block.starts(with: [0x21, 0xF9]) { control = block.dropFirst(3) }
            if block.starts(with: [0x21, 0xFF, 11] + "NETSCAPE2.0".utf8 + [3, 1]) {
                // The file stores the number of repeats after the first play.
                container.loopCount = number(block, at: 16) == 0 ? 0 : number(block, at: 16) + 1
            }
            guard kind == 0x2C else { continue }
            let flags = number(control, at: 0, size: 1)
            let transparentIndex = flags & 1 == 0 ? nil : number(control, at: 3, size: 1)
            let size = (width: number(block, at: 5), height: number(block, at: 7))
            if container.patches.isEmpty {
                // Browsers enlarge the logical screen to fit the first frame, and clip later frames to it.
                container.width = max(container.width, number(block, at: 1) + size.width)
                container.height = max(container.height, number(block, at: 3) + size.height)
            }
            container.patches.append(
                AnimatedImage.Patch(
                    left: number(block, at: 1), top: number(block, at: 3),
                    seconds: Double(number(control, at: 1)) / 100, blends: true,
                    disposal: [2: .clear, 3: .restore, 4: .restore][flags >> 2 & 7] ?? .keep
                ) { () throws(FileFailure) in
                    try decode(
                        Array(head) + block + [0x3B], into: ImageDecoder.bitmap(width: size.width, height: size.height),
                        transparentIndex: transparentIndex)
                })
            control = []
        }
        return container
    }

    private static func decode(_ bytes: [UInt8], into bitmap: Bitmap, transparentIndex: Int?) throws(FileFailure)
        -> Bitmap
    {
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
            guard index != transparentIndex, index < palette.ColorCount else { return 0 }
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
