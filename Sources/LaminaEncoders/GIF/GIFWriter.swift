import LaminaGraphics
import LaminaSystem

/// Writes a GIF as a stream, two frames behind the renderer, so memory use does not grow with the duration.
package final class GIFWriter: FrameWriter {
    private let file: OutputFile
    private let timeline: GIFTimeline
    private let settings: ExportSettings
    private var encoder: GIFFrameEncoder?
    /// The latest frame. It is encoded once the next one shows which of its pixels stop changing.
    private var buffered: (bitmap: Bitmap, changes: [PixelRect], start: Int)?
    /// The last encoded frame. Its delay is known once the next different frame arrives.
    private var pending: (image: GIFImage, start: Int)?

    /// Creates a writer. Pixels with less than 50% alpha become transparent.
    package init(to file: OutputFile, _ settings: ExportSettings) {
        self.file = file
        self.settings = settings
        timeline = GIFTimeline(settings.schedule)
    }

    package var byteCount: Int { file.byteCount }

    package func wants(frame index: Int) -> Bool { timeline.start(ofFrame: index) != nil }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let start = timeline.start(ofFrame: index) else { return }
        if encoder == nil {
            encoder = GIFFrameEncoder(width: bitmap.width, height: bitmap.height, settings)
            // Eight bits a colour, and no global palette.
            try file.write(
                "GIF89a".utf8 + bitmap.width.littleEndianPair + bitmap.height.littleEndianPair + [0x70, 0, 0])
            // The extension stores the number of repeats after the first play, and 0 means forever.
            let repeats = max(settings.loopCount - 1, 0).littleEndianPair
            if settings.loopCount != 1 {
                try file.write([0x21, 0xFF, 11] + Array("NETSCAPE2.0".utf8) + [3, 1] + repeats + [0])
            }
        }
        try encodeBuffered(before: bitmap, changes: changes)
        let copy = buffered?.bitmap ?? Bitmap(width: bitmap.width, height: bitmap.height)
        for area in buffered == nil ? [bitmap.bounds] : changes { copy.copy(area, from: bitmap) }
        buffered = (copy, changes, start)
    }

    private func encodeBuffered(before next: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let (bitmap, bufferedChanges, start) = buffered,
            let (image, erased) = encoder?.encode(bitmap, changes: bufferedChanges, next: (next, changes))
        else { return }
        if let erased { pending?.image = erased }
        try writePending(until: start)
        pending = (image, start)
    }

    package func finish() throws(SystemFailure) {
        if let buffered { try encodeBuffered(before: buffered.bitmap, changes: []) }
        try writePending(until: timeline.duration)
        try file.write([0x3B])
        try file.commit()
    }

    private func writePending(until end: Int) throws(SystemFailure) {
        guard let (image, start) = pending else { return }
        var remaining = end - start
        // A delay has 16 bits, so a very long pause repeats the image.
        while remaining > 0 {
            let delay = remaining <= 0xFFFF ? remaining : min(0xFFFF, remaining - GIFTimeline.minDelay)
            try file.write(image.bytes(delay: delay, isErasedAfter: image.isErasedAfter && delay == remaining))
            remaining -= delay
        }
    }
}

/// One encoded GIF frame, lacking only its delay.
struct GIFImage {
    let area: PixelRect
    /// The local colour table. The index after the last colour is the transparent one.
    let colors: [UInt32]
    let codes: [UInt8]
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
