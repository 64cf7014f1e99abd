extension Signal {
    /// A stretch of a signal, and the timing that comes nearest to it.
    struct Piece {
        let from: Double
        let to: Double
        let fit: Fit
        var isGood: Bool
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
            let fit = TimingChooser(self[cuts[first]...cuts[end]]).best
            // Any short leg of a zigzag fits some curve.
            let standsOut =
                isRest(before: first) && isRest(before: end) || fit.sampleCount >= 8 && abs(fit.travel) > 0.55 * range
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
                let released = release(among: legs[run.leg..<first], upTo: cuts[first])
                let misfit = Piece(from: whole.from, to: released?.from ?? whole.to, fit: whole.fit, isGood: false)
                pieces[run.count...] = [misfit] + [released].compactMap(\.self)
            }
        }
        return Self.withoutPausesInDrags(pieces)
    }

    /// A finger that halts and then goes on the same way leaves a stretch that looks like a motion of its own.
    private static func withoutPausesInDrags(_ pieces: [Piece]) -> [Piece] {
        var pieces = pieces
        for index in pieces.indices.dropLast().reversed() {
            let (piece, next) = (pieces[index], pieces[index + 1])
            guard next.from - piece.to < 0.45, next.fit.travel / piece.fit.travel > 0.3 else { continue }
            let isRough = next.from - piece.to < 0.15 && max(piece.fit.error, next.fit.error) > 0.01
            if isRough, next.fit.velocity == 0 { pieces[index + 1].isGood = false }
            if !pieces[index + 1].isGood { pieces[index].isGood = false }
        }
        return pieces
    }

    /// Finds the earliest instant from which a spring with speed accounts for the rest, as after a flick.
    private func release(among legs: ArraySlice<ClosedRange<Int>>, upTo end: Int) -> Piece? {
        guard let first = legs.first?.lowerBound, let last = legs.last?.upperBound, last - first > 8 else { return nil }
        let whole = self[first...end].range
        for start in Array(first + 2..<last - 6).suffix(90).thinned(to: 30) {
            let part = released(start...end)
            // The end of any slowing motion looks like a spring, so a good share of the way has to be left.
            guard part.range > 0.25 * whole, part.hiddenEnd == nil else { return nil }
            let fit = TimingChooser(part).release
            guard fit.isGood, fit.error < 0.002 + 0.15 * fit.jitterError, fit.sampleCount >= 10 else { continue }
            return Piece(from: samples[start].time, to: samples[last].time, fit: fit, isGood: true)
        }
        return nil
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
