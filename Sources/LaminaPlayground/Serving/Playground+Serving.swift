import LaminaExport
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaServe
import LaminaSystem

// Streaming the scene to browsers, and adapting it to their displays.
extension Playground {
    /// Starts serving the scene. Returns its URLs, with the one most likely to work first.
    @discardableResult
    package func serve(_ settings: StreamServer.Settings, adoptsSize: Bool = true, adoptsAppearance: Bool = true)
        throws(SystemFailure) -> [String]
    {
        let streamServer = try StreamServer(
            settings, scenePath: live.settings.path, options: session.environment.options,
            wake: session.environment.wake)
        serve(through: streamServer, adoptsSize: adoptsSize, adoptsAppearance: adoptsAppearance)
        return streamServer.urls
    }

    package func serve(through streamServer: StreamServer, adoptsSize: Bool, adoptsAppearance: Bool) {
        remoteClients = RemoteClients(streamServer, adoptsSize: adoptsSize, adoptsAppearance: adoptsAppearance)
    }

    func press(_ button: ServingCard.Button) {
        if button == .loopback || button == .network || button == .stop {
            inputRouter.cancelTouches()
            // Stop the old server first, to free its port.
            remoteClients = nil
        }
        if button == .loopback || button == .network {
            do {
                let urls = try serve(
                    StreamServer.Settings(isOnNetwork: button == .network), adoptsAppearance: button == .network)
                session.environment.report("Serving at \(urls[0])")
            } catch {
                session.notify(error.message, isFailure: true)
            }
        }
        if button == .copy, let url = remoteClients?.streamServer.urls.first {
            session.environment.clipboard.write(url)
            session.notify("Copied the address")
        }
        if button == .hide || remoteClients == nil {
            overlays.enabled.remove(.serving)
        } else {
            overlays.enabled.insert(.serving)
        }
    }

    package func poll(clock: Double) -> Double? {
        guard let remoteClients else { return nil }
        let inputHandler = RemoteInputHandler(router: inputRouter)
        for event in remoteClients.streamServer.takeEvents(clock: clock) {
            session.requestFrame()
            switch event {
            case .display(let display): adopt(display, for: remoteClients, clock: clock)
            case .input(let input, let viewer):
                if pointerCapture == nil { inputHandler.handle(input, from: viewer, clock: clock) }
            case .disconnected(let viewer): inputRouter.disconnect(device: viewer, clock: clock)
            }
        }
        remoteClients.streamServer.send(clock: clock) {
            frameContent(clock: clock)
        } warmUp: { compositor, renderScene in
            let deadline = ContinuousClock.now + .milliseconds(300)
            if let configuration = live.timeline?.configuration {
                compositor.warmUp(screensOf: configuration, like: renderScene) { .now < deadline }
            }
        }
        return remoteClients.streamServer.nextDeadline
    }

    /// Does the periodic work of a playground without a window. Time is paused while no browser is connected, but load
    /// errors are still reported and recordings written. Returns the clock time by which to call it again.
    package func updateHeadless(clock: Double) -> Double? {
        let isWatched = remoteClients?.streamServer.viewerCount ?? 0 > 0
        if session.transport?.isPlaying == !isWatched {
            session.transport?.setPlaying(isWatched, clock: clock)
            session.requestFrame()
        }
        guard !isWatched else { return remoteClients?.streamServer.nextDeadline }
        session.frameDue = nil
        session.showNotices(clock: clock)
        recorder.flushIfNeeded(clock: clock)
        session.reportErrors(clock: clock)
        return frameDue
    }

    /// Gives the scene a browser's appearance and wish for reduced motion, and a phone's size and safe area, where
    /// allowed. It reloads the scene if they changed.
    private func adopt(_ display: ClientDisplay, for remoteClients: RemoteClients, clock: Double) {
        // A phone takes priority over a desktop browser.
        guard display.kind == .phone || !remoteClients.streamServer.hasPhone else { return }
        let old = live.settings
        if remoteClients.adoptsAppearance { live.settings.isDark = display.isDark }
        if remoteClients.adoptsSize, display.kind == .phone || remoteClients.hasResized {
            remoteClients.hasResized = display.kind == .phone
            live.settings.options.size = display.kind == .phone ? display.size.rounded(.toNearestOrEven) : nil
            live.settings.options.safeArea = display.kind == .phone ? display.safeArea : nil
        }
        if old.options.settings[.reduceMotion] == nil || remoteClients.hasReducedMotion {
            remoteClients.hasReducedMotion = display.reducesMotion
            live.settings.options.settings[.reduceMotion] = display.reducesMotion ? "true" : nil
        }
        let new = live.settings
        let isResized = (old.options.size, old.options.safeArea) != (new.options.size, new.options.safeArea)
        if isResized || old.isDark != new.isDark || old.options.settings != new.options.settings {
            reload(clock: clock)
        }
    }

    private func frameContent(clock: Double) -> StreamServer.FrameContent {
        catchUp(clock: clock)
        let frame = nextFrame()
        recorder.flushIfNeeded(clock: clock)
        session.showNotices(clock: clock)
        let background = SceneViewport.opaqueBackground(frame?.background ?? Theme.well.premultiplied)
        let status = ClientStatus(
            session: session, isTyping: inputRouter.keyHandler.isTyping, cursor: inputRouter.cursor
        ).entries(
            title: title, background: Color(premultiplied: background))
        return StreamServer.FrameContent(
            size: session.sceneSize, root: frame?.root ?? Layer(), background: background, status: status)
    }
}
