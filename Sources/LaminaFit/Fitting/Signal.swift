/// A measured value over time.
struct Signal {
    struct Sample {
        /// In seconds.
        let time: Double
        let value: Double
    }

    /// An end at which the thing was out of sight, with the value that it is likely to have had.
    struct Hidden {
        var guess: Double?
    }

    let samples: [Sample]
    var hiddenStart: Hidden?
    var hiddenEnd: Hidden?
    /// In seconds: how far a frame's time may be from the instant that it shows.
    private(set) var jitter: Double = 0

    /// It says whether the signal begins in the midst of a motion, at an instant at which another may take over.
    private(set) var isCutFromMotion: Bool = false

    /// Leaves out frames that only repeat the one before in the midst of a motion, as their time is not their own.
    init(_ all: [Sample]) {
        let range = (all.map(\.value).max() ?? 0) - (all.map(\.value).min() ?? 0)
        var kept = Array(all.prefix(1))
        var intervals: [Double] = []
        for (index, sample) in all.enumerated().dropFirst() {
            let last = kept[kept.count - 1]
            let before = kept.count > 1 ? last.value - kept[kept.count - 2].value : 0
            let least = max(abs(before) * 0.15, range * 0.001)
            let next = all[index...].prefix { $0.time - last.time < 0.15 }.first { abs($0.value - last.value) > least }
            if abs(sample.value - last.value) < abs(before) * 0.15, abs(before) > range * 0.002, let next,
                (next.value - last.value) / before > 0.2
            {
                intervals.append(sample.time - all[index - 1].time)
            } else {
                kept.append(sample)
            }
        }
        samples = kept
        let gaps = zip(kept, kept.dropFirst()).map { $1.time - $0.time }
        // A recorder takes whatever picture the screen last showed, which at 60 a second is up to 17 ms old.
        jitter = 0.3 * min(max(gaps.median, intervals.median), 1 / 60)
    }

    private init(samples: ArraySlice<Sample>, of whole: Signal) {
        self.samples = Array(samples)
        hiddenStart = samples.startIndex == 0 ? whole.hiddenStart : nil
        hiddenEnd = samples.endIndex == whole.samples.count ? whole.hiddenEnd : nil
        jitter = whole.jitter
    }

    /// An end at which the part rests counts as seen, and one at which it is still moving as hidden.
    subscript(places: ClosedRange<Int>) -> Signal {
        var part = Signal(samples: samples[places], of: self)
        let steps = zip(part.samples, part.samples.dropFirst()).map { abs($1.value - $0.value) }
        let largest = steps.max() ?? 0
        func end(_ hidden: Hidden?, steps: ArraySlice<Double>, value: Double) -> Hidden? {
            if steps.allSatisfy({ $0 < 0.01 * largest }) { return nil }
            return hidden ?? (steps.first ?? 0 > 0.2 * largest ? Hidden(guess: value) : nil)
        }
        part.hiddenStart = end(part.hiddenStart, steps: steps.prefix(2), value: part.first.value)
        part.hiddenEnd = end(part.hiddenEnd, steps: steps.reversed().prefix(2), value: part.last.value)
        return part
    }

    /// Returns the part that a release at the first of these places would account for.
    func released(_ places: ClosedRange<Int>) -> Signal {
        var part = self[places]
        part.hiddenStart = nil
        part.isCutFromMotion = true
        return part
    }

    /// Says whether the picture stands for several frames while it should move, and then jumps by over `distance`.
    func skipsFrames(during moving: [Sample], by distance: Double) -> Bool {
        guard let start = moving.first?.time, let end = moving.last?.time else { return false }
        let steps = zip(samples, samples.dropFirst()).filter { $0.0.time >= start && $0.0.time <= end }
        let usual = steps.map { $1.time - $0.time }.median
        return steps.contains { $1.time - $0.time > 4.5 * usual && abs($1.value - $0.value) > distance }
    }

    var range: Double { (samples.map(\.value).max() ?? 0) - (samples.map(\.value).min() ?? 0) }
    var first: Sample { samples[0] }
    var last: Sample { samples[samples.count - 1] }

    /// The runs of samples over which the value goes one way without a halt.
    var legs: [ClosedRange<Int>] {
        let speeds = zip(samples, samples.dropFirst()).map { ($1.value - $0.value) / max($1.time - $0.time, 1e-3) }
        let least = 0.04 * (speeds.map(abs).sorted().dropLast(speeds.count / 30).last ?? 0)
        var legs: [ClosedRange<Int>] = []
        for (index, speed) in speeds.enumerated() where abs(speed) > least {
            if let last = legs.last, last.upperBound == index, speed * speeds[index - 1] > 0 {
                legs[legs.count - 1] = last.lowerBound...index + 1
            } else {
                legs.append(index...index + 1)
            }
        }
        let range = range
        return legs.filter { abs(travel(over: $0)) > 0.03 * range }
    }

    func travel(over places: ClosedRange<Int>) -> Double {
        samples[places.upperBound].value - samples[places.lowerBound].value
    }
}
