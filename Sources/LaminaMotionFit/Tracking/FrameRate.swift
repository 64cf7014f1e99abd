/// The constant frame rate of a recording whose timestamps are rounded, as a GIF's are to hundredths of a second.
struct FrameRate {
    private let perSecond: Double
    /// The mean amount by which the timestamps are early, in seconds, since a file may round them down.
    private let offset: Double

    /// Infers the rate. Returns nil unless all timestamps lie on one regular grid, to within the rounding.
    init?(times: [Double]) {
        guard times.count >= 8, times.allSatisfy({ abs($0 * 100 - ($0 * 100).rounded()) < 0.01 }) else { return nil }
        for perSecond in (5...50).map(Double.init) {
            let errors = times.map { ($0 * perSecond).rounded() / perSecond - $0 }
            guard let minError = errors.min(), let maxError = errors.max(), maxError - minError < 0.0095 else {
                continue
            }
            self.perSecond = perSecond
            offset = (minError + maxError) / 2
            return
        }
        return nil
    }

    func exactTime(of time: Double) -> Double { ((time + offset) * perSecond).rounded() / perSecond }
}
