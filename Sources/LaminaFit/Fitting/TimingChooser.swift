import Glibc
import LaminaGraphics
import LaminaScene

/// Chooses the simplest timing that accounts for a signal as well as any other does.
struct TimingChooser {
    private static let curveSeeds: [Curve] = [
        Curve(0.34, 1.56, 0.64, 1), Curve(0.6, -0.4, 0.4, 1.4), Curve(0.16, 1, 0.3, 1), Curve(0.7, 0, 0.3, 1),
    ]
    private static let critical: FittedTiming.Shape = .spring(dampingFraction: 1)

    private let signal: Signal
    /// This fitter lets an end that was out of sight lie anywhere.
    private let free: TimingFitter
    /// This one holds such an end to the value that it is likely to have had.
    private let pinned: TimingFitter?

    init(_ signal: Signal) {
        self.signal = signal
        free = TimingFitter(signal, trustsGuesses: false)
        let hasGuess = signal.hiddenStart?.guess != nil || signal.hiddenEnd?.guess != nil
        pinned = hasGuess ? TimingFitter(signal, trustsGuesses: true) : nil
    }

    private var isPartlyHidden: Bool { signal.hiddenStart != nil || signal.hiddenEnd != nil }

    /// The best fit, whether it is good or not.
    var best: Fit {
        let named = either { fitter in FittedTiming.namedCurves.map { fitter.fit($0, .seconds) } }
        let common = either { fitter in FittedTiming.otherCurves.map { fitter.fit($0, .seconds) } }
        let presets = either { fitter in FittedTiming.presets.map(fitter.fit) }
        let critical = either { [$0.fit(Self.critical, .seconds)] }
        let spring = either { fitter in [0.2, 0.5, 0.9, 1.6].map { fitter.fit(.spring(dampingFraction: $0), .shape) } }
        // Where the start was not seen, a start with speed looks like one from further away.
        let thrown = signal.hiddenStart == nil ? thrownSprings : []
        let simplest = Self.nearest([named, presets])
        let plain = critical.fit.error <= hypot(1.2 * simplest.fit.error, 0.002) ? critical : simplest
        let curve = freeCurve(near: [named, common])
        let all = [plain, Self.nearest([common, spring])] + thrown.prefix(1) + curve + thrown.dropFirst()
        // The tail of one timing is the tail of many, so one that contradicts the guess at its start comes last.
        func isPlausible(_ candidate: Candidate) -> Bool {
            pinned == nil || signal.hiddenEnd != nil || candidate.fitter.trustsGuesses
                || candidate.fit.timing.shape == Self.critical
        }
        let tiers = all.filter(isPlausible) + all.filter { !isPlausible($0) }
        return choose(among: tiers, rivals: [named, common, critical, spring])
    }

    /// The best spring that starts with speed at the first sample, as on the release of a flick.
    var release: Fit { choose(among: thrownSprings, rivals: []) }

    private typealias Candidate = (fit: Fit, fitter: TimingFitter)

    private static func nearest(_ candidates: [Candidate]) -> Candidate {
        candidates.min { $0.fit.error < $1.fit.error } ?? candidates[0]
    }

    /// A guess at a hidden end is used unless the samples speak against it.
    private func either(_ fits: (TimingFitter) -> [Fit]) -> Candidate {
        let loose = Self.nearest(fits(free).map { ($0, free) })
        guard let pinned else { return loose }
        let held = Self.nearest(fits(pinned).map { ($0, pinned) })
        return held.fit.error < 1.2 * loose.fit.error + 0.0005 ? held : loose
    }

    private var thrownSprings: [Candidate] {
        [
            either { [$0.fitThrown(dampingFraction: 1, .seconds)] },
            either { fitter in [0.4, 0.8].map { fitter.fitThrown(dampingFraction: $0, .shape) } },
        ]
    }

    /// A free curve says nothing of what was not seen, so it needs both ends or a guess at each.
    private func freeCurve(near others: [Candidate]) -> [Candidate] {
        guard [signal.hiddenStart, signal.hiddenEnd].allSatisfy({ $0 == nil || $0?.guess != nil }) else { return [] }
        let fitter = pinned ?? free
        let seeds = others.map(\.fit.timing.shape) + Self.curveSeeds.map(FittedTiming.Shape.curve)
        let fits = seeds.map { fitter.fit($0, .shape) }.filter { !$0.hesitates && abs($0.travel) < 1.4 * signal.range }
        return fits.isEmpty ? [] : [Self.nearest(fits.map { ($0, fitter) })]
    }

    /// `tiers` go from the simplest to the freest.
    private func choose(among tiers: [Candidate], rivals: [Candidate]) -> Fit {
        let usable = tiers.filter(\.fit.hasEnoughSamples)
        let closest = Self.nearest(usable.isEmpty ? [tiers[0]] : usable)
        let chosen = usable.first { isAsGood($0.fit, as: closest.fit) } ?? closest
        let roundings = [20, 100, 1000].lazy.map { chosen.fitter.rounded(chosen.fit, to: $0) }
        var fit = roundings.first { isAsGood($0, as: chosen.fit, slack: 0.4) } ?? chosen.fit
        fit.isPartlyHidden = isPartlyHidden
        // A thing that leaves the view early fits several timings, which end quite differently.
        if signal.hiddenEnd != nil, signal.range < 0.8 * abs(fit.travel) {
            let others = rivals.map(\.fit) + neighbours(of: fit.timing.shape)
            let isAmbiguous = others.contains { $0.error < 1.5 * fit.error && $0.gap(to: fit) > 0.04 }
            fit.isUndetermined = fit.isUndetermined || fit.sampleCount < 6 || isAmbiguous
        }
        return fit
    }

    /// Fits the springs that are a little more and a little less damped.
    private func neighbours(of shape: FittedTiming.Shape) -> [Fit] {
        guard case .spring(let damping) = shape else { return [] }
        return [0.8, 1.25].map { free.fit(.spring(dampingFraction: damping * $0), .seconds) }
    }

    private func isAsGood(_ fit: Fit, as other: Fit, slack: Double = 1) -> Bool {
        // The less of a motion is seen, the less a small error says.
        let floor = isPartlyHidden || fit.velocity != 0 ? 0.001 : 0.0035
        // A free curve also follows the noise, so its error is too low.
        let isFavoured = fit.timing.shape == Self.critical && fit.velocity == 0
        let ratio = other.isFreeCurve && isFavoured ? 1.6 : 1 + 0.2 * slack
        return fit.error <= hypot(other.error * ratio, floor * slack)
    }
}
