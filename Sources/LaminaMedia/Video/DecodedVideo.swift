import LaminaGraphics
import LaminaSystem

/// The frames of a video or an animated image, with their timestamps, all decoded into memory.
package struct DecodedVideo: Sendable {
    package struct Frame: Sendable {
        /// The presentation time, measured from the start of the file.
        package let time: Time
        /// The opaque pixels. A frame that is identical to the previous one shares its bitmap.
        package let bitmap: Bitmap
    }

    /// The memory limit in bytes. A video that would need more is decoded at a smaller size.
    private static let memoryBudget: Double = 1e9

    /// The frames in time order. There is always at least one.
    package let frames: [Frame]
    /// The size in the file's pixels, after its rotation is applied. The bitmaps may be smaller.
    package let size: Size
    /// The time at which the last frame ends.
    package let end: Time

    /// Decodes the frames that are visible from `start` to `end`, scaled down to at most `maxPixels` each.
    package init(path: String, from start: Time = .zero, to end: Time = .never, maxPixels: Int = 4_000_000)
        throws(FileFailure)
    {
        let reader = try VideoReader(path: path, from: start, to: end)
        var frames: [Frame] = []
        try reader.read(maxPixels: min(maxPixels, (Self.memoryBudget / 4).floored / reader.frameCount)) {
            frames.append($0)
        }
        self.frames = frames
        size = reader.size
        self.end = max(reader.end, frames[frames.count - 1].time)
    }

    /// Returns the frame that is visible at `time`, clamping to the first and last frames.
    package func frame(at time: Time) -> Frame { frames[max(frames.partitionIndex { $0.time > time } - 1, 0)] }
}
