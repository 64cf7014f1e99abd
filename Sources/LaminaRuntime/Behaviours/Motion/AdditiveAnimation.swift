import LaminaGraphics
import LaminaModel

/// Hides a jump in a value by adding the difference back and animating that offset to zero. Overlapping animations add
/// up, so the value stays continuous and a spring keeps its velocity. A spring is linear, so many jumps with the same
/// spring can be merged into one animation.
struct AdditiveAnimation: Sendable {
    /// The maximum time over which a jump in velocity decays, in seconds.
    private static var maxVelocityDecayTime: Double { 0.3 }

    /// The number of overlapping springs on one value from which they are merged. Each spring is cut off at a
    /// thousandth of its jump, which a merged one cannot do, so a few interruptions stay apart.
    fileprivate static var mergeThreshold: Int { 8 }

    /// The index of the animated binding, or the slot of the animated variable.
    var targetIndex: Int
    /// The offset and the velocity of each component at the start. Most properties have only one, which is stored
    /// inline.
    private var firstComponent: SIMD2<Double>
    private var otherComponents: [SIMD2<Double>]
    /// The number of components.
    let count: Int
    let timing: Timing
    private let spring: UndelayedSpring?
    private let source: ObjectIdentifier?
    /// True if the animation stands for several that began at different times.
    fileprivate private(set) var isMerged: Bool = false
    private(set) var start: Time
    private(set) var end: Time
    /// True if this hides a jump in an explicit animation. It is then applied on top of explicit animations instead of
    /// being overridden by them.
    let isOverAnimations: Bool
    /// The jump in each component's velocity, in units per second. It is empty if there is no such jump.
    var velocityJumps: [Double] = []

    /// Creates an animation of a jump. `differences` are the old values minus the new ones.
    init(targetIndex: Int, differences: [Double], timing: Timing, start: Time, isOverAnimations: Bool = false) {
        self.targetIndex = targetIndex
        firstComponent = SIMD2(differences.first ?? 0, 0)
        otherComponents = differences.dropFirst().map { SIMD2($0, 0) }
        spring = UndelayedSpring(timing)
        source = timing.source?.identity
        count = differences.count
        self.timing = timing
        self.start = start
        self.isOverAnimations = isOverAnimations
        end = start + timing.length
    }

    @inline(__always) private subscript(index: Int) -> SIMD2<Double> {
        get { index == 0 ? firstComponent : otherComponents[index - 1] }
        set { if index == 0 { firstComponent = newValue } else { otherComponents[index - 1] = newValue } }
    }

    // MARK: Evaluating

    /// Returns the fraction of the jump that has yet to be animated away. It ignores any jumps that were absorbed.
    func remainder(in evaluation: EvaluationContext) -> Double { weights(in: evaluation).offset }

    /// Returns the offset that the animation adds to one component now.
    @inline(__always) func offset(_ index: Int, in evaluation: EvaluationContext) -> Double {
        offset(index, by: weights(in: evaluation))
    }

    /// The plain numbers of a spring with one component. Most animations are that, and these copy without reference
    /// counting.
    struct ScalarSpring {
        fileprivate let spring: UndelayedSpring
        fileprivate let component: SIMD2<Double>
        fileprivate let start: Time
        fileprivate let end: Time

        @inline(__always) func offset(in evaluation: EvaluationContext) -> Double {
            evaluation.recordChange(from: start, until: end)
            guard evaluation.now < end, !evaluation.isAtRest else { return 0 }
            let response = evaluation.springResponses.response(of: spring, after: evaluation.now - start)
            return component.x * (response.toOffset * response.taper) + component.y
                * (response.toVelocity * response.taper)
        }
    }

    @inline(__always) var scalarSpring: ScalarSpring? {
        guard let spring, count == 1, !isOverAnimations else { return nil }
        return ScalarSpring(spring: spring, component: firstComponent, start: start, end: end)
    }

    /// The factors by which the initial offset, the initial velocity and the jump in velocity count at one instant.
    typealias Weights = (offset: Double, velocity: Double, drift: Double)

    @inline(__always) func offset(_ index: Int, by weights: Weights) -> Double {
        var sum = self[index].x * weights.offset + self[index].y * weights.velocity
        if weights.drift != 0 { sum += velocityJumps[index] * weights.drift }
        return sum
    }

    @inline(__always) func weights(in evaluation: EvaluationContext) -> Weights {
        let isDelayed = spring == nil && timing.delay != 0 && velocityJumps.isEmpty
        evaluation.recordChange(from: isDelayed ? start + Time(seconds: timing.delay) : start, until: end)
        return evaluation.isAtRest ? (0, 0, 0) : weights(at: evaluation.now, cachedIn: &evaluation.springResponses)
    }

    @inline(__always) private func weights(at time: Time, cachedIn cache: inout SpringResponseCache) -> Weights {
        guard time < end else { return (0, 0, 0) }
        let drift = velocityJumps.isEmpty ? 0 : drift(at: time)
        guard let spring else {
            return (1 - timing.progress(after: time - start), 0, drift)
        }
        let response = cache.response(of: spring, after: time - start)
        return (response.toOffset * response.taper, response.toVelocity * response.taper, drift)
    }

    /// Returns the displacement caused by a velocity jump of one unit per second. It grows at first, then returns to
    /// zero.
    private func drift(at time: Time) -> Double {
        let elapsed = (time - start).seconds
        let remaining = 1 - elapsed / min(Self.maxVelocityDecayTime, (end - start).seconds)
        return remaining > 0 ? elapsed * remaining * remaining : 0
    }

    func velocity(_ index: Int, at time: Time) -> Double {
        var cache = SpringResponseCache()
        let before = offset(index, by: weights(at: time, cachedIn: &cache))
        let after = offset(index, by: weights(at: time + .finiteDifferenceStep, cachedIn: &cache))
        return (after - before) / Time.finiteDifferenceStep.seconds
    }

    // MARK: Merging

    @inline(__always) fileprivate func isRunning(
        _ other: UndelayedSpring, from otherSource: ObjectIdentifier?, on target: Int, at time: Time
    ) -> Bool {
        target == targetIndex && !isOverAnimations && time < end && spring == other
            && (otherSource == nil || otherSource == source)
    }

    /// Restarts a spring from its current offsets and velocities.
    @inline(__always) fileprivate mutating func restart(_ timing: UndelayedSpring, in evaluation: EvaluationContext) {
        let (now, spring) = (evaluation.now, timing.oscillator)
        let response = evaluation.springResponses.response(of: timing, after: now - start)
        // The derivatives of the two responses follow from the oscillator's equation.
        let fromOffset = SIMD2(response.toOffset, -spring.frequency * spring.frequency * response.toVelocity)
        let fromVelocity = SIMD2(
            response.toVelocity, response.toOffset - 2 * spring.dampingRatio * spring.frequency * response.toVelocity)
        for index in 0..<count {
            self[index] = (fromOffset * self[index].x + fromVelocity * self[index].y) * response.taper
        }
        end = now + (end - start)
        start = now
    }

    /// Adds another spring that has just been restarted too.
    fileprivate mutating func merge(_ other: AdditiveAnimation) {
        for index in 0..<count { self[index] += other[index] }
        isMerged = true
    }

    /// Adds a jump to the offsets at the start. Returns false if that leaves nothing to animate.
    @inline(__always) fileprivate mutating func add(_ jump: (Int) -> Double) -> Bool {
        var isSignificant = false
        for index in 0..<count {
            self[index].x += jump(index)
            if abs(self[index].x) > Motion.tolerance || abs(self[index].y) > Motion.tolerance { isSignificant = true }
        }
        return isSignificant
    }
}

extension [AdditiveAnimation] {
    /// Makes a jump that happens now a part of a merged animation with the same spring. Returns the new end of that
    /// animation, or nil if there is none.
    @inline(__always) mutating func absorbJump(
        of target: Int, by spring: UndelayedSpring, from source: ObjectIdentifier? = nil,
        in evaluation: EvaluationContext, _ jump: (Int) -> Double
    ) -> Time? {
        for position in 0..<count
        where self[position].isMerged && self[position].isRunning(spring, from: source, on: target, at: evaluation.now)
        {
            if self[position].start < evaluation.now { self[position].restart(spring, in: evaluation) }
            let end = self[position].end
            if !self[position].add(jump) { remove(at: position) }
            return end
        }
        return nil
    }

    private mutating func mergeIfMany(
        of target: Int, by spring: UndelayedSpring, from source: ObjectIdentifier?, in evaluation: EvaluationContext
    ) {
        let running = indices.filter { self[$0].isRunning(spring, from: source, on: target, at: evaluation.now) }
        guard running.count >= AdditiveAnimation.mergeThreshold else { return }
        for position in running { self[position].restart(spring, in: evaluation) }
        for position in running.dropFirst().reversed() {
            let absorbed = remove(at: position)
            self[running[0]].merge(absorbed)
        }
    }

    /// Animates a jump that happens now. Jumps at the same instant merge into one, however many actions cause them.
    /// Animations that have ended are dropped.
    mutating func addJump(
        of target: Int, count: Int, by timing: Timing, in evaluation: EvaluationContext, _ jump: (Int) -> Double
    ) {
        let now = evaluation.now
        // Equal springs that are written in two places stay apart, so that the timeline can edit each.
        let source = timing.source?.identity
        if let spring = UndelayedSpring(timing) {
            mergeIfMany(of: target, by: spring, from: source, in: evaluation)
            if absorbJump(of: target, by: spring, from: source, in: evaluation, jump) != nil { return }
        }
        removeAll { $0.end <= now }
        if let same = lastIndex(where: {
            $0.targetIndex == target && $0.start == now && $0.timing == timing && !$0.isOverAnimations
        }) {
            if !self[same].add(jump) { remove(at: same) }
        } else {
            append(
                AdditiveAnimation(targetIndex: target, differences: (0..<count).map(jump), timing: timing, start: now))
        }
    }
}

extension Time {
    /// The interval used to measure velocities by finite differences.
    static let finiteDifferenceStep: Time = Time(seconds: 1e-5)
}

extension TimingSource {
    /// Embedded Swift cannot make an `ObjectIdentifier` of an existential directly.
    fileprivate var identity: ObjectIdentifier { ObjectIdentifier(self) }
}
