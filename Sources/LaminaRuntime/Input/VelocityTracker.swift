import LaminaGraphics

/// Tracks the position of a finger or the mouse, and estimates its velocity from recent samples.
struct VelocityTracker: Sendable {
    /// The length of time over which velocity is measured.
    private static let window: Time = Time(milliseconds: 60)

    private var samples: [(time: Time, position: Point)]
    /// The exact velocity that a script supplied with the last move, which replaces the estimate.
    private var givenVelocity: Point?

    init(at position: Point = .zero, time: Time = .zero) { samples = [(time, position)] }

    mutating func move(to position: Point, velocity: Point?, time: Time) {
        while samples.count > 1, samples[1].time <= time - Self.window { samples.removeFirst() }
        samples.append((time, position))
        givenVelocity = velocity
    }

    func position(at time: Time) -> Point {
        let last = samples[samples.count - 1]
        return last.position + (givenVelocity ?? .zero) * (time - last.time).seconds
    }

    /// Returns the velocity in points per second.
    func velocity(at time: Time) -> Point {
        if let givenVelocity { return givenVelocity }
        let start = max(time - Self.window, samples[0].time)
        let index = samples.lastIndex { $0.time <= start } ?? 0
        guard index + 1 < samples.count, time > start else { return .zero }
        // A resting mouse sends no events, so a move after a long gap is taken to have happened at the end of that gap.
        let before = samples[index]
        let after = samples[index + 1]
        let moveStart = max(before.time, after.time - Time(milliseconds: 20))
        let fraction = ((start - moveStart).seconds / max((after.time - moveStart).seconds, 1e-9)).clamped(0, 1)
        let startPosition = before.position + (after.position - before.position) * fraction
        return (position(at: time) - startPosition) / max((time - start).seconds, 0.008)
    }
}
