/// The instants at which a scene is sampled. They are ticks, which count milliseconds of the scene's time from the
/// start of the export. Every tenth tick is sampled, and every tick of an interval in which the motion is not smooth.
struct SampleGrid {
    static let step: Int = 10

    /// The length of the export in milliseconds, which need not be whole.
    let duration: Double
    /// The tick that samples the very end.
    let last: Int
    /// The intervals in which every tick is sampled. Interval `n` runs from the tick `n * step` to the next multiple.
    var refined: Set<Int> = []

    init(duration: Double) {
        self.duration = duration
        last = Int((duration - 1e-6).rounded(.up))
    }

    var everything: Spans { Spans(0..<last + 1) }
    var coarseTicks: some Sequence<Int> { stride(from: 0, through: last, by: Self.step) }

    /// The ticks of the refined intervals. Each interval includes its end, where the coarse samples take over again.
    var fineTicks: [Int] {
        refined.sorted().flatMap { stride(from: $0 * Self.step + 1, through: min(($0 + 1) * Self.step, last), by: 1) }
    }

    /// Returns the number of the interval that a tick lies in or ends.
    static func interval(endingAt tick: Int) -> Int { (tick - 1) / step }

    /// Returns the last sampled tick before one that is itself sampled, or that follows the last.
    func tick(before tick: Int) -> Int {
        let isCoarse = tick % Self.step == 0 && tick <= last && !refined.contains(Self.interval(endingAt: tick))
        return isCoarse ? tick - Self.step : tick - 1
    }

    func milliseconds(at tick: Int) -> Double { min(Double(tick), duration) }
}
