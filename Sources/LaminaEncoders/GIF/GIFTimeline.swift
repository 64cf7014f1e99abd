import LaminaGraphics

/// Computes when each frame of a GIF starts, in hundredths of a second. Start times are rounded rather than delays, so
/// errors do not accumulate. Browsers slow down delays below 2, so frames that would come sooner are dropped.
struct GIFTimeline {
    static let minDelay: Int = 2

    let duration: Int
    private let schedule: FrameSchedule

    init(_ schedule: FrameSchedule) {
        self.schedule = schedule
        duration = max(Int((schedule.duration * 100 + 1e-9).rounded()), Self.minDelay)
    }

    private var lastStart: Int { min(roundedStart(ofFrame: schedule.count - 1), duration - Self.minDelay) }

    /// Returns a frame's rounded start time. Above 50 frames per second, it is rounded down to an even hundredth.
    private func roundedStart(ofFrame index: Int) -> Int {
        let hundredths = Double(index) * 100 / schedule.framesPerSecond
        return schedule.framesPerSecond > 50
            ? 2 * Int((hundredths / 2 + 1e-9).rounded(.down)) : Int(hundredths.rounded())
    }

    /// Returns a frame's start time, or nil if the frame is dropped. The last frame is always kept.
    func start(ofFrame index: Int) -> Int? {
        let last = lastStart < Self.minDelay ? 0 : lastStart
        guard index < schedule.count - 1 else { return last }
        let start = roundedStart(ofFrame: index)
        return start + Self.minDelay <= last && (index == 0 || start > roundedStart(ofFrame: index - 1))
            ? start : nil
    }
}
