import Glibc
import LaminaGraphics
import LaminaModel

/// Selects the simplest timing that explains a signal about as well as any other.
struct TimingModelSelector {
    private static let curveSeeds: [Curve] = [
        Curve(0.34, 1.56, 0.64, 1), Curve(0.6, -0.4, 0.4, 1.4), Curve(0.16, 1, 0.3, 1), Curve(0.7, 0, 0.3, 1),
    ]
    private static let critical: FittedTiming.Shape = .spring(dampingFraction: 1)

    private let signal: Signal
    /// The fitter that leaves hidden endpoints unconstrained.
    private let free: TimingFitter
    /// The fitter that pins hidden endpoints to their estimated values, if there are any estimates.
    private let pinned: TimingFitter?

    init(_ signal: Signal) {
        self.signal = signal
        free = TimingFitter(signal, trustsGuesses: false)
        let hasGuess = signal.hiddenStart?.guess != nil || signal.hiddenEnd?.guess != nil
        pinned = hasGuess ? TimingFitter(signal, trustsGuesses: true) : nil
    }

    private var isPartlyHidden: Bool { signal.hiddenStart != nil || signal.hiddenEnd != nil }

    /// The best fit, which may still not be acceptable.
    var best: TimingFit {
        let named = bestCandidate { fitter in FittedTiming.namedCurves.map { fitter.fit($0, .seconds) } }
        let common = bestCandidate { fitter in FittedTiming.otherCurves.map { fitter.fit($0, .seconds) } }
        let presets = bestCandidate { fitter in FittedTiming.presets.map(fitter.fit) }
        let critical = bestCandidate { [$0.fit(Self.critical, .seconds)] }
        let spring = bestCandidate { fitter in
            [0.2, 0.5, 0.9, 1.6].map { fitter.fit(.spring(dampingFraction: $0), .shape) }
        }
        // If the start was not observed, an initial velocity cannot be told from a start further away.
        let withVelocity = signal.hiddenStart == nil ? springsWithVelocity : []
        let simplest = Self.lowestError([named, presets])
        let plain = critical.fit.error <= hypot(1.2 * simplest.fit.error, 0.002) ? critical : simplest
        let curve = freeCurve(near: [named, common])
        let all =
            [plain, Self.lowestError([common, spring])] + withVelocity.prefix(1) + curve + withVelocity.dropFirst()
        // The tail of one timing is the tail of many, so one that contradicts the guess at its start comes last.
        func agreesWithGuess(_ candidate: Candidate) -> Bool {
            pinned == nil || signal.hiddenEnd != nil || candidate.fitter.trustsGuesses
                || candidate.fit.timing.shape == Self.critical
        }
        let tiers = all.filter(agreesWithGuess) + all.filter { !agreesWithGuess($0) }
        return choose(among: tiers, rivals: [named, common, critical, spring])
    }

    /// The best spring that starts at the first sample with an initial velocity, as on the release of a flick.
    var release: TimingFit { choose(among: springsWithVelocity, rivals: []) }

    private typealias Candidate = (fit: TimingFit, fitter: TimingFitter)

    private static func lowestError(_ candidates: [Candidate]) -> Candidate {
        candidates.min { $0.fit.error < $1.fit.error } ?? candidates[0]
    }

    /// Runs `fits` with both fitters. The result with pinned endpoints is preferred unless it is clearly worse.
    private func bestCandidate(_ fits: (TimingFitter) -> [TimingFit]) -> Candidate {
        let freeResult = Self.lowestError(fits(free).map { ($0, free) })
        guard let pinned else { return freeResult }
        let pinnedResult = Self.lowestError(fits(pinned).map { ($0, pinned) })
        return pinnedResult.fit.error < 1.2 * freeResult.fit.error + 0.0005 ? pinnedResult : freeResult
    }

    private var springsWithVelocity: [Candidate] {
        [
            bestCandidate { [$0.fitWithVelocity(dampingFraction: 1, .seconds)] },
            bestCandidate { fitter in [0.4, 0.8].map { fitter.fitWithVelocity(dampingFraction: $0, .shape) } },
        ]
    }

    /// Fits an arbitrary Bézier curve. That cannot extrapolate, so each endpoint must be observed or estimated.
    private func freeCurve(near others: [Candidate]) -> [Candidate] {
        guard [signal.hiddenStart, signal.hiddenEnd].allSatisfy({ $0 == nil || $0?.guess != nil }) else { return [] }
        let fitter = pinned ?? free
        let seeds = others.map(\.fit.timing.shape) + Self.curveSeeds.map(FittedTiming.Shape.curve)
        let fits = seeds.map { fitter.fit($0, .shape) }.filter { !$0.hesitates && abs($0.travel) < 1.4 * signal.range }
        return fits.isEmpty ? [] : [Self.lowestError(fits.map { ($0, fitter) })]
    }

    /// Picks the simplest adequate fit and rounds its parameters. `tiers` is ordered from the fewest to the most free
    /// parameters.
    private func choose(among tiers: [Candidate], rivals: [Candidate]) -> TimingFit {
        let usable = tiers.filter(\.fit.hasEnoughSamples)
        let closest = Self.lowestError(usable.isEmpty ? [tiers[0]] : usable)
        let chosen = usable.first { isAsGood($0.fit, as: closest.fit) } ?? closest
        let roundings = [20, 100, 1000].lazy.map { chosen.fitter.rounded(chosen.fit, to: $0) }
        var fit = roundings.first { isAsGood($0, as: chosen.fit, slack: 0.4) } ?? chosen.fit
        fit.isPartlyHidden = isPartlyHidden
        // An element that leaves the view early fits several timings whose ends differ widely.
        if signal.hiddenEnd != nil, signal.range < 0.8 * abs(fit.travel) {
            let others = rivals.map(\.fit) + neighbors(of: fit.timing.shape)
            let isAmbiguous = others.contains { $0.error < 1.5 * fit.error && $0.maxDifference(to: fit) > 0.04 }
            fit.isUndetermined = fit.isUndetermined || fit.sampleCount < 6 || isAmbiguous
        }
        return fit
    }

    /// Fits springs with slightly more and slightly less damping.
    private func neighbors(of shape: FittedTiming.Shape) -> [TimingFit] {
        guard case .spring(let damping) = shape else { return [] }
        return [0.8, 1.25].map { free.fit(.spring(dampingFraction: damping * $0), .seconds) }
    }

    private func isAsGood(_ fit: TimingFit, as other: TimingFit, slack: Double = 1) -> Bool {
        // The less of a motion is observed, the less a small error proves.
        let floor = isPartlyHidden || fit.velocity != 0 ? 0.001 : 0.0035
        // A free curve also fits the noise, so its error is understated.
        let isCriticalSpringFromRest = fit.timing.shape == Self.critical && fit.velocity == 0
        let ratio = other.isFreeCurve && isCriticalSpringFromRest ? 1.6 : 1 + 0.2 * slack
        return fit.error <= hypot(other.error * ratio, floor * slack)
    }
}
