import LaminaGraphics

/// When each frame of a GIF begins, in hundredths of a second.
///
/// Starts are rounded, not delays, so no error adds up. Browsers slow down a delay below 2, so frames that would come
/// sooner are left out.
struct GIFTimeline {
    static let shortestDelay: Int = 2

    let length: Int
    private let schedule: FrameSchedule

    init(_ schedule: FrameSchedule) {
        self.schedule = schedule
        length = max(Int((schedule.length * 100 + 1e-9).rounded()), Self.shortestDelay)
    }

    private var lastStart: Int { min(exactStart(ofFrame: schedule.count - 1), length - Self.shortestDelay) }

    /// Above 50 frames a second, every frame that is kept falls on an even hundredth.
    private func exactStart(ofFrame index: Int) -> Int {
        let hundredths = Double(index) * 100 / schedule.framesPerSecond
        return schedule.framesPerSecond > 50
            ? 2 * Int((hundredths / 2 + 1e-9).rounded(.down)) : Int(hundredths.rounded())
    }

    /// Nil for a frame that is left out. The last one is always there.
    func start(ofFrame index: Int) -> Int? {
        let last = lastStart < Self.shortestDelay ? 0 : lastStart
        guard index < schedule.count - 1 else { return last }
        let start = exactStart(ofFrame: index)
        return start + Self.shortestDelay <= last && (index == 0 || start > exactStart(ofFrame: index - 1))
            ? start : nil
    }
}
