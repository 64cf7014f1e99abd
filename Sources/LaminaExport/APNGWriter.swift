import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// An animated PNG. libpng compresses the box that changed in each frame, and its data is moved into the frame's chunks.
package final class APNGWriter: FrameWriter {
    private let file: OutputFile
    private let encoding: Encoding
    private var previous: Bitmap?
    private var sequence: Int = 0

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
    }

    package var byteCount: Int { file.byteCount }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        // The count of frames is written first, so one in which nothing changes is there too, as one pixel.
        var area = previous.map { bitmap.differences(from: $0, in: changes) } ?? bitmap.bounds
        if area.isEmpty { area = PixelRect(width: 1, height: 1) }
        let png = try encodePNG(bitmap, area: area, hasAlpha: !encoding.isOpaque)
        let chunks = PNG.chunks(of: png)
        if previous == nil {
            previous = Bitmap(width: bitmap.width, height: bitmap.height)
            try file.write(
                png.prefix(8) + chunks.prefix { $0.type != "IDAT" }.flatMap { PNG.chunk($0.type, Array($0.data)) })
            try file.write(PNG.chunk("acTL", encoding.schedule.count.bigEndian(4) + encoding.loops.bigEndian(4)))
        }
        previous?.copy(area, from: bitmap)
        let rate = encoding.schedule.framesPerSecond
        let ticks = rate == rate.rounded() ? 1 : Int(min(65_535 / rate, 60_000))
        let place = [sequence, area.width, area.height, area.left, area.top].flatMap { $0.bigEndian(4) }
        // Nothing is erased after a frame, and the next one's pixels take the place of those below.
        try file.write(
            PNG.chunk("fcTL", place + ticks.bigEndian(2) + Int((rate * Double(ticks)).rounded()).bigEndian(2) + [0, 0]))
        sequence += 1
        let data = chunks.filter { $0.type == "IDAT" }.flatMap(\.data)
        try file.write(index == 0 ? PNG.chunk("IDAT", data) : PNG.chunk("fdAT", sequence.bigEndian(4) + data))
        if index > 0 { sequence += 1 }
    }

    package func finish() throws(SystemFailure) {
        try file.write(PNG.chunk("IEND", []))
        try file.commit()
    }
}
