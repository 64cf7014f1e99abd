import LaminaGraphics

/// One encoded GIF frame, lacking only its delay.
struct GIFImage {
    let area: PixelRect
    /// The local colour table. The index after the last colour is the transparent one.
    let colors: [UInt32]
    /// The LZW codes of each strip, from the top down.
    let strips: [BitStream]
    /// True if the frame's area is cleared before the next frame (the "restore to background" disposal method).
    var isErasedAfter: Bool = false
    /// True if the frame declares a transparent index. Some decoders treat the whole GIF as transparent if its first
    /// frame does.
    var hasTransparency: Bool = true

    /// Returns the number of bits per index, which GIF's LZW requires to be at least 2.
    static func depth(forColorCount count: Int) -> Int { max(Int.bitWidth - count.leadingZeroBitCount, 2) }

    func bytes(delay: Int, isErasedAfter: Bool) -> [UInt8] {
        let depth = Self.depth(forColorCount: colors.count)
        let flags: UInt8 = (isErasedAfter ? 8 : 4) | (hasTransparency ? 1 : 0)
        var bytes: [UInt8] = [0x21, 0xF9, 4, flags] + delay.littleEndianPair + [UInt8(colors.count), 0, 0x2C]
        bytes += [area.left, area.top, area.width, area.height].flatMap(\.littleEndianPair)
        bytes.append(0x80 | UInt8(depth - 1))
        for color in colors + repeatElement(0, count: 1 << depth - colors.count) {
            bytes += [UInt8(color & 255), UInt8(color >> 8 & 255), UInt8(color >> 16 & 255)]
        }
        bytes.append(UInt8(depth))
        let codes = BitStream(joining: strips).bytes
        for start in stride(from: 0, to: codes.count, by: 255) {
            let block = codes[start..<min(start + 255, codes.count)]
            bytes.append(UInt8(block.count))
            bytes += block
        }
        return bytes + [0]
    }
}

extension Int {
    var littleEndianPair: [UInt8] { [UInt8(self & 255), UInt8(self >> 8 & 255)] }
}
