import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaServe
import LaminaSystem

/// A scene as it is being played: its transport, what the user is told about it, and when it next needs a frame.
final class Show {
    /// How long a save must stay broken to be reported, and how long a notice shows, in seconds.
    private static let errorDelay: Double = 0.06
    private static let noticeLength: Double = 3

    let live: LiveScene
    let surroundings: Surroundings
    let studio: Studio
    var transport: Transport?
    var frameDue: Double? = 0
    var error: Diagnostic?
    /// Browsers need a frame whenever the window does.
    weak var broadcast: Broadcast?
    private(set) var notice: (notice: Studio.Notice, until: Double)?
    private var errorsDue: Double? = 0

    init(_ live: LiveScene, in surroundings: Surroundings) {
        self.live = live
        self.surroundings = surroundings
        studio = Studio(wake: surroundings.wake)
        transport = live.timeline.map { Transport($0, clock: 0) }
    }

    var name: String { Files.name(of: live.settings.path) }
    /// How many errors there are besides the one on show.
    var otherErrorCount: Int { live.diagnostics.count { $0.severity == .error } - 1 }
    var sceneSize: Size { live.timeline?.take.scene.size ?? Size(390, 844) }

    func requestFrame(at clock: Double = 0) {
        frameDue = min(frameDue ?? .infinity, clock)
        broadcast?.requestFrame(at: clock)
    }

    func send(_ input: Input, clock: Double) {
        transport?.advance(clock: clock, isStirred: true)
        live.timeline?.send(input)
    }

    /// Says whether the timeline has begun afresh.
    func load(keeping: LiveScene.Keeping, clock: Double) -> Bool {
        let isGood = live.load(keeping: keeping)
        let isNew = live.timeline != nil && live.timeline !== transport?.timeline
        if isNew { transport = live.timeline.map { Transport($0, clock: clock) } }
        if isGood { reportLoad() } else { errorsDue = clock + Self.errorDelay }
        requestFrame()
        return isNew
    }

    func reportErrors(clock: Double) {
        if let due = errorsDue { if clock >= due { reportLoad() } else { requestFrame(at: due) } }
    }

    private func reportLoad() {
        errorsDue = nil
        for diagnostic in live.diagnostics { surroundings.report(diagnostic.description) }
        if live.error == nil, error != nil { surroundings.report("\(name) is good again.") }
        error = live.error
    }

    func tell(_ text: String, isFailure: Bool = false) {
        studio.post(Studio.Notice(text: text, isFailure: isFailure))
    }

    func showNotices(clock: Double) {
        for new in studio.takeNotices() {
            surroundings.report(new.isFailure ? "lamina: error: \(new.text)" : new.text)
            notice = (new, clock + Self.noticeLength)
        }
        if let until = notice?.until { if clock >= until { notice = nil } else { requestFrame(at: until) } }
    }

    /// Reports what went wrong in working it out.
    func frame() -> Simulation.Frame? {
        let frame = live.simulation?.frame()
        for warning in live.simulation?.takeWarnings() ?? [] { surroundings.report(warning.description) }
        if let fault = live.simulation?.takeFault(), error == nil {
            surroundings.report(fault.description)
            error = fault
        }
        return frame
    }
}
