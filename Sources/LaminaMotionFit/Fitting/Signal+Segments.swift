extension Signal {
    /// A time range of a signal, with the timing that fits it best.
    struct Segment {
        let from: Double
        let to: Double
        let fit: TimingFit
        var isGood: Bool
    }

    /// The shortest pause that counts as a rest, in seconds. A shorter one is only a change of direction.
    private static let minRestDuration: Double = 0.08
    private static let maxLegs: Int = 14

    /// Splits the signal into one segment per motion. Each takes as many legs as one timing can explain, since an
    /// oscillating spring has several.
    var segments: [Segment] {
        let legs = legs
        // The sample index at which a segment would start, for each leg that it could start with.
        let cuts =
            [0] + zip(legs, legs.dropFirst()).map { ($0.upperBound + $1.lowerBound + 1) / 2 } + [samples.count - 1]
        func isRest(before leg: Int) -> Bool {
            leg == 0 || leg == legs.count
                || samples[legs[leg].lowerBound].time - samples[legs[leg - 1].upperBound].time >= Self.minRestDuration
        }
        func segment(_ first: Int, _ end: Int) -> Segment {
            let fit = TimingModelSelector(self[cuts[first]...cuts[end]]).best
            // Any short leg of a zigzag fits some curve, so a segment must either lie between rests or be large.
            let standsOut =
                isRest(before: first) && isRest(before: end) || fit.sampleCount >= 8 && abs(fit.travel) > 0.55 * range
            return Segment(
                from: samples[legs[first].lowerBound].time, to: samples[legs[end - 1].upperBound].time, fit: fit,
                isGood: fit.isGood && standsOut)
        }
        var segments: [Segment] = []
        var first = 0
        // The first leg since the last rest, and the number of segments at that point.
        var run = (leg: 0, count: 0)
        while first < legs.count {
            if isRest(before: first) { run = (first, segments.count) }
            let ends = (first + 1...farthestEnd(of: legs, from: first)).reversed()
            if let (end, good) = ends.lazy.map({ ($0, segment(first, $0)) }).first(where: \.1.isGood) {
                segments.append(good)
                first = end
            } else {
                first = (first + 1...legs.count).first(where: isRest) ?? legs.count
                let whole = segment(run.leg, first)
                let released = release(among: legs[run.leg..<first], upTo: cuts[first])
                let unfitted = Segment(from: whole.from, to: released?.from ?? whole.to, fit: whole.fit, isGood: false)
                segments[run.count...] = [unfitted] + [released].compactMap(\.self)
            }
        }
        return Self.rejectingDragPauses(segments)
    }

    /// Rejects segments that are really part of a drag. A finger that pauses and then continues in the same direction
    /// leaves a range that looks like a motion of its own.
    private static func rejectingDragPauses(_ segments: [Segment]) -> [Segment] {
        var segments = segments
        for index in segments.indices.dropLast().reversed() {
            let (segment, next) = (segments[index], segments[index + 1])
            guard next.from - segment.to < 0.45, next.fit.travel / segment.fit.travel > 0.3 else { continue }
            let isRough = next.from - segment.to < 0.15 && max(segment.fit.error, next.fit.error) > 0.01
            if isRough, next.fit.velocity == 0 { segments[index + 1].isGood = false }
            if !segments[index + 1].isGood { segments[index].isGood = false }
        }
        return segments
    }

    /// Finds the earliest time from which a spring with an initial velocity explains the remaining samples, as after a
    /// flick.
    private func release(among legs: ArraySlice<ClosedRange<Int>>, upTo end: Int) -> Segment? {
        guard let first = legs.first?.lowerBound, let last = legs.last?.upperBound, last - first > 8 else { return nil }
        let totalRange = self[first...end].range
        for start in Array(first + 2..<last - 6).suffix(90).subsampled(to: 30) {
            let part = released(start...end)
            // The tail of any decelerating motion looks like a spring, so a good fraction of the distance must remain.
            guard part.range > 0.25 * totalRange, part.hiddenEnd == nil else { return nil }
            let fit = TimingModelSelector(part).release
            guard fit.isGood, fit.error < 0.002 + 0.15 * fit.jitterError, fit.sampleCount >= 10 else { continue }
            return Segment(from: samples[start].time, to: samples[last].time, fit: fit, isGood: true)
        }
        return nil
    }

    /// Returns the end of the longest run of legs from `first` that one timing could explain. No timing swings all the
    /// way back to its start.
    private func farthestEnd(of legs: [ClosedRange<Int>], from first: Int) -> Int {
        var largest = travel(over: legs[first])
        for index in legs.indices.dropFirst(first + 1) {
            let travel = travel(over: legs[index])
            if index - first == Self.maxLegs || (0.9...1.6).contains(-travel / largest) { return index }
            if abs(travel) > abs(largest) { largest = travel }
        }
        return legs.count
    }
}
