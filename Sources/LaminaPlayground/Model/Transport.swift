import LaminaGraphics
import LaminaRuntime

/// Ties a timeline to the wall clock: playing, pausing, speed and the loop. Clock readings are in seconds.
struct Transport {
    static let speeds: [Double] = [1, 0.5, 0.25, 0.1]
    private static let frameRate: Double = 60
    /// What a loop shows before its first input and after its last motion, and how long a still scene is followed.
    private static let leadIn: Time = Time(milliseconds: 250)
    private static let leadOut: Time = Time(milliseconds: 450)
    private static let linger: Time = Time(seconds: 1)
    /// Inputs of one kind that follow one another within this belong together.
    private static let run: Time = Time(milliseconds: 300)

    let timeline: Timeline
    private(set) var isPlaying: Bool = true
    private(set) var speed: Double = 1
    /// While nothing moves the timeline is left where it is, and catches up with the clock at the next event.
    private(set) var restsUntil: Time?
    /// The instant at a reading of the clock.
    private var base: (clock: Double, time: Time)
    private var lastStir: Time
    /// Set while the loop ends with the motion that has begun by this instant, however an edit changes that.
    private var loopedMotion: Time?

    /// Up to this reading of the clock, the timeline waits for the next move of a finger on a phone.
    private var heldUntil: Double = -.infinity

    init(_ timeline: Timeline, clock: Double) {
        self.timeline = timeline
        base = (clock, timeline.now)
        lastStir = timeline.now
    }

    /// Whether an edit is shown by replaying the input, and not by going on from the state.
    var replaysEdits: Bool { !isPlaying || timeline.loop != nil }

    private static func wholeMilliseconds(_ time: Time) -> Time {
        Time(milliseconds: time.flicks / Timeline.tick.flicks)
    }

    private func time(at clock: Double) -> Time {
        Self.wholeMilliseconds(base.time + Time(seconds: (clock - base.clock) * speed))
    }

    func clock(at time: Time) -> Double { base.clock + (time - base.time).seconds / speed }

    /// Brings the timeline to the clock. Unless `isStirred`, a scene at rest stays where it is.
    mutating func advance(clock: Double, isStirred: Bool = false) {
        guard isPlaying, isStirred || clock >= heldUntil else { return }
        let time = time(at: clock)
        if let restsUntil, time < restsUntil, !isStirred { return }
        if restsUntil != nil || isStirred {
            restsUntil = nil
            lastStir = time
        }
        fitLoop()
        if let loop = timeline.loop, time >= loop.upperBound || timeline.now < loop.lowerBound {
            return seek(to: loop.lowerBound, clock: clock)
        }
        if time > timeline.now { timeline.seek(to: time) }
    }

    /// Whether it is playing, with nothing after the instant on show.
    var isLive: Bool { isPlaying && timeline.loop == nil && timeline.now >= timeline.end }

    /// Takes input at its own instant, if that is within a second of the clock's, and gives the one that it got. With
    /// `holds`, time then stands for a moment, so that what follows need not go back.
    mutating func send(_ input: Input, at wanted: Time, holds: Bool, clock: Double) -> Time {
        let present = time(at: clock)
        let reach = Time(seconds: 1)
        let taken = timeline.send(input, at: Self.wholeMilliseconds(wanted).clamped(present - reach, present + reach))
        if timeline.now > present { rebase(clock) }
        restsUntil = nil
        lastStir = timeline.now
        heldUntil = holds ? clock + 0.03 : -.infinity
        return taken
    }

    /// Takes note of how long the frame on show holds.
    mutating func noteFrame(holdsUntil: Time) {
        let isStill = holdsUntil > timeline.now + Self.linger
        if !isStill { lastStir = timeline.now }
        restsUntil = isLive && isStill && timeline.now >= lastStir + Self.linger ? holdsUntil : nil
    }

    mutating func seek(to time: Time, clock: Double) {
        timeline.seek(to: Self.wholeMilliseconds(time))
        rebase(clock)
    }

    private mutating func rebase(_ clock: Double) {
        base = (clock, timeline.now)
        restsUntil = nil
        lastStir = timeline.now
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

    /// By whole frames of a 60 Hz display.
    mutating func step(frames: Int, clock: Double) {
        setPlaying(false, clock: clock)
        let frame = (timeline.now.seconds * Self.frameRate).rounded() + Double(frames)
        seek(to: Time(milliseconds: Int((max(frame, 0) * 1000 / Self.frameRate).rounded())), clock: clock)
    }

    /// Makes ready for input, which ends a pause or a loop.
    mutating func goLive(clock: Double) {
        advance(clock: clock, isStirred: true)
        setLoop(nil)
        if !isPlaying { setPlaying(true, clock: clock) }
    }

    mutating func setLoop(_ range: Range<Time>?) {
        timeline.loop = range.map { Self.wholeMilliseconds($0.lowerBound)..<Self.wholeMilliseconds($0.upperBound) }
            .flatMap { $0.isEmpty ? nil : $0 }
        loopedMotion = nil
        restsUntil = nil
    }

    /// The last thing that was done up to an instant, with the motion that it led to. With no input, the last motion.
    func lastDeed(upTo time: Time) -> (range: Range<Time>, begun: Time)? {
        let past = timeline.activities[..<timeline.activities.partitionIndex { $0.start > time }]
        let inputs = past.suffix(5000).filter { $0.kind.isInput && $0.kind != .lift }
        guard var begun = (inputs.last ?? past.last)?.start else { return nil }
        // Keys, turns of the wheel or of a knob, and taps that come in a quick run are one deed.
        for (earlier, later) in zip(inputs, inputs.dropFirst()).reversed() {
            guard earlier.kind == later.kind, later.start - earlier.start < Self.run else { break }
            begun = earlier.start
        }
        return stretch(ofMotionBegunAt: begun)
    }

    private func stretch(ofMotionBegunAt begun: Time) -> (range: Range<Time>, begun: Time) {
        let before = timeline.activities[..<timeline.activities.partitionIndex { $0.start >= begun }]
        let earlier = before.suffix(5000).last(where: \.kind.isInput)?.start ?? timeline.start
        let start = Self.wholeMilliseconds(max(begun - Self.leadIn, earlier, timeline.start))
        return (start..<max(end(ofMotionBegunAt: begun), start + Timeline.tick), begun)
    }

    /// It stops short of the next deed.
    private func end(ofMotionBegunAt begun: Time) -> Time {
        let after = timeline.activities[timeline.activities.partitionIndex { $0.start >= begun }...]
        var end = begun
        var input: Activity?
        var isPressed = false
        for activity in after.prefix(while: { $0.start <= begun + Time(seconds: 60) }) {
            if activity.kind.isInput, activity.kind != .lift {
                let isInRun = input.map { $0.kind == activity.kind && activity.start - $0.start < Self.run } ?? false
                guard activity.start == begun || isInRun else { return min(end + Self.leadOut, activity.start) }
                input = activity
            } else if !isPressed, activity.start > end + Self.leadOut {
                continue
            }
            isPressed = activity.kind == .press || (isPressed && activity.kind != .lift)
            end = max(end, min(activity.end, activity.start + Time(seconds: 20)))
        }
        return end + Self.leadOut
    }

    /// Says whether there was one.
    mutating func loopLastDeed(clock: Double) -> Bool {
        guard let deed = lastDeed(upTo: timeline.now) else { return false }
        loop(deed, clock: clock)
        return true
    }

    /// Loops a motion, with the deed that led to it if one did.
    mutating func loop(_ activity: Activity, clock: Double) {
        let deed = lastDeed(upTo: activity.start).flatMap { $0.range.contains(activity.start) ? $0 : nil }
        loop(deed ?? stretch(ofMotionBegunAt: activity.start), clock: clock)
    }

    private mutating func loop(_ deed: (range: Range<Time>, begun: Time), clock: Double) {
        setLoop(deed.range)
        loopedMotion = deed.begun
        isPlaying = true
        seek(to: deed.range.lowerBound, clock: clock)
    }

    func fitLoop() {
        guard let loop = timeline.loop, let begun = loopedMotion else { return }
        timeline.loop =
            loop.lowerBound..<max(Self.wholeMilliseconds(end(ofMotionBegunAt: begun)), loop.lowerBound + Timeline.tick)
    }
}
