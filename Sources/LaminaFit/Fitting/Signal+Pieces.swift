extension Signal {
    /// A stretch of a signal, and the timing that comes nearest to it.
    struct Piece {
        let from: Double
        let to: Double
        let fit: TimingFitter.Fit
        let isGood: Bool
    }

    /// In seconds. A shorter halt is only a turn.
    private static let shortestRest: Double = 0.08
    private static let mostLegs: Int = 14

    /// One for each motion in it. Each takes as many legs as one timing accounts for, as a spring has several.
    var pieces: [Piece] {
        let legs = legs
        // Where a piece that begins with each leg begins.
        let cuts =
            [0] + zip(legs, legs.dropFirst()).map { ($0.upperBound + $1.lowerBound + 1) / 2 } + [samples.count - 1]
        func isRest(before leg: Int) -> Bool {
            leg == 0 || leg == legs.count
                || samples[legs[leg].lowerBound].time - samples[legs[leg - 1].upperBound].time >= Self.shortestRest
        }
        func piece(_ first: Int, _ end: Int) -> Piece {
            let fit = TimingFitter.fit(self[cuts[first]...cuts[end]])
            // Any short leg of a zigzag fits some curve.
            let standsOut =
                isRest(before: first) && isRest(before: end) || fit.evidence >= 8 && abs(fit.travel) > 0.55 * range
            return Piece(
                from: samples[legs[first].lowerBound].time, to: samples[legs[end - 1].upperBound].time, fit: fit,
                isGood: fit.isGood && standsOut)
        }
        var pieces: [Piece] = []
        var first = 0
        // The first leg since the last rest, and how many pieces there were then.
        var run = (leg: 0, count: 0)
        while first < legs.count {
            if isRest(before: first) { run = (first, pieces.count) }
            let ends = (first + 1...farthestEnd(of: legs, from: first)).reversed()
            if let (end, good) = ends.lazy.map({ ($0, piece(first, $0)) }).first(where: \.1.isGood) {
                pieces.append(good)
                first = end
            } else {
                first = (first + 1...legs.count).first(where: isRest) ?? legs.count
                let whole = piece(run.leg, first)
                pieces[run.count...] = [Piece(from: whole.from, to: whole.to, fit: whole.fit, isGood: false)]
            }
        }
        return pieces
    }

    /// No timing comes all the way back.
    private func farthestEnd(of legs: [ClosedRange<Int>], from first: Int) -> Int {
        var largest = travel(over: legs[first])
        for index in legs.indices.dropFirst(first + 1) {
            let travel = travel(over: legs[index])
            if index - first == Self.mostLegs || (0.9...1.6).contains(-travel / largest) { return index }
            if abs(travel) > abs(largest) { largest = travel }
        }
        return legs.count
    }
}
