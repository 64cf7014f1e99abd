/// Rate control for moving frames: chooses the JPEG quality and the resolution so that frames fit the observed
/// bandwidth.
struct QualityController {
    /// The limits of the budget, in bytes per frame. The maximum amounts to 34 Mbit/s at 60 frames per second.
    private static let budgetRange: ClosedRange<Double> = 10_000...70_000
    private static let qualityRange: ClosedRange<Double> = 30...80
    /// The round-trip time from sending a frame to its acknowledgement, in seconds, above which the link counts as
    /// congested.
    private static let slowRoundTrip: Double = 0.1
    /// Larger updates are sent at half resolution, because a phone would take too long to decode them.
    private static let maxFullResolutionPixels: Int = 2_000_000

    private var budget: Double = budgetRange.upperBound
    private var level: Double = 60
    private var isHalfResolution: Bool = false

    var quality: Int { Int(level) }

    func shouldDownsample(pixels: Int) -> Bool { isHalfResolution || pixels > Self.maxFullResolutionPixels }

    /// Adjusts the quality and the resolution by comparing the size of a lossy packet with the budget.
    mutating func recordSent(bytes: Int) {
        let budgetFraction = Double(bytes) / budget
        if budgetFraction > 1 {
            level -= min((budgetFraction - 1) * 60 + 1, 25)
        } else if budgetFraction < 0.85 {
            level += 1
        }
        if level < Self.qualityRange.lowerBound, !isHalfResolution { (isHalfResolution, level) = (true, 60) }
        if level > Self.qualityRange.upperBound, isHalfResolution, budgetFraction < 0.4 {
            (isHalfResolution, level) = (false, 50)
        }
        level = level.clamped(Self.qualityRange.lowerBound, Self.qualityRange.upperBound)
    }

    /// Shrinks the budget after a slow round trip, and grows it after a fast one.
    mutating func recordRoundTrip(after seconds: Double) {
        budget = (budget * (seconds > Self.slowRoundTrip ? 0.8 : 1.05)).clamped(
            Self.budgetRange.lowerBound, Self.budgetRange.upperBound)
    }
}
