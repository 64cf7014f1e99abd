import Glibc
import LaminaGraphics
import LaminaScene

/// Fits one kind of timing to a signal, by least squares.
struct TimingFitter {
    /// It says which numbers may change, besides the start. `shape` includes the seconds.
    enum Freedom { case none, seconds, shape }

    let trustsGuesses: Bool
    private let signal: Signal
    /// Values that the two ends are drawn to, and how strongly.
    private let ends: [(value: Double, weight: Double)]
    private let range: Double

    init(_ signal: Signal, trustsGuesses: Bool) {
        self.signal = signal
        self.trustsGuesses = trustsGuesses
        range = max(signal.range, 1e-9)
        ends = [(signal.first, signal.hiddenStart), (signal.last, signal.hiddenEnd)].map { sample, hidden in
            guard let hidden else { return (sample.value, 0.1) }
            return hidden.guess.flatMap { trustsGuesses ? ($0, 2) : nil } ?? (sample.value, 0.0002)
        }
    }

    func fit(_ shape: FittedTiming.Shape, _ freedom: Freedom) -> Fit { improve(guess(shape), freedom) }

    func fit(_ preset: FittedTiming) -> Fit { improve(Fit(timing: preset, start: guess(preset.shape).start), .none) }

    /// Fits a spring that starts with speed.
    func fitThrown(dampingFraction: Double, _ freedom: Freedom) -> Fit {
        var fit = guess(.spring(dampingFraction: dampingFraction))
        fit.velocity = .pi / fit.timing.seconds
        fit.start = signal.isCutFromMotion ? signal.first.time : fit.start + 0.06 * fit.timing.seconds
        return improve(fit, freedom)
    }

    func rounded(_ fit: Fit, to parts: Double) -> Fit {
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
        var improved = improve(result, .none)
        improved.parameterCount = fit.parameterCount
        return improved
    }

    /// Times a shape so that it passes a fifth and four fifths of the way when the signal does.
    private func guess(_ shape: FittedTiming.Shape) -> Fit {
        let unit = FittedTiming(shape: shape, seconds: 1)
        let travel = ends[1].value - ends[0].value
        let passings = [0.2, 0.8].map { share -> (own: Double, signal: Double) in
            let own = stride(from: 0.0, to: 3, by: 0.005).first { unit.progress(after: $0) >= share } ?? 3
            let goal = ends[0].value + share * travel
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
            (passings[1].signal - passings[0].signal) / max(passings[1].own - passings[0].own, 0.01), 0.02)
        return Fit(
            timing: FittedTiming(shape: shape, seconds: seconds), start: passings[0].signal - passings[0].own * seconds)
    }

    private func improve(_ fit: Fit, _ freedom: Freedom) -> Fit {
        var numbers = [fit.start]
        if freedom != .none { numbers.append(log(fit.timing.seconds)) }
        if freedom == .shape {
            switch fit.timing.shape {
            case .spring(let damping): numbers.append(log(damping))
            // As angles, so that a handle stays between 0 and 1 and can still leave either end.
            case .curve(let curve):
                numbers += [asin(1.96 * curve.x1 - 0.98), curve.y1, asin(1.96 * curve.x2 - 0.98), curve.y2]
            }
        }
        // The speed comes last, in travels a response, so that it is about as large as the others.
        let isThrown = fit.velocity != 0
        if isThrown { numbers.append(fit.velocity * fit.timing.seconds) }
        func candidate(_ all: [Double]) -> Fit {
            let numbers = isThrown ? Array(all.dropLast()) : all
            var result = Fit(timing: fit.timing, start: signal.isCutFromMotion ? signal.first.time : numbers[0])
            if numbers.count > 1 { result.timing.seconds = exp(numbers[1].clamped(-5, 5)) }
            if numbers.count == 3 { result.timing.shape = .spring(dampingFraction: exp(numbers[2].clamped(-3.5, 2))) }
            if numbers.count == 6 {
                result.timing.shape = .curve(
                    Curve(
                        (sin(numbers[2]) + 1) / 2, numbers[3].clamped(-2, 3), (sin(numbers[4]) + 1) / 2,
                        numbers[5].clamped(-2, 3)))
            }
            if isThrown { result.velocity = all[all.count - 1].clamped(-12, 12) / result.timing.seconds }
            return result
        }
        return judged(
            candidate(LeastSquares.minimum(from: numbers) { misses(of: candidate($0)).misses }), freedoms: numbers.count
        )
    }

    /// With the start and the end of the value where they miss least.
    private func misses(of fit: Fit) -> (misses: [Double], travel: Double) {
        let progress = signal.samples.map { fit.progress(at: $0.time) } + [0, 1]
        let values = signal.samples.map(\.value) + ends.map(\.value)
        let weights = Array(repeating: 1, count: signal.samples.count) + ends.map(\.weight)
        var system = LeastSquares(unknowns: 2)
        for index in progress.indices {
            system.add(Point(1, progress[index]), gives: values[index], weight: weights[index] * weights[index])
        }
        let line = system.solved(damping: [1e-12, 1e-12])
        return (progress.indices.map { (line[0] + line[1] * progress[$0] - values[$0]) * weights[$0] / range }, line[1])
    }

    private func judged(_ fit: Fit, freedoms: Int) -> Fit {
        let (misses, travel) = misses(of: fit)
        let moving = signal.samples.filter {
            abs(fit.progress(at: $0.time) - 1) > 0.004 && abs(fit.progress(at: $0.time)) > 0.004
        }
        let speeds = moving.map { (fit.progress(at: $0.time + 0.005) - fit.progress(at: $0.time - 0.005)) / 0.01 }
        var result = fit
        result.travel = travel
        // Samples of one picture count once.
        result.sampleCount =
            moving.count - zip(moving, moving.dropFirst()).count { abs($1.value - $0.value) < 1e-4 * range }
        result.parameterCount = freedoms
        result.isUndetermined = signal.skipsFrames(during: moving, by: 0.3 * abs(travel))
        result.jitterError =
            signal.jitter * (speeds.reduce(0) { $0 + $1 * $1 } / Double(max(moving.count, 1))).squareRoot()
        // Most of the way has to have been seen.
        guard abs(travel) < 2.5 * range else { return result }
        let square = misses.reduce(0) { $0 + $1 * $1 } / Double(max(moving.count + 2 - freedoms, 1))
        result.error = square.squareRoot() * range / max(abs(travel), 1e-9)
        return result
    }
}
