import LaminaGraphics
import LaminaMedia

/// The frames of a recording that tell something: each new picture, and each long pause once more near its end.
struct Reel {
    /// In seconds. A picture that stays for less may be one that the recorder repeated.
    private static let shortestPause: Double = 0.15

    private(set) var stills: [Still] = []
    private var lastBitmap: Bitmap?
    /// Most frames follow one another after so many seconds.
    private let usualDelay: Double

    private let frameRate: FrameRate?

    /// `times` are those of all frames in the file.
    init(times: [Double]) {
        usualDelay = zip(times, times.dropFirst()).map { $1 - $0 }.median
        frameRate = FrameRate(times: times)
    }

    mutating func append(_ frame: Footage.Frame) {
        guard frame.bitmap !== lastBitmap else { return }
        lastBitmap = frame.bitmap
        let time = frameRate?.exactTime(of: frame.time.seconds) ?? frame.time.seconds
        finish(at: time)
        stills.append(Still(frame.bitmap, time: time))
    }

    /// Ends the last picture. If it has stayed for long, it is repeated shortly before that time.
    mutating func finish(at time: Double) {
        guard var still = stills.last else { return }
        let delay = time - still.time
        guard delay > max(Self.shortestPause, 4 * usualDelay) else { return }
        still.time = time - 2 * usualDelay
        stills.append(still)
    }

    mutating func removeFrames(before index: Int) { stills.removeFirst(index) }

    /// In levels: how much the mean colour of a cell wavers where nothing happens. Second differences leave out what
    /// changes evenly, and medians what changes in only a part.
    var noise: Float {
        stills.indices.dropFirst(2).map { index in
            let (first, second, third) = (stills[index - 2].cells, stills[index - 1].cells, stills[index].cells)
            return stride(from: 0, to: first.count, by: 37).map { (first[$0] - 2 * second[$0] + third[$0]).length / 2 }
                .median
        }.median
    }
}

extension Array where Element: Comparable & AdditiveArithmetic {
    /// Zero if there is nothing.
    var median: Element { isEmpty ? .zero : sorted()[count / 2] }
}

extension Array {
    /// At most so many, evenly spaced.
    func thinned(to limit: Int) -> [Element] { count <= limit ? self : (0..<limit).map { self[$0 * count / limit] } }
}
