import LaminaGraphics
import LaminaModel

extension LayerReader {
    /// Validates a layer's Lottie files, and adds an animation that takes `playback.progress` from 0 to 1. Playback can
    /// therefore be played, stopped and shown on the timeline like any other animation.
    func readPlayback(of builder: inout BindingBuilder) throws(Diagnostic) {
        guard let file = builder.settings[.lottie]?.first else { return }
        func setting(_ property: Property) -> Expression? { builder.settings[property]?.first }
        for outcome in file.outcomes {
            guard let name = outcome.constantText, !name.isEmpty,
                let animation = try? media.movie(named: name, at: outcome.location)
            else { continue }
            for warning in animation.warnings(named: name, at: outcome.location) { report(warning) }
            for end in [setting(.playbackFrom), setting(.playbackTo)].compactMap(\.self) where file.isConstant {
                for choice in end.outcomes {
                    _ = try choice.constantText.map { text throws(Diagnostic) in
                        try animation.frames(named: text, at: end.location)
                    }
                }
            }
        }
        let isAnimated = builder.template.animations.contains {
            $0.tracks.contains { $0.property == .playbackProgress }
        }
        guard setting(.playbackProgress) == nil, !isAnimated else {
            guard let ignored = [Property.playbackLoop, .playbackSpeed, .playbackName].compactMap(setting).first else {
                return
            }
            return report(
                Diagnostic(
                    "this does nothing while 'progress' drives the animation", at: ignored.location, severity: .warning)
            )
        }
        var start = Animation.Start.withScreen
        if let name = setting(.playbackName) {
            guard let text = name.constantText else {
                throw Diagnostic("an animation's name cannot change while the scene runs", at: name.location)
            }
            start = .named(text)
            reader.animationNames.insert(text)
            reader.loadContext.index?.declare(.animation, named: name)
        }
        var clock = Animation.Clock(timing: TimingTemplate(easing: .fixed(Timing(curve: .linear, duration: 0))))
        clock.playsLottie = true
        clock.loop = setting(.playbackLoop)
        clock.isEndless = clock.loop == nil
        clock.speed = setting(.playbackSpeed)
        for (key, value) in [("loop", clock.loop), ("speed", clock.speed)] {
            if let value, value.constantValue ?? 0 < 0 { throw Diagnostic("'\(key)' is 0 or more", at: value.location) }
        }
        let track = AnimationTrack(
            property: .playbackProgress, keyframes: [0, 1].map { [Expression($0, at: file.location)] })
        builder.template.animations.append(
            Animation(start: start, clock: clock, times: nil, tracks: [track], group: []))
    }
}
