import LaminaGraphics
import LaminaSystem

/// Writes a GIF as a stream, a few frames behind the renderer, so memory use does not grow with the duration.
package final class GIFWriter: FrameWriter {
    private let file: OutputFile
    private let timeline: GIFTimeline
    private let settings: ExportSettings
    /// The encoder and its frames, which are made when the first frame gives their size. A frame is encoded once the
    /// next one shows which of its pixels stop changing.
    private var encoder: (any GIFFrameEncoder)?
    private var history: FrameHistory?
    /// The last encoded frame. Its delay is known once the next different frame arrives.
    private var pending: GIFFrame?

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
        if encoder == nil { try begin(width: bitmap.width, height: bitmap.height) }
        try advance(to: bitmap, changes: changes, start: start)
    }

    package func finish() throws(SystemFailure) {
        // The last frame is followed by a copy of itself, since all its pixels rest.
        if let last = history?[age: 0].bitmap { try advance(to: last, changes: [], start: timeline.duration) }
        try write(encoder?.finish() ?? [])
        try writePending(until: timeline.duration)
        try file.write([0x3B])
        try file.commit()
    }

    private func begin(width: Int, height: Int) throws(SystemFailure) {
        let parameters = GIFQualityParameters(quality: settings.quality ?? GIFQualityParameters.defaultQuality)
        let encoder: any GIFFrameEncoder =
            settings.isOpaque
            ? OpaqueFrameEncoder(width: width, height: height, parameters: parameters, threads: settings.threads)
            : TransparentFrameEncoder(width: width, height: height, parameters: parameters, threads: settings.threads)
        self.encoder = encoder
        history = FrameHistory(width: width, height: height, length: encoder.historyLength)
        // The screen has eight bits a colour, and no global palette.
        try file.write("GIF89a".utf8 + width.littleEndianPair + height.littleEndianPair + [0x70, 0, 0])
        guard settings.loopCount != 1 else { return }
        // The extension stores the number of repeats after the first play, and 0 means forever.
        let repeats = max(settings.loopCount - 1, 0).littleEndianPair
        try file.write([0x21, 0xFF, 11] + Array("NETSCAPE2.0".utf8) + [3, 1] + repeats + [0])
    }

    /// Adds a frame to the history, and encodes the one before it.
    private func advance(to bitmap: Bitmap, changes: [PixelRect], start: Int) throws(SystemFailure) {
        history?.append(bitmap, changes: changes, start: start)
        guard let encoder, let history, let previousStart = history[age: 1].start else { return }
        try write(encoder.encode(from: history, start: previousStart))
    }

    private func write(_ frames: [GIFFrame]) throws(SystemFailure) {
        for frame in frames {
            try writePending(until: frame.start)
            pending = frame
        }
    }

    private func writePending(until end: Int) throws(SystemFailure) {
        guard let pending else { return }
        let image = pending.image
        var remaining = end - pending.start
        // A delay has 16 bits, so a very long pause repeats the image.
        while remaining > 0 {
            let delay = remaining <= 0xFFFF ? remaining : min(0xFFFF, remaining - GIFTimeline.minDelay)
            try file.write(image.bytes(delay: delay, isErasedAfter: image.isErasedAfter && delay == remaining))
            remaining -= delay
        }
    }
}
