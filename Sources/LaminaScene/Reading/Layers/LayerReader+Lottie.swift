import LaminaGraphics

extension LayerReader {
    /// Checks a layer's Lottie files, and gives it the animation that takes `playback.progress` from 0 to 1. So it is
    /// played, stopped and shown on the timeline as any other.
    func readPlayback(of draft: inout BindingDraft) throws(Diagnostic) {
        guard let file = draft.settings[.lottie]?.first else { return }
        func setting(_ property: Property) -> Expression? { draft.settings[property]?.first }
        for outcome in file.outcomes {
            guard let name = outcome.constantText, !name.isEmpty,
                let movie = try? media.movie(named: name, at: outcome.location)
            else { continue }
            for warning in movie.warnings(named: name, at: outcome.location) { report(warning) }
            for end in [setting(.playbackFrom), setting(.playbackTo)].compactMap(\.self) where file.isConstant {
                for choice in end.outcomes {
                    _ = try choice.constantText.map { text throws(Diagnostic) in
                        try movie.frames(named: text, at: end.location)
                    }
                }
            }
        }
        let isAnimated = draft.template.animations.contains { $0.tracks.contains { $0.property == .playbackProgress } }
        guard setting(.playbackProgress) == nil, !isAnimated else {
            guard let idle = [Property.playbackLoop, .playbackSpeed, .playbackName].compactMap(setting).first else {
                return
            }
            return report(
                Diagnostic(
                    "this does nothing while 'progress' drives the animation", at: idle.location, severity: .warning))
        }
        var start = Animation.Start.withScreen
        if let name = setting(.playbackName) {
            guard let text = name.constantText else {
                throw Diagnostic("an animation's name cannot change while the scene runs", at: name.location)
            }
            start = .named(text)
            reader.animationNames.insert(text)
            reader.globals.index?.declare(.animation, named: name)
        }
        var clock = Animation.Clock(timing: TimingTemplate(easing: .fixed(Timing(curve: .linear, duration: 0))))
        clock.playsLottie = true
        clock.loop = setting(.playbackLoop)
        clock.isEndless = clock.loop == nil
        clock.speed = setting(.playbackSpeed)
        for (key, value) in [("loop", clock.loop), ("speed", clock.speed)] {
            if let value, value.constantValue ?? 0 < 0 { throw Diagnostic("'\(key)' is 0 or more", at: value.location) }
        }
        let track = Track(property: .playbackProgress, keyframes: [0, 1].map { [Expression($0, at: file.location)] })
        draft.template.animations.append(Animation(start: start, clock: clock, times: nil, tracks: [track], group: []))
    }
}
