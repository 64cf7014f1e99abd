/// The even pace of a recording whose file has rounded its times, as a GIF does to hundredths of a second.
struct FrameRate {
    private let perSecond: Double
    /// A file may round its times down, which makes them all this many seconds early on average.
    private let offset: Double

    /// Returns nil unless all times lie on one grid, give or take the rounding.
    init?(times: [Double]) {
        guard times.count >= 8, times.allSatisfy({ abs($0 * 100 - ($0 * 100).rounded()) < 0.01 }) else { return nil }
        for perSecond in (5...50).map(Double.init) {
            let errors = times.map { ($0 * perSecond).rounded() / perSecond - $0 }
            guard let least = errors.min(), let most = errors.max(), most - least < 0.0095 else { continue }
            self.perSecond = perSecond
            offset = (least + most) / 2
            return
        }
        return nil
    }

    func exactTime(of time: Double) -> Double { ((time + offset) * perSecond).rounded() / perSecond }
}
