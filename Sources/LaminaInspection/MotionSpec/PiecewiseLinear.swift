import Glibc
import LaminaGraphics

/// A piecewise linear approximation of a function of one number, with few segments. It is constant beyond its ends.
package struct PiecewiseLinear: Equatable, Sendable {
    private typealias Sample = (input: Double, output: [Double])

    /// The allowed error, as a fraction of the largest range of any output.
    private static let tolerance: Double = 0.002

    /// The inputs at the breakpoints, which increase by at least `step`.
    package private(set) var inputs: [Double] = []
    package private(set) var outputs: [[Double]] = []
    /// True if the function needs too many breakpoints to stay within the tolerance.
    package private(set) var exceedsTolerance: Bool = false

    /// Approximates the function `value`, or fails if it is constant. `gridValues` are its values at the points of
    /// `grid`; breakpoints between those are found by bisection.
    package init?(grid: [Double], gridValues: [[Double]], step: Double, maxPoints: Int, value: (Double) -> [Double]) {
        let span =
            (gridValues.first ?? []).indices.map { part in
                (gridValues.map { $0[part] }.max() ?? 0) - (gridValues.map { $0[part] }.min() ?? 0)
            }.max() ?? 0
        guard span > 1e-6 else { return nil }
        var samples: [Sample] = [(grid[0], gridValues[0])]
        var budget = 4000
        func refine(upTo last: Sample) {
            let first = samples[samples.count - 1]
            guard last.input - first.input > step / 4, budget > 0 else { return samples.append(last) }
            budget -= 1
            let middle = ((first.input + last.input) / 2, value((first.input + last.input) / 2))
            guard Self.deviation(of: middle, between: first, last) > span * Self.tolerance / 100 else {
                return samples.append(last)
            }
            refine(upTo: middle)
            refine(upTo: last)
        }
        for sample in zip(grid, gridValues).dropFirst() { refine(upTo: sample) }
        var maxError = span * Self.tolerance
        var kept = Self.simplified(samples, within: maxError)
        while kept.count > maxPoints {
            maxError *= 2
            kept = Self.simplified(samples, within: maxError)
            exceedsTolerance = true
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
        let fraction = ((input - inputs[next - 1]) / (inputs[next] - inputs[next - 1])).clamped(0, 1)
        return zip(outputs[next - 1], outputs[next]).map { $0 + ($1 - $0) * fraction }
    }

    /// Returns the largest difference between a sample's outputs and the line from `first` to `last`.
    private static func deviation(of sample: Sample, between first: Sample, _ last: Sample) -> Double {
        let fraction = (sample.input - first.input) / (last.input - first.input)
        return sample.output.indices.reduce(0) {
            max($0, abs(first.output[$1] * (1 - fraction) + last.output[$1] * fraction - sample.output[$1]))
        }
    }

    /// Simplifies the samples with the Douglas-Peucker algorithm. A kept point that turns out to lie on a straight
    /// segment is dropped again.
    private static func simplified(_ samples: [Sample], within maxError: Double) -> [Sample] {
        func worst(_ first: Int, _ last: Int) -> (index: Int, error: Double) {
            (first + 1..<last).map { ($0, deviation(of: samples[$0], between: samples[first], samples[last])) }.max {
                $0.1 < $1.1
            } ?? (first, 0)
        }
        var kept = [0]
        var pending = [samples.count - 1]
        while let next = pending.last {
            if case let (index, error) = worst(kept[kept.count - 1], next), error > maxError {
                pending.append(index)
                continue
            }
            if kept.count > 1, worst(kept[kept.count - 2], next).error <= maxError { kept.removeLast() }
            kept.append(pending.removeLast())
        }
        return kept.map { samples[$0] }
    }
}
