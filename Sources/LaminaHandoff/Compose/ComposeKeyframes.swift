import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// A score in Compose: an animation as keyframes, and a sequence as a coroutine.
struct ComposeKeyframes {
    let code: Code
    let score: Score

    private static func value(_ value: [Double], of channel: Channel) -> String {
        channel.isColor ? ComposeCode.color(channel.color(value)) : channel.number(value).short + "f"
    }

    /// A finite run there and back is written out, as an even `repeatable` in reverse jumps at its end.
    func writeSpecifications() {
        let type = code.identifier(score.name + " keyframes", isType: true)
        let isMirrored = score.autoreverses && score.loops.isFinite
        code.line()
        code.comment(
            score.notes
                + (score.loops == score.loops.rounded(.up)
                    ? [] : ["Not expressed: a part of a loop. It plays the whole."]))
        guard !score.lanes.isEmpty else { return }
        code.block("object \(type)") {
            for lane in score.lanes {
                for channel in score.channels(of: lane) {
                    let (first, last) = (
                        Self.value(lane.first, of: channel),
                        Self.value(isMirrored ? lane.first : lane.last, of: channel)
                    )
                    let frames =
                        ["durationMillis = \(max((score.length * (isMirrored ? 2 : 1)).milliseconds, 1))"]
                        + frames(of: lane, channel, isMirrored: isMirrored)
                    let kind = channel.isColor ? "Color" : "Float"
                    let once = "keyframes<\(kind)> {\n\(frames.map { "    " + $0 }.joined(separator: "\n"))\n}"
                    let whole = ComposeCode.repeating(
                        once, loops: score.loops, reverses: score.autoreverses && !isMirrored, delay: score.delay,
                        in: code)
                    code.line()
                    code.comment("Animate from \(first) to \(last).")
                    code.line(
                        "fun \(code.identifier(channel.name, space: type))(\(score.takesIndex ? "index: Int" : "")): \(score.loops.isFinite ? "FiniteAnimationSpec" : "InfiniteRepeatableSpec")<\(kind)> = \(whole)"
                    )
                }
            }
        }
    }

    /// Of two at one millisecond the later wins, so a jump takes one.
    private func frames(of lane: Score.Lane, _ channel: Channel, isMirrored: Bool) -> [String] {
        var frames: [(time: Double, value: [Double], easing: String?)] =
            lane.stretches[0].start > 0 ? [(0, lane.first, nil)] : []
        frames += lane.stretches.map { ($0.start, $0.from, easing(of: $0.timing)) }
        frames.append((lane.stretches[lane.stretches.count - 1].end, lane.last, nil))
        if isMirrored {
            code.need(Self.backwards)
            frames += lane.stretches.reversed().map {
                (2 * score.length - $0.end, $0.to, easing(of: $0.timing) + ".backwards()")
            }
            frames.append((2 * score.length - lane.stretches[0].start, lane.first, nil))
        }
        var last = -1
        return zip(frames, frames.dropFirst().map(Optional.some) + [nil]).compactMap { frame, next in
            if frame.easing == nil, next?.time.milliseconds == frame.time.milliseconds { return nil }
            last = max(frame.time.milliseconds, last + 1)
            let value = Self.value(frame.value, of: channel)
            return "\(value) at \(last)\(frame.easing.map { " using " + $0 } ?? "")"
        }
    }

    private func easing(of timing: Timing) -> String {
        switch timing.easing {
        case .curve(let curve): return ComposeCode.easing(curve)
        case .spring(let spring):
            code.need(Self.springEasing)
            return
                "springEasing(\(spring.dampingRatio.short)f, \(spring.stiffness.short)f, \(timing.duration.milliseconds))"
        }
    }

    func writeSequence() {
        let type = code.identifier(score.name, isType: true)
        code.line()
        code.comment(score.notes)
        guard !score.lanes.isEmpty else { return }
        guard !score.isDriven else {
            return code.block("object \(type)") { ComposeGestures(code: code).write(score.ramps, in: type) }
        }
        let tracks = score.lanes.flatMap { lane in
            score.channels(of: lane).map { (name: code.identifier($0.name, space: type), channel: $0, lane: lane) }
        }
        code.comment(score.autoreverses ? ["Not expressed: the way back."] : [])
        code.comment(
            score.takesIndex ? ["Each copy of a repeat takes one of its own, and plays it with its index."] : [])
        code.block("class \(type)") {
            for (name, channel, lane) in tracks {
                code.line("val \(name) = Animatable(\(Self.value(lane.first, of: channel)))")
            }
            code.line()
            code.block("suspend fun play(\(score.takesIndex ? "index: Int = 0" : "")) = coroutineScope") {
                let loop =
                    score.loops == 1
                    ? "run" : score.loops.isFinite ? "repeat(\(score.loops.ceiled))" : "while (isActive)"
                code.block(loop) {
                    for (name, channel, lane) in tracks {
                        code.line("\(name).snapTo(\(Self.value(lane.first, of: channel)))")
                    }
                    let steps = tracks.flatMap { track in track.lane.stretches.map { (track, $0) } }.sorted {
                        $0.1.start < $1.1.start
                    }
                    for (track, stretch) in steps {
                        let wait =
                            stretch.stagger == 0
                            ? "\(stretch.start.milliseconds)L"
                            : "\(stretch.start.milliseconds)L + \(stretch.stagger.milliseconds)L * index"
                        code.line(
                            "launch { delay(\(wait)); \(track.name).animateTo(\(Self.value(stretch.to, of: track.channel)), \(ComposeCode.specification(stretch.timing))) }"
                        )
                    }
                    code.line("delay(\(max(score.length.milliseconds, 1))L)")
                }
            }
        }
    }

    private static let backwards: String =
        "private fun Easing.backwards(): Easing = Easing { fraction -> 1f - this.transform(1f - fraction) }"

    private static let springEasing: String = """
        /** A spring as an easing, since a spring itself can neither repeat nor stand among keyframes. */
        private fun springEasing(dampingRatio: Float, stiffness: Float, millis: Int): Easing {
            val spring = FloatSpringSpec(dampingRatio, stiffness)
            return Easing { fraction -> spring.getValueFromNanos((fraction * millis * 1e6).toLong(), 0f, 1f, 0f) }
        }
        """
}
