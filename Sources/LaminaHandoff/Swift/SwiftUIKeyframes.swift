import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// A score as keyframe tracks.
struct SwiftUIKeyframes {
    let code: Code
    let score: Score

    func write() {
        let type = code.identifier(score.name + (score.name.hasSuffix("sequence") ? "" : " keyframes"), isType: true)
        code.line()
        code.comment(score.notes)
        guard !score.lanes.isEmpty else { return }
        guard !score.isDriven else {
            return code.block("enum \(type)") {
                code.swiftRamps(score.ramps, in: type, color: "Color", alpha: "opacity")
            }
        }
        let tracks = score.lanes.flatMap { lane in
            score.channels(of: lane).map { (name: code.identifier($0.name, space: type), channel: $0, lane: lane) }
        }
        let hasClock = score.repeats || score.delay != .number(0)
        let cut = score.lanes.filter { lane in lane.overlaps && lane.stretches.contains { $0.timing.spring == nil } }
        code.comment(
            cut.map {
                "Not expressed: the steps of \($0.layer).\($0.property.key) overlap, and here each ends as the next begins."
            })
        code.comment(
            hasClock
                ? "Read values(at:) in a TimelineView(.animation)."
                : "For keyframeAnimator(initialValue:trigger:content:keyframes:).")
        code.block("enum \(type)") {
            code.block("struct Values") {
                for (name, channel, lane) in tracks {
                    code.line(
                        "var \(name): \(channel.isColor ? "Color.Resolved" : "CGFloat") = \(Self.value(lane.first, of: channel))"
                    )
                }
            }
            code.line()
            let isStaggered = score.lanes.contains(where: \.isStaggered)
            code.block(
                "@KeyframesBuilder<Values> static func keyframes(\(isStaggered ? "index: Int" : "")) -> some Keyframes<Values>"
            ) {
                for (name, channel, lane) in tracks {
                    code.block("KeyframeTrack(\\Values.\(name))") { write(lane, channel) }
                }
            }
            if hasClock { writeClock(keyframes: isStaggered ? "keyframes(index: index)" : "keyframes()") }
        }
    }

    private static func value(_ value: [Double], of channel: Channel) -> String {
        guard channel.isColor else { return channel.number(value).short }
        let color = channel.color(value)
        return
            "Color.Resolved(red: \(color.red.short), green: \(color.green.short), blue: \(color.blue.short), opacity: \(color.alpha.short))"
    }

    private func write(_ lane: Score.Lane, _ channel: Channel) {
        var clock = (seconds: 0.0, stagger: 0.0)
        for (index, stretch) in lane.stretches.enumerated() {
            let pause = Score.Stretch.formula(stretch.start - clock.seconds, stretch.stagger - clock.stagger)
            if stretch.start - clock.seconds > 1e-6 || stretch.stagger != clock.stagger {
                code.line(
                    "LinearKeyframe(\(Self.value(stretch.from, of: channel)), duration: \(pause.spelled(in: .swift)))")
            }
            let end = min(stretch.end, lane.stretches.dropFirst(index + 1).first?.start ?? .infinity)
            let head = "\(Self.value(stretch.to, of: channel)), duration: \((end - stretch.start).short)"
            clock = (end, stretch.stagger)
            switch stretch.timing.easing {
            case _ where stretch.timing.duration == 0: code.line("MoveKeyframe(\(Self.value(stretch.to, of: channel)))")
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
        code.need(Self.looping)
        code.line()
        code.block("static func values(at seconds: TimeInterval\(score.takesIndex ? ", index: Int" : "")) -> Values") {
            code.line("let delay: TimeInterval = \(score.delay.spelled(in: .swift))")
            code.line(
                "let clock = Looping(length: \(score.length.short), loops: \(score.loops.isFinite ? score.loops.short : ".infinity"), autoreverses: \(score.autoreverses))"
            )
            code.line(
                "return KeyframeTimeline(initialValue: Values()) { \(keyframes) }.value(time: clock.time(after: seconds - delay))"
            )
        }
    }

    private static let looping: String = """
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
