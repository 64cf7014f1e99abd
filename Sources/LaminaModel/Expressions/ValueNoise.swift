/// Smooth noise from −1 to 1, with an independent value at each point of the integer lattice. Gradient noise would be
/// zero at those points, so `noise(time, index)` would not tell copies apart at whole seconds. Scenes rely on these
/// numbers, so the algorithm must never change.
enum ValueNoise {
    static func value(at point: SIMD3<Double>) -> Double {
        let cell = point.rounded(.down)
        let offset = point - cell
        // The quintic has no first or second derivative at its ends, so motion that follows it has no jolts.
        let eased = offset * offset * offset * (offset * (offset * 6 - 15) + 10)
        var sum = 0.0
        for corner in 0..<8 {
            let step = SIMD3(Double(corner & 1), Double(corner >> 1 & 1), Double(corner >> 2))
            let weights = step * eased + (1 - step) * (1 - eased)
            let weight = weights.x * weights.y * weights.z
            if weight != 0 { sum += weight * latticeValue(at: cell + step) }
        }
        return sum
    }

    private static func latticeValue(at point: SIMD3<Double>) -> Double {
        var generator = SeededRandom()
        for axis in 0..<3 { generator.add(point[axis]) }
        return generator.next() * 2 - 1
    }
}
