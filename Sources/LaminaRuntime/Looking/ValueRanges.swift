import Glibc
import LaminaGraphics

/// A function of one number, as few straight pieces. It is level beyond its ends.
package struct ValueRanges: Equatable, Sendable {
    private typealias Sample = (input: Double, output: [Double])

    /// Of the largest change in its value.
    private static let tolerance: Double = 0.002

    /// Rising, by `step` at least.
    package private(set) var inputs: [Double] = []
    package private(set) var outputs: [[Double]] = []
    /// Whether it has too many corners to keep to the tolerance.
    package private(set) var isRough: Bool = false

    /// Nil if the value never changes. `known` are its values at the grid's points; corners between those are searched for.
    package init?(grid: [Double], known: [[Double]], step: Double, most: Int, value: (Double) -> [Double]) {
        let span =
            (known.first ?? []).indices.map { part in
                (known.map { $0[part] }.max() ?? 0) - (known.map { $0[part] }.min() ?? 0)
            }.max() ?? 0
        guard span > 1e-6 else { return nil }
        var samples: [Sample] = [(grid[0], known[0])]
        var budget = 4000
        func refine(upTo last: Sample) {
            let first = samples[samples.count - 1]
            guard last.input - first.input > step / 4, budget > 0 else { return samples.append(last) }
            budget -= 1
            let middle = ((first.input + last.input) / 2, value((first.input + last.input) / 2))
            guard Self.miss(of: middle, between: first, last) > span * Self.tolerance / 100 else {
                return samples.append(last)
            }
            refine(upTo: middle)
            refine(upTo: last)
        }
        for sample in zip(grid, known).dropFirst() { refine(upTo: sample) }
        var slack = span * Self.tolerance
        var kept = Self.simplified(samples, within: slack)
        while kept.count > most {
            slack *= 2
            kept = Self.simplified(samples, within: slack)
            isRough = true
        }
        let digits = pow(10, 3 - floor(log10(span)))
        for (input, output) in kept {
            inputs.append(max((input / step).rounded() * step, (inputs.last ?? -.infinity) + step))
            outputs.append(output.map { ($0 * max(digits, 100)).rounded() / max(digits, 100) })
        }
        if inputs.count > 2, outputs[0] == outputs[1] { _ = (inputs.removeFirst(), outputs.removeFirst()) }
        if inputs.count > 2, outputs.last == outputs[inputs.count - 2] {
            _ = (inputs.removeLast(), outputs.removeLast())
        }
    }

    package func value(at input: Double) -> [Double] {
        let next = inputs.partitionIndex { $0 > input }.clamped(1, inputs.count - 1)
        let share = ((input - inputs[next - 1]) / (inputs[next] - inputs[next - 1])).clamped(0, 1)
        return zip(outputs[next - 1], outputs[next]).map { $0 + ($1 - $0) * share }
    }

    private static func miss(of sample: Sample, between first: Sample, _ last: Sample) -> Double {
        let share = (sample.input - first.input) / (last.input - first.input)
        return sample.output.indices.reduce(0) {
            max($0, abs(first.output[$1] * (1 - share) + last.output[$1] * share - sample.output[$1]))
        }
    }

    /// By Douglas and Peucker. A point that was taken from the middle of a straight piece is dropped again.
    private static func simplified(_ samples: [Sample], within slack: Double) -> [Sample] {
        func worst(_ first: Int, _ last: Int) -> (place: Int, miss: Double) {
            (first + 1..<last).map { ($0, miss(of: samples[$0], between: samples[first], samples[last])) }.max {
                $0.1 < $1.1
            } ?? (first, 0)
        }
        var kept = [0]
        var ahead = [samples.count - 1]
        while let next = ahead.last {
            if case let (place, miss) = worst(kept[kept.count - 1], next), miss > slack {
                ahead.append(place)
                continue
            }
            if kept.count > 1, worst(kept[kept.count - 2], next).miss <= slack { kept.removeLast() }
            kept.append(ahead.removeLast())
        }
        return kept.map { samples[$0] }
    }
}
