import LaminaGraphics
import LaminaModel

/// Plays a layer's sequences: assigns moves to the tracks of its descendants, and starts each step on time.
struct SequencePlayer: Behaviour {
    struct State: Sendable {
        fileprivate var runs: [String: Run] = [:]
        /// The sequences that were playing before a hot reload, oldest first.
        fileprivate var toResume: [(name: String, start: Time)] = []
    }

    /// One playback of a sequence.
    fileprivate struct Run: Sendable {
        var schedule: SequenceSchedule
        let clock: SequenceClock
        /// For each layer, the indices of the bindings on which this run has a track.
        var bindingIndices: [NodeID: Set<Int>] = [:]
        /// The values of `item` and `index` for the run's actions.
        var items: ItemBindings
    }

    /// A queued event that starts the next step of a run.
    struct Cue: Sendable {
        let owner: NodeID
        let name: String
        fileprivate let entryIndex: Int
        fileprivate let loop: Int
    }

    let node: Node

    init?(of node: Node) {
        guard !node.template.sequences.isEmpty else { return nil }
        self.node = node
    }

    private var state: State {
        get { node[.sequencePlayer] ?? State() }
        nonmutating set { node[.sequencePlayer] = newValue }
    }

    private var world: World { node.world }
    private func sequence(_ name: String) -> SequenceTemplate? { node.template.sequences.first { $0.name == name } }
    func canPlay(_ name: String) -> Bool { sequence(name).map { $0.progress == nil } ?? false }

    /// Starts a sequence and returns the time at which it ends.
    func play(_ name: String) -> Time {
        guard let sequence = sequence(name), sequence.progress == nil else { return world.now }
        // When a run is interrupted, properties that have a `motion` use it to blend. A finished sequence simply
        // restarts.
        let isRunning = state.runs[name].map { world.now < $0.clock.end } ?? false
        handOver(isRunning ? members(of: name) : []) { begin(sequence, at: world.now) }
        let end = state.runs[name]?.clock.end ?? world.now
        advance(name, entryIndex: 0, loop: 0)
        return end
    }

    func stop(_ name: String) {
        guard canPlay(name) else { return }
        world.state.eventQueue.cancelCues(of: node.id, named: name)
        let members = members(of: name)
        handOver(members) {
            for member in members {
                let bindingIndices = member.sequenceTracks.bindingIndices(named: name, of: node)
                member.sequenceTracks.removeAll { bindingIndices.contains($0.bindingIndex) && !$0.followsProgress }
            }
        }
        state.runs[name] = nil
    }

    private func members(of name: String) -> [Node] {
        var found: [Node] = []
        node.forEachNode(.existing) {
            if !$0.sequenceTracks.bindingIndices(named: name, of: node).isEmpty { found.append($0) }
        }
        return found
    }

    /// Makes a change to the tracks of these layers, and blends the properties that have a `motion` from their
    /// displayed values.
    private func handOver(_ members: [Node], _ change: () -> Void) {
        let handovers = members.map { member in
            (member, AnimationHandover(of: member) { $0.motion != nil && !$0.isFixed })
        }
        change()
        for (_, handover) in handovers { handover.clear() }
        for (member, handover) in handovers { handover.finish { $0.motion?.resolve(in: member) ?? .instant } }
    }

    private func begin(_ sequence: SequenceTemplate, at start: Time) {
        world.state.eventQueue.cancelCues(of: node.id, named: sequence.name)
        let schedule = SequenceSchedule(of: sequence, on: node)
        var run = Run(
            schedule: schedule, clock: SequenceClock(sequence.clock, of: node, start: start, length: schedule.length),
            items: ItemBindings(around: node))
        let resolver = SequenceTargetResolver(of: node)
        for entryIndex in schedule.entries.indices {
            assignMoves(bar: entryIndex, of: sequence, from: resolver, in: &run)
        }
        state.runs[sequence.name] = run
    }

    /// Assigns a step's moves to those of its target layers that do not have them yet.
    private func assignMoves(
        bar index: Int, of sequence: SequenceTemplate, from resolver: SequenceTargetResolver, in run: inout Run
    ) {
        let entry = run.schedule.entries[index]
        guard case .move(let move) = sequence.steps[entry.step], let timing = entry.timing else { return }
        let drive: SequenceTrack.TimeSource =
            sequence.progress.map { .progress($0, length: run.schedule.restTime) } ?? .clock(run.clock)
        for target in move.targets {
            for (member, rank) in resolver.members(at: target.address) where !entry.assignedNodes.contains(member.id) {
                run.schedule.entries[index].assignedNodes.insert(member.id)
                for change in target.changes {
                    guard let bindingIndex = member.template.bindingIndex(of: change.property) else { continue }
                    var move = SequenceTrack.Move(
                        step: entry.step, start: entry.start + entry.stagger * Double(rank), timing: timing,
                        change: change)
                    if sequence.progress == nil {
                        move.from = change.from.map {
                            member.template.bindings[bindingIndex].numbers(of: $0, in: member)
                        }
                    }
                    let track = SequenceTrack(
                        owner: node.id, name: sequence.name, bindingIndex: bindingIndex, timeSource: drive)
                    member.sequenceTracks.add(
                        move, to: track,
                        isNewRun: run.bindingIndices[member.id, default: []].insert(bindingIndex).inserted)
                }
            }
        }
    }

    // MARK: Cues

    func perform(_ cue: Cue) { advance(cue.name, entryIndex: cue.entryIndex, loop: cue.loop, isCued: true) }

    /// Starts the steps that are due and queues a cue for the next. If `isResumed` is true, actions in the past have
    /// already run and are skipped.
    private func advance(_ name: String, entryIndex: Int, loop: Int, isCued: Bool = false, isResumed: Bool = false) {
        guard let sequence = sequence(name), let run = state.runs[name], !run.schedule.entries.isEmpty else { return }
        var (entryIndex, loop) = (entryIndex, loop)
        while Double(loop) < run.clock.loops {
            let time = run.clock.time(of: run.schedule.entries[entryIndex].start, inLoop: loop)
            guard time <= run.clock.end + Time(flicks: 2) else { return }
            let step = sequence.steps[run.schedule.entries[entryIndex].step]
            // An action runs as a separate event, so that it cannot interrupt the action that started the sequence.
            let isAction = if case .action = step { true } else { false }
            if time > world.now || (isAction && !isCued && !isResumed) {
                return world.state.eventQueue.add(
                    .cue(Cue(owner: node.id, name: name, entryIndex: entryIndex, loop: loop)), at: max(time, world.now))
            }
            let current = entryIndex
            (entryIndex, loop) = entryIndex + 1 < run.schedule.entries.count ? (entryIndex + 1, loop) : (0, loop + 1)
            guard case .action(let action) = step else {
                startStep(entryIndex: current, of: sequence)
                continue
            }
            guard !isResumed else { continue }
            // The next cue is queued first, because the action may stop or restart this run, which must cancel that
            // cue.
            if Double(loop) < run.clock.loops,
                case let next = run.clock.time(of: run.schedule.entries[entryIndex].start, inLoop: loop)
            {
                world.state.eventQueue.add(
                    .cue(Cue(owner: node.id, name: name, entryIndex: entryIndex, loop: loop)), at: max(next, world.now))
            }
            return perform(action, with: run.items, in: name)
        }
    }

    private func perform(_ action: Action, with oldItems: ItemBindings, in name: String) {
        var items = oldItems
        items.update(in: world, marking: .lost)
        world.actions.run([action], on: node, event: [:], items: &items)
        node[.sequencePlayer]?.runs[name]?.items = items
    }

    /// Starts a step by resolving its target values. Layers that have been added since the run began take part too.
    private func startStep(entryIndex: Int, of sequence: SequenceTemplate) {
        guard let assigned = state.runs[sequence.name]?.schedule.entries[entryIndex].assignedNodes,
            let step = state.runs[sequence.name]?.schedule.entries[entryIndex].step,
            case .move(let move) = sequence.steps[step]
        else { return }
        let resolver = SequenceTargetResolver(of: node)
        let hasNewcomers = move.targets.contains {
            resolver.members(at: $0.address).contains { !assigned.contains($0.node.id) }
        }
        if hasNewcomers, var run = state.runs[sequence.name] {
            assignMoves(bar: entryIndex, of: sequence, from: resolver, in: &run)
            state.runs[sequence.name] = run
        }
        guard let current = state.runs[sequence.name]?.schedule.entries[entryIndex] else { return }
        for member in world.tree[Array(current.assignedNodes)] {
            member.sequenceTracks.resolveGoals(of: current, named: sequence.name, of: node)
        }
    }

    // MARK: After an event

    /// Resumes sequences after a hot reload and updates those driven by `progress`. Returns true if it changed
    /// anything.
    func update() -> Bool {
        node.evaluation.untracked {
            let resumed = state.toResume
            if !resumed.isEmpty { state.toResume = [] }
            for (name, start) in resumed { resume(name, from: start) }
            return node.template.sequences.count { $0.progress != nil && rescheduleIfNeeded($0) } > 0
                || !resumed.isEmpty
        }
    }

    private func resume(_ name: String, from start: Time) {
        guard let sequence = sequence(name), sequence.progress == nil else { return }
        begin(sequence, at: start)
        advance(name, entryIndex: 0, loop: state.runs[name]?.clock.position(at: world.now).loop ?? 0, isResumed: true)
    }

    /// Rebuilds a sequence driven by `progress` if its set of target layers has changed. Returns true if it did.
    private func rescheduleIfNeeded(_ sequence: SequenceTemplate) -> Bool {
        let resolver = SequenceTargetResolver(of: node)
        let isUpToDate = state.runs[sequence.name]?.schedule.entries.allSatisfy { entry in
            guard case .move(let move) = sequence.steps[entry.step] else { return true }
            return entry.assignedNodes
                == Set(move.targets.flatMap { resolver.members(at: $0.address) }.map { $0.node.id })
        }
        guard isUpToDate != true else { return false }
        let members = members(of: sequence.name)
        handOver(members) {
            for member in members {
                member.sequenceTracks.removeAll { $0.owner == node.id && $0.name == sequence.name }
            }
            begin(sequence, at: .zero)
        }
        return true
    }

    // MARK: Behaviour

    func carryOver(from old: SequencePlayer, in reload: Reload) {
        let playing = old.state.runs.map { (name: $0.key, start: $0.value.clock.start) } + old.state.toResume
        state.toResume = playing.sorted { ($0.start, $0.name) < ($1.start, $1.name) }
    }

    func listActivities(in list: ActivityCollector) {
        for sequence in node.template.sequences where sequence.progress == nil {
            guard let run = state.runs[sequence.name] else { continue }
            // The next step may begin without any change to this layer.
            node.evaluation.markProvisional()
            if run.clock.end == .never {
                list.addTitled(.animation, from: run.clock.start, to: .never, of: node) { sequence.name }
            }
            let loop = run.clock.position(at: world.now + Time(flicks: 2)).loop
            let entries = run.schedule.entries
            let first = entries.partitionIndex { run.clock.time(of: $0.start, inLoop: loop) >= list.starts.lowerBound }
            for entry in entries[first...].prefix(while: {
                run.clock.time(of: $0.start, inLoop: loop) <= list.starts.upperBound
            }) {
                guard case .move(let move) = sequence.steps[entry.step] else { continue }
                let start = run.clock.time(of: entry.start, inLoop: loop)
                // A spring's tail overlaps the following steps.
                let totalStagger = entry.stagger * Double(entry.staggerCount - 1)
                let restTime = max(entry.start + totalStagger + (entry.timing?.length.seconds ?? 0), entry.end)
                list.addTitled(
                    .animation, from: start, to: run.clock.time(of: restTime, inLoop: loop), of: node, by: entry.timing,
                    layerCount: entry.staggerCount,
                    stagger: max(run.clock.time(of: entry.start + totalStagger, inLoop: loop) - start, .zero)
                ) {
                    "\(sequence.name) \(entry.step + 1) · "
                        + move.targets.map { $0.address.text(in: node) }.joined(separator: ", ")
                }
            }
        }
    }
}

extension StateKey<SequencePlayer.State> {
    static let sequencePlayer: Self = Self()
}
