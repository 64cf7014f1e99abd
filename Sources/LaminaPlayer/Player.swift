import LaminaGraphics
import LaminaPlayground
import LaminaScene
import LaminaSystem

/// Shows a page in a window, passes input to it, and tells it of each save. The scene's time comes from here.
package final class Player {
    /// In seconds: how long a save must be quiet before it is read, and how often files are looked at when the system
    /// will not watch them.
    private static let settling: Double = 0.008
    private static let pollInterval: Double = 0.25
    private static let lostDisplay: String = "lamina: error: the connection to the display was lost"

    private var page: any Page
    /// The gallery that the scene on show was opened from.
    private var gallery: Gallery?
    private let settings: LiveScene.Settings
    private let surroundings: Surroundings
    private let window: Window
    private let watcher: FileWatcher = FileWatcher { Window.announce(.filesChanged) }
    private let cursorWatcher: FileWatcher = FileWatcher { Window.announce(.cursorMoved) }
    private let launch: ContinuousClock.Instant = .now
    private var title: String = ""
    private var hasFailed: Bool = false

    // Times in seconds since the launch.
    private var lastFrame: Double = -1
    private var reloadDue: Double?
    private var watched: Set<String> = []
    /// Set when files have to be polled.
    private var stamps: [FileStamp?]?
    private var isExposed: Bool = true
    private var isWoken: Bool = false

    /// Gives pages a way to ask for a frame, and the desktop's clipboard.
    package static func waking(_ surroundings: Surroundings) -> Surroundings {
        var surroundings = surroundings
        surroundings.wake = { Window.announce(.wake) }
        surroundings.clipboard = (Clipboard.read, Clipboard.write)
        return surroundings
    }

    /// `size` is in points. `settings` are for the scenes that are opened later. `zoom` takes the place of the
    /// desktop's scale.
    package init(
        _ page: any Page, size: Size, zoom: Double?, settings: LiveScene.Settings, in surroundings: Surroundings
    )
        throws(WindowFailure)
    {
        self.page = page
        self.settings = settings
        self.surroundings = surroundings
        // Opening a window takes a while, and a save may come meanwhile.
        let opening = page.files.sorted().map(FileStamp.init)
        window = try Window(
            title: page.title, size: size, keepsShape: (page as? Playground)?.isBare == true, zoom: zoom)
        watchFiles()
        if opening != page.files.sorted().map(FileStamp.init) {
            reloadDue = 0
            stamps = stamps.map { _ in [] }
        }
    }

    private var clock: Double { (ContinuousClock.now - launch) / .seconds(1) }

    /// Returns when the window is closed, and says whether all that was to be written has been.
    package func run() throws(WindowFailure) -> Bool {
        let signals = Signals { Window.announce(.quit) }
        if let file = EditorCursor.file { cursorWatcher.watch([file]) }
        defer {
            signals.end()
            X11.onLostDisplay = nil
        }
        X11.onLostDisplay = { [unowned self] in
            surroundings.report(Self.lostDisplay)
            _ = page.close()
        }
        do throws(WindowFailure) {
            try begin()
            while try turn() {}
        } catch {
            _ = page.close()
            throw error
        }
        return page.close() && !hasFailed
    }

    private func begin() throws(WindowFailure) {
        isExposed = true
        watchFiles()
        try drawFrame()
        page.begin { clock }
    }

    /// Where presenting waits for the display, that sets the pace; the interval is a little short so as not to miss it.
    private var frameDue: Double? {
        (isExposed || isWoken ? 0 : page.frameDue).flatMap {
            window.isVisible ? max($0, lastFrame + window.refreshInterval - 0.001) : nil
        }
    }

    /// Waits for what comes next, and deals with it. False once the window is closed.
    private func turn() throws(WindowFailure) -> Bool {
        let wake = [page.attend(clock: clock), frameDue, reloadDue].compactMap(\.self).min()
        for event in window.events(waitingAtMost: wake.map { $0 - clock }) {
            switch event {
            case .input(let input): if let departure = page.handle(input, clock: clock) { try depart(departure) }
            case .dropped(let path): try depart(.scene(path))
            case .exposed: isExposed = true
            case .notice(.wake): isWoken = true
            case .notice(.cursorMoved): page.follow(EditorCursor.current)
            case .notice(.filesChanged): reloadDue = clock + Self.settling
            case .notice(.quit):
                if window.isLost {
                    surroundings.report(Self.lostDisplay)
                    hasFailed = true
                }
                return false
            }
        }
        if let due = reloadDue, clock >= due { reload() }
        // Before the window's frame, which may wait for the display.
        _ = page.attend(clock: clock)
        if let due = frameDue, clock >= due { try drawFrame() }
        return true
    }

    private func depart(_ departure: Departure) throws(WindowFailure) {
        var next: (any Page)? = gallery
        if case .scene(let path) = departure {
            // The script and the state were given for another scene.
            var settings = LiveScene.Settings(path: path)
            settings.isDark = self.settings.isDark
            settings.options.size = self.settings.options.size
            next = Files.isFolder(path) ? Gallery(settings, in: surroundings) : open(settings)
        }
        guard let next, next !== page else { return }
        hasFailed = !page.close() || hasFailed
        gallery = next as? Gallery ?? page as? Gallery ?? gallery
        page = next
        try begin()
    }

    private func open(_ settings: LiveScene.Settings) -> Playground? {
        guard SceneFiles.isNamedLikeOne(settings.path) else {
            let message = "'\(Files.name(of: settings.path))' is no scene: those end in .yaml, .yml or .json"
            (page as? Playground)?.tell(message, isFailure: true) ?? surroundings.report("lamina: error: \(message)")
            return nil
        }
        let live = LiveScene(settings)
        live.load()
        let playground = Playground(live, in: surroundings)
        playground.isBare = (page as? Playground)?.isBare == true
        return playground
    }

    // MARK: Saves

    private func watchFiles() {
        watched = page.files
        guard !watcher.watch(watched) else { return stamps = nil }
        if stamps == nil {
            surroundings.report(
                "lamina: warning: the system has no inotify watches left, so saves are looked for four times a second")
        }
        stamps = watched.sorted().map(FileStamp.init)
        reloadDue = min(reloadDue ?? .infinity, clock + Self.pollInterval)
    }

    private func reload() {
        if let stamps, stamps == watched.sorted().map(FileStamp.init) { return reloadDue = clock + Self.pollInterval }
        reloadDue = nil
        // Before reading, so that no save between the two is missed.
        watchFiles()
        page.reload(clock: clock)
        if page.files != watched { watchFiles() }
        // A save does not wait for the pace.
        lastFrame = -1
    }

    private func drawFrame() throws(WindowFailure) {
        lastFrame = clock
        isWoken = false
        let (bitmap, changes) = page.draw(in: window.viewport, clock: lastFrame)
        if !changes.isEmpty || isExposed { try window.show(bitmap, changes: isExposed ? [bitmap.bounds] : changes) }
        isExposed = false
        if let caret = page.caret { window.setCaret(caret) }
        if page.title != title {
            title = page.title
            window.setTitle(title)
        }
        // An image that is named by a formula may be asked for at any time.
        if !page.files.isSubset(of: watched) { watchFiles() }
    }
}
