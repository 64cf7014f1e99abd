import LaminaGraphics
import LaminaSystem

/// Writes a GIF, two frames behind the drawing, so memory does not grow with the length.
package final class GIFWriter: FrameWriter {
    private let file: OutputFile
    private let timeline: GIFTimeline
    private let encoding: Encoding
    private var encoder: GIFFrameEncoder?
    /// The last frame, which waits for the next to show which of its pixels come to rest.
    private var held: (bitmap: Bitmap, changes: [PixelRect], start: Int)?
    /// The last frame that differed. Its delay is known once the next one does.
    private var pending: (image: GIFImage, start: Int)?

    /// Pixels that are less than half there are left clear.
    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
        timeline = GIFTimeline(encoding.schedule)
    }

    package var byteCount: Int { file.byteCount }

    package func wants(frame index: Int) -> Bool { timeline.start(ofFrame: index) != nil }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let start = timeline.start(ofFrame: index) else { return }
        if encoder == nil {
            encoder = GIFFrameEncoder(width: bitmap.width, height: bitmap.height, encoding)
            // Eight bits a colour, and no global palette.
            try file.write(
                "GIF89a".utf8 + bitmap.width.littleEndianPair + bitmap.height.littleEndianPair + [0x70, 0, 0])
            // The extension counts the plays after the first, and 0 means for ever.
            let repeats = max(encoding.loops - 1, 0).littleEndianPair
            if encoding.loops != 1 {
                try file.write([0x21, 0xFF, 11] + Array("NETSCAPE2.0".utf8) + [3, 1] + repeats + [0])
            }
        }
        try encodeHeld(before: bitmap, changes: changes)
        let copy = held?.bitmap ?? Bitmap(width: bitmap.width, height: bitmap.height)
        for area in held == nil ? [bitmap.bounds] : changes { copy.copy(area, from: bitmap) }
        held = (copy, changes, start)
    }

    private func encodeHeld(before next: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let (bitmap, own, start) = held,
            let (image, erased) = encoder?.encode(bitmap, changes: own, next: (next, changes))
        else { return }
        if let erased { pending?.image = erased }
        try writePending(until: start)
        pending = (image, start)
    }

    package func finish() throws(SystemFailure) {
        if let held { try encodeHeld(before: held.bitmap, changes: []) }
        try writePending(until: timeline.length)
        try file.write([0x3B])
        try file.commit()
    }

    private func writePending(until end: Int) throws(SystemFailure) {
        guard let (image, start) = pending else { return }
        var rest = end - start
        // A delay has 16 bits, so a very long hold shows the same image again.
        while rest > 0 {
            let delay = rest <= 0xFFFF ? rest : min(0xFFFF, rest - GIFTimeline.shortestDelay)
            try file.write(image.bytes(delay: delay, isErasedAfter: image.isErasedAfter && delay == rest))
            rest -= delay
        }
    }
}

/// One frame, encoded but for its delay.
struct GIFImage {
    let area: PixelRect
    /// The index after the last one is transparent.
    let colors: [UInt32]
    let codes: [UInt8]
    /// Whether its area is made clear before the next frame.
    var isErasedAfter: Bool = false
    /// Some readers take the whole GIF for see-through if its first frame may be.
    var hasTransparency: Bool = true

    /// Bits an index, which LZW wants to be 2 or more.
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
        for start in stride(from: 0, to: codes.count, by: 255) {
            let block = codes[start..<min(start + 255, codes.count)]
            bytes.append(UInt8(block.count))
            bytes += block
        }
        return bytes + [0]
    }
}

extension Int {
    fileprivate var littleEndianPair: [UInt8] { [UInt8(self & 255), UInt8(self >> 8 & 255)] }
}
