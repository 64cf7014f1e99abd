import LaminaCompositor
import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// Shows a scene in a window, passes input to it, and loads it again on each save. The only clock is here.
package final class Player {
    /// In seconds: how long a save must be quiet before it is read, and how long it must stay broken to be reported.
    private static let settling: (save: Double, error: Double) = (0.008, 0.06)
    /// How often files are looked at when the system will not watch them.
    private static let pollInterval: Double = 0.25
    /// Points that one notch of the mouse wheel scrolls.
    private static let wheelStep: Double = 60

    private let live: LiveScene
    private let name: String
    private let window: Window
    private let compositor: Compositor
    private let watcher: FileWatcher = FileWatcher { Window.announceChangedFiles() }
    private let report: (String) -> Void
    private let launch: ContinuousClock.Instant = .now

    // Times in seconds since the launch.
    private var sceneStart: Double = 0
    private var lastFrame: Double = -1
    private var frameDue: Double? = 0
    private var reloadDue: Double?
    private var errorsDue: Double?

    private var watched: Set<String> = []
    /// Set when files have to be polled.
    private var stamps: [FileStamp?]?
    private var error: Diagnostic?
    private var isExposed: Bool = true

    /// `live` has been loaded once. `zoom` is the window's points for each of the scene's; `report` gets messages.
    package init(
        _ live: LiveScene, name: String, zoom: Double, options: Compositor.Options, report: @escaping (String) -> Void
    ) throws(WindowFailure) {
        self.live = live
        self.name = name
        self.report = report
        window = try Window(title: "\(name) – Lamina", size: (live.simulation?.scene.size ?? Size(390, 844)) * zoom)
        compositor = Compositor(options: options)
    }

    private var clock: Double { (ContinuousClock.now - launch) / .seconds(1) }
    private var sceneSize: Size { live.simulation?.scene.size ?? Size(390, 844) }

    /// Returns when the window is closed.
    package func run() throws(WindowFailure) {
        reportLoad()
        watchFiles()
        // The first frame loads fonts and images. The scene's time starts once it is up.
        try drawFrame()
        warmUp()
        sceneStart = clock
        while true {
            let wake = [frameDue, reloadDue, errorsDue].compactMap(\.self).min()
            for event in window.events(waitingAtMost: wake.map { $0 - clock }) {
                if case .quit = event { return }
                handle(event)
            }
            if let due = reloadDue, clock >= due { reload() }
            if let due = errorsDue, clock >= due { reportLoad() }
            guard let due = frameDue, clock >= due else { continue }
            advance()
            try drawFrame()
        }
    }

    /// Input is taken in whole milliseconds.
    private func advance() { live.simulation?.advance(to: Time(milliseconds: Int((clock - sceneStart) * 1000))) }

    /// Where presenting waits for the display, that sets the pace; the interval is a little short so as not to miss it.
    private func requestFrame(at time: Double = 0) {
        frameDue = min(frameDue ?? .infinity, max(time, lastFrame + window.refreshInterval - 0.001))
    }

    private func handle(_ event: Window.Event) {
        func send(_ input: Input) {
            advance()
            live.send(input)
        }
        switch event {
        case .down(let pixel): send(.down(point(at: pixel)))
        case .move(let pixel): send(.move(point(at: pixel)))
        case .up(let pixel, let isTouch):
            send(.up(point(at: pixel)))
            send(isTouch ? .leave : .move(point(at: pixel)))
        case .leave: send(.leave)
        case .wheel(let pixel, let notches): send(.wheel(point(at: pixel), by: notches * Self.wheelStep))
        case .key("r") where live.simulation?.handles(key: "r") != true:
            sceneStart = clock
            live.load(isAfresh: true)
            reportLoad()
        case .key(let name): send(.key(name))
        case .exposed: isExposed = true
        case .filesChanged: return reloadDue = clock + Self.settling.save
        case .quit: break
        }
        requestFrame()
    }

    // MARK: Saves

    private func watchFiles() {
        watched = live.files
        guard !watcher.watch(watched) else { return (stamps, reloadDue) = (nil, nil) }
        if stamps == nil {
            report(
                "lamina: warning: the system has no inotify watches left, so saves are looked for four times a second")
        }
        stamps = watched.sorted().map(FileStamp.init)
        reloadDue = clock + Self.pollInterval
    }

    private func reload() {
        if let stamps, stamps == watched.sorted().map(FileStamp.init) { return reloadDue = clock + Self.pollInterval }
        // Before reading, so that no save between the two is missed.
        watchFiles()
        if live.simulation == nil { sceneStart = clock }
        advance()
        if live.load() { reportLoad() } else { errorsDue = clock + Self.settling.error }
        if live.files != watched { watchFiles() }
    }

    private func reportLoad() {
        errorsDue = nil
        for diagnostic in live.diagnostics { report(diagnostic.description) }
        let first = live.diagnostics.first { $0.severity == .error }
        if first == nil, error != nil { report("\(name) is good again.") }
        mark(first)
    }

    private func mark(_ new: Diagnostic?) {
        error = new
        window.setTitle(new == nil ? "\(name) – Lamina" : "\(name) (error) – Lamina")
        requestFrame()
    }

    // MARK: Frames

    /// The largest picture of the scene's shape that fits the window, in pixels.
    private var pictureSize: Size {
        let fitted = (sceneSize * (window.pixelSize / sceneSize).min()).rounded(.toNearestOrEven)
        return Size(max(fitted.x, 1), max(fitted.y, 1))
    }

    private func stage(showing root: Layer, background: PremultipliedColor) -> Stage {
        let (size, scale) = (pictureSize, (pictureSize / sceneSize).max())
        return Stage(
            root: root, background: background, transform: Transform(scale: Size(repeating: scale)), width: Int(size.x),
            height: Int(size.y))
    }

    /// Shapes the text and sizes the pictures of the other screens, so that the first push does not stutter.
    private func warmUp() {
        guard let scene = live.simulation?.scene else { return }
        let (rehearsal, deadline) = (Simulation(scene, isDark: live.simulation?.isDark ?? false), clock + 0.3)
        for name in scene.screens.keys.sorted() where clock < deadline {
            rehearsal.preview(screenNamed: name) { compositor.warmUp(for: stage(showing: $0, background: .one)) }
        }
    }

    private func point(at pixel: Point) -> Point {
        (pixel - window.corner(ofPicture: pictureSize)) * sceneSize / pictureSize
    }

    private func drawFrame() throws(WindowFailure) {
        (frameDue, lastFrame) = (nil, clock)
        guard window.isVisible else { return }
        let frame = live.simulation?.frame()
        for warning in live.simulation?.takeWarnings() ?? [] { report(warning.description) }
        if let fault = live.simulation?.takeFault(), error == nil {
            report(fault.description)
            mark(fault)
        }
        let root = Layer()
        root.children = [frame?.root, error.map { ErrorBanner.layer(for: $0, size: sceneSize, media: live.media) }]
            .compactMap(\.self)
        root.commit()
        // A clear scene is shown over grey.
        let own = frame?.background ?? .zero
        let background = own + Color(hex: 0x8E8E93).premultiplied * (1 - own.w)
        let changes = compositor.draw(stage(showing: root, background: background))
        if !changes.isEmpty || isExposed { try window.show(compositor.bitmap, changes: changes) }
        isExposed = false
        if let until = frame?.holdsUntil, until < .never { requestFrame(at: sceneStart + until.seconds) }
        // An image that is named by a formula may be asked for at any time.
        if !live.files.isSubset(of: watched) { watchFiles() }
    }
}
