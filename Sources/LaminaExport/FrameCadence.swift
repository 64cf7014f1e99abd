/// Which frames an APNG or a WebP holds, and when each begins.
///
/// Browsers show a frame of 10 ms or less for 100 ms. So at high rates only every second or third frame is kept, and
/// the length stays as it is.
package struct FrameCadence {
    /// In seconds.
    static let shortestDelay: Double = 0.011

    /// Every so many frames, one is kept.
    package let step: Int
    /// How many are kept.
    let count: Int
    /// In seconds.
    let length: Double
    private let schedule: FrameSchedule

    package init(_ schedule: FrameSchedule) {
        self.schedule = schedule
        let rate = schedule.framesPerSecond
        step = max(Int((rate * Self.shortestDelay - 1e-9).rounded(.up)), 1)
        length = max(schedule.length > 0 ? schedule.length : 1 / rate, Self.shortestDelay)
        let latestStart = min(Int((length - Self.shortestDelay) * rate + 1e-9), schedule.count - 1)
        count = latestStart / step + 1
    }

    /// The frame's place among those that are kept, or nil. The last one is always kept.
    func place(ofFrame index: Int) -> Int? {
        if index == schedule.count - 1 { return count - 1 }
        return index % step == 0 && index / step < count - 1 ? index / step : nil
    }

    /// In seconds. The place after the last one begins at the end.
    func start(ofPlace place: Int) -> Double {
        place < count ? Double(place * step) / schedule.framesPerSecond : length
    }
}
