import LaminaGraphics
import LaminaModel

/// A run of particles emitted with the same settings, either in one burst or at a steady rate. Each particle is a
/// closed-form function of its number and the time.
struct EmissionInterval: Sendable {
    struct Settings: Equatable, Sendable {
        /// Each of these four ranges has its minimum in `x` and its maximum in `y`.
        let life: Point
        let speed: Point
        let angle: Point
        let spin: Point
        let gravity: Double
        let friction: Double
        let seed: Double
        /// True if the particles stay where they were born.
        let leavesTrail: Bool

        init(of node: Node) {
            func range(_ property: Property) -> Point {
                let declared = node.numbers(property)
                let ends = declared.isEmpty ? property.definition.defaultValue ?? [0] : declared
                return Point(ends[0], ends[ends.count - 1])
            }
            life = range(.emitterLife)
            speed = range(.emitterSpeed)
            angle = range(.emitterAngle)
            spin = range(.emitterSpin)
            gravity = node.number(.emitterGravity)
            friction = node.number(.emitterFriction)
            seed = node.number(.emitterSeed)
            leavesTrail = node.flag(.emitterTrail)
        }
    }

    struct Particle {
        let number: Int
        /// The elapsed fraction of the particle's lifetime.
        let age: Double
        /// The time since the particle was born, in seconds.
        let seconds: Double
        /// The particle's transform relative to the point of emission.
        let placement: Transform
        let degrees: Double
    }

    let settings: Settings
    let start: Time
    /// The time at which the last particle is emitted.
    var end: Time
    /// The number of particles emitted before this interval. It is fractional if a steady stream was cut between two
    /// particles.
    let countBefore: Double
    /// The emitter's children that the particles copy in rotation. This is nil just after a hot reload.
    var prototypes: [NodeID]?
    var rate: Double = 0
    var burst: Int = 0

    /// The time by which every particle has died.
    var restTime: Time { end + Time(seconds: settings.life.max()) }
    var maxLiveCount: Double { Double(burst) + rate * min(settings.life.max(), (end - start).seconds) }
    func count(by time: Time) -> Double { countBefore + Double(burst) + rate * (min(time, end) - start).seconds }

    /// Calls `body` for each live particle, oldest first.
    func forEachParticle(at time: Time, _ body: (Particle) -> Void) {
        let elapsed = (time - start).seconds
        let first = (countBefore + rate * max(elapsed - settings.life.max(), 0)).ceiled
        let last = burst > 0 ? first + burst - 1 : time < end ? count(by: time).floored : count(by: end).ceiled - 1
        var seeded = SeededRandom()
        seeded.add(settings.seed)
        for number in stride(from: first, through: last, by: 1) {
            var random = seeded
            random.add(Double(number))
            func pick(_ range: Point) -> Double { range.x + (range.y - range.x) * random.next() }
            let seconds = burst > 0 ? elapsed : max(elapsed - (Double(number) - countBefore) / rate, 0)
            let life = pick(settings.life)
            guard seconds < life else { continue }
            let velocity = Transform(scale: .one, degrees: pick(settings.angle)).xAxis * pick(settings.speed)
            let degrees = pick(settings.spin) * seconds
            var placement = Transform(scale: .one, degrees: degrees)
            placement.origin = displacement(at: velocity, after: seconds)
            body(
                Particle(number: number, age: seconds / life, seconds: seconds, placement: placement, degrees: degrees))
        }
    }

    /// Returns a particle's displacement under gravity and linear drag. The drag also slows the fall towards a terminal
    /// velocity.
    private func displacement(at velocity: Point, after seconds: Double) -> Point {
        let friction = settings.friction
        guard friction > 1e-6 else { return velocity * seconds + Point(0, settings.gravity * seconds * seconds / 2) }
        let dampedTime = -expm1(-friction * seconds) / friction
        return velocity * dampedTime + Point(0, settings.gravity * (seconds - dampedTime) / friction)
    }
}
