/// A time series of one measured value.
struct Signal {
    struct Sample {
        /// The time of the sample, in seconds.
        let time: Double
        let value: Double
    }

    /// An end of the signal at which the element was out of sight, with an estimate of its value there if one is
    /// available.
    struct HiddenEndpoint {
        var guess: Double?
    }

    let samples: [Sample]
    var hiddenStart: HiddenEndpoint?
    var hiddenEnd: HiddenEndpoint?
    /// The typical difference between a frame's timestamp and the instant that it shows, in seconds.
    private(set) var jitter: Double = 0

    /// True if the signal starts in mid-motion, at a candidate instant for a release, so a fit must start at the first
    /// sample.
    private(set) var startsAtRelease: Bool = false

    /// Creates a signal, dropping samples from frames that were duplicated in mid-motion, because their timestamps are
    /// misleading.
    init(_ all: [Sample]) {
        let range = (all.map(\.value).max() ?? 0) - (all.map(\.value).min() ?? 0)
        var kept = Array(all.prefix(1))
        var intervals: [Double] = []
        for (index, sample) in all.enumerated().dropFirst() {
            let last = kept[kept.count - 1]
            let before = kept.count > 1 ? last.value - kept[kept.count - 2].value : 0
            let threshold = max(abs(before) * 0.15, range * 0.001)
            let next = all[index...].prefix { $0.time - last.time < 0.15 }.first {
                abs($0.value - last.value) > threshold
            }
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
        // A recorder captures whatever the screen last showed, which at 60 Hz is up to 17 ms old.
        jitter = 0.3 * min(max(gaps.median, intervals.median), 1 / 60)
    }

    private init(samples: ArraySlice<Sample>, of whole: Signal) {
        self.samples = Array(samples)
        hiddenStart = samples.startIndex == 0 ? whole.hiddenStart : nil
        hiddenEnd = samples.endIndex == whole.samples.count ? whole.hiddenEnd : nil
        jitter = whole.jitter
    }

    /// Returns part of the signal. An end at which it is at rest counts as observed, and one at which it is still
    /// moving counts as hidden.
    subscript(indices: ClosedRange<Int>) -> Signal {
        var part = Signal(samples: samples[indices], of: self)
        let steps = zip(part.samples, part.samples.dropFirst()).map { abs($1.value - $0.value) }
        let largest = steps.max() ?? 0
        func end(_ hidden: HiddenEndpoint?, steps: ArraySlice<Double>, value: Double) -> HiddenEndpoint? {
            if steps.allSatisfy({ $0 < 0.01 * largest }) { return nil }
            return hidden ?? (steps.first ?? 0 > 0.2 * largest ? HiddenEndpoint(guess: value) : nil)
        }
        part.hiddenStart = end(part.hiddenStart, steps: steps.prefix(2), value: part.first.value)
        part.hiddenEnd = end(part.hiddenEnd, steps: steps.reversed().prefix(2), value: part.last.value)
        return part
    }

    /// Returns part of the signal, to be fitted as a release at the first of `indices`.
    func released(_ indices: ClosedRange<Int>) -> Signal {
        var part = self[indices]
        part.hiddenStart = nil
        part.startsAtRelease = true
        return part
    }

    /// Returns true if the recording freezes for several frames during the motion and then jumps by more than
    /// `distance`.
    func skipsFrames(during moving: [Sample], by distance: Double) -> Bool {
        guard let start = moving.first?.time, let end = moving.last?.time else { return false }
        let steps = zip(samples, samples.dropFirst()).filter { $0.0.time >= start && $0.0.time <= end }
        let usual = steps.map { $1.time - $0.time }.median
        return steps.contains { $1.time - $0.time > 4.5 * usual && abs($1.value - $0.value) > distance }
    }

    var range: Double { (samples.map(\.value).max() ?? 0) - (samples.map(\.value).min() ?? 0) }
    var first: Sample { samples[0] }
    var last: Sample { samples[samples.count - 1] }

    /// The signal's "legs": the ranges of samples over which the value changes monotonically without a pause.
    var legs: [ClosedRange<Int>] {
        let speeds = zip(samples, samples.dropFirst()).map { ($1.value - $0.value) / max($1.time - $0.time, 1e-3) }
        let minSpeed = 0.04 * (speeds.map(abs).sorted().dropLast(speeds.count / 30).last ?? 0)
        var legs: [ClosedRange<Int>] = []
        for (index, speed) in speeds.enumerated() where abs(speed) > minSpeed {
            if let last = legs.last, last.upperBound == index, speed * speeds[index - 1] > 0 {
                legs[legs.count - 1] = last.lowerBound...index + 1
            } else {
                legs.append(index...index + 1)
            }
        }
        let range = range
        return legs.filter { abs(travel(over: $0)) > 0.03 * range }
    }

    func travel(over indices: ClosedRange<Int>) -> Double {
        samples[indices.upperBound].value - samples[indices.lowerBound].value
    }
}
