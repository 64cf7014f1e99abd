import LaminaGraphics
import LaminaModel

/// Schedules a layer's particle emission. Live particles keep the settings with which they were emitted.
struct Emitter: Behaviour {
    struct State: Sendable {
        fileprivate var emissions: [EmissionInterval] = []
        fileprivate var emittedCount: Double = 0
        fileprivate var hasBegun: Bool = false
        fileprivate var isPlaying: Bool = false
        fileprivate var trail: EmitterTrail = EmitterTrail()
    }

    let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.emitter) else { return nil }
        self.node = node
    }

    private var state: State {
        get { node[.emitter] ?? State() }
        nonmutating set { node[.emitter] = newValue }
    }

    private var now: Time { node.evaluation.now }
    var name: String? { node.text(.emitterName) }
    var emissions: [EmissionInterval] { state.emissions }
    var trail: EmitterTrail { state.trail }

    /// The children that serve as prototypes for new particles. A child that is hidden only at some particle ages is
    /// included.
    var prototypes: [NodeID] {
        let children = node.children.filter { $0.hidesByAge ? !$0.presence.isRemoved : $0.isShown }
        let hasOrder = node.template.children.contains { $0.traits.contains(.zOrdered) }
        return (hasOrder ? children.sorted { $0.number(.z) < $1.number(.z) } : children).map { $0.id }
    }

    func hasLiveParticles(of prototype: Node) -> Bool {
        emissions.contains { now < $0.restTime && $0.prototypes?.contains(prototype.id) == true }
    }

    /// Starts or stops the emitter. Returns the time at which the last particle of a burst dies, or the current time if
    /// there is no burst.
    func setPlaying(_ isPlaying: Bool) -> Time {
        state.isPlaying = isPlaying
        guard isPlaying, case let burst = node.number(.emitterBurst).floored, burst > 0 else { return now }
        endStream()
        let emission = EmissionInterval(
            settings: EmissionInterval.Settings(of: node), start: now, end: now,
            countBefore: state.emittedCount.rounded(.up),
            prototypes: prototypes,
            burst: burst)
        add(emission)
        state.emittedCount = emission.count(by: now)
        return emission.restTime
    }

    /// The index of the continuous emission that is still running, if any.
    private var streamIndex: Int? { state.emissions.lastIndex { $0.end == .never } }

    private func endStream() {
        guard let index = streamIndex else { return }
        state.emissions[index].end = now
        state.emittedCount = state.emissions[index].count(by: now)
    }

    private func add(_ emission: EmissionInterval) {
        state.emissions.removeAll { $0.restTime <= now }
        let alive = state.emissions.reduce(emission.maxLiveCount) { $0 + $1.maxLiveCount }
        let maxPrototypeNodeCount = node.children.map { prototype in
            var count = 0.0
            prototype.forEachNode { _ in count += 1 }
            return count
        }.max()
        let isTooMany =
            max(emission.maxLiveCount, alive - (emission.burst > 0 ? 0 : emission.maxLiveCount))
            > Double(Limits.particles)
        guard !isTooMany, alive * (maxPrototypeNodeCount ?? 0) <= Double(Limits.layers) else {
            let message =
                isTooMany
                ? "this emitter would have over \(Limits.particles.grouped) particles at once" : Limits.tooManyLayers
            return node.fail(
                Diagnostic(message, at: node.location(of: emission.burst > 0 ? .emitterBurst : .emitterRate)))
        }
        state.emissions.append(emission)
    }

    /// Starts a new emission if the emitter's settings have changed. Returns true if it changed anything.
    func update(isAppearing: Bool, by observer: LifecycleObserver) -> Bool {
        let prototypes = node.evaluation.untracked { self.prototypes }
        for index in emissions.indices where emissions[index].prototypes == nil {
            state.emissions[index].prototypes = prototypes
        }
        defer {
            for emission in emissions where emission.prototypes != prototypes && now < emission.restTime {
                observer.schedulePoll(at: emission.restTime)
            }
        }
        let isFirstUpdate = !state.hasBegun && isAppearing
        if isFirstUpdate {
            state.hasBegun = true
            if name == nil { _ = setPlaying(true) }
        }
        let rate = state.isPlaying ? node.number(.emitterRate) : 0
        let stream = streamIndex.map { state.emissions[$0] }
        guard rate > 0 || stream != nil, case let settings = EmissionInterval.Settings(of: node),
            stream?.rate != rate || stream?.settings != settings || stream?.prototypes != prototypes
        else { return isFirstUpdate }
        endStream()
        if rate > 0 {
            add(
                EmissionInterval(
                    settings: settings, start: now, end: .never, countBefore: state.emittedCount,
                    prototypes: prototypes, rate: rate
                ))
        }
        return stream != nil || streamIndex != nil
    }

    /// Samples the emitter's place while particles that leave a trail are being born.
    func recordTrail(by observer: LifecycleObserver) {
        let trailing = emissions.filter { $0.settings.leavesTrail && now < $0.restTime }
        guard trailing.contains(where: { now <= $0.end }) else { return }
        var placement = Transform.identity
        let expiry = node.evaluation.expiry { placement = EmitterTrail.placement(of: node) }
        let isMoving = expiry <= node.evaluation.nextInstant
        if isMoving { node.evaluation.recordChange() } else { observer.schedulePoll(at: expiry) }
        let sample = EmitterTrail.Sample(time: now, placement: placement, isMoving: isMoving)
        guard trail.needs(sample) else { return }
        let oldest = now - Time(seconds: trailing.reduce(0) { max($0, $1.settings.life.max()) })
        node.update(.emitter, from: State()) { $0.trail.add(sample, keepingFrom: oldest) }
    }

    func carryOver(from old: Emitter, in reload: Reload) {
        state = old.state
        for index in emissions.indices { state.emissions[index].prototypes = nil }
        if name != old.name { state.isPlaying = name == nil }
    }

    func listActivities(in list: ActivityCollector) {
        for emission in emissions {
            list.add(.animation, from: emission.start, to: emission.restTime, of: node) { name ?? "particles" }
        }
    }

    var inspectionFields: [(String, JSON)] {
        var count = 0.0
        for emission in emissions { emission.forEachParticle(at: now) { _ in count += 1 } }
        return [("particles", .number(count))]
    }
}

extension Node {
    /// True if the node is a particle prototype whose `hidden` depends on the particle's age.
    var hidesByAge: Bool { template.bindingIndex(of: .hidden).map { template.bindings[$0].reads(.age) } ?? false }
}

extension StateKey<Emitter.State> {
    static let emitter: Self = Self()
}
