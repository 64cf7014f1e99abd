import Glibc
import LaminaGraphics
import LaminaScene

/// Particles that are born with the same settings: all at once, or steadily for a while. Each is a closed form of its
/// number and the time.
struct Spell: Sendable {
    struct Settings: Equatable, Sendable {
        /// Each is the least and the most.
        let life: Point
        let speed: Point
        let angle: Point
        let spin: Point
        let gravity: Double
        let friction: Double
        let seed: Double

        init(of node: Node) {
            func range(_ property: Property) -> Point {
                let own = Array(node.numbers(property))
                let ends = own.isEmpty ? property.definition.standard ?? [0] : own
                return Point(ends[0], ends[ends.count - 1])
            }
            life = range(.emitterLife)
            speed = range(.emitterSpeed)
            angle = range(.emitterAngle)
            spin = range(.emitterSpin)
            gravity = node.number(.emitterGravity)
            friction = node.number(.emitterFriction)
            seed = node.number(.emitterSeed)
        }
    }

    struct Particle {
        let number: Int
        let age: Double
        /// From where it was born.
        let placement: Transform
    }

    let settings: Settings
    let start: Time
    /// When the last is born.
    var end: Time
    /// How many had been born before it. A steady stream may have been cut between two.
    let countBefore: Double
    /// The emitter's children that its particles are copies of, in turn. They are unknown just after a save.
    var kinds: [NodeID]?
    var rate: Double = 0
    var burst: Int = 0

    var restTime: Time { end + Time(seconds: settings.life.max()) }
    var mostAlive: Double { Double(burst) + rate * min(settings.life.max(), (end - start).seconds) }
    func count(by time: Time) -> Double { countBefore + Double(burst) + rate * (min(time, end) - start).seconds }

    /// The oldest first.
    func forEachParticle(at time: Time, _ body: (Particle) -> Void) {
        let elapsed = (time - start).seconds
        let first = (countBefore + rate * max(elapsed - settings.life.max(), 0)).ceiled
        let last = burst > 0 ? first + burst - 1 : time < end ? count(by: time).floored : count(by: end).ceiled - 1
        var seeded = Chance()
        seeded.add(settings.seed)
        for number in stride(from: first, through: last, by: 1) {
            var chance = seeded
            chance.add(Double(number))
            func pick(_ range: Point) -> Double { range.x + (range.y - range.x) * chance.next() }
            let seconds = burst > 0 ? elapsed : max(elapsed - (Double(number) - countBefore) / rate, 0)
            let life = pick(settings.life)
            guard seconds < life else { continue }
            let velocity = Transform(scale: .one, degrees: pick(settings.angle)).xAxis * pick(settings.speed)
            var placement = Transform(scale: .one, degrees: pick(settings.spin) * seconds)
            placement.origin = way(at: velocity, after: seconds)
            body(Particle(number: number, age: seconds / life, placement: placement))
        }
    }

    /// Friction also slows the fall, towards a steady speed.
    private func way(at velocity: Point, after seconds: Double) -> Point {
        let friction = settings.friction
        guard friction > 1e-6 else { return velocity * seconds + Point(0, settings.gravity * seconds * seconds / 2) }
        let carried = -expm1(-friction * seconds) / friction
        return velocity * carried + Point(0, settings.gravity * (seconds - carried) / friction)
    }
}
