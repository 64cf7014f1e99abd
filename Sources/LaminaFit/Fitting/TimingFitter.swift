import Glibc
import LaminaGraphics
import LaminaScene

/// Finds the simplest timing that takes a signal from its first value to its last as well as any other does.
struct TimingFitter {
    struct Fit {
        var timing: FittedTiming
        /// In seconds.
        var start: Double
        /// In the signal's units.
        var travel: Double = 0
        /// The root of the mean square of the misses while it moves, as a share of the travel.
        var error: Double = .infinity
        /// The error that the frames' uncertain times alone would give.
        var blur: Double = 0
        /// How many samples lie on the way.
        var evidence: Int = 0

        var isGood: Bool { error < hypot(0.012, 1.3 * blur) && evidence >= 3 }

        func progress(at time: Double) -> Double { timing.progress(after: time - start) }

        /// The most that two differ at any instant, as a share of the travel.
        func gap(to other: Fit) -> Double {
            let from = min(start, other.start)
            let length = max(start + timing.length, other.start + other.timing.length) - from
            return (0...100).map { from + length * Double($0) / 100 }.map {
                abs(progress(at: $0) - other.progress(at: $0))
            }.max() ?? 0
        }
    }

    /// Which numbers may change, besides the start.
    private enum Freedom { case none, seconds, all }

    private static let curveSeeds: [Curve] = [
        Curve(0.34, 1.56, 0.64, 1), Curve(0.6, -0.4, 0.4, 1.4), Curve(0.16, 1, 0.3, 1), Curve(0.7, 0, 0.3, 1),
    ]

    private let signal: Signal
    /// Values that the two ends are drawn to, and how strongly.
    private let ends: [(value: Double, weight: Double)]
    private let range: Double

    /// The best fit, good or not.
    static func fit(_ signal: Signal) -> Fit {
        var signal = signal
        // A recording may begin or end in the midst of a motion.
        let steps = zip(signal.samples, signal.samples.dropFirst()).map { abs($1.value - $0.value) }
        let brisk = 0.2 * (steps.max() ?? 0)
        if signal.hiddenStart == nil, steps.first ?? 0 > brisk {
            signal.hiddenStart = Signal.Hidden(guess: signal.first.value)
        }
        if signal.hiddenEnd == nil, steps.last ?? 0 > brisk {
            signal.hiddenEnd = Signal.Hidden(guess: signal.last.value)
        }
        let free = TimingFitter(signal, trustsGuesses: false).simplest()
        guard signal.hiddenStart?.guess != nil || signal.hiddenEnd?.guess != nil else { return free }
        let pinned = TimingFitter(signal, trustsGuesses: true).simplest()
        return pinned.error < 1.5 * free.error + 0.002 ? pinned : free
    }

    private init(_ signal: Signal, trustsGuesses: Bool) {
        self.signal = signal
        range = max(signal.range, 1e-9)
        ends = [(signal.first, signal.hiddenStart), (signal.last, signal.hiddenEnd)].map { sample, hidden in
            guard let hidden else { return (sample.value, 0.1) }
            return hidden.guess.flatMap { trustsGuesses ? ($0, 2) : nil } ?? (sample.value, 0.005)
        }
    }

    private func simplest() -> Fit {
        func best(_ fits: [Fit]) -> Fit { fits.min { $0.error < $1.error } ?? fits[0] }
        let named = FittedTiming.namedCurves.map { improve(guess($0), .seconds) }
        let common = FittedTiming.otherCurves.map { improve(guess($0), .seconds) }
        let presets = FittedTiming.presets.map { improve(Fit(timing: $0, start: guess($0.shape).start), .none) }
        let spring = best([0.2, 0.5, 0.9, 1.6].map { improve(guess(.spring(dampingFraction: $0)), .all) })
        let seeds = [best(named), best(common)] + Self.curveSeeds.map { guess(.curve($0)) }
        let curve = best(seeds.map { improve($0, .all) })
        // With few samples, a curve that is free in all its numbers fits anything.
        let choices = [best(named + presets), best(common + [spring])] + (curve.evidence >= 6 ? [curve] : [])
        let closest = best(choices)
        let chosen = choices.first { isAsGood($0, as: closest) } ?? closest
        return [20, 100, 1000].lazy.map { rounded(chosen, to: $0) }.first { isAsGood($0, as: chosen, slack: 0.5) }
            ?? chosen
    }

    private func isAsGood(_ fit: Fit, as other: Fit, slack: Double = 1) -> Bool {
        fit.error <= hypot(other.error * (1 + 0.15 * slack), 0.003 * slack)
            && fit.gap(to: other) < max(0.012 * slack, 3 * other.error)
    }

    private func rounded(_ fit: Fit, to parts: Double) -> Fit {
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
        return improve(result, .none)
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
        if freedom == .all {
            switch fit.timing.shape {
            case .spring(let damping): numbers.append(log(damping))
            // As angles, so that a handle stays between 0 and 1 and can still leave either end.
            case .curve(let curve):
                numbers += [asin(1.96 * curve.x1 - 0.98), curve.y1, asin(1.96 * curve.x2 - 0.98), curve.y2]
            }
        }
        func candidate(_ numbers: [Double]) -> Fit {
            var result = Fit(timing: fit.timing, start: numbers[0])
            if numbers.count > 1 { result.timing.seconds = exp(numbers[1].clamped(-5, 5)) }
            if numbers.count == 3 { result.timing.shape = .spring(dampingFraction: exp(numbers[2].clamped(-3.5, 2))) }
            if numbers.count == 6 {
                result.timing.shape = .curve(
                    Curve(
                        (sin(numbers[2]) + 1) / 2, numbers[3].clamped(-2, 3), (sin(numbers[4]) + 1) / 2,
                        numbers[5].clamped(-2, 3)))
            }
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
        result.evidence = moving.count
        result.blur = signal.jitter * (speeds.reduce(0) { $0 + $1 * $1 } / Double(max(moving.count, 1))).squareRoot()
        // Most of the way has to have been seen.
        guard abs(travel) < 2.5 * range else { return result }
        let square = misses.reduce(0) { $0 + $1 * $1 } / Double(max(moving.count + 2 - freedoms, 1))
        result.error = square.squareRoot() * range / max(abs(travel), 1e-9)
        return result
    }
}
