import Glibc
import LaminaGraphics
import LaminaSystem

/// Something that decodes a recording.
protocol FrameSource {
    /// The size is in the file's own pixels, turned as a player shows it.
    var size: Size { get }
    /// Each frame comes on show at one of these times, in order.
    var times: [Time] { get }
    var end: Time { get }

    /// Gives `body` at least one frame, each with at most `mostPixels`.
    func decode(from start: Time, to end: Time, mostPixels: Int, _ body: (Footage.Frame) -> Void) throws(FileFailure)
}

/// Reads a stretch of a recording one frame after another, so that its length takes no memory.
package struct FootageReader {
    private let source: any FrameSource
    private let start: Time
    private let stop: Time

    package init(path: String, from start: Time = .zero, to stop: Time = .never) throws(FileFailure) {
        guard Files.isPlainFile(path) else {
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
    /// The last frame of the stretch goes off show at this time.
    package var end: Time { min(source.end, stop) }
    /// These are the times of all frames in the file, in seconds.
    package var times: [Double] { source.times.map(\.seconds) }
    var frameCount: Int { max(source.times.count { $0 >= start && $0 <= stop }, 1) }

    /// Gives `body` the frames in order. One that repeats the one before shares its bitmap.
    package func read(mostPixels: Int, _ body: (Footage.Frame) -> Void) throws(FileFailure) {
        var last: Bitmap?
        try source.decode(from: start, to: stop, mostPixels: mostPixels) { frame in
            let same = last.flatMap { memcmp($0.base, frame.bitmap.base, $0.byteCount) == 0 ? $0 : nil }
            last = same ?? frame.bitmap
            body(Footage.Frame(time: frame.time, bitmap: same ?? frame.bitmap))
        }
    }
}
