import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// Writes an animated PNG. Each frame's changed rectangle is encoded as a PNG by libpng, and its data is moved into the
/// frame's chunks.
package final class APNGWriter: FrameWriter {
    private let file: OutputFile
    private let settings: ExportSettings
    private let decimator: FrameDecimator
    private var previous: Bitmap?
    private var sequence: Int = 0

    package init(to file: OutputFile, _ settings: ExportSettings) {
        self.file = file
        self.settings = settings
        decimator = FrameDecimator(settings.schedule)
    }

    package var byteCount: Int { file.byteCount }

    package func wants(frame index: Int) -> Bool { decimator.outputIndex(ofFrame: index) != nil }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let outputIndex = decimator.outputIndex(ofFrame: index) else { return }
        // The frame count is in the header, so an unchanged frame must still be written. It gets a single pixel.
        var area = previous.map { bitmap.differences(from: $0, in: changes) } ?? bitmap.bounds
        if area.isEmpty { area = PixelRect(width: 1, height: 1) }
        let png = try encodePNG(bitmap, area: area, hasAlpha: !settings.isOpaque)
        let chunks = PNG.chunks(of: png)
        if previous == nil {
            previous = Bitmap(width: bitmap.width, height: bitmap.height)
            try file.write(
                png.prefix(8) + chunks.prefix { $0.type != "IDAT" }.flatMap { PNG.chunk($0.type, Array($0.data)) })
            try file.write(PNG.chunk("acTL", decimator.count.bigEndian(4) + settings.loopCount.bigEndian(4)))
        }
        previous?.copy(area, from: bitmap)
        let box = [sequence, area.width, area.height, area.left, area.top].flatMap { $0.bigEndian(4) }
        let (ticks, perSecond) = fraction(
            decimator.start(ofOutputFrame: outputIndex + 1) - decimator.start(ofOutputFrame: outputIndex))
        // The two zeros are APNG_DISPOSE_OP_NONE and APNG_BLEND_OP_SOURCE: nothing is cleared, and new pixels replace
        // old ones.
        try file.write(PNG.chunk("fcTL", box + ticks.bigEndian(2) + perSecond.bigEndian(2) + [0, 0]))
        sequence += 1
        let data = chunks.filter { $0.type == "IDAT" }.flatMap(\.data)
        try file.write(outputIndex == 0 ? PNG.chunk("IDAT", data) : PNG.chunk("fdAT", sequence.bigEndian(4) + data))
        if outputIndex > 0 { sequence += 1 }
    }

    /// Converts a delay in seconds to a fraction of two 16-bit numbers, counting in frames where that is exact.
    private func fraction(_ delay: Double) -> (ticks: Int, perSecond: Int) {
        let rate = settings.schedule.framesPerSecond
        let frames = (delay * rate).rounded()
        if rate == rate.rounded(), abs(delay * rate - frames) < 1e-6 { return (Int(frames), Int(rate)) }
        let perSecond = min(65_535 / delay, 60_000).rounded(.down)
        return (Int((delay * perSecond).rounded()), Int(perSecond))
    }

    package func finish() throws(SystemFailure) {
        try file.write(PNG.chunk("IEND", []))
        try file.commit()
    }
}
