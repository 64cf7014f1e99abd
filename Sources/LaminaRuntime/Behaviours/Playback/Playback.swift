import LaminaGraphics
import LaminaScene

/// Explicit animation: when each of a node's animations was started, and how far it has come.
struct Playback: Behaviour {
    struct State: Sendable {
        /// When each named animation was last played.
        var plays: [String: Time] = [:]
        /// The pace of each animation whose speed or duration is a formula, by its index, with its start.
        fileprivate var paces: [Int: (start: Time, pace: AnimationClock.Pace)] = [:]
    }

    let node: Node

    init(of node: Node) { self.node = node }

    /// Starts or ends those of a name, and gives the time at which they end.
    static func setPlaying(_ isPlaying: Bool, named name: String, on players: [Playback], in world: World) -> Time {
        world.animate {
            // What has a motion goes back to its own value by that. A finished animation simply starts again.
            let handovers = players.filter { !isPlaying || $0.isRunning(name) }.map { player in
                (player.node, Handover(of: player.node) { $0.motion != nil && $0.isDriven(by: .named(name)) })
            }
            for player in players { player.note(play: name, at: nil) }
            for (_, handover) in handovers { handover.clear() }
            world.invalidate()
            for (node, handover) in handovers { handover.finish { $0.motion?.resolve(in: node) ?? .instant } }
            for player in players where isPlaying { player.note(play: name, at: world.now) }
        }
        let lengths = isPlaying ? players.compactMap { $0.length(ofAnimations: .named(name)) } : []
        return world.now + (lengths.max() ?? .zero)
    }

    private func isRunning(_ name: String) -> Bool {
        guard let start = node.state.playback?.plays[name] else { return false }
        return node.world.now - start < length(ofAnimations: .named(name)) ?? .zero
    }

    private func note(play name: String, at time: Time?) {
        var state = node.state.playback ?? State()
        state.plays[name] = time
        node.state.playback = state
    }

    /// When an animation's clock was started, if it was.
    func startTime(of animation: Animation) -> Time? {
        switch animation.start {
        case .withScreen: node.birth
        case .named(let name): node.state.playback?.plays[name]
        case .enter: node.presence.enterStart
        case .exit: node.presence.exitStart
        }
    }

    /// A change of pace takes effect once it has been noted, so that the animation goes on from where it is.
    private func clock(of animation: Animation) -> AnimationClock {
        let written = AnimationClock(animation.clock, in: node)
        guard node.state.$playback.exists, animation.hasVariablePace,
            let index = node.template.animations.firstIndex(where: { $0 === animation }),
            let noted = node.state.playback?.paces[index], noted.start == startTime(of: animation)
        else { return written }
        return written.running(at: noted.pace)
    }

    /// Notes the pace of each animation that is still playing, and reports whether one has changed.
    func followPaces() -> Bool {
        var hasChanged = false
        for (index, animation) in node.template.animations.enumerated() where animation.hasVariablePace {
            guard let start = startTime(of: animation) else { continue }
            let elapsed = node.world.now - start
            let noted = node.state.playback?.paces[index].flatMap { $0.start == start ? $0.pace : nil }
            let clock = node.moment.unnoticed { self.clock(of: animation) }
            guard noted == nil || elapsed < clock.length, let pace = AnimationClock(animation.clock, in: node).pace,
                pace.roundsPerSecond != noted?.roundsPerSecond
            else { continue }
            var state = node.state.playback ?? State()
            state.paces[index] = (start, noted == nil ? pace : clock.changing(to: pace, after: elapsed))
            node.state.playback = state
            hasChanged = hasChanged || noted != nil
        }
        return hasChanged
    }

    /// How long the longest of the animations that start in this way lasts; nil if there is none.
    func length(ofAnimations start: Animation.Start) -> Time? {
        node.template.animations.filter { $0.start == start }.map { clock(of: $0).length }.max()
    }

    /// The track that has a property now, and where it is. Of two, the later wins.
    @inline(__always) func leadingTrack(of binding: Binding, ahead: Time = .zero) -> (
        track: Track, position: KeyframePosition
    )? {
        for driver in binding.drivers.reversed() {
            if let position = position(of: driver, ahead: ahead) { return (driver.track, position) }
        }
        return nil
    }

    func drivenValues(of binding: Binding, ahead: Time = .zero) -> [Double]? {
        guard let (track, position) = leadingTrack(of: binding, ahead: ahead) else { return nil }
        var values = [Double](repeating: 0, count: binding.count)
        track.blend(at: position, binding, in: node) { values[$0] = $1 }
        return values
    }

    /// Puts what its animations make of a property in the place of the node's own values.
    @inline(__always) func drive(_ binding: Binding) {
        let misses = node.presence.enterStart == nil ? nil : missesOfEnter(binding)
        guard let (track, position) = leadingTrack(of: binding) else { return }
        track.blend(at: position, binding, in: node) {
            node.caches.values[binding.offset + $0] = $1 + (misses?[$0] ?? 0)
        }
    }

    /// An enter gives the property back at its end, so it leans towards the value that it will find there.
    private func missesOfEnter(_ binding: Binding) -> [Double]? {
        guard binding.isContinuous, let last = binding.drivers.lastIndex(where: { $0.chain[0].start == .enter }),
            let position = position(of: binding.drivers[last]),
            binding.drivers[(last + 1)...].allSatisfy({ self.position(of: $0) == nil })
        else { return nil }
        var goals = Array(node.caches.values[binding.range])
        for driver in binding.drivers[..<last] where driver.chain[0].start != .enter {
            if let other = self.position(of: driver) {
                driver.track.blend(at: other, binding, in: node) { goals[$0] = $1 }
            }
        }
        let track = binding.drivers[last].track
        let progress = (Double(position.index) + position.share) / Double(track.keyframes.count - 1)
        let end = KeyframePosition(fraction: 1, times: nil, count: track.keyframes.count) { $0 }
        track.blend(at: end, binding, in: node) { goals[$0] = (goals[$0] - $1) * progress }
        return goals
    }

    /// The timing by which the first of the animations that start in this way moves a property.
    func timing(of binding: Binding, startedBy start: Animation.Start) -> Timing? {
        guard let chain = binding.drivers.first(where: { $0.chain[0].start == start })?.chain else { return nil }
        let clock = AnimationClock(chain[0].clock, in: node)
        let isPlain = chain.count == 1 && clock.length == clock.timing.length
        return isPlain && clock.timing.delay >= 0
            ? clock.timing : Timing(curve: .ease, duration: min(clock.length.seconds, 1))
    }

    /// Nil while it has no effect.
    private func position(of driver: Driver, ahead: Time = .zero) -> KeyframePosition? {
        guard let start = startTime(of: driver.chain[0]) else { return nil }
        var elapsed = node.moment.now + ahead - start
        for (depth, animation) in driver.chain.enumerated() {
            let clock = clock(of: animation)
            if depth == 0 {
                noteChanges(of: clock, from: start)
                // Once a layer has come in, it goes by its own values again.
                if animation.start == .enter, elapsed >= clock.length { return nil }
            }
            guard let local = clock.localTime(after: elapsed) else { return nil }
            if depth == driver.chain.count - 1 {
                let fraction = clock.fraction(atLocalTime: local, after: elapsed)
                let times = animation.times?.map { $0.number(in: node) }
                let count = driver.track.keyframes.count
                guard let curves = animation.curves else {
                    return KeyframePosition(fraction: fraction, times: times, count: count, ease: clock.timing.eased)
                }
                let even = KeyframePosition(fraction: fraction, times: times, count: count) { $0 }
                return KeyframePosition(
                    index: even.index, share: curves[even.index].resolve(in: node).eased(even.share))
            }
            elapsed = local
        }
        return nil
    }

    private func noteChanges(of clock: AnimationClock, from start: Time) {
        let moment = node.moment
        let length = clock.length
        if clock.speed > 0 || moment.now - start < clock.delay {
            moment.changes(from: start + clock.delay, until: length == .never ? .never : start + length)
        }
        if length == .never, let known = moment.endless {
            moment.endless = (known.rounds.union([clock.round]), max(known.start, start + clock.delay))
        }
    }

    func carryOver(from old: Playback, in reload: Reload) { node.state.playback = old.node.state.playback }

    func listActivities(in list: ActivityList) {
        for animation in node.template.animations {
            guard let start = startTime(of: animation) else { continue }
            let clock = clock(of: animation)
            let end = clock.length == .never ? .never : start + clock.length
            list.add(.animation, from: start, to: end, of: node, by: clock.timing) { animation.title }
        }
    }
}

extension Binding {
    func isDriven(by start: Animation.Start) -> Bool { drivers.contains { $0.chain[0].start == start } }
}

extension Timing {
    static var instant: Timing { Timing(curve: .linear, duration: 0) }
}

extension Node {
    var playback: Playback { Playback(of: self) }
}

extension Animation {
    /// Its name, or else the keys that it drives.
    var title: String {
        switch start {
        case .named(let name): name
        case .enter: "enter"
        case .exit: "exit"
        case .withScreen: (tracks.map(\.property.key) + group.map(\.title)).joined(separator: ", ")
        }
    }
}
