import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Generates Compose code for a keyframe animation: keyframe specs for a layer's animation, and a coroutine for a
/// sequence.
struct ComposeKeyframes {
    let code: CodeWriter
    let animation: KeyframeAnimation

    private static func value(_ value: [Double], of channel: ValueChannel) -> String {
        channel.isColor ? ComposeCode.color(channel.color(value)) : channel.number(value).short + "f"
    }

    /// Writes a keyframe spec for each channel. A finite autoreversing animation gets explicit return keyframes,
    /// because a reversing `repeatable` with an even count jumps at its end.
    func writeSpecifications() {
        let type = code.identifier(animation.name + " keyframes", isType: true)
        let isMirrored = animation.autoreverses && animation.loops.isFinite
        code.line()
        code.comment(
            animation.notes
                + (animation.loops == animation.loops.rounded(.up)
                    ? [] : ["Not expressed: a part of a loop. It plays the whole."]))
        guard !animation.tracks.isEmpty else { return }
        code.block("object \(type)") {
            for track in animation.tracks {
                for channel in animation.channels(of: track) {
                    let (first, last) = (
                        Self.value(track.first, of: channel),
                        Self.value(isMirrored ? track.first : track.last, of: channel)
                    )
                    let frames =
                        ["durationMillis = \(max((animation.length * (isMirrored ? 2 : 1)).milliseconds, 1))"]
                        + frames(of: track, channel, isMirrored: isMirrored)
                    let kind = channel.isColor ? "Color" : "Float"
                    let once = "keyframes<\(kind)> {\n\(frames.map { "    " + $0 }.joined(separator: "\n"))\n}"
                    let repeated = ComposeCode.repeating(
                        once, loops: animation.loops, reverses: animation.autoreverses && !isMirrored,
                        delay: animation.delay,
                        in: code)
                    code.line()
                    code.comment("Animate from \(first) to \(last).")
                    code.line(
                        "fun \(code.identifier(channel.name, space: type))(\(animation.takesIndex ? "index: Int" : "")): \(animation.loops.isFinite ? "FiniteAnimationSpec" : "InfiniteRepeatableSpec")<\(kind)> = \(repeated)"
                    )
                }
            }
        }
    }

    /// Returns a channel's keyframes. Of two in the same millisecond Compose keeps the later, so an instant change
    /// takes one millisecond.
    private func frames(of track: KeyframeAnimation.Track, _ channel: ValueChannel, isMirrored: Bool) -> [String] {
        var frames: [(time: Double, value: [Double], easing: String?)] =
            track.segments[0].start > 0 ? [(0, track.first, nil)] : []
        frames += track.segments.map { ($0.start, $0.from, easing(of: $0.timing)) }
        frames.append((track.segments[track.segments.count - 1].end, track.last, nil))
        if isMirrored {
            code.requireHelper(Self.backwardsHelper)
            frames += track.segments.reversed().map {
                (2 * animation.length - $0.end, $0.to, easing(of: $0.timing) + ".backwards()")
            }
            frames.append((2 * animation.length - track.segments[0].start, track.first, nil))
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
            code.requireHelper(Self.springEasingHelper)
            return
                "springEasing(\(spring.dampingRatio.short)f, \(spring.stiffness.short)f, \(timing.duration.milliseconds))"
        }
    }

    func writeSequence() {
        let type = code.identifier(animation.name, isType: true)
        code.line()
        code.comment(animation.notes)
        guard !animation.tracks.isEmpty else { return }
        guard !animation.isDriven else {
            return code.block("object \(type)") { ComposeGestures(code: code).write(animation.mappings, in: type) }
        }
        let channelTracks = animation.tracks.flatMap { track in
            animation.channels(of: track).map {
                (name: code.identifier($0.name, space: type), channel: $0, track: track)
            }
        }
        code.comment(animation.autoreverses ? ["Not expressed: the way back."] : [])
        code.comment(
            animation.takesIndex ? ["Each copy of a repeat takes one of its own, and plays it with its index."] : [])
        code.block("class \(type)") {
            for (name, channel, track) in channelTracks {
                code.line("val \(name) = Animatable(\(Self.value(track.first, of: channel)))")
            }
            code.line()
            code.block("suspend fun play(\(animation.takesIndex ? "index: Int = 0" : "")) = coroutineScope") {
                let loop =
                    animation.loops == 1
                    ? "run" : animation.loops.isFinite ? "repeat(\(animation.loops.ceiled))" : "while (isActive)"
                code.block(loop) {
                    for (name, channel, track) in channelTracks {
                        code.line("\(name).snapTo(\(Self.value(track.first, of: channel)))")
                    }
                    let steps = channelTracks.flatMap { channelTrack in
                        channelTrack.track.segments.map { (channelTrack, $0) }
                    }.sorted {
                        $0.1.start < $1.1.start
                    }
                    for (channelTrack, segment) in steps {
                        let wait =
                            segment.stagger == 0
                            ? "\(segment.start.milliseconds)L"
                            : "\(segment.start.milliseconds)L + \(segment.stagger.milliseconds)L * index"
                        code.line(
                            "launch { delay(\(wait)); \(channelTrack.name).animateTo(\(Self.value(segment.to, of: channelTrack.channel)), \(ComposeCode.specification(segment.timing))) }"
                        )
                    }
                    code.line("delay(\(max(animation.length.milliseconds, 1))L)")
                }
            }
        }
    }

    private static let backwardsHelper: String =
        "private fun Easing.backwards(): Easing = Easing { fraction -> 1f - this.transform(1f - fraction) }"

    private static let springEasingHelper: String = """
        /** A spring as an easing, since a spring itself can neither repeat nor stand among keyframes. */
        private fun springEasing(dampingRatio: Float, stiffness: Float, millis: Int): Easing {
            val spring = FloatSpringSpec(dampingRatio, stiffness)
            return Easing { fraction -> spring.getValueFromNanos((fraction * millis * 1e6).toLong(), 0f, 1f, 0f) }
        }
        """
}
