import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// An animated PNG. libpng compresses the box that changed in each frame, and its data is moved into the frame's chunks.
package final class APNGWriter: FrameWriter {
    private let file: OutputFile
    private let encoding: Encoding
    private let cadence: FrameCadence
    private var previous: Bitmap?
    private var sequence: Int = 0

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
        cadence = FrameCadence(encoding.schedule)
    }

    package var byteCount: Int { file.byteCount }

    package func wants(frame index: Int) -> Bool { cadence.place(ofFrame: index) != nil }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let place = cadence.place(ofFrame: index) else { return }
        // The count of frames is written first, so one in which nothing changes is there too, as one pixel.
        var area = previous.map { bitmap.differences(from: $0, in: changes) } ?? bitmap.bounds
        if area.isEmpty { area = PixelRect(width: 1, height: 1) }
        let png = try encodePNG(bitmap, area: area, hasAlpha: !encoding.isOpaque)
        let chunks = PNG.chunks(of: png)
        if previous == nil {
            previous = Bitmap(width: bitmap.width, height: bitmap.height)
            try file.write(
                png.prefix(8) + chunks.prefix { $0.type != "IDAT" }.flatMap { PNG.chunk($0.type, Array($0.data)) })
            try file.write(PNG.chunk("acTL", cadence.count.bigEndian(4) + encoding.loops.bigEndian(4)))
        }
        previous?.copy(area, from: bitmap)
        let box = [sequence, area.width, area.height, area.left, area.top].flatMap { $0.bigEndian(4) }
        let (ticks, perSecond) = fraction(cadence.start(ofPlace: place + 1) - cadence.start(ofPlace: place))
        // Nothing is erased after a frame, and the next one's pixels take the place of those below.
        try file.write(PNG.chunk("fcTL", box + ticks.bigEndian(2) + perSecond.bigEndian(2) + [0, 0]))
        sequence += 1
        let data = chunks.filter { $0.type == "IDAT" }.flatMap(\.data)
        try file.write(place == 0 ? PNG.chunk("IDAT", data) : PNG.chunk("fdAT", sequence.bigEndian(4) + data))
        if place > 0 { sequence += 1 }
    }

    /// A delay in seconds as two numbers of 16 bits. It is in frames where that is exact.
    private func fraction(_ delay: Double) -> (ticks: Int, perSecond: Int) {
        let rate = encoding.schedule.framesPerSecond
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
