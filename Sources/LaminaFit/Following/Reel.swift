import LaminaGraphics
import LaminaMedia

/// The frames of a recording that tell something: each new picture, and each long pause once more near its end.
struct Reel {
    /// In seconds. A picture that stays for less may be one that the recorder repeated.
    private static let shortestPause: Double = 0.15

    let stills: [Still]
    /// In levels: how much the mean colour of a cell wavers where nothing happens.
    let noise: Float

    init(_ footage: Footage) {
        let frames = footage.frames
        let fresh = frames.indices.filter { $0 == 0 || frames[$0].bitmap !== frames[$0 - 1].bitmap }.map { frames[$0] }
        let times = (fresh.map(\.time) + [footage.end]).map(\.seconds)
        let usualDelay = zip(times, times.dropFirst()).map { $1 - $0 }.median
        var stills: [Still] = []
        for (index, frame) in fresh.enumerated() {
            var still = Still(frame.bitmap, time: times[index])
            stills.append(still)
            guard times[index + 1] - times[index] > max(Self.shortestPause, 4 * usualDelay) else { continue }
            still.time = times[index + 1] - 2 * usualDelay
            stills.append(still)
        }
        self.stills = stills
        noise = Self.noise(in: stills)
    }

    /// Second differences leave out what changes evenly, and medians what changes in only a part.
    private static func noise(in stills: [Still]) -> Float {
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
