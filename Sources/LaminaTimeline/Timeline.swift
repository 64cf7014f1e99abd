import LaminaGraphics
import LaminaInput
import LaminaModel
import LaminaRuntime

/// The history of a scene, including live input, from which any instant can be shown again. The past is always shown on
/// the current version of the scene: state saved from an earlier version is reloaded at a quiet instant shortly before
/// the requested one, and the input is replayed from there.
package final class Timeline {
    /// The maximum number of input steps or activities. Beyond it, the older half of the history is discarded.
    private static let capacity: Int = 400_000
    /// A file that is saved in several writes may be a valid scene half way, with screens or state missing. For this
    /// long after a reload, the next reload therefore starts from the simulation that ran before the first.
    private static let saveBurstDuration: Time = Time(milliseconds: 1500)

    package private(set) var configuration: RunConfiguration
    package private(set) var simulation: Simulation
    package private(set) var input: InputLog = InputLog()
    package private(set) var activities: [Activity] = []
    /// The earliest instant that is still kept. `end` is the latest that has been reached.
    package private(set) var start: Time = .zero
    package private(set) var end: Time
    /// A counter that changes whenever the history is rewritten.
    package private(set) var revision: Int = 0
    /// The looped range. An edit is replayed from before it, whichever instant in it is displayed.
    package var loop: Range<Time>?

    /// The position of the touch down in scene coordinates, before it was rounded for the recording.
    var fingerStart: Point?
    /// The mouse position, if its last move changed nothing and so was not recorded.
    var unrecordedHover: Point?
    var wheelPaging: WheelPagingAccumulator = WheelPagingAccumulator()

    private var checkpoints: Checkpoints
    private var version: Int = 0
    /// The time at which live input took over from the script.
    private var scriptEnd: Time = .never
    private var workAtCheckpoint: Int = 0
    private var beforeSaveBurst: (simulation: Simulation, until: Time)?

    package init(_ configuration: RunConfiguration) {
        self.configuration = configuration
        simulation = configuration.start()
        end = configuration.script?.duration ?? .zero
        checkpoints = Checkpoints(first: Checkpoint(configuration: configuration, version: 0))
        install(simulation)
    }

    package var now: Time { simulation.now }
    package var inputCount: Int { input.steps.count }
    /// An estimate of the memory that the checkpoints use.
    package var byteCount: Int { checkpoints.byteCount }

    // MARK: Moving

    /// Shows the scene at `time`. Seeking past the end extends the timeline.
    package func seek(to time: Time) {
        let time = max(time, start)
        let nearest = checkpoints.latest(upTo: time)
        if time < now || (nearest.time > now && nearest.version == version) || nearest.time > now + Checkpoints.lookBack
        {
            jump(to: time)
        }
        run(to: time)
    }

    /// Replays a range on the current version of the scene to update its activities, and then returns to the current
    /// time.
    package func refreshActivities(in range: Range<Time>) {
        let displayedTime = now
        for time in [range.lowerBound, range.upperBound, displayedTime] { seek(to: time) }
    }

    /// Replaces the source of each activity's timing. A source keeps its whole version of the scene in memory.
    package func replaceTimingSources(by successor: (any TimingSource) -> (any TimingSource)?) {
        var successors: [ObjectIdentifier: (old: any TimingSource, new: (any TimingSource)?)] = [:]
        for index in activities.indices {
            guard let old = activities[index].timing?.source else { continue }
            let pair = successors[ObjectIdentifier(old)] ?? (old, successor(old))
            successors[ObjectIdentifier(old)] = pair
            activities[index].timing?.source = pair.new
        }
    }

    /// Installs a simulation of the current scene at, or shortly before, `time`.
    private func jump(to time: Time) {
        let (new, isMigrated) = makeSimulation(before: time)
        if isMigrated { checkpoints.removeAll { $0.time > new.now && $0.time <= time && $0.version != version } }
        install(new)
        if isMigrated { saveCheckpoint(isMigrated: true) }
    }

    /// Returns a simulation of the current scene at or before `time`, and whether it had to be derived from an earlier
    /// version.
    private func makeSimulation(before time: Time) -> (Simulation, isCarried: Bool) {
        var base = checkpoints.latest(upTo: time)
        guard base.version != version else { return (base.start(scriptEnd: scriptEnd), false) }
        let quiet = max(
            activities.quietInstant(before: loop?.contains(time) == true ? loop?.lowerBound ?? time : time), start)
        base = checkpoints.latest(upTo: quiet)
        guard base.version != version else { return (base.start(scriptEnd: scriptEnd), false) }
        guard quiet > .zero else { return (configuration.start(), true) }
        let old = base.start(scriptEnd: scriptEnd)
        replay(old, to: quiet)
        // The next edit reloads from here too, so that a half-written file loses no state.
        if base.time < quiet { checkpoints.insert(Checkpoint(of: old, version: base.version)) }
        return (
            Simulation(
                configuration.scene, script: configuration.script, isDark: configuration.isDark, continuing: old), true
        )
    }

    private func install(_ new: Simulation) {
        simulation = new
        new.world.activityLog = ActivityLog()
        new.advance(to: new.now)
        workAtCheckpoint = new.world.state.work
        // What began at the exact instant of a checkpoint has already been logged.
        if new.now > .zero { new.world.activityLog?.activities = [] } else { drainActivityLog(after: Time(flicks: -1)) }
    }

    private func run(to time: Time) {
        while now < time {
            let before = now
            // Advance in short steps, so that checkpoints are saved on the way.
            let stop = min(
                time, input.steps(after: now, upTo: time).first?.time ?? .never,
                max(simulation.nextEventTime, now + Time(milliseconds: 100)))
            replay(simulation, to: stop)

            drainActivityLog(after: before)
            let removedStaleCheckpoint = checkpoints.removeOlder(than: version, in: before, now)
            if removedStaleCheckpoint || simulation.world.state.work - workAtCheckpoint >= checkpoints.spacing {
                saveCheckpoint()
            }
        }
        end = max(end, now)
        if max(inputCount, activities.count) > Self.capacity { discardOlderHalf() }
    }

    /// Advances a simulation to `time`, delivering the recorded input on the way.
    package func replay(_ simulation: Simulation, to time: Time) {
        for step in input.steps(after: simulation.now, upTo: time) {
            simulation.advance(to: step.time)
            simulation.perform(step)
        }
        simulation.advance(to: time)
    }

    /// Returns an independent simulation at `time`, for looking ahead or back without disturbing the displayed one.
    package func makeProbe(at time: Time) -> Simulation {
        let time = max(time, start)
        let probe = makeSimulation(before: time).0
        replay(probe, to: time)
        return probe
    }

    /// Returns a self-contained configuration that replays a range, and can be run on another thread.
    package func makeConfiguration(from first: Time, to last: Time) -> RunConfiguration {
        var result = configuration
        var script = Script(name: "timeline")
        let live = input.steps(after: first, upTo: last)
        script.steps = ((configuration.script?.steps ?? []) + live).sorted { $0.time < $1.time }
        script.duration = last
        result.script = script
        result.origin = Snapshot(makeProbe(at: first))
        return result
    }

    /// Replaces the activities after `earlier`, up to the current time, with those that the simulation has logged.
    private func drainActivityLog(after earlier: Time) {
        guard let journal = simulation.world.activityLog else { return }
        let range = activities.partitionIndex { $0.start > earlier }..<activities.partitionIndex { $0.start > now }
        if !activities[range].elementsEqual(journal.activities) {
            activities.replaceSubrange(range, with: journal.activities)
        }
        journal.activities = []
    }

    private func saveCheckpoint(isMigrated: Bool = false) {
        workAtCheckpoint = simulation.world.state.work
        let nearest = checkpoints.latest(upTo: now)
        // A replay need not save the checkpoints that the first run saved.
        if nearest.version == version, nearest.time == now || checkpoints.hasOne(soonAfter: now, version: version) {
            return
        }
        var checkpoint =
            now > .zero
            ? Checkpoint(of: simulation, version: version) : Checkpoint(configuration: configuration, version: version)
        checkpoint.isMigrated = isMigrated
        checkpoints.insert(checkpoint)
    }

    private func discardOlderHalf() {
        let middle =
            inputCount > activities.count ? input.steps[inputCount / 2].time : activities[activities.count / 2].start
        start = checkpoints.discard(before: min(middle, now))
        input.remove(upTo: start)
        activities.removeFirst(activities.partitionIndex { $0.start > start })
    }

    // MARK: Input

    /// True while the script's finger is down, during which live input is ignored.
    package var isScriptBusy: Bool { configuration.script?.isBusy(at: now) == true }

    /// Discards everything after the current time, so that the timeline continues from here. A live press stays down.
    package func branch() {
        guard now < end || configuration.script?.duration ?? .zero > now else { return }
        input.remove(after: now)
        activities.removeLast(activities.count - activities.partitionIndex { $0.start > now })
        checkpoints.removeAll { $0.time > now }
        scriptEnd = min(scriptEnd, now)
        configuration.script = configuration.script?.truncated(after: now)
        simulation.world.scriptPlayer.end()
        end = now
        loop = nil
        revision += 1
    }

    /// Advances by a millisecond, then records and performs the input that `make` returns. The timeline must be at its
    /// end.
    func record(_ make: (Simulation) -> Script.Input?) {
        let before = now
        simulation.advance(to: now + Time.tick)
        if let made = make(simulation) {
            let step = Script.Step(time: now, input: made, location: configuration.scene.location.withoutText)
            input.append(step)
            scriptEnd = min(scriptEnd, before)
            simulation.perform(step)
            // A hover changes nothing that a reload keeps. After any other input, the next reload must start from the
            // running simulation.
            if case .hover = made {} else { beforeSaveBurst = nil }
        }
        drainActivityLog(after: before)
        end = max(end, now)
        if simulation.world.state.work - workAtCheckpoint >= checkpoints.spacing { saveCheckpoint() }
    }

    /// Sets a state variable at a quiet instant before the loop, and then returns to the current time.
    func setBeforeLoop(_ name: String, of owner: String?, to value: Value) {
        let displayedTime = now
        let first = max(loop?.lowerBound ?? now, start)
        let quiet = activities.quietInstant(before: first, ignoringKnobs: true).clamped(start, first)
        let time = input.setKnob(
            name, of: owner, to: value, in: quiet...first, earliest: start, at: configuration.scene.location.withoutText
        ) {
            configuration.script?.isBusy(at: $0) != true
        }
        checkpoints.removeAll { $0.time >= time }
        revision += 1
        jump(to: min(time - Time.tick, displayedTime))
        run(to: displayedTime)
    }

    // MARK: Edits

    /// Gives new values to the root's first variables, which stand for the numbers that are being dragged. The running
    /// simulation takes them as they are. The past is replayed with them when it is next shown.
    package func setLiveNumbers(_ values: [Double]) {
        let root = configuration.scene.root
        for (slot, value) in values.enumerated() {
            root.variables[slot].initial = Expression(value, at: root.location)
            simulation.world.root.variables[slot] = .number(value)
        }
        version += 1
        revision += 1
        checkpoints.removeAll(where: \.isMigrated)
    }

    /// Switches to another version of the scene. With `replays`, the current instant is recomputed from the input that
    /// led to it. Otherwise the new scene continues from the old one's state.
    package func change(to new: RunConfiguration, replays: Bool) {
        configuration = new
        configuration.script = new.script?.truncated(after: scriptEnd)
        version += 1
        revision += 1
        end = max(end, configuration.script?.duration ?? .zero)
        checkpoints.removeAll(where: \.isMigrated)
        let displayedTime = now
        guard !replays else {
            beforeSaveBurst = nil
            jump(to: displayedTime)
            return run(to: displayedTime)
        }
        var old = simulation
        if let earlier = beforeSaveBurst, earlier.simulation.now <= displayedTime, displayedTime < earlier.until {
            replay(earlier.simulation, to: displayedTime)
            old = earlier.simulation
        } else {
            old.world.activityLog = nil
            beforeSaveBurst = (old, displayedTime + Self.saveBurstDuration)
        }
        install(
            Simulation(configuration.scene, script: configuration.script, isDark: configuration.isDark, continuing: old)
        )
        saveCheckpoint()
    }
}
