import LaminaGraphics
import LaminaMedia

/// The informative frames of a recording: each distinct image, plus a repeat near the end of each long pause.
struct FrameSequence {
    /// The shortest pause, in seconds. An image that lasts less may just have been duplicated by the recorder.
    private static let minPause: Double = 0.15

    private(set) var frames: [SmoothedFrame] = []
    private var lastBitmap: Bitmap?
    /// The median interval between frames, in seconds.
    private let medianDelay: Double

    private let frameRate: FrameRate?

    /// Creates an empty sequence. `times` holds the timestamps of all frames in the file.
    init(times: [Double]) {
        medianDelay = zip(times, times.dropFirst()).map { $1 - $0 }.median
        frameRate = FrameRate(times: times)
    }

    mutating func append(_ frame: DecodedVideo.Frame) {
        guard frame.bitmap !== lastBitmap else { return }
        lastBitmap = frame.bitmap
        let time = frameRate?.exactTime(of: frame.time.seconds) ?? frame.time.seconds
        finish(at: time)
        frames.append(SmoothedFrame(frame.bitmap, time: time))
    }

    /// Ends the last image at `time`. If it lasted long, it is repeated shortly before then.
    mutating func finish(at time: Double) {
        guard var repeated = frames.last else { return }
        let delay = time - repeated.time
        guard delay > max(Self.minPause, 4 * medianDelay) else { return }
        repeated.time = time - 2 * medianDelay
        frames.append(repeated)
    }

    mutating func removeFrames(before index: Int) { frames.removeFirst(index) }

    /// An estimate of the noise in a cell's mean colour, in 8-bit levels. Second differences cancel steady change, and
    /// medians ignore local change.
    var noise: Float {
        frames.indices.dropFirst(2).map { index in
            let (first, second, third) = (frames[index - 2].cells, frames[index - 1].cells, frames[index].cells)
            return stride(from: 0, to: first.count, by: 37).map { (first[$0] - 2 * second[$0] + third[$0]).length / 2 }
                .median
        }.median
    }
}

extension Array where Element: Comparable & AdditiveArithmetic {
    /// The median, or zero for an empty array.
    var median: Element { isEmpty ? .zero : sorted()[count / 2] }
}

extension Array {
    /// Returns at most `limit` evenly spaced elements.
    func subsampled(to limit: Int) -> [Element] { count <= limit ? self : (0..<limit).map { self[$0 * count / limit] } }
}
