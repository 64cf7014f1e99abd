import LaminaGraphics
import LaminaScene

/// Explicit animation: when each of a node's animations was started, and how far it has come.
struct Playback: Behaviour {
    struct State: Sendable {
        /// When each named animation was last played.
        var plays: [String: Time] = [:]
    }

    let node: Node

    init(of node: Node) { self.node = node }

    /// Starts or ends those of a name in the nearest instance or copy around a handler that has any; else all.
    /// Gives the time at which they end.
    static func setPlaying(_ isPlaying: Bool, named name: String, from origin: Node) -> Time {
        let world = origin.world
        var end = world.now
        for scope in origin.lineage.filter(\.isAddressScope) + [world.root] {
            var hasAny = false
            scope.forEachNode { node in
                guard let length = node.playback.length(ofAnimations: .named(name)) else { return }
                hasAny = true
                var state = node.state.playback ?? State()
                state.plays[name] = isPlaying ? world.now : nil
                node.state.playback = state
                if isPlaying { end = max(end, world.now + length) }
            }
            if hasAny { break }
        }
        world.invalidate()
        return end
    }

    /// When an animation's clock was started, if it was.
    private func startTime(of animation: Animation) -> Time? {
        switch animation.start {
        case .withScreen: node.birth
        case .named(let name): node.state.playback?.plays[name]
        case .enter: node.presence.enterStart
        case .exit: node.presence.exitStart
        }
    }

    /// How long the longest of the animations that start in this way lasts; nil if there is none.
    func length(ofAnimations start: Animation.Start) -> Time? {
        node.template.animations.filter { $0.start == start }.map { AnimationClock($0.clock, in: node).length }.max()
    }

    /// The track that has a property now, and where it is. Of two, the later wins.
    @inline(__always) func leadingTrack(of binding: Binding) -> (track: Track, position: KeyframePosition)? {
        for driver in binding.drivers.reversed() {
            if let position = position(of: driver) { return (driver.track, position) }
        }
        return nil
    }

    /// Nil while it has no effect.
    private func position(of driver: Driver) -> KeyframePosition? {
        guard let start = startTime(of: driver.chain[0]) else { return nil }
        var elapsed = node.moment.now - start
        for (depth, animation) in driver.chain.enumerated() {
            let clock = AnimationClock(animation.clock, in: node)
            if depth == 0 {
                noteChanges(of: clock, from: start)
                // Once a layer has come in, it goes by its own values again.
                if animation.start == .enter, elapsed >= clock.length { return nil }
            }
            guard let local = clock.localTime(after: elapsed) else { return nil }
            if depth == driver.chain.count - 1 {
                return KeyframePosition(
                    fraction: clock.fraction(atLocalTime: local, after: elapsed),
                    times: animation.times?.map { $0.number(in: node) },
                    count: driver.track.keyframes.count, ease: clock.timing.eased)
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
            let clock = AnimationClock(animation.clock, in: node)
            let end = clock.length == .never ? .never : start + clock.length
            list.add(.animation, from: start, to: end, of: node, by: clock.timing) { animation.title }
        }
    }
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
