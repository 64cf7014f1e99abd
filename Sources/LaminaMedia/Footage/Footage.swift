import LaminaGraphics
import LaminaSystem

/// The frames of a GIF or a video, with their times. ffmpeg decodes them.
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
        let facts = try FootageFacts(path: path)
        guard start < facts.end else {
            throw FileFailure("is only \(facts.end.seconds.formatted(decimals: 2)) s long")
        }
        let first = facts.times.last { $0 <= start } ?? .zero
        let count = max(facts.times.count { $0 >= first && $0 <= end }, 1)
        let pixels = min(Double(mostPixels), Self.memoryBudget / 4 / Double(count))
        let scale = min((pixels / (facts.size.x * facts.size.y)).squareRoot(), 1)
        let reduced = (facts.size * scale).rounded(.down)
        frames = try FootageDecoder(path: path, facts: facts).frames(
            from: first, to: end, width: max(reduced.x.floored, 1), height: max(reduced.y.floored, 1))
        size = facts.size
        self.end = max(min(facts.end, end), frames[frames.count - 1].time)
    }

    /// The frame on show at a time: the first one before the start, and the last one after the end.
    package func frame(at time: Time) -> Frame { frames[max(frames.partitionIndex { $0.time > time } - 1, 0)] }
}
