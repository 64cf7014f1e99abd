import LaminaFilm
import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaServe
import LaminaSystem

// What browsers are shown, and what their screens do to the scene.
extension Playground {
    /// Gives the URLs, the likeliest first.
    @discardableResult
    package func serve(_ settings: Broadcast.Settings, takesSize: Bool = true, takesAppearance: Bool = true)
        throws(SystemFailure) -> [String]
    {
        let broadcast = try Broadcast(
            settings, scenePath: live.settings.path, options: show.surroundings.options, wake: show.surroundings.wake)
        serve(through: broadcast, takesSize: takesSize, takesAppearance: takesAppearance)
        return broadcast.urls
    }

    package func serve(through broadcast: Broadcast, takesSize: Bool, takesAppearance: Bool) {
        audience = Audience(broadcast, takesSize: takesSize, takesAppearance: takesAppearance)
    }

    func press(_ button: ServingCard.Button) {
        if button == .loopback || button == .network || button == .stop {
            if let timeline = live.timeline { audience?.letGo(on: timeline) }
            // The port has to be free first.
            audience = nil
        }
        if button == .loopback || button == .network {
            do {
                let urls = try serve(
                    Broadcast.Settings(isOnNetwork: button == .network), takesAppearance: button == .network)
                show.surroundings.report("Serving at \(urls[0])")
            } catch {
                show.tell(error.message, isFailure: true)
            }
        }
        if button == .copy, let url = audience?.broadcast.urls.first {
            show.surroundings.clipboard.write(url)
            show.tell("Copied the address")
        }
        if button == .hide || audience == nil { aids.shown.remove(.serving) } else { aids.shown.insert(.serving) }
    }

    package func attend(clock: Double) -> Double? {
        guard let audience else { return nil }
        let deeds = Deeds(audience: audience, show: show, pinching: pinching, keys: keys, hover: hover)
        for event in audience.broadcast.takeEvents(clock: clock) {
            show.requestFrame()
            switch event {
            case .screen(let screen): adopt(screen, for: audience, clock: clock)
            case .deed(let deed, let viewer): if grip == nil { deeds.take(deed, from: viewer, clock: clock) }
            case .left(let viewer):
                if pinching.isWheeling { pinching.end(clock: clock) }
                if audience.hand?.viewer == viewer, let timeline = live.timeline { audience.letGo(on: timeline) }
            }
        }
        audience.broadcast.send(clock: clock) {
            showing(clock: clock)
        } warmUp: { compositor, stage in
            let deadline = ContinuousClock.now + .milliseconds(300)
            if let take = live.timeline?.take { compositor.warmUp(screensOf: take, like: stage) { .now < deadline } }
        }
        return audience.broadcast.due
    }

    /// For a playground without a window: time stands while nobody looks, but saves are still reported and recordings
    /// kept. Gives the time by which to call it again.
    package func keepUp(clock: Double) -> Double? {
        let isWatched = audience?.broadcast.viewerCount ?? 0 > 0
        if show.transport?.isPlaying == !isWatched {
            show.transport?.setPlaying(isWatched, clock: clock)
            show.requestFrame()
        }
        guard !isWatched else { return audience?.broadcast.due }
        show.frameDue = nil
        show.showNotices(clock: clock)
        recorder.keepUp(clock: clock)
        show.reportErrors(clock: clock)
        return frameDue
    }

    private func adopt(_ screen: Screen, for audience: Audience, clock: Double) {
        // A phone goes before a browser on a desktop.
        guard screen.kind == .phone || !audience.broadcast.hasPhone else { return }
        let old = live.settings
        if audience.takesAppearance { live.settings.isDark = screen.isDark }
        if audience.takesSize, screen.kind == .phone || audience.hasResized {
            audience.hasResized = screen.kind == .phone
            live.settings.options.size = screen.kind == .phone ? screen.size.rounded(.toNearestOrEven) : nil
            live.settings.options.safeArea = screen.kind == .phone ? screen.safeArea : nil
        }
        let new = live.settings
        if (old.isDark, old.options.size, old.options.safeArea) != (new.isDark, new.options.size, new.options.safeArea)
        {
            reload(clock: clock)
        }
    }

    private func showing(clock: Double) -> Broadcast.Showing {
        catchUp(clock: clock)
        let frame = nextFrame()
        recorder.keepUp(clock: clock)
        show.showNotices(clock: clock)
        let background = Fitting.backed(frame?.background ?? Theme.well.premultiplied)
        let facts = PageFacts(show: show, isTyping: keys.isTyping).all(
            title: title, background: Color(premultiplied: background))
        return Broadcast.Showing(
            size: show.sceneSize, root: frame?.root ?? Layer(), background: background, facts: facts)
    }
}
