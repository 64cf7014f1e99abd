import LaminaGraphics
import LaminaScene

/// Runs the sequences that a layer has: gives the layers inside it their moves, and sets each step off on time.
struct Conductor: Behaviour {
    struct State: Sendable {
        fileprivate var runs: [String: Run] = [:]
        /// Those that were playing before a save, oldest first.
        fileprivate var toResume: [(name: String, start: Time)] = []
    }

    fileprivate struct Run: Sendable {
        var score: Score
        let clock: SequenceClock
        /// For each layer, the places of the bindings that it has a lane on.
        var places: [NodeID: Set<Int>] = [:]
        /// What `item` and `index` mean to its actions.
        var items: ItemBindings
    }

    /// The next step of a run.
    struct Cue: Sendable {
        let owner: NodeID
        let name: String
        fileprivate let bar: Int
        fileprivate let loop: Int
    }

    let node: Node

    init?(of node: Node) {
        guard !node.template.sequences.isEmpty else { return nil }
        self.node = node
    }

    private var state: State {
        get { node.state.conductor ?? State() }
        nonmutating set { node.state.conductor = newValue }
    }

    private var world: World { node.world }
    private func sequence(_ name: String) -> Choreography? { node.template.sequences.first { $0.name == name } }
    func canPlay(_ name: String) -> Bool { sequence(name).map { $0.progress == nil } ?? false }

    /// Gives the time at which it ends.
    func play(_ name: String) -> Time {
        guard let sequence = sequence(name), sequence.progress == nil else { return world.now }
        // What is cut short goes on by its motion, if it has one. A finished sequence simply starts again.
        let isRunning = state.runs[name].map { world.now < $0.clock.end } ?? false
        handOver(isRunning ? members(of: name) : []) { begin(sequence, at: world.now) }
        let end = state.runs[name]?.clock.end ?? world.now
        goOn(name, bar: 0, loop: 0)
        return end
    }

    func stop(_ name: String) {
        guard canPlay(name) else { return }
        world.state.agenda.cancelCues(of: node.id, named: name)
        let members = members(of: name)
        handOver(members) {
            for member in members {
                let places = member.lanes.places(named: name, of: node)
                member.lanes.removeAll { places.contains($0.place) && !$0.followsProgress }
            }
        }
        state.runs[name] = nil
    }

    private func members(of name: String) -> [Node] {
        var found: [Node] = []
        node.forEachNode(.made) { if !$0.lanes.places(named: name, of: node).isEmpty { found.append($0) } }
        return found
    }

    private func handOver(_ members: [Node], _ change: () -> Void) {
        let handovers = members.map { member in (member, Handover(of: member) { $0.motion != nil && !$0.isFixed }) }
        change()
        for (_, handover) in handovers { handover.clear() }
        world.invalidate()
        for (member, handover) in handovers { handover.finish { $0.motion?.resolve(in: member) ?? .instant } }
        world.invalidate()
    }

    private func begin(_ sequence: Choreography, at start: Time) {
        world.state.agenda.cancelCues(of: node.id, named: sequence.name)
        let score = Score(of: sequence, on: node)
        var run = Run(
            score: score, clock: SequenceClock(sequence.clock, of: node, start: start, length: score.length),
            items: ItemBindings(around: node))
        let troupe = Troupe(of: node)
        for bar in score.bars.indices { cast(bar: bar, of: sequence, from: troupe, in: &run) }
        state.runs[sequence.name] = run
    }

    /// Gives a step's moves to those of its layers that do not have them yet.
    private func cast(bar index: Int, of sequence: Choreography, from troupe: Troupe, in run: inout Run) {
        let bar = run.score.bars[index]
        guard case .move(let move) = sequence.steps[bar.step], let timing = bar.timing else { return }
        let drive: Lane.Drive = sequence.progress.map { .progress($0, length: run.score.restTime) } ?? .clock(run.clock)
        for target in move.targets {
            for (member, rank) in troupe.members(at: target.address) where !bar.cast.contains(member.id) {
                run.score.bars[index].cast.insert(member.id)
                for change in target.changes {
                    guard let place = member.template.place(of: change.property) else { continue }
                    var move = Lane.Move(
                        step: bar.step, start: bar.start + bar.stagger * Double(rank), timing: timing, change: change)
                    if sequence.progress == nil {
                        move.from = change.from.map { member.template.bindings[place].numbers(of: $0, in: member) }
                    }
                    let lane = Lane(owner: node.id, name: sequence.name, place: place, drive: drive)
                    member.lanes.add(
                        move, to: lane, isNewRun: run.places[member.id, default: []].insert(place).inserted)
                }
            }
        }
    }

    // MARK: Cues

    func perform(_ cue: Cue) { goOn(cue.name, bar: cue.bar, loop: cue.loop, isCued: true) }

    /// Sets off the steps that are due, and puts the next on the agenda. With `isResumed`, those that are past have run.
    private func goOn(_ name: String, bar: Int, loop: Int, isCued: Bool = false, isResumed: Bool = false) {
        guard let sequence = sequence(name), let run = state.runs[name], !run.score.bars.isEmpty else { return }
        var (bar, loop) = (bar, loop)
        while Double(loop) < run.clock.loops {
            let time = run.clock.time(of: run.score.bars[bar].start, inLoop: loop)
            guard time <= run.clock.end + Time(flicks: 2) else { return }
            let step = sequence.steps[run.score.bars[bar].step]
            // An action has a turn of its own, so that it cannot cut into the one that has played it.
            let isAction = if case .act = step { true } else { false }
            if time > world.now || (isAction && !isCued && !isResumed) {
                return world.state.agenda.add(
                    .cue(Cue(owner: node.id, name: name, bar: bar, loop: loop)), at: max(time, world.now))
            }
            let current = bar
            (bar, loop) = bar + 1 < run.score.bars.count ? (bar + 1, loop) : (0, loop + 1)
            guard case .act(let action) = step else {
                setOff(bar: current, of: sequence)
                continue
            }
            guard !isResumed else { continue }
            // The action may stop this very run, or start it again, which then takes the next cue away.
            if Double(loop) < run.clock.loops,
                case let next = run.clock.time(of: run.score.bars[bar].start, inLoop: loop)
            {
                world.state.agenda.add(
                    .cue(Cue(owner: node.id, name: name, bar: bar, loop: loop)), at: max(next, world.now))
            }
            return perform(action, with: run.items, in: name)
        }
    }

    private func perform(_ action: Action, with oldItems: ItemBindings, in name: String) {
        var items = oldItems
        items.update(in: world, marking: .lost)
        world.actions.run([action], on: node, event: [:], items: &items)
        node.state.conductor?.runs[name]?.items = items
    }

    /// Layers that have come since the start take part too.
    private func setOff(bar: Int, of sequence: Choreography) {
        guard let known = state.runs[sequence.name]?.score.bars[bar].cast,
            let step = state.runs[sequence.name]?.score.bars[bar].step,
            case .move(let move) = sequence.steps[step]
        else { return }
        let troupe = Troupe(of: node)
        let hasNewcomers = move.targets.contains {
            troupe.members(at: $0.address).contains { !known.contains($0.node.id) }
        }
        if hasNewcomers, var run = state.runs[sequence.name] {
            cast(bar: bar, of: sequence, from: troupe, in: &run)
            state.runs[sequence.name] = run
        }
        guard let current = state.runs[sequence.name]?.score.bars[bar] else { return }
        for member in world.tree[Array(current.cast)] {
            member.lanes.fixGoals(of: current, named: sequence.name, of: node)
        }
        world.invalidate()
    }

    // MARK: After an event

    /// Says whether it has changed anything.
    func watch() -> Bool {
        node.moment.unnoticed {
            let resumed = state.toResume
            state.toResume = []
            for (name, start) in resumed { resume(name, from: start) }
            return node.template.sequences.count { $0.progress != nil && follow($0) } > 0 || !resumed.isEmpty
        }
    }

    private func resume(_ name: String, from start: Time) {
        guard let sequence = sequence(name), sequence.progress == nil else { return }
        begin(sequence, at: start)
        goOn(name, bar: 0, loop: state.runs[name]?.clock.position(at: world.now).loop ?? 0, isResumed: true)
    }

    /// One that goes by `progress` is laid out again whenever other layers take part in it.
    private func follow(_ sequence: Choreography) -> Bool {
        let troupe = Troupe(of: node)
        let isUpToDate = state.runs[sequence.name]?.score.bars.allSatisfy { bar in
            guard case .move(let move) = sequence.steps[bar.step] else { return true }
            return bar.cast == Set(move.targets.flatMap { troupe.members(at: $0.address) }.map(\.node.id))
        }
        guard isUpToDate != true else { return false }
        let members = members(of: sequence.name)
        handOver(members) {
            for member in members { member.lanes.removeAll { $0.owner == node.id && $0.name == sequence.name } }
            begin(sequence, at: .zero)
        }
        return true
    }

    // MARK: Behaviour

    func carryOver(from old: Conductor, in reload: Reload) {
        let playing = old.state.runs.map { (name: $0.key, start: $0.value.clock.start) } + old.state.toResume
        state.toResume = playing.sorted { ($0.start, $0.name) < ($1.start, $1.name) }
    }

    func listActivities(in list: ActivityList) {
        for sequence in node.template.sequences where sequence.progress == nil {
            guard let run = state.runs[sequence.name] else { continue }
            if run.clock.end == .never {
                list.addTitled(.animation, from: run.clock.start, to: .never, of: node) { sequence.name }
            }
            let loop = run.clock.position(at: world.now + Time(flicks: 2)).loop
            let bars = run.score.bars
            let first = bars.partitionIndex { run.clock.time(of: $0.start, inLoop: loop) >= list.starts.lowerBound }
            for bar in bars[first...].prefix(while: {
                run.clock.time(of: $0.start, inLoop: loop) <= list.starts.upperBound
            }) {
                guard case .move(let move) = sequence.steps[bar.step] else { continue }
                let start = run.clock.time(of: bar.start, inLoop: loop)
                // A spring's tail runs on under the next steps.
                let lead = bar.stagger * Double(bar.turns - 1)
                let rest = max(bar.start + lead + (bar.timing?.length.seconds ?? 0), bar.end)
                list.addTitled(
                    .animation, from: start, to: run.clock.time(of: rest, inLoop: loop), of: node, by: bar.timing,
                    turns: bar.turns, stagger: max(run.clock.time(of: bar.start + lead, inLoop: loop) - start, .zero)
                ) {
                    "\(sequence.name) \(bar.step + 1) · "
                        + move.targets.map { $0.address.text(in: node) }.joined(separator: ", ")
                }
            }
        }
    }
}
