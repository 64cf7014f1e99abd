import LaminaGraphics
import LaminaModel

/// Explicit animation: tracks when each of a node's keyframe animations started, and evaluates them.
struct Playback: Behaviour {
    struct State: Sendable {
        /// The time at which each named animation was last started.
        var startTimes: [String: Time] = [:]
        /// The pace and start time of each animation whose speed or duration is an expression, by animation index.
        fileprivate var paces: [Int: (start: Time, pace: AnimationClock.Rate)] = [:]
    }

    let node: Node

    init(of node: Node) { self.node = node }

    /// Starts or stops the animations with a given name, and returns the time at which they end.
    static func setPlaying(_ isPlaying: Bool, named name: String, on players: [Playback], in world: World) -> Time {
        world.animate {
            // A property that has a `motion` uses it to return to its own value. A finished animation simply restarts.
            let handovers = players.filter { !isPlaying || $0.isRunning(name) }.map { player in
                (player.node, AnimationHandover(of: player.node) { $0.motion != nil && $0.isDriven(by: .named(name)) })
            }
            for player in players { player.setStartTime(play: name, at: nil) }
            for (_, handover) in handovers { handover.clear() }
            for (node, handover) in handovers { handover.finish { $0.motion?.resolve(in: node) ?? .instant } }
            for player in players where isPlaying { player.setStartTime(play: name, at: world.now) }
        }
        let lengths = isPlaying ? players.compactMap { $0.length(ofAnimations: .named(name)) } : []
        return world.now + (lengths.max() ?? .zero)
    }

    private func isRunning(_ name: String) -> Bool {
        guard let start = node[.playback]?.startTimes[name] else { return false }
        return node.world.now - start < length(ofAnimations: .named(name)) ?? .zero
    }

    private func setStartTime(play name: String, at time: Time?) {
        var state = node[.playback] ?? State()
        state.startTimes[name] = time
        node[.playback] = state
    }

    /// Returns the time at which an animation started, or nil if it has not.
    func startTime(of animation: Animation) -> Time? {
        switch animation.start {
        case .withScreen: node.screenEntryTime
        case .named(let name): node[.playback]?.startTimes[name]
        case .enter: node.presence.enterStart
        case .exit: node.presence.exitStart
        }
    }

    /// Returns an animation's clock. A change of pace takes effect only once `updatePaces` has recorded it, so that the
    /// animation continues from its current position.
    private func clock(of animation: Animation) -> AnimationClock {
        let declared = AnimationClock(animation.clock, in: node)
        guard node.has(.playback), animation.hasVariableRate,
            let index = node.template.animations.firstIndex(where: { $0 === animation }),
            let recorded = node[.playback]?.paces[index], recorded.start == startTime(of: animation)
        else { return declared }
        return declared.running(at: recorded.pace)
    }

    /// Records the pace of each animation that is still playing. Returns true if any has changed.
    func updatePaces() -> Bool {
        var hasChanged = false
        for (index, animation) in node.template.animations.enumerated() where animation.hasVariableRate {
            guard let start = startTime(of: animation) else { continue }
            let elapsed = node.world.now - start
            let recorded = node[.playback]?.paces[index].flatMap { $0.start == start ? $0.pace : nil }
            let clock = node.evaluation.untracked { self.clock(of: animation) }
            guard recorded == nil || elapsed < clock.length, let pace = AnimationClock(animation.clock, in: node).rate,
                pace.loopsPerSecond != recorded?.loopsPerSecond
            else { continue }
            var state = node[.playback] ?? State()
            state.paces[index] = (start, recorded == nil ? pace : clock.changing(to: pace, after: elapsed))
            node[.playback] = state
            hasChanged = hasChanged || recorded != nil
        }
        return hasChanged
    }

    /// Returns the length of the longest animation with this kind of start, or nil if there is none.
    func length(ofAnimations start: Animation.Start) -> Time? {
        node.template.animations.filter { $0.start == start }.map { clock(of: $0).length }.max()
    }

    /// Returns the track that currently controls a property, and the position in it. If several are active, the last
    /// one wins.
    @inline(__always) func activeTrack(of binding: Binding, ahead: Time = .zero) -> (
        track: AnimationTrack, position: KeyframePosition
    )? {
        for driver in binding.trackBindings.reversed() {
            if let position = position(of: driver, ahead: ahead) { return (driver.track, position) }
        }
        return nil
    }

    /// Returns the nested animations of the track that currently controls a property, outermost first.
    func activeChain(of binding: Binding) -> [Animation]? {
        binding.trackBindings.last { position(of: $0) != nil }?.chain
    }

    /// Returns the values that the active track gives a binding, or nil if no track is active.
    func drivenValues(of binding: Binding, ahead: Time = .zero) -> [Double]? {
        guard let (track, position) = activeTrack(of: binding, ahead: ahead) else { return nil }
        var values = [Double](repeating: 0, count: binding.count)
        track.blend(at: position, binding, in: node) { values[$0] = $1 }
        return values
    }

    /// Overwrites a property's values, in the words at `offset`, with those of its active animation, if there is one.
    func drive(_ binding: Binding, at offset: Int) {
        let corrections = node.presence.enterStart == nil ? nil : enterCorrections(binding, at: offset)
        guard let (track, position) = activeTrack(of: binding) else { return }
        track.blend(at: position, binding, in: node) {
            node[word: offset + $0] = $1 + (corrections?[$0] ?? 0)
        }
    }

    /// Returns the offsets that steer an enter animation towards the value that the property will have afterwards, so
    /// that there is no jump when it ends.
    private func enterCorrections(_ binding: Binding, at offset: Int) -> [Double]? {
        guard binding.isContinuous, let last = binding.trackBindings.lastIndex(where: { $0.chain[0].start == .enter }),
            let position = position(of: binding.trackBindings[last]),
            binding.trackBindings[(last + 1)...].allSatisfy({ self.position(of: $0) == nil })
        else { return nil }
        var goals = node.words(in: offset..<offset + binding.count)
        for driver in binding.trackBindings[..<last] where driver.chain[0].start != .enter {
            if let other = self.position(of: driver) {
                driver.track.blend(at: other, binding, in: node) { goals[$0] = $1 }
            }
        }
        let track = binding.trackBindings[last].track
        let progress = (Double(position.index) + position.progress) / Double(track.keyframes.count - 1)
        let end = KeyframePosition(fraction: 1, times: nil, count: track.keyframes.count) { $0 }
        track.blend(at: end, binding, in: node) { goals[$0] = (goals[$0] - $1) * progress }
        return goals
    }

    /// Returns the timing with which the first animation with this kind of start moves a property.
    func timing(of binding: Binding, startedBy start: Animation.Start) -> Timing? {
        guard let chain = binding.trackBindings.first(where: { $0.chain[0].start == start })?.chain else { return nil }
        let clock = AnimationClock(chain[0].clock, in: node)
        let isPlain = chain.count == 1 && clock.length == clock.timing.length
        return isPlain && clock.timing.delay >= 0
            ? clock.timing : Timing(curve: .ease, duration: min(clock.length.seconds, 1))
    }

    /// Returns the current position in a track, or nil while the track has no effect.
    private func position(of driver: AnimationTrackBinding, ahead: Time = .zero) -> KeyframePosition? {
        guard let start = startTime(of: driver.chain[0]) else { return nil }
        var elapsed = node.evaluation.now + ahead - start
        for (depth, animation) in driver.chain.enumerated() {
            let clock = clock(of: animation)
            if depth == 0 {
                reportChanges(of: clock, from: start)
                // Once a layer has entered, its own values apply again.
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
                let linear = KeyframePosition(fraction: fraction, times: times, count: count) { $0 }
                return KeyframePosition(
                    index: linear.index, progress: curves[linear.index].resolve(in: node).eased(linear.progress))
            }
            elapsed = local
        }
        return nil
    }

    /// Tells the evaluation context when this clock changes values, so that cached results expire in time.
    private func reportChanges(of clock: AnimationClock, from start: Time) {
        let evaluation = node.evaluation
        let length = clock.length
        if clock.speed > 0 || evaluation.now - start < clock.delay {
            evaluation.recordChange(from: start + clock.delay, until: length == .never ? .never : start + length)
        }
        if length == .never, let endless = evaluation.endlessLoops {
            evaluation.endlessLoops = (
                endless.rounds.union([clock.loopDuration]), max(endless.start, start + clock.delay)
            )
        }
    }

    func carryOver(from old: Playback, in reload: Reload) { node[.playback] = old.node[.playback] }

    func listActivities(in list: ActivityCollector) {
        for animation in node.template.animations {
            guard let start = startTime(of: animation) else { continue }
            let clock = clock(of: animation)
            let end = clock.length == .never ? .never : start + clock.length
            list.add(.animation, from: start, to: end, of: node, by: clock.timing) { animation.title }
        }
    }
}

extension Binding {
    func isDriven(by start: Animation.Start) -> Bool { trackBindings.contains { $0.chain[0].start == start } }
}

extension Timing {
    static var instant: Timing { Timing(curve: .linear, duration: 0) }
}

extension Node {
    var playback: Playback { Playback(of: self) }
}

extension Animation {
    /// The animation's name or, if it has none, the keys of the properties that it animates.
    package var title: String {
        switch start {
        case .named(let name): name
        case .enter: "enter"
        case .exit: "exit"
        case .withScreen: (tracks.map { $0.property.key } + group.map { $0.title }).joined(separator: ", ")
        }
    }
}

extension StateKey<Playback.State> {
    static let playback: Self = Self()
}
