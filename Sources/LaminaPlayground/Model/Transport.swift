import LaminaGraphics
import LaminaRuntime
import LaminaTimeline

/// Drives a timeline from the wall clock, with play, pause, speed and loop controls. Each `clock` argument is the
/// wall-clock time in seconds.
struct Transport {
    static let speeds: [Double] = [1, 0.5, 0.25, 0.1]
    private static let frameRate: Double = 60
    /// The time that a loop includes before its first input.
    private static let leadIn: Time = Time(milliseconds: 250)
    /// The time that a loop includes after its last motion.
    private static let leadOut: Time = Time(milliseconds: 450)
    /// How long the timeline keeps advancing after the scene has stopped changing.
    private static let idleDelay: Time = Time(seconds: 1)
    /// Inputs of the same kind that are less than this far apart count as one interaction.
    private static let burstInterval: Time = Time(milliseconds: 300)

    let timeline: Timeline
    private(set) var isPlaying: Bool = true
    private(set) var speed: Double = 1
    /// The time of the next scheduled change while the scene is idle, otherwise nil. An idle timeline stays where it is
    /// and catches up with the clock at the next event.
    private(set) var idleUntil: Time?
    /// A clock time and the timeline time that corresponds to it.
    private var anchor: (clock: Double, time: Time)
    private var lastActiveTime: Time
    /// The start of the looped interaction. While it is set, the loop's end follows the end of that motion as edits
    /// change it.
    private var loopedMotionStart: Time?

    /// Until this clock time, the timeline waits for the next move of a remote touch instead of advancing.
    private var waitsForInputUntil: Double = -.infinity

    init(_ timeline: Timeline, clock: Double) {
        self.timeline = timeline
        anchor = (clock, timeline.now)
        lastActiveTime = timeline.now
    }

    /// True if a reload replays the recorded input, rather than continuing from the current state.
    var replaysEdits: Bool { !isPlaying || timeline.loop != nil }

    private static func wholeMilliseconds(_ time: Time) -> Time {
        Time(milliseconds: time.flicks / Time.tick.flicks)
    }

    private func time(at clock: Double) -> Time {
        Self.wholeMilliseconds(anchor.time + Time(seconds: (clock - anchor.clock) * speed))
    }

    func clock(at time: Time) -> Double { anchor.clock + (time - anchor.time).seconds / speed }

    /// Advances the timeline to the given clock time. An idle scene stays where it is, unless `wakes` is set.
    mutating func advance(clock: Double, wakes: Bool = false) {
        guard isPlaying, wakes || clock >= waitsForInputUntil else { return }
        let time = time(at: clock)
        if let idleUntil, time < idleUntil, !wakes { return }
        if idleUntil != nil || wakes {
            idleUntil = nil
            lastActiveTime = time
        }
        updateLoopEnd()
        if let loop = timeline.loop, time >= loop.upperBound || timeline.now < loop.lowerBound {
            return seek(to: loop.lowerBound, clock: clock)
        }
        if time > timeline.now { timeline.seek(to: time) }
    }

    /// True while playing at the end of the timeline, as opposed to being paused, looping or replaying the past.
    var isLive: Bool { isPlaying && timeline.loop == nil && timeline.now >= timeline.end }

    /// Sends input with its own timestamp, clamped to within a second of the present, and returns the time that it was
    /// given. With `expectsMore`, the timeline then pauses briefly so that the next input does not have to rewind it.
    mutating func send(_ input: Input, at requestedTime: Time, expectsMore: Bool, clock: Double) -> Time {
        let present = time(at: clock)
        let tolerance = Time(seconds: 1)
        let actualTime = timeline.send(
            input, at: Self.wholeMilliseconds(requestedTime).clamped(present - tolerance, present + tolerance))
        if timeline.now > present { rebase(clock) }
        idleUntil = nil
        lastActiveTime = timeline.now
        waitsForInputUntil = expectsMore ? clock + 0.03 : -.infinity
        return actualTime
    }

    /// Records until when the current frame stays valid, and goes idle once a live scene has been static for long
    /// enough.
    mutating func noteFrame(validUntil: Time) {
        let isStill = validUntil > timeline.now + Self.idleDelay
        if !isStill { lastActiveTime = timeline.now }
        idleUntil = isLive && isStill && timeline.now >= lastActiveTime + Self.idleDelay ? validUntil : nil
    }

    mutating func seek(to time: Time, clock: Double) {
        timeline.seek(to: Self.wholeMilliseconds(time))
        rebase(clock)
    }

    private mutating func rebase(_ clock: Double) {
        anchor = (clock, timeline.now)
        idleUntil = nil
        lastActiveTime = timeline.now
    }

    mutating func setPlaying(_ isPlaying: Bool, clock: Double) {
        advance(clock: clock)
        self.isPlaying = isPlaying
        rebase(clock)
    }

    mutating func setSpeed(_ speed: Double, clock: Double) {
        advance(clock: clock)
        self.speed = speed
        rebase(clock)
    }

    /// Pauses and steps by whole frames of a 60 Hz display.
    mutating func step(frames: Int, clock: Double) {
        setPlaying(false, clock: clock)
        let frame = (timeline.now.seconds * Self.frameRate).rounded() + Double(frames)
        seek(to: Time(milliseconds: Int((max(frame, 0) * 1000 / Self.frameRate).rounded())), clock: clock)
    }

    /// Prepares for new input by ending any pause or loop.
    mutating func goLive(clock: Double) {
        advance(clock: clock, wakes: true)
        setLoop(nil)
        if !isPlaying { setPlaying(true, clock: clock) }
    }

    mutating func setLoop(_ range: Range<Time>?) {
        timeline.loop = range.map { Self.wholeMilliseconds($0.lowerBound)..<Self.wholeMilliseconds($0.upperBound) }
            .flatMap { $0.isEmpty ? nil : $0 }
        loopedMotionStart = nil
        idleUntil = nil
    }

    /// Returns the range and the start of the last interaction up to `time`, including the motion that it caused. If
    /// there was no input, the last motion is used.
    func lastInteraction(upTo time: Time) -> (range: Range<Time>, motionStart: Time)? {
        let past = timeline.activities[..<timeline.activities.partitionIndex { $0.start > time }]
        let inputs = past.suffix(5000).filter { $0.kind.isInput && $0.kind != .lift }
        guard var begun = (inputs.last ?? past.last)?.start else { return nil }
        // A quick burst of keys, taps, wheel turns or knob changes counts as one interaction.
        for (earlier, later) in zip(inputs, inputs.dropFirst()).reversed() {
            guard earlier.kind == later.kind, later.start - earlier.start < Self.burstInterval else { break }
            begun = earlier.start
        }
        return loopRange(ofMotionBegunAt: begun)
    }

    private func loopRange(ofMotionBegunAt begun: Time) -> (range: Range<Time>, motionStart: Time) {
        let before = timeline.activities[..<timeline.activities.partitionIndex { $0.start >= begun }]
        let earlier = before.suffix(5000).last(where: \.kind.isInput)?.start ?? timeline.start
        let start = Self.wholeMilliseconds(max(begun - Self.leadIn, earlier, timeline.start))
        return (start..<max(end(ofMotionBegunAt: begun), start + Time.tick), begun)
    }

    /// Returns the end of the motion that starts at the given time, plus the lead-out, but no later than the next
    /// interaction.
    private func end(ofMotionBegunAt begun: Time) -> Time {
        let after = timeline.activities[timeline.activities.partitionIndex { $0.start >= begun }...]
        var end = begun
        var input: Activity?
        var isPressed = false
        for activity in after.prefix(while: { $0.start <= begun + Time(seconds: 60) }) {
            if activity.kind.isInput, activity.kind != .lift {
                let isInBurst =
                    input.map { $0.kind == activity.kind && activity.start - $0.start < Self.burstInterval } ?? false
                guard activity.start == begun || isInBurst else { return min(end + Self.leadOut, activity.start) }
                input = activity
            } else if !isPressed, activity.start > end + Self.leadOut {
                continue
            }
            isPressed = activity.kind == .press || (isPressed && activity.kind != .lift)
            end = max(end, min(activity.end, activity.start + Time(seconds: 20)))
        }
        return end + Self.leadOut
    }

    /// Loops the last interaction. Returns false if there was none.
    mutating func loopLastInteraction(clock: Double) -> Bool {
        guard let interaction = lastInteraction(upTo: timeline.now) else { return false }
        loop(interaction, clock: clock)
        return true
    }

    /// Loops a motion, together with the interaction that caused it, if any.
    mutating func loop(_ activity: Activity, clock: Double) {
        let interaction = lastInteraction(upTo: activity.start).flatMap { $0.range.contains(activity.start) ? $0 : nil }
        loop(interaction ?? loopRange(ofMotionBegunAt: activity.start), clock: clock)
    }

    private mutating func loop(_ interaction: (range: Range<Time>, motionStart: Time), clock: Double) {
        setLoop(interaction.range)
        loopedMotionStart = interaction.motionStart
        isPlaying = true
        seek(to: interaction.range.lowerBound, clock: clock)
    }

    /// Moves the end of an automatic loop to the end of its motion, which an edit may have changed.
    func updateLoopEnd() {
        guard let loop = timeline.loop, let begun = loopedMotionStart else { return }
        timeline.loop =
            loop.lowerBound..<max(Self.wholeMilliseconds(end(ofMotionBegunAt: begun)), loop.lowerBound + Time.tick)
    }
}
