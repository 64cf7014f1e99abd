import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaPlayground
import LaminaSystem

/// The run loop of the window: it presents the content, delivers input and reloads after each save. It supplies the
/// wall-clock time.
package final class WindowRunner {
    /// The debounce interval between a file change and the reload, in seconds.
    private static let saveDebounce: Double = 0.008
    /// How often files are polled when the system cannot watch them, in seconds.
    private static let pollInterval: Double = 0.25

    private var content: any WindowContent
    /// The gallery from which the current scene was opened.
    private var gallery: Gallery?
    private let settings: LiveScene.Settings
    private let environment: HostEnvironment
    private let window: Window
    private let watcher: FileWatcher = FileWatcher { Window.post(.filesChanged) }
    private let cursorWatcher: FileWatcher = FileWatcher { Window.post(.cursorMoved) }
    private let launch: ContinuousClock.Instant = .now
    private var title: String = ""
    private var cursors: SystemCursors = SystemCursors()
    private var hasFailed: Bool = false

    // Clock times are in seconds since the launch.
    private var lastFrame: Double = -1
    private var reloadDue: Double?
    private var watched: Set<String> = []
    /// The stamps of the watched files. It is non-nil only while they have to be polled.
    private var stamps: [FileStamp?]?
    private var isExposed: Bool = true
    private var isWoken: Bool = false

    /// Returns the environment with the window's wake-up call, the desktop's clipboard and the user's preferences
    /// added.
    package static func windowEnvironment(_ environment: HostEnvironment) -> HostEnvironment {
        var environment = environment
        environment.wake = { Window.post(.wake) }
        environment.clipboard = (Clipboard.read, Clipboard.write)
        let stateFolder =
            Environment.value(of: "XDG_STATE_HOME") ?? Environment.value(of: "HOME").map { $0 + "/.local/state" }
        environment.preferencesPath = stateFolder.map { $0 + "/lamina/window.json" }
        return environment
    }

    /// Opens a window of `size` points. `settings` apply to scenes that are opened later. `zoom` overrides the
    /// desktop's scale factor.
    package init(
        _ content: any WindowContent, size: Size, zoom: Double?, settings: LiveScene.Settings,
        in environment: HostEnvironment
    )
        throws(WindowFailure)
    {
        self.content = content
        self.settings = settings
        self.environment = environment
        // Opening a window takes a while, so check afterwards for a save that came in the meantime.
        let initialStamps = content.files.sorted().map(FileStamp.init)
        window = try Window(
            title: content.title, size: size, keepsAspectRatio: (content as? Playground)?.isBare == true, zoom: zoom)
        watchFiles()
        if initialStamps != content.files.sorted().map(FileStamp.init) {
            reloadDue = 0
            stamps = stamps.map { _ in [] }
        }
    }

    private var clock: Double { (ContinuousClock.now - launch) / .seconds(1) }

    /// Runs until the window is closed, and returns true if all pending output was written.
    package func run() throws(WindowFailure) -> Bool {
        let signals = TerminationSignalHandler { Window.post(.quit) }
        if let file = EditorCursor.file { cursorWatcher.watch([file]) }
        defer {
            signals.cancel()
            DisplayLossHandler.handler = nil
        }
        DisplayLossHandler.handler = { [unowned self] in
            environment.report(DisplayLossHandler.message)
            _ = content.close()
        }
        do throws(WindowFailure) {
            try begin()
            while try runOnce() {}
        } catch {
            _ = content.close()
            throw error
        }
        return content.close() && !hasFailed
    }

    private func begin() throws(WindowFailure) {
        isExposed = true
        watchFiles()
        try drawFrame()
        content.begin { clock }
    }

    /// The clock time of the next frame, or nil if none is needed or the window is hidden. The interval is slightly
    /// shorter than a refresh, so that where presenting waits for vsync, no refresh is missed.
    private var frameDue: Double? {
        (isExposed || isWoken ? 0 : content.frameDue).flatMap {
            window.isVisible ? max($0, lastFrame + window.refreshInterval - 0.001) : nil
        }
    }

    /// Runs one iteration of the event loop. Returns false once the window is closed.
    private func runOnce() throws(WindowFailure) -> Bool {
        let deadline = [content.poll(clock: clock), frameDue, reloadDue].compactMap(\.self).min()
        for event in window.events(waitingAtMost: deadline.map { $0 - clock }) {
            switch event {
            case .input(let input): if let request = content.handle(input, clock: clock) { try navigate(request) }
            case .dropped(let path): try navigate(.scene(path))
            case .exposed: isExposed = true
            case .notice(.wake): isWoken = true
            case .notice(.cursorMoved): content.highlight(EditorCursor.current)
            case .notice(.filesChanged): reloadDue = clock + Self.saveDebounce
            case .notice(.quit):
                if window.isConnectionLost {
                    environment.report(DisplayLossHandler.message)
                    hasFailed = true
                }
                return false
            }
        }
        if let due = reloadDue, clock >= due { reload() }
        // Serve browsers before drawing the window's frame, which may block on vsync.
        _ = content.poll(clock: clock)
        if let due = frameDue, clock >= due { try drawFrame() }
        return true
    }

    private func navigate(_ request: NavigationRequest) throws(WindowFailure) {
        var next: (any WindowContent)? = gallery
        if case .scene(let path) = request {
            // Do not carry over the script and the state overrides, which were given for another scene.
            var settings = LiveScene.Settings(path: path)
            settings.isDark = self.settings.isDark
            settings.options.size = self.settings.options.size
            next = Files.isFolder(path) ? Gallery(settings, in: environment) : open(settings)
        }
        guard let next, next !== content else { return }
        hasFailed = !content.close() || hasFailed
        gallery = next as? Gallery ?? content as? Gallery ?? gallery
        content = next
        try begin()
    }

    private func open(_ settings: LiveScene.Settings) -> Playground? {
        guard SceneFiles.hasSceneExtension(settings.path) else {
            let message = "'\(Files.name(of: settings.path))' is no scene: those end in .yaml, .yml or .json"
            (content as? Playground)?.notify(message, isFailure: true)
                ?? environment.report("lamina: error: \(message)")
            return nil
        }
        let live = LiveScene(settings)
        live.load()
        let playground = Playground(live, in: environment)
        playground.isBare = (content as? Playground)?.isBare == true
        return playground
    }

    // MARK: Reloading

    private func watchFiles() {
        watched = content.files
        guard !watcher.watch(watched) else { return stamps = nil }
        if stamps == nil {
            environment.report(
                "lamina: warning: the system has no inotify watches left, so saves are looked for four times a second")
        }
        stamps = watched.sorted().map(FileStamp.init)
        reloadDue = min(reloadDue ?? .infinity, clock + Self.pollInterval)
    }

    private func reload() {
        if let stamps, stamps == watched.sorted().map(FileStamp.init) { return reloadDue = clock + Self.pollInterval }
        reloadDue = nil
        // Watch before reading, so that no save between the two is missed.
        watchFiles()
        content.reload(clock: clock)
        if content.files != watched { watchFiles() }
        // Show the reloaded scene at once, without waiting for the frame interval.
        lastFrame = -1
    }

    private func drawFrame() throws(WindowFailure) {
        lastFrame = clock
        isWoken = false
        let (bitmap, changes) = content.draw(in: window.viewport, clock: lastFrame)
        if !changes.isEmpty || isExposed { try window.present(bitmap, changes: isExposed ? [bitmap.bounds] : changes) }
        isExposed = false
        if let caret = content.caret { window.setCaret(caret) }
        cursors.show(content.cursor)
        if content.title != title {
            title = content.title
            window.setTitle(title)
        }
        // An image whose name is an expression can be requested at any time, so the set of files can grow.
        if !content.files.isSubset(of: watched) { watchFiles() }
    }
}
