/// A pseudo-random generator that gives the same numbers in every run for the same seeds. Scenes rely on those numbers,
/// so the algorithm must never change.
package struct SeededRandom {
    private var state: UInt64 = 0

    package init() {}

    /// Mixes a seed into the state.
    package mutating func add(_ seed: Double) {
        // Adding 0 makes −0 the same seed as 0.
        state ^= (seed + 0).bitPattern
        state = step()
    }

    /// Returns a number from 0 up to, but not including, 1.
    package mutating func next() -> Double { Double(step() >> 11) / 0x1p53 }

    /// Advances the state by one step of SplitMix64, and returns the output.
    private mutating func step() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var bits = state
        bits = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
        bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
        return bits ^ bits >> 31
    }
}
