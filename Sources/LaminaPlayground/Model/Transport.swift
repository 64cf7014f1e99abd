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
        guard isPlaying else { return }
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

    /// Takes note of how long the frame on show holds.
    mutating func noteFrame(holdsUntil: Time) {
        let isStill = holdsUntil > timeline.now + Self.linger
        if !isStill { lastStir = timeline.now }
        let isLive = isPlaying && timeline.loop == nil && timeline.now >= timeline.end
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

    /// The last transition up to now with the press that began it; in a scene without any, the last motion.
    var lastTransition: (range: Range<Time>, begun: Time)? {
        let past = timeline.activities[..<timeline.activities.partitionIndex { $0.start > timeline.now }]
        guard let last = past.last(where: { $0.kind == .transition }) ?? past.last(where: { !$0.kind.isInput }) else {
            return nil
        }
        let before = past.prefix(upTo: timeline.activities.partitionIndex { $0.start > last.start })
        let lift = before.last { $0.kind == .lift }
        let press = before.last { $0.kind == .press }.flatMap { press in
            lift.map { $0.start < press.start || $0.start == last.start } ?? true ? press : nil
        }
        let cause = press?.start ?? last.start
        let earlier = before.last { $0.kind.isInput && $0.start < cause }?.start ?? timeline.start
        let start = Self.wholeMilliseconds(max(cause - Self.leadIn, earlier, timeline.start))
        return (start..<max(end(ofMotionBegunAt: last.start) ?? last.end, start + Timeline.tick), last.start)
    }

    /// It stops short of the next input.
    private func end(ofMotionBegunAt begun: Time) -> Time? {
        let after = timeline.activities[timeline.activities.partitionIndex { $0.start >= begun }...]
        var end: Time?
        for activity in after.prefix(while: { $0.start <= begun + Time(seconds: 60) }) {
            if activity.start > begun, activity.kind.isInput, activity.kind != .lift {
                return end.map { min($0 + Self.leadOut, activity.start) }
            }
            guard !activity.kind.isInput, activity.start <= end ?? begun else { continue }
            end = max(end ?? .zero, min(activity.end, begun + Time(seconds: 20)))
        }
        return end.map { $0 + Self.leadOut }
    }

    /// Says whether there was one.
    mutating func loopLastTransition(clock: Double) -> Bool {
        guard let (range, begun) = lastTransition else { return false }
        setLoop(range)
        loopedMotion = begun
        isPlaying = true
        seek(to: range.lowerBound, clock: clock)
        return true
    }

    private func fitLoop() {
        guard let loop = timeline.loop, let begun = loopedMotion, let end = end(ofMotionBegunAt: begun) else { return }
        timeline.loop = loop.lowerBound..<max(Self.wholeMilliseconds(end), loop.lowerBound + Timeline.tick)
    }
}
