import LaminaGraphics

/// Where a finger or the mouse is, and how fast it goes.
struct PointerTrack: Sendable {
    /// How far back speed is measured.
    private static let memory: Time = Time(milliseconds: 60)

    private var samples: [(time: Time, position: Point)]
    private var givenVelocity: Point?

    init(at position: Point = .zero, time: Time = .zero) { samples = [(time, position)] }

    mutating func move(to position: Point, velocity: Point?, time: Time) {
        while samples.count > 1, samples[1].time <= time - Self.memory { samples.removeFirst() }
        samples.append((time, position))
        givenVelocity = velocity
    }

    func position(at time: Time) -> Point {
        let last = samples[samples.count - 1]
        return last.position + (givenVelocity ?? .zero) * (time - last.time).seconds
    }

    /// In points a second.
    func velocity(at time: Time) -> Point {
        if let givenVelocity { return givenVelocity }
        let start = max(time - Self.memory, samples[0].time)
        let index = samples.lastIndex { $0.time <= start } ?? 0
        guard index + 1 < samples.count, time > start else { return .zero }
        // A mouse says nothing while it rests, so the move after a long gap was made at the end of that gap.
        let before = samples[index]
        let after = samples[index + 1]
        let begun = max(before.time, after.time - Time(milliseconds: 20))
        let share = ((start - begun).seconds / max((after.time - begun).seconds, 1e-9)).clamped(0, 1)
        let then = before.position + (after.position - before.position) * share
        return (position(at: time) - then) / max((time - start).seconds, 0.008)
    }
}
