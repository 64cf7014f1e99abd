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
            settings, scenePath: live.settings.path, options: surroundings.options, wake: surroundings.wake)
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
                surroundings.report("Serving at \(urls[0])")
            } catch {
                tell(error.message, isFailure: true)
            }
        }
        if button == .copy, let url = audience?.broadcast.urls.first {
            surroundings.clipboard.write(url)
            tell("Copied the address")
        }
        if button == .hide || audience == nil { aids.remove(.serving) } else { aids.insert(.serving) }
    }

    package func attend(clock: Double) -> Double? {
        guard let audience else { return nil }
        for event in audience.broadcast.takeEvents(clock: clock) {
            requestFrame()
            switch event {
            case .screen(let screen): adopt(screen, for: audience, clock: clock)
            case .deed(let deed, let viewer): take(deed, from: viewer, of: audience, clock: clock)
            case .left(let viewer):
                if pinching.wheel != nil { endPinch(clock: clock) }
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
        if transport?.isPlaying == !isWatched {
            transport?.setPlaying(isWatched, clock: clock)
            requestFrame()
        }
        guard !isWatched else { return audience?.broadcast.due }
        frameDue = nil
        showNotices(clock: clock)
        keepRecording(clock: clock)
        reportErrors(clock: clock)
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
        keepRecording(clock: clock)
        showNotices(clock: clock)
        let background = Fitting.backed(frame?.background ?? Theme.well.premultiplied)
        let facts: [(String, JSON)] = [
            ("title", .text(title)), ("background", .text(Color(premultiplied: background).hex)),
            ("error", error.map(card) ?? .null), ("field", field),
        ]
        return Broadcast.Showing(size: sceneSize, root: frame?.root ?? Layer(), background: background, facts: facts)
    }

    /// What the page needs of the field that has the focus. A scene with a keyboard of its own needs none of the phone's.
    private var field: JSON {
        guard isTyping, let simulation = live.simulation else { return .null }
        func hasKeyboard(_ layer: LayerTemplate) -> Bool {
            layer.componentName == "Keyboard" || layer.children.contains(where: hasKeyboard)
        }
        let caret = simulation.caretBounds ?? Rect(size: .zero)
        return JSON([
            ("caret", .list([caret.minimum.x, caret.center.y].map { .number($0.rounded()) })),
            ("selected", .text(simulation.selectedText ?? "")),
            (
                "hasKeyboard",
                .boolean(([simulation.scene.root] + simulation.scene.screens.values).contains(where: hasKeyboard))
            ),
        ])
    }

    private func card(for error: Diagnostic) -> JSON {
        let (line, indent) = error.excerpt
        // A phone has room for some forty characters.
        let skipped = max(min(line.prefix { $0 == " " }.count, indent), indent - 28)
        let code =
            String(line.unicodeScalars.dropFirst(skipped)) + "\n" + String(repeating: " ", count: indent - skipped)
            + "^"
        let others = live.diagnostics.count { $0.severity == .error } - 1
        let place = "\(Files.name(of: error.location.file.path)):\(error.location.line):\(error.location.column)"
        return JSON([
            ("place", .text(place + (others > 0 ? "  ·  and \(others) more" : ""))), ("message", .text(error.message)),
            ("line", .text(line.isEmpty ? "" : code)), ("mend", .text(error.mend ?? "")),
        ])
    }
}
