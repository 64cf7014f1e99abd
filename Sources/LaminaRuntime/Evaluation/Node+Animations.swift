import LaminaGraphics
import LaminaScene

/// A place between two keyframes. `share` may overshoot.
struct KeyframePosition {
    let index: Int
    let share: Double

    /// `ease` acts on each stretch between two keyframes.
    init(fraction: Double, times: [Double]?, count: Int, ease: (Double) -> Double) {
        guard let times else {
            let scaled = fraction * Double(count - 1)
            index = scaled.floored.clamped(0, count - 2)
            share = ease(scaled - Double(index))
            return
        }
        index = min(times.lastIndex { $0 <= fraction } ?? 0, count - 2)
        let length = times[index + 1] - times[index]
        // Values hold outside the times that are given, and swing on only past the very ends.
        let inside = fraction.clamped(
            times[0] > 0 ? times[0] : -.infinity, times[count - 1] < 1 ? times[count - 1] : .infinity)
        share = length > 0 ? ease((inside - times[index]) / length) : fraction < times[index] ? 0 : 1
    }
}

/// An animation's clock with its expressions worked out.
struct AnimationClock {
    let timing: Timing
    let loops: Double
    let autoreverses: Bool
    let hold: Animation.Hold
    let speed: Double

    init(_ clock: Animation.Clock, in node: Node) {
        timing = clock.timing.resolve(in: node)
        loops = clock.isEndless ? .infinity : (clock.loop?.number(in: node) ?? 1).clamped(0, 1e9)
        autoreverses = clock.autoreverse?.isTrue(in: node) ?? false
        hold = clock.hold.map { Animation.Hold.allCases[Int($0.number(in: node))] } ?? .both
        speed = (clock.speed?.number(in: node) ?? 1).clamped(0, 1e6)
    }

    var delay: Time { Time(seconds: timing.delay) }
    private var duration: Time { Time(seconds: timing.duration) }
    /// One loop, on its own clock.
    private var period: Time { autoreverses ? duration + duration : duration }
    /// One loop, on the clock around it.
    var round: Time { speed > 0 ? Time(seconds: period.seconds / speed) : .zero }

    /// From its start to its end, on the clock around it.
    var length: Time {
        if period == .zero { return delay }
        guard loops.isFinite, speed > 0 else { return .never }
        return delay + (loops == 1 && speed == 1 ? period : Time(seconds: period.seconds * loops / speed))
    }

    /// How far into its duration it is, or nil while it has no effect.
    func localTime(after elapsed: Time) -> Time? {
        if elapsed < delay { return hold == .both || hold == .backwards ? .zero : nil }
        var phase: Time
        if elapsed >= length {
            guard hold == .both || hold == .forwards else { return nil }
            let part = loops.isFinite ? loops - loops.rounded(.down) : 0
            phase = part == 0 && loops > 0 ? period : Time(seconds: period.seconds * part)
        } else {
            let run = speed == 1 ? elapsed - delay : Time(seconds: (elapsed - delay).seconds * speed)
            phase = Time(flicks: run.flicks % period.flicks)
        }
        if phase > duration { phase = period - phase }
        return phase
    }

    func fraction(atLocalTime time: Time, after elapsed: Time) -> Double {
        duration > .zero ? Double(time.flicks) / Double(duration.flicks) : elapsed < delay || autoreverses ? 0 : 1
    }
}

extension Node {
    /// When an animation's clock was started, if it was.
    func startTime(of animation: Animation) -> Time? {
        switch animation.start {
        case .withScreen: birth
        case .named(let name): rareState?.plays[name]
        case .enter: rareState?.presence.enteredAt
        case .exit: rareState?.presence.exit?.start
        }
    }

    /// How long the longest of the animations that start in this way lasts; nil if there is none.
    func length(ofAnimations start: Animation.Start) -> Time? {
        template.animations.filter { $0.start == start }.map { AnimationClock($0.clock, in: self).length }.max()
    }

    /// Where a track is now, or nil while it has no effect.
    func position(of driver: Driver) -> KeyframePosition? {
        guard let start = startTime(of: driver.chain[0]) else { return nil }
        var elapsed = moment.now - start
        for (depth, animation) in driver.chain.enumerated() {
            let clock = AnimationClock(animation.clock, in: self)
            if depth == 0 {
                let length = clock.length
                if clock.speed > 0 || elapsed < clock.delay {
                    moment.changes(from: start + clock.delay, until: length == .never ? .never : start + length)
                }
                if length == .never, let known = moment.endless {
                    moment.endless = (known.rounds.union([clock.round]), max(known.start, start + clock.delay))
                }
                // Once a layer has come in, it goes by its own values again.
                if animation.start == .enter, elapsed >= length { return nil }
            }
            guard let local = clock.localTime(after: elapsed) else { return nil }
            if depth == driver.chain.count - 1 {
                return KeyframePosition(
                    fraction: clock.fraction(atLocalTime: local, after: elapsed),
                    times: animation.times?.map { $0.number(in: self) },
                    count: driver.track.keyframes.count, ease: clock.timing.eased)
            }
            elapsed = local
        }
        return nil
    }

    /// Calls `write` with each of the binding's numbers at a place in a track. One value stands for a whole list.
    @inline(__always)
    func blend(
        _ track: Track, at position: KeyframePosition, _ binding: Binding,
        write: (_ index: Int, _ value: Double) -> Void
    ) {
        let (from, to) = (track.keyframes[position.index], track.keyframes[position.index + 1])
        let share = binding.isContinuous ? position.share : position.share < 0.5 ? 0 : 1
        for index in 0..<(binding.holdsColors ? binding.count / 4 : binding.count) {
            let (start, end) = (from[min(index, from.count - 1)], to[min(index, to.count - 1)])
            if binding.holdsColors {
                let color =
                    start.color(in: self).premultiplied * (1 - share) + end.color(in: self).premultiplied * share
                for channel in 0..<4 { write(4 * index + channel, color[channel]) }
            } else {
                write(index, start.number(in: self) * (1 - share) + end.number(in: self) * share)
            }
        }
    }
}

extension KeyframePosition {
    private init(index: Int, share: Double) { (self.index, self.share) = (index, share) }

    /// The same place, counted from the other end of `count` keyframes.
    func mirrored(count: Int) -> KeyframePosition { KeyframePosition(index: count - 2 - index, share: 1 - share) }
}
