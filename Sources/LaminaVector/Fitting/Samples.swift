import LaminaGraphics

/// The values of a property at rising times, in milliseconds. Each value is `width` numbers.
struct Samples {
    let width: Int
    private(set) var times: [Double] = []
    private var numbers: [Double] = []

    init(width: Int) { self.width = width }

    var count: Int { times.count }

    subscript(index: Int, component: Int) -> Double { numbers[index * width + component] }
    subscript(index: Int) -> ArraySlice<Double> { numbers[index * width..<(index + 1) * width] }

    mutating func append(_ value: some Sequence<Double>, at time: Double) {
        times.append(time)
        numbers += value
    }

    /// Returns the largest difference between the numbers of two samples.
    func distance(_ first: Int, _ second: Int) -> Double {
        var distance = 0.0
        for component in 0..<width { distance = max(distance, abs(self[first, component] - self[second, component])) }
        return distance
    }

    /// Returns true if the value moves back at a sample, against the way by which it came.
    func reverses(at index: Int) -> Bool {
        var product = 0.0
        for component in 0..<width {
            let here = self[index, component]
            product += (here - self[index - 1, component]) * (self[index + 1, component] - here)
        }
        return product <= 0
    }

    /// Returns true if the step from a sample to the next is a jump, and not part of the motion around it.
    func jumps(after index: Int, tolerance: Double) -> Bool {
        func speed(after index: Int) -> Double {
            index >= 0 && index + 1 < count ? distance(index, index + 1) / (times[index + 1] - times[index]) : 0
        }
        return distance(index, index + 1) > 2 * tolerance
            && speed(after: index) > 4 * max(speed(after: index - 1), speed(after: index + 1))
    }

    /// Returns the samples of a smooth range, with so many interpolated ones between them that straight lines would be
    /// within `tolerance`. A curve that fits these therefore fits between the frames too.
    func subdivided(_ range: ClosedRange<Int>, tolerance: Double) -> Samples {
        var result = Samples(width: width)
        for index in range {
            result.append(self[index], at: times[index])
            guard index < range.upperBound, range.count >= 4, times[index + 1] - times[index] > 1.5 else { continue }
            let start = smoothestStencil(around: index, in: range)
            let duration = times[index + 1] - times[index]
            let sagitta =
                largestDividedDifference(from: min(max(start, index - 1), start + 1), order: 2) * duration * duration
                / 4
            let steps = (sagitta / tolerance).squareRoot().ceiled.clamped(1, SampleGrid.step)
            for step in 1..<steps {
                let time = times[index] + duration * Double(step) / Double(steps)
                result.append(cubic(from: start, at: time), at: time)
            }
        }
        return result
    }

    /// Returns the first of the four samples around an interval that bend least, which avoids a corner nearby.
    private func smoothestStencil(around index: Int, in range: ClosedRange<Int>) -> Int {
        var best = (start: range.lowerBound, roughness: Double.infinity)
        for start in max(index - 2, range.lowerBound)...min(index, range.upperBound - 3) {
            // The centred stencil is the most exact, so the others have to be clearly smoother.
            let roughness = largestDividedDifference(from: start, order: 3) * (start == index - 1 ? 0.5 : 1)
            if roughness < best.roughness { best = (start, roughness) }
        }
        return best.start
    }

    private func largestDividedDifference(from start: Int, order: Int) -> Double {
        var weights = SIMD4<Double>.zero
        for index in 0...order {
            var product = 1.0
            for other in 0...order where other != index { product *= times[start + index] - times[start + other] }
            weights[index] = 1 / product
        }
        var largest = 0.0
        for component in 0..<width {
            var sum = 0.0
            for index in 0...order { sum += weights[index] * self[start + index, component] }
            largest = max(largest, abs(sum))
        }
        return largest
    }

    /// Evaluates the cubic through four samples, by Lagrange's formula.
    private func cubic(from start: Int, at time: Double) -> some Sequence<Double> {
        var weights = SIMD4<Double>.one
        for index in 0..<4 {
            for other in 0..<4 where other != index {
                weights[index] *= (time - times[start + other]) / (times[start + index] - times[start + other])
            }
        }
        return (0..<width).lazy.map { [weights] component in
            (0..<4).reduce(0) { $0 + weights[$1] * self[start + $1, component] }
        }
    }
}
