import LaminaGraphics

/// A curve that can be gone along by distance.
struct MeasuredCurve: Sendable {
    private static var steps: Int { 16 }
    let curve: Cubic
    /// From its start to the end of each equal step of its parameter.
    private var distances: SIMD16<Double> = .zero

    init(_ curve: Cubic) {
        self.curve = curve
        guard !curve.hasNoHandles else {
            distances = SIMD16(repeating: (curve.end - curve.start).length)
            return
        }
        var distance = 0.0
        for step in 0..<Self.steps {
            // Gauss's rule with two points.
            let middle = (Double(step) + 0.5) / Double(Self.steps)
            let offset = 0.288675 / Double(Self.steps)
            distance +=
                (velocity(at: middle - offset).length + velocity(at: middle + offset).length) / Double(2 * Self.steps)
            distances[step] = distance
        }
    }

    var length: Double { distances[Self.steps - 1] }

    private func velocity(at time: Double) -> Point {
        let rest = 1 - time
        let near = (curve.first - curve.start) * (rest * rest) + (curve.second - curve.first) * (2 * rest * time)
        return (near + (curve.end - curve.second) * (time * time)) * 3
    }

    private func time(at distance: Double) -> Double {
        var step = 0
        while step < Self.steps - 1, distances[step] < distance { step += 1 }
        let before = step == 0 ? 0 : distances[step - 1]
        let length = distances[step] - before
        let share = ((distance - before) / length).clamped(0, 1)
        // The speed changes about evenly within a step, from this many times its mean.
        let pace = (velocity(at: Double(step) / Double(Self.steps)).length / (length * Double(Self.steps))).clamped(
            0, 2)
        let time = 2 * share / (pace + (pace * pace + 4 * (1 - pace) * share).squareRoot())
        return (Double(step) + time.clamped(0, 1)) / Double(Self.steps)
    }

    /// Past an end, where an easing overshoots, it goes straight on.
    func point(atShare share: Double) -> Point {
        if curve.hasNoHandles { return curve.start + (curve.end - curve.start) * share }
        guard share < 0 || share > 1 else { return curve.point(at: time(at: share * length)) }
        let direction = velocity(at: share.clamped(0.001, 0.999))
        let beyond = (share - share.clamped(0, 1)) * length / max(direction.length, 1e-9)
        return (share < 0 ? curve.start : curve.end) + direction * beyond
    }

    func part(from start: Double, to end: Double) -> Cubic {
        if start <= 0, end >= length { return curve }
        if curve.hasNoHandles {
            let (from, to) = (
                point(atShare: (start / length).clamped(0, 1)), point(atShare: (end / length).clamped(0, 1))
            )
            return Cubic(from, from, to, to)
        }
        let last = time(at: end)
        return curve.split(at: last).0.split(at: (time(at: start) / last).clamped(0, 1)).1
    }
}
