import Glibc
import LaminaGraphics
import LaminaModel

/// Fits one kind of timing to a signal by non-linear least squares.
struct TimingFitter {
    /// Which parameters may vary besides the start time. `shape` includes `seconds`.
    enum FreeParameters { case none, seconds, shape }

    let trustsGuesses: Bool
    private let signal: Signal
    /// The values that the start and the end are pulled towards, and the weight of each.
    private let endpointPriors: [(value: Double, weight: Double)]
    private let range: Double

    init(_ signal: Signal, trustsGuesses: Bool) {
        self.signal = signal
        self.trustsGuesses = trustsGuesses
        range = max(signal.range, 1e-9)
        endpointPriors = [(signal.first, signal.hiddenStart), (signal.last, signal.hiddenEnd)].map { sample, hidden in
            guard let hidden else { return (sample.value, 0.1) }
            return hidden.guess.flatMap { trustsGuesses ? ($0, 2) : nil } ?? (sample.value, 0.0002)
        }
    }

    func fit(_ shape: FittedTiming.Shape, _ freeParameters: FreeParameters) -> TimingFit {
        optimize(initialGuess(shape), freeParameters)
    }

    func fit(_ preset: FittedTiming) -> TimingFit {
        optimize(TimingFit(timing: preset, start: initialGuess(preset.shape).start), .none)
    }

    /// Fits a spring that has an initial velocity.
    func fitWithVelocity(dampingFraction: Double, _ freeParameters: FreeParameters) -> TimingFit {
        var fit = initialGuess(.spring(dampingFraction: dampingFraction))
        fit.velocity = .pi / fit.timing.seconds
        fit.start = signal.startsAtRelease ? signal.first.time : fit.start + 0.06 * fit.timing.seconds
        return optimize(fit, freeParameters)
    }

    /// Rounds the parameters to multiples of `1 / parts` and refits the start time.
    func rounded(_ fit: TimingFit, to parts: Double) -> TimingFit {
        func round(_ number: Double, to parts: Double) -> Double { (number * parts).rounded() / parts }
        var result = fit
        result.timing.seconds = max(round(fit.timing.seconds, to: parts), 1 / parts)
        switch fit.timing.shape {
        case .spring(let damping):
            result.timing.shape = .spring(dampingFraction: max(round(damping, to: parts), 1 / parts))
        case .curve(let curve):
            let points = [curve.x1, curve.y1, curve.x2, curve.y2].map { round($0, to: max(parts, 100)) }
            result.timing.shape = .curve(Curve(points[0], points[1], points[2], points[3]))
        }
        var improved = optimize(result, .none)
        improved.parameterCount = fit.parameterCount
        return improved
    }

    /// Returns a starting point for the optimiser: `shape`, timed to pass 20% and 80% of the distance when the signal
    /// does.
    private func initialGuess(_ shape: FittedTiming.Shape) -> TimingFit {
        let unit = FittedTiming(shape: shape, seconds: 1)
        let travel = endpointPriors[1].value - endpointPriors[0].value
        let crossings = [0.2, 0.8].map { fraction -> (model: Double, signal: Double) in
            let own = stride(from: 0.0, to: 3, by: 0.005).first { unit.progress(after: $0) >= fraction } ?? 3
            let goal = endpointPriors[0].value + fraction * travel
            guard let index = signal.samples.firstIndex(where: { ($0.value - goal) * travel >= 0 }) else {
                return (own, signal.last.time)
            }
            let (before, after) = (signal.samples[max(index - 1, 0)], signal.samples[index])
            return (
                own,
                before.time + (after.time - before.time)
                    * ((goal - before.value) / (after.value - before.value)).clamped(0, 1)
            )
        }
        let seconds = max(
            (crossings[1].signal - crossings[0].signal) / max(crossings[1].model - crossings[0].model, 0.01), 0.02)
        return TimingFit(
            timing: FittedTiming(shape: shape, seconds: seconds),
            start: crossings[0].signal - crossings[0].model * seconds)
    }

    private func optimize(_ fit: TimingFit, _ freeParameters: FreeParameters) -> TimingFit {
        var numbers = [fit.start]
        if freeParameters != .none { numbers.append(log(fit.timing.seconds)) }
        if freeParameters == .shape {
            switch fit.timing.shape {
            case .spring(let damping): numbers.append(log(damping))
            // The x coordinates are parameterised as angles, so that they stay within 0...1 and can still move away
            // from either bound.
            case .curve(let curve):
                numbers += [asin(1.96 * curve.x1 - 0.98), curve.y1, asin(1.96 * curve.x2 - 0.98), curve.y2]
            }
        }
        // The velocity comes last, scaled by the response so that its magnitude is like that of the other parameters.
        let hasVelocity = fit.velocity != 0
        if hasVelocity { numbers.append(fit.velocity * fit.timing.seconds) }
        func candidate(_ all: [Double]) -> TimingFit {
            let numbers = hasVelocity ? Array(all.dropLast()) : all
            var result = TimingFit(timing: fit.timing, start: signal.startsAtRelease ? signal.first.time : numbers[0])
            if numbers.count > 1 { result.timing.seconds = exp(numbers[1].clamped(-5, 5)) }
            if numbers.count == 3 { result.timing.shape = .spring(dampingFraction: exp(numbers[2].clamped(-3.5, 2))) }
            if numbers.count == 6 {
                result.timing.shape = .curve(
                    Curve(
                        (sin(numbers[2]) + 1) / 2, numbers[3].clamped(-2, 3), (sin(numbers[4]) + 1) / 2,
                        numbers[5].clamped(-2, 3)))
            }
            if hasVelocity { result.velocity = all[all.count - 1].clamped(-12, 12) / result.timing.seconds }
            return result
        }
        return scored(
            candidate(LeastSquares.minimum(from: numbers) { misses(of: candidate($0)).residuals }),
            parameterCount: numbers.count
        )
    }

    /// Returns the residuals, after solving for the start value and the travel by linear least squares.
    private func misses(of fit: TimingFit) -> (residuals: [Double], travel: Double) {
        let progress = signal.samples.map { fit.progress(at: $0.time) } + [0, 1]
        let values = signal.samples.map(\.value) + endpointPriors.map(\.value)
        let weights = Array(repeating: 1, count: signal.samples.count) + endpointPriors.map(\.weight)
        var system = LeastSquares(unknowns: 2)
        for index in progress.indices {
            system.add(Point(1, progress[index]), gives: values[index], weight: weights[index] * weights[index])
        }
        let line = system.solved(damping: [1e-12, 1e-12])
        return (progress.indices.map { (line[0] + line[1] * progress[$0] - values[$0]) * weights[$0] / range }, line[1])
    }

    private func scored(_ fit: TimingFit, parameterCount: Int) -> TimingFit {
        let (misses, travel) = misses(of: fit)
        let moving = signal.samples.filter {
            abs(fit.progress(at: $0.time) - 1) > 0.004 && abs(fit.progress(at: $0.time)) > 0.004
        }
        let speeds = moving.map { (fit.progress(at: $0.time + 0.005) - fit.progress(at: $0.time - 0.005)) / 0.01 }
        var result = fit
        result.travel = travel
        // Consecutive samples of the same image count once.
        result.sampleCount =
            moving.count - zip(moving, moving.dropFirst()).count { abs($1.value - $0.value) < 1e-4 * range }
        result.parameterCount = parameterCount
        result.isUndetermined = signal.skipsFrames(during: moving, by: 0.3 * abs(travel))
        result.jitterError =
            signal.jitter * (speeds.reduce(0) { $0 + $1 * $1 } / Double(max(moving.count, 1))).squareRoot()
        // A large part of the distance must have been observed.
        guard abs(travel) < 2.5 * range else { return result }
        let meanSquare = misses.reduce(0) { $0 + $1 * $1 } / Double(max(moving.count + 2 - parameterCount, 1))
        result.error = meanSquare.squareRoot() * range / max(abs(travel), 1e-9)
        return result
    }
}
