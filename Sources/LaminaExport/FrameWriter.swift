import LaminaGraphics

/// Which instants an export shows.
package struct FrameSchedule: Sendable {
    package let start: Time
    package let duration: Time
    package let framesPerSecond: Double

    package init(start: Time, duration: Time, framesPerSecond: Double) {
        self.start = start
        self.duration = duration
        self.framesPerSecond = framesPerSecond
    }

    /// A still scene is one frame.
    package var count: Int {
        max(Int(min(Double(duration.flicks) * framesPerSecond / Double(Time.flicksPerSecond), 1e15).rounded()), 1)
    }

    package func time(ofFrame index: Int) -> Time { start + Time(seconds: Double(index) / framesPerSecond) }
}

/// Turns frames into a file.
package protocol FrameWriter: AnyObject {
    /// False for a frame that the format has no room for, which then need not be drawn.
    func wants(frame index: Int) -> Bool
    /// `changes` hold all pixels that differ from the last frame that was added.
    func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(ExportFailure)
    func finish() throws(ExportFailure)
}

/// Frames back to back: rows from the top, four bytes a pixel, straight alpha.
package final class RawWriter: FrameWriter {
    private let file: OutputFile
    private let isOpaque: Bool
    private var straight: Bitmap?

    /// With `isOpaque`, the pixels need no converting.
    package init(to file: OutputFile, isOpaque: Bool) {
        self.file = file
        self.isOpaque = isOpaque
    }

    package func wants(frame index: Int) -> Bool { true }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(ExportFailure) {
        guard !isOpaque else { return try file.write(rowsOf: bitmap) }
        let copy = straight ?? Bitmap(width: bitmap.width, height: bitmap.height)
        straight = copy
        for area in changes {
            for y in area.top..<area.bottom {
                for x in area.left..<area.right { copy[x, y] = bitmap[x, y].straightened }
            }
        }
        try file.write(rowsOf: copy)
    }

    package func finish() throws(ExportFailure) { try file.commit() }
}
