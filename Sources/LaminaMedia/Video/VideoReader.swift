import Glibc
import LaminaGraphics
import LaminaSystem

/// A decoder for a video or an animated image.
protocol FrameSource {
    /// The size in the file's pixels, after its rotation is applied.
    var size: Size { get }
    /// The presentation time of each frame, in order.
    var times: [Time] { get }
    var end: Time { get }

    /// Calls `body` with each frame in the range, scaled down to at most `maxPixels`. There is at least one frame.
    func decode(from start: Time, to end: Time, maxPixels: Int, _ body: (DecodedVideo.Frame) -> Void)
        throws(FileFailure)
}

/// Streams a time range of a video frame by frame, so that memory use does not depend on its length.
package struct VideoReader {
    private let source: any FrameSource
    private let start: Time
    private let stop: Time

    package init(path: String, from start: Time = .zero, to stop: Time = .never) throws(FileFailure) {
        guard Files.isRegularFile(path) else {
            throw FileFailure(Files.exists(path) ? "is not a plain file" : "cannot be read: no such file or directory")
        }
        if let image = try AnimatedImageSource(path: path) {
            source = image
        } else {
            source = try VideoSource(path: path)
        }
        guard start < source.end else {
            throw FileFailure("is only \(source.end.seconds.formatted(decimals: 2)) s long")
        }
        self.start = source.times.last { $0 <= start } ?? .zero
        self.stop = stop
    }

    package var size: Size { source.size }
    /// The time at which the last frame of the range ends.
    package var end: Time { min(source.end, stop) }
    /// The presentation times of all frames in the file, in seconds.
    package var times: [Double] { source.times.map(\.seconds) }
    var frameCount: Int { max(source.times.count { $0 >= start && $0 <= stop }, 1) }

    /// Calls `body` with each frame in order. A frame that is identical to the previous one shares its bitmap.
    package func read(maxPixels: Int, _ body: (DecodedVideo.Frame) -> Void) throws(FileFailure) {
        var last: Bitmap?
        try source.decode(from: start, to: stop, maxPixels: maxPixels) { frame in
            let same = last.flatMap { memcmp($0.base, frame.bitmap.base, $0.byteCount) == 0 ? $0 : nil }
            last = same ?? frame.bitmap
            body(DecodedVideo.Frame(time: frame.time, bitmap: same ?? frame.bitmap))
        }
    }
}
