import LaminaGraphics

/// What a person, or a script, does. Positions are in the scene's points.
package enum Input: Sendable {
    case down(Point)
    /// A script knows how its pointer goes on moving, and says so, so that a drag is smooth at any frame rate.
    case move(Point, velocity: Point? = nil)
    case up(Point)
    /// The press ends, and does nothing.
    case cancel
    /// The mouse is no longer over the scene.
    case leave
    /// By how many points the content should scroll.
    case wheel(Point, by: Point)
    case key(String)
}

/// Where the pointer is, and how fast it goes.
struct Pointer {
    /// How far back speed is measured.
    private static let memory: Time = Time(milliseconds: 60)

    private var samples: [(time: Time, position: Point)] = [(.zero, .zero)]
    private var givenVelocity: Point?

    mutating func begin(at position: Point, time: Time) { (samples, givenVelocity) = ([(time, position)], nil) }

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
        let (before, after) = (samples[index], samples[index + 1])
        let begun = max(before.time, after.time - Time(milliseconds: 20))
        let share = ((start - begun).seconds / max((after.time - begun).seconds, 1e-9)).clamped(0, 1)
        let then = before.position + (after.position - before.position) * share
        return (position(at: time) - then) / max((time - start).seconds, 0.008)
    }
}

/// A finger's hold on something that follows it.
struct Grip {
    /// How long it takes to make up the distance that went into recognising the gesture.
    private static let catchUp: Double = 0.06

    private let origin: Point
    private let slack: Point
    private let start: Time
    /// From the scene's points to those of what is held.
    private let map: Transform

    /// It holds as from `origin`, which it reaches without a jump unless `isEager`.
    init(from origin: Point, in space: Node?, moment: Moment, isEager: Bool = false) {
        let toScene = space?.projection().affine ?? .identity
        map = toScene.isInvertible ? toScene.inverse : .identity
        (self.origin, start) = (origin, moment.now)
        slack = isEager ? .zero : moment.pointer.position(at: moment.now) - origin
    }

    func travel(in moment: Moment) -> Point {
        let lag = max(1 - (moment.now - start).seconds / Self.catchUp, 0)
        moment.changes()
        return map.apply(toOffset: moment.pointer.position(at: moment.now) - origin - slack * lag)
    }

    func velocity(in moment: Moment) -> Point { map.apply(toOffset: moment.pointer.velocity(at: moment.now)) }
}
