import LaminaGraphics
import LaminaScene
import LaminaSystem

/// When a layer gives birth to particles. Those that are under way keep the settings that they were born with.
struct Emitter: Behaviour {
    struct State: Sendable {
        fileprivate var spells: [Spell] = []
        fileprivate var countSoFar: Double = 0
        fileprivate var hasBegun: Bool = false
        fileprivate var isPlaying: Bool = false
    }

    let node: Node

    init?(of node: Node) {
        guard node.template.traits.contains(.emitter) else { return nil }
        self.node = node
    }

    private var state: State {
        get { node.state.emitter ?? State() }
        nonmutating set { node.state.emitter = newValue }
    }

    private var now: Time { node.moment.now }
    var name: String? { node.text(.emitterName) }
    var spells: [Spell] { state.spells }

    /// The children that new particles are copies of. One that hides at some age still counts.
    var kinds: [NodeID] {
        let children = node.children.filter { $0.hidesByAge ? !$0.presence.isRemoved : $0.isShown }
        let hasOrder = node.template.children.contains { $0.traits.contains(.raised) }
        return (hasOrder ? children.sorted { $0.number(.z) < $1.number(.z) } : children).map(\.id)
    }

    /// Reports whether a child that has left its list still has particles in flight.
    static func needs(_ leaver: Node) -> Bool {
        leaver.parent.flatMap(Emitter.init)?.spells.contains {
            leaver.world.now < $0.restTime && $0.kinds?.contains(leaver.id) == true
        } ?? false
    }

    /// Gives the time at which the last particle of a burst is gone.
    func setPlaying(_ isPlaying: Bool) -> Time {
        state.isPlaying = isPlaying
        node.world.invalidate()
        guard isPlaying, case let burst = node.number(.emitterBurst).floored, burst > 0 else { return now }
        endStream()
        let spell = Spell(
            settings: Spell.Settings(of: node), start: now, end: now, countBefore: state.countSoFar.rounded(.up),
            kinds: kinds,
            burst: burst)
        add(spell)
        state.countSoFar = spell.count(by: now)
        return spell.restTime
    }

    private var streamPlace: Int? { state.spells.lastIndex { $0.end == .never } }

    private func endStream() {
        guard let place = streamPlace else { return }
        state.spells[place].end = now
        state.countSoFar = state.spells[place].count(by: now)
    }

    private func add(_ spell: Spell) {
        state.spells.removeAll { $0.restTime <= now }
        let alive = state.spells.reduce(spell.mostAlive) { $0 + $1.mostAlive }
        let largestKind = node.children.map { kind in
            var count = 0.0
            kind.forEachNode { _ in count += 1 }
            return count
        }.max()
        let isTooMany = max(spell.mostAlive, alive - (spell.burst > 0 ? 0 : spell.mostAlive)) > Double(Limits.particles)
        guard !isTooMany, alive * (largestKind ?? 0) <= Double(Limits.layers) else {
            let message =
                isTooMany
                ? "this emitter would have over \(Limits.particles.grouped) particles at once" : Limits.tooManyLayers
            return node.fail(Diagnostic(message, at: node.location(of: spell.burst > 0 ? .emitterBurst : .emitterRate)))
        }
        state.spells.append(spell)
    }

    /// Follows its settings. Says whether it has changed anything.
    func watch(isAppearing: Bool, by watcher: Watcher) -> Bool {
        let kinds = node.moment.unnoticed { self.kinds }
        for index in spells.indices where spells[index].kinds == nil { state.spells[index].kinds = kinds }
        defer {
            for spell in spells where spell.kinds != kinds && now < spell.restTime {
                watcher.lookAgain(at: spell.restTime)
            }
        }
        let isFirstLook = !state.hasBegun && isAppearing
        if isFirstLook {
            state.hasBegun = true
            if name == nil { _ = setPlaying(true) }
        }
        let rate = state.isPlaying ? node.number(.emitterRate) : 0
        let stream = streamPlace.map { state.spells[$0] }
        guard rate > 0 || stream != nil, case let settings = Spell.Settings(of: node),
            stream?.rate != rate || stream?.settings != settings || stream?.kinds != kinds
        else { return isFirstLook }
        endStream()
        if rate > 0 {
            add(
                Spell(
                    settings: settings, start: now, end: .never, countBefore: state.countSoFar, kinds: kinds, rate: rate
                ))
        }
        return stream != nil || streamPlace != nil
    }

    func carryOver(from old: Emitter, in reload: Reload) {
        state = old.state
        for index in spells.indices { state.spells[index].kinds = nil }
        if name != old.name { state.isPlaying = name == nil }
    }

    func listActivities(in list: ActivityList) {
        for spell in spells {
            list.add(.animation, from: spell.start, to: spell.restTime, of: node) { name ?? "particles" }
        }
    }

    var inspected: [(String, JSON)] {
        var count = 0.0
        for spell in spells { spell.forEachParticle(at: now) { _ in count += 1 } }
        return [("particles", .number(count))]
    }
}

extension Node {
    /// Whether it is a kind of particle whose `hidden` goes by the particle's age.
    var hidesByAge: Bool { template.place(of: .hidden).map { template.bindings[$0].reads(.age) } ?? false }
}
