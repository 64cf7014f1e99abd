import LaminaGraphics

/// A cubic Bézier curve that is parameterised by arc length.
struct ArcLengthCurve: Sendable {
    private static var steps: Int { 16 }
    let curve: Cubic
    /// The arc length from the start to the end of each of 16 equal steps of the curve's parameter.
    private var distances: SIMD16<Double> = .zero

    init(_ curve: Cubic) {
        self.curve = curve
        guard !curve.hasNoHandles else {
            distances = SIMD16(repeating: (curve.end - curve.start).length)
            return
        }
        var distance = 0.0
        for step in 0..<Self.steps {
            // Integrate the speed by two-point Gauss-Legendre quadrature.
            let middle = (Double(step) + 0.5) / Double(Self.steps)
            let offset = 0.288675 / Double(Self.steps)
            distance +=
                (velocity(at: middle - offset).length + velocity(at: middle + offset).length) / Double(2 * Self.steps)
            distances[step] = distance
        }
    }

    var length: Double { distances[Self.steps - 1] }

    private func velocity(at t: Double) -> Point {
        let oneMinusT = 1 - t
        let firstTerms =
            (curve.first - curve.start) * (oneMinusT * oneMinusT) + (curve.second - curve.first) * (2 * oneMinusT * t)
        return (firstTerms + (curve.end - curve.second) * (t * t)) * 3
    }

    /// Returns the curve's parameter, from 0 to 1, at the arc length `distance`.
    private func parameter(at distance: Double) -> Double {
        var step = 0
        while step < Self.steps - 1, distances[step] < distance { step += 1 }
        let before = step == 0 ? 0 : distances[step - 1]
        let length = distances[step] - before
        let fraction = ((distance - before) / length).clamped(0, 1)
        // Assume that the speed changes linearly within the step. This is the speed at its start, relative to its mean.
        let relativeSpeed = (velocity(at: Double(step) / Double(Self.steps)).length / (length * Double(Self.steps)))
            .clamped(
                0, 2)
        let stepParameter =
            2 * fraction
            / (relativeSpeed + (relativeSpeed * relativeSpeed + 4 * (1 - relativeSpeed) * fraction).squareRoot())
        return (Double(step) + stepParameter.clamped(0, 1)) / Double(Self.steps)
    }

    /// Returns the point at a fraction of the arc length. Outside 0...1, where an easing overshoots, it extrapolates
    /// along the end tangent.
    func point(atFraction fraction: Double) -> Point {
        if curve.hasNoHandles { return curve.start + (curve.end - curve.start) * fraction }
        guard fraction < 0 || fraction > 1 else { return curve.point(at: parameter(at: fraction * length)) }
        let direction = velocity(at: fraction.clamped(0.001, 0.999))
        let overshoot = (fraction - fraction.clamped(0, 1)) * length / max(direction.length, 1e-9)
        return (fraction < 0 ? curve.start : curve.end) + direction * overshoot
    }

    /// Returns the part of the curve between two arc lengths.
    func subcurve(from start: Double, to end: Double) -> Cubic {
        if start <= 0, end >= length { return curve }
        if curve.hasNoHandles {
            let (from, to) = (
                point(atFraction: (start / length).clamped(0, 1)), point(atFraction: (end / length).clamped(0, 1))
            )
            return Cubic(from, from, to, to)
        }
        let last = parameter(at: end)
        return curve.split(at: last).0.split(at: (parameter(at: start) / last).clamped(0, 1)).1
    }
}
