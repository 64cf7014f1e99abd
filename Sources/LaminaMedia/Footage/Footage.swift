import LaminaGraphics
import LaminaSystem

/// The frames of an animated image or a video, with their times, all in memory.
package struct Footage: Sendable {
    package struct Frame: Sendable {
        /// When it comes on show, from the start of the file.
        package let time: Time
        /// Opaque. A frame that repeats the one before shares its bitmap.
        package let bitmap: Bitmap
    }

    /// In bytes. A recording that would take more is read at a smaller size.
    private static let memoryBudget: Double = 1e9

    /// In order of time, and never empty.
    package let frames: [Frame]
    /// In the file's own pixels, turned as a player shows it. The bitmaps may be smaller.
    package let size: Size
    /// When the last frame goes off show.
    package let end: Time

    /// Reads the frames that are on show from `start` to `end`, with at most `mostPixels` each.
    package init(path: String, from start: Time = .zero, to end: Time = .never, mostPixels: Int = 4_000_000)
        throws(FileFailure)
    {
        let reader = try FootageReader(path: path, from: start, to: end)
        var frames: [Frame] = []
        try reader.read(mostPixels: min(mostPixels, (Self.memoryBudget / 4).floored / reader.frameCount)) {
            frames.append($0)
        }
        self.frames = frames
        size = reader.size
        self.end = max(reader.end, frames[frames.count - 1].time)
    }

    /// The frame on show at a time: the first one before the start, and the last one after the end.
    package func frame(at time: Time) -> Frame { frames[max(frames.partitionIndex { $0.time > time } - 1, 0)] }
}
