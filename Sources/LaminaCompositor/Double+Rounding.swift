// Every layer's bounds are rounded in every frame, and a checked conversion would cost more than the transform.
extension Double {
    /// Returns the value, raised to `lower` and then lowered to `upper`. A NaN counts as less than `lower`.
    @inline(__always) func limited(_ lower: Double, _ upper: Double) -> Double {
        let raised = self > lower ? self : lower
        return raised < upper ? raised : upper
    }

    /// The value rounded down. It is meaningful only within ±2³¹.
    @inline(__always) var uncheckedFloor: Int {
        // Adding 1.5 × 2⁵² leaves the nearest integer in the low bits.
        let biased = self + 0x1.8p52
        return Int(Int32(truncatingIfNeeded: biased.bitPattern)) &- (biased - 0x1.8p52 > self ? 1 : 0)
    }
}
