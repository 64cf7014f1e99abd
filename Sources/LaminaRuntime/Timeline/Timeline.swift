import LaminaGraphics
import LaminaScene

/// All that has happened to a scene, live input too, so that any instant can be shown again.
///
/// The past is always shown on the scene as it is now. What was kept of an earlier version is carried over at a quiet
/// instant shortly before the one that is asked for, and the input from there on is replayed.
package final class Timeline {
    /// Past this many steps or activities, the older half of the past is forgotten.
    private static let capacity: Int = 400_000
    /// A save that is written in parts may be a valid scene half way, with screens or state missing. For this long
    /// after one, the next therefore goes back to what was running before.
    private static let burst: Time = Time(milliseconds: 1500)
    package static let tick: Time = Time(milliseconds: 1)

    package private(set) var take: Take
    package private(set) var simulation: Simulation
    private(set) var input: InputLog = InputLog()
    package private(set) var activities: [Activity] = []
    /// The earliest instant that is still remembered, and the latest that has been reached.
    package private(set) var start: Time = .zero
    package private(set) var end: Time
    /// Changes whenever the past does.
    package private(set) var revision: Int = 0
    /// An edit is replayed from before this range, whichever instant of it is on show.
    package var loop: Range<Time>?

    /// Where the hand went down, before that was rounded.
    var fingerStart: Point?
    /// Where the mouse is, if its last move changed nothing and so is not in the recording.
    var unrecordedHover: Point?
    var brush: Brush = Brush()

    private var checkpoints: Checkpoints
    private var version: Int = 0
    /// Where live input took over from the script.
    private var scriptEnd: Time = .never
    private var workAtCheckpoint: Int = 0
    private var beforeBurst: (simulation: Simulation, until: Time)?

    package init(_ take: Take) {
        self.take = take
        simulation = take.start()
        end = take.script?.duration ?? .zero
        checkpoints = Checkpoints(first: Checkpoint(take: take, version: 0))
        show(simulation)
    }

    package var now: Time { simulation.now }
    package var inputCount: Int { input.steps.count }
    /// What the checkpoints take up, roughly.
    package var byteCount: Int { checkpoints.byteCount }

    // MARK: Moving

    /// An instant after the end lengthens the timeline.
    package func seek(to time: Time) {
        let time = max(time, start)
        let nearest = checkpoints.latest(upTo: time)
        if time < now || (nearest.time > now && nearest.version == version) || nearest.time > now + Checkpoints.lookBack
        {
            jump(to: time)
        }
        run(to: time)
    }

    /// Works out what happens in a stretch on the scene as it is now, and shows the same instant again.
    package func refreshActivities(in range: Range<Time>) {
        let shown = now
        for time in [range.lowerBound, range.upperBound, shown] { seek(to: time) }
    }

    /// Puts a simulation of the current scene at, or shortly before, an instant.
    private func jump(to time: Time) {
        let (new, isCarried) = begin(before: time)
        if isCarried { checkpoints.removeAll { $0.time > new.now && $0.time <= time && $0.version != version } }
        show(new)
        if isCarried { keepCheckpoint(isCarried: true) }
    }

    private func begin(before time: Time) -> (Simulation, isCarried: Bool) {
        var base = checkpoints.latest(upTo: time)
        guard base.version != version else { return (base.start(scriptEnd: scriptEnd), false) }
        let quiet = max(
            activities.quietInstant(before: loop?.contains(time) == true ? loop?.lowerBound ?? time : time), start)
        base = checkpoints.latest(upTo: quiet)
        guard base.version != version else { return (base.start(scriptEnd: scriptEnd), false) }
        guard quiet > .zero else { return (take.start(), true) }
        let old = base.start(scriptEnd: scriptEnd)
        replay(old, to: quiet)
        // The next edit carries over from here too, so that a half-written save loses nothing.
        if base.time < quiet { checkpoints.insert(Checkpoint(of: old, version: base.version)) }
        return (Simulation(take.scene, script: take.script, isDark: take.isDark, continuing: old), true)
    }

    private func show(_ new: Simulation) {
        simulation = new
        new.world.journal = Journal()
        new.advance(to: new.now)
        workAtCheckpoint = new.world.state.work
        // What began at the very instant of a checkpoint has been noted already.
        if new.now > .zero { new.world.journal?.activities = [] } else { takeJournal(after: Time(flicks: -1)) }
    }

    private func run(to time: Time) {
        while now < time {
            let before = now
            // In stretches, so that checkpoints are kept on the way.
            let stop = min(
                time, input.steps(after: now, upTo: time).first?.time ?? .never,
                max(simulation.nextDue, now + Time(milliseconds: 100)))
            replay(simulation, to: stop)

            takeJournal(after: before)
            let hasPassedOne = checkpoints.removeOlder(than: version, in: before, now)
            if hasPassedOne || simulation.world.state.work - workAtCheckpoint >= checkpoints.spacing {
                keepCheckpoint()
            }
        }
        end = max(end, now)
        if max(inputCount, activities.count) > Self.capacity { forgetOlderHalf() }
    }

    /// Runs a simulation on, with the live input that lies on its way.
    package func replay(_ simulation: Simulation, to time: Time) {
        for step in input.steps(after: simulation.now, upTo: time) {
            simulation.advance(to: step.time)
            simulation.perform(step)
        }
        simulation.advance(to: time)
    }

    /// A simulation of its own at an instant, to look ahead or back with.
    package func scout(at time: Time) -> Simulation {
        let time = max(time, start)
        let scout = begin(before: time).0
        replay(scout, to: time)
        return scout
    }

    /// A stretch that can be run on another thread.
    package func take(from first: Time, to last: Time) -> Take {
        var result = take
        var script = Script(name: "timeline")
        let live = input.steps(after: first, upTo: last)
        script.steps = ((take.script?.steps ?? []) + live).sorted { $0.time < $1.time }
        script.duration = last
        result.script = script
        result.origin = Snapshot(scout(at: first))
        return result
    }

    private func takeJournal(after earlier: Time) {
        guard let journal = simulation.world.journal else { return }
        let range = activities.partitionIndex { $0.start > earlier }..<activities.partitionIndex { $0.start > now }
        if !activities[range].elementsEqual(journal.activities) {
            activities.replaceSubrange(range, with: journal.activities)
        }
        journal.activities = []
    }

    private func keepCheckpoint(isCarried: Bool = false) {
        workAtCheckpoint = simulation.world.state.work
        let nearest = checkpoints.latest(upTo: now)
        // A replay need not keep again what the first run kept.
        if nearest.version == version, nearest.time == now || checkpoints.hasOne(soonAfter: now, version: version) {
            return
        }
        var checkpoint =
            now > .zero ? Checkpoint(of: simulation, version: version) : Checkpoint(take: take, version: version)
        checkpoint.isCarried = isCarried
        checkpoints.insert(checkpoint)
    }

    private func forgetOlderHalf() {
        let middle =
            inputCount > activities.count ? input.steps[inputCount / 2].time : activities[activities.count / 2].start
        start = checkpoints.forget(before: min(middle, now))
        input.remove(upTo: start)
        activities.removeFirst(activities.partitionIndex { $0.start > start })
    }

    // MARK: Input

    /// Whether a script's finger is down, so that there is no room for another.
    package var isScriptBusy: Bool { take.script?.isBusy(at: now) == true }

    /// Drops all that comes after this instant, to go on from here. A live press stays down.
    package func branch() {
        guard now < end || take.script?.duration ?? .zero > now else { return }
        input.remove(after: now)
        activities.removeLast(activities.count - activities.partitionIndex { $0.start > now })
        checkpoints.removeAll { $0.time > now }
        scriptEnd = min(scriptEnd, now)
        take.script = take.script?.cut(after: now)
        simulation.world.scriptPlayer.end()
        end = now
        loop = nil
        revision += 1
    }

    /// Goes on a millisecond, and there does what `make` makes of the scene. The timeline has to be at its end.
    func record(_ make: (Simulation) -> Script.Input?) {
        let before = now
        simulation.advance(to: now + Self.tick)
        if let made = make(simulation) {
            let step = Script.Step(time: now, input: made, location: take.scene.location)
            input.append(step)
            scriptEnd = min(scriptEnd, before)
            simulation.perform(step)
            // A hover changes nothing that a save keeps. After any other input, what is running is the truth.
            if case .hover = made {} else { beforeBurst = nil }
        }
        takeJournal(after: before)
        end = max(end, now)
        if simulation.world.state.work - workAtCheckpoint >= checkpoints.spacing { keepCheckpoint() }
    }

    /// Sets a state value at a quiet instant before the loop, and shows the same instant again.
    func setBeforeLoop(_ name: String, of holder: String?, to value: Value) {
        let shown = now
        let first = max(loop?.lowerBound ?? now, start)
        let quiet = activities.quietInstant(before: first, ignoringKnobs: true).clamped(start, first)
        let time = input.turn(name, of: holder, to: value, in: quiet...first, earliest: start, at: take.scene.location)
        {
            take.script?.isBusy(at: $0) != true
        }
        checkpoints.removeAll { $0.time >= time }
        revision += 1
        jump(to: min(time - Self.tick, shown))
        run(to: shown)
    }

    // MARK: Edits

    /// Changes to another version of the scene. With `replays`, the instant on show is worked out again from the input
    /// that led to it; without, the new scene goes on from what the old one has come to.
    package func change(to new: Take, replays: Bool) {
        take = new
        take.script = new.script?.cut(after: scriptEnd)
        version += 1
        revision += 1
        end = max(end, take.script?.duration ?? .zero)
        checkpoints.removeAll(where: \.isCarried)
        let shown = now
        guard !replays else {
            beforeBurst = nil
            jump(to: shown)
            return run(to: shown)
        }
        var old = simulation
        if let earlier = beforeBurst, earlier.simulation.now <= shown, shown < earlier.until {
            replay(earlier.simulation, to: shown)
            old = earlier.simulation
        } else {
            old.world.journal = nil
            beforeBurst = (old, shown + Self.burst)
        }
        show(Simulation(take.scene, script: take.script, isDark: take.isDark, continuing: old))
        keepCheckpoint()
    }
}
