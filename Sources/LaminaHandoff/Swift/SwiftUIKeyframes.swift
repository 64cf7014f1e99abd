import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Generates SwiftUI keyframe tracks for a keyframe animation.
struct SwiftUIKeyframes {
    let code: CodeWriter
    let animation: KeyframeAnimation

    func write() {
        let type = code.identifier(animation.swiftTypeName, isType: true)
        code.line()
        code.comment(animation.notes)
        guard !animation.tracks.isEmpty else { return }
        guard !animation.isDriven else {
            return code.block("enum \(type)") {
                code.writeSwiftMappings(animation.mappings, in: type, color: "Color", alpha: "opacity")
            }
        }
        let channelTracks = animation.tracks.flatMap { track in
            animation.channels(of: track).map {
                (name: code.identifier($0.name, space: type), channel: $0, track: track)
            }
        }
        let hasClock = animation.repeats || animation.delay != .number(0)
        let truncated = animation.tracks.filter { track in
            track.overlaps && track.segments.contains { $0.timing.spring == nil }
        }
        code.comment(
            truncated.map {
                "Not expressed: the steps of \($0.layer).\($0.property.key) overlap, and here each ends as the next begins."
            })
        code.comment(
            hasClock
                ? "Read values(at:) in a TimelineView(.animation)."
                : "For keyframeAnimator(initialValue:trigger:content:keyframes:).")
        code.block("enum \(type)") {
            code.block("struct Values") {
                for (name, channel, track) in channelTracks {
                    code.line(
                        "var \(name): \(channel.isColor ? "Color.Resolved" : "CGFloat") = \(Self.value(track.first, of: channel))"
                    )
                }
            }
            code.line()
            let isStaggered = animation.tracks.contains(where: \.isStaggered)
            code.block(
                "@KeyframesBuilder<Values> static func keyframes(\(isStaggered ? "index: Int" : "")) -> some Keyframes<Values>"
            ) {
                for (name, channel, track) in channelTracks {
                    code.block("KeyframeTrack(\\Values.\(name))") { write(track, channel) }
                }
            }
            if hasClock { writeClock(keyframes: isStaggered ? "keyframes(index: index)" : "keyframes()") }
        }
    }

    private static func value(_ value: [Double], of channel: ValueChannel) -> String {
        guard channel.isColor else { return channel.number(value).short }
        let color = channel.color(value)
        return
            "Color.Resolved(red: \(color.red.short), green: \(color.green.short), blue: \(color.blue.short), opacity: \(color.alpha.short))"
    }

    private func write(_ track: KeyframeAnimation.Track, _ channel: ValueChannel) {
        var clock = (seconds: 0.0, stagger: 0.0)
        for (index, segment) in track.segments.enumerated() {
            let pause = KeyframeAnimation.Segment.staggeredTime(
                segment.start - clock.seconds, segment.stagger - clock.stagger)
            if segment.start - clock.seconds > 1e-6 || segment.stagger != clock.stagger {
                code.line(
                    "LinearKeyframe(\(Self.value(segment.from, of: channel)), duration: \(pause.serialized(in: .swift)))"
                )
            }
            let end = min(segment.end, track.segments.dropFirst(index + 1).first?.start ?? .infinity)
            let head = "\(Self.value(segment.to, of: channel)), duration: \((end - segment.start).short)"
            clock = (end, segment.stagger)
            switch segment.timing.easing {
            case _ where segment.timing.duration == 0: code.line("MoveKeyframe(\(Self.value(segment.to, of: channel)))")
            case .spring(let spring):
                code.line(
                    "SpringKeyframe(\(head), spring: Spring(response: \(spring.response.short), dampingRatio: \(spring.dampingRatio.short)))"
                )
            case .curve(let curve):
                let (first, second) = curve.controlPoints("UnitPoint")
                code.line(
                    "LinearKeyframe(\(head)\(curve == .linear ? "" : ", timingCurve: .bezier(startControlPoint: \(first), endControlPoint: \(second))"))"
                )
            }
        }
    }

    private func writeClock(keyframes: String) {
        code.requireHelper(Self.loopingHelper)
        code.line()
        code.block(
            "static func values(at seconds: TimeInterval\(animation.takesIndex ? ", index: Int" : "")) -> Values"
        ) {
            code.line("let delay: TimeInterval = \(animation.delay.serialized(in: .swift))")
            code.line(
                "let clock = Looping(length: \(animation.length.short), loops: \(animation.loops.isFinite ? animation.loops.short : ".infinity"), autoreverses: \(animation.autoreverses))"
            )
            code.line(
                "return KeyframeTimeline(initialValue: Values()) { \(keyframes) }.value(time: clock.time(after: seconds - delay))"
            )
        }
    }

    private static let loopingHelper: String = """
        /// How far into its keyframes an animation is.
        struct Looping {
            let length: TimeInterval
            let loops: Double
            let autoreverses: Bool

            func time(after seconds: TimeInterval) -> TimeInterval {
                let period = autoreverses ? 2 * length : length
                let rounds = min(max(seconds / max(period, 0.000001), 0), loops)
                let phase = (rounds - max(rounds.rounded(.up) - 1, 0)) * period
                return phase > length ? period - phase : phase
            }
        }
        """
}
