import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaServe
import LaminaSystem

/// The playback state of a scene: its transport, its errors and notices, and when it next needs a frame.
final class PlaybackSession {
    /// How long a save must stay broken before its errors are reported, in seconds.
    private static let errorDelay: Double = 0.06
    /// How long a notice is displayed, in seconds.
    private static let noticeDuration: Double = 3

    let live: LiveScene
    let environment: HostEnvironment
    let exportQueue: ExportQueue
    var transport: Transport?
    var preferences: Preferences
    /// The clock time at which the window next needs a frame, or nil if it needs none.
    var frameDue: Double? = 0
    /// The load error or runtime error that is displayed.
    var error: Diagnostic?
    /// The server to which frame requests are forwarded, since browsers need a frame whenever the window does.
    weak var streamServer: StreamServer?
    private(set) var notice: (notice: ExportQueue.Notice, until: Double)?
    private var errorsDue: Double? = 0

    init(_ live: LiveScene, in environment: HostEnvironment) {
        self.live = live
        self.environment = environment
        exportQueue = ExportQueue(wake: environment.wake)
        preferences = Preferences(contentsOf: environment.preferencesPath)
        transport = live.timeline.map { Transport($0, clock: 0) }
    }

    var name: String { Files.name(of: live.settings.path) }
    /// The number of errors besides the one displayed.
    var otherErrorCount: Int { live.diagnostics.count { $0.severity == .error } - 1 }
    var sceneSize: Size { live.timeline?.configuration.scene.size ?? Size(390, 844) }

    func requestFrame(at clock: Double = 0) {
        frameDue = min(frameDue ?? .infinity, clock)
        streamServer?.requestFrame(at: clock)
    }

    func savePreferences() {
        guard let path = environment.preferencesPath else { return }
        do { try preferences.write(to: path) } catch { environment.report("lamina: warning: \(error.message)") }
    }

    func send(_ input: Input, clock: Double) {
        transport?.advance(clock: clock, wakes: true)
        live.timeline?.send(input)
    }

    /// Sets a state variable. During a loop the value applies from before the loop's start; otherwise it is input like
    /// any other.
    func setKnob(_ name: String, of ownerAddress: String?, to value: Value, clock: Double) {
        guard let timeline = live.timeline else { return }
        let inspector = SceneInspector(timeline.simulation)
        let knobs = inspector.knobs(with: [ownerAddress.flatMap(inspector.layer(addressed:))].compactMap(\.self))
        let knob = knobs.first { $0.variable.name == name && $0.owner?.address == ownerAddress }
        guard let knob, knob.value != value else { return }
        if timeline.loop == nil { transport?.goLive(clock: clock) }
        timeline.set(name, of: ownerAddress, to: value)
    }

    /// Reloads the scene. Returns true if that created a new timeline.
    func load(keeping: LiveScene.ReloadMode, clock: Double) -> Bool {
        let succeeded = live.load(keeping: keeping)
        let isNew = live.timeline != nil && live.timeline !== transport?.timeline
        if isNew { transport = live.timeline.map { Transport($0, clock: clock) } }
        if succeeded { reportLoad() } else { errorsDue = clock + Self.errorDelay }
        requestFrame()
        return isNew
    }

    func reportErrors(clock: Double) {
        if let due = errorsDue { if clock >= due { reportLoad() } else { requestFrame(at: due) } }
    }

    private func reportLoad() {
        errorsDue = nil
        for diagnostic in live.diagnostics { environment.report(diagnostic.description) }
        if live.error == nil, error != nil { environment.report("\(name) is good again.") }
        error = live.error
    }

    /// Posts a notice, which is printed and briefly displayed in the window.
    func notify(_ text: String, isFailure: Bool = false) {
        exportQueue.post(ExportQueue.Notice(text: text, isFailure: isFailure))
    }

    func showNotices(clock: Double) {
        for new in exportQueue.takeNotices() {
            environment.report(new.isFailure ? "lamina: error: \(new.text)" : new.text)
            notice = (new, clock + Self.noticeDuration)
        }
        if let until = notice?.until { if clock >= until { notice = nil } else { requestFrame(at: until) } }
    }

    /// Evaluates the current frame, and reports the runtime warnings and errors that this produces.
    func frame() -> Simulation.Frame? {
        let frame = live.simulation?.frame()
        for warning in live.simulation?.takeWarnings() ?? [] { environment.report(warning.description) }
        if let runtimeError = live.simulation?.takeError(), error == nil {
            environment.report(runtimeError.description)
            error = runtimeError
        }
        return frame
    }
}
