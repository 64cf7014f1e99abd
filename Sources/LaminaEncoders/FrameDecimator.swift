/// Chooses which frames an APNG or WebP keeps, and when each starts. Browsers show a frame of 10 ms or less for 100 ms,
/// so at high frame rates only every second or third frame is kept. The total duration is unchanged.
package struct FrameDecimator {
    /// The shortest frame delay that browsers respect, in seconds.
    static let minDelay: Double = 0.011

    /// One frame in this many is kept.
    package let step: Int
    /// The number of frames that are kept.
    let count: Int
    /// The duration of the output, in seconds.
    let duration: Double
    private let schedule: FrameSchedule

    package init(_ schedule: FrameSchedule) {
        self.schedule = schedule
        let rate = schedule.framesPerSecond
        step = max(Int((rate * Self.minDelay - 1e-9).rounded(.up)), 1)
        duration = max(schedule.duration > 0 ? schedule.duration : 1 / rate, Self.minDelay)
        let latestStart = min(Int((duration - Self.minDelay) * rate + 1e-9), schedule.count - 1)
        count = latestStart / step + 1
    }

    /// Returns a frame's index among the kept frames, or nil if it is dropped. The last frame is always kept.
    func outputIndex(ofFrame index: Int) -> Int? {
        if index == schedule.count - 1 { return count - 1 }
        return index % step == 0 && index / step < count - 1 ? index / step : nil
    }

    /// Returns the start of a kept frame in seconds. The index after the last frame gives the end of the animation.
    func start(ofOutputFrame outputIndex: Int) -> Double {
        outputIndex < count ? Double(outputIndex * step) / schedule.framesPerSecond : duration
    }
}
