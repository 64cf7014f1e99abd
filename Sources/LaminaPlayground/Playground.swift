import LaminaCompositor
import LaminaExport
import LaminaFilm
import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// One scene with its timeline, inspector and knobs.
package final class Playground: Page {
    /// What an area of the window does.
    enum Control {
        case shortcut(Shortcut)
        case scene
        case track(TimeScale)
        case overview(TimeScale)
        case bar(BarControl)
        case jump(Jump)
        /// The bar of the recording that plays beside the scene.
        case reference(offset: Time, secondsInPoint: Double)
        case knob(KnobControl)
        case keep(Knob)
        case layer(identity: String)
        case fold(String)
        case plotted(key: String)
        case edit(Handle)
        case line(Location)
        case serving(ServingCard.Button)
        case knobList, layerList, fieldList
        /// The top edge of the timeline.
        case divider(windowBottom: Double)
    }

    /// What is laid over the scene.
    enum Aid { case inspector, onionSkin, trails, damage, frameTime, speedPlot, help, serving }

    /// How long a save must stay broken to be reported, and how long a notice shows, in seconds.
    private static let errorDelay: Double = 0.06
    private static let noticeLength: Double = 3

    package let live: LiveScene
    var transport: Transport?
    package var isBare: Bool = false
    /// Where all that is done is written as it happens.
    package var recordingPath: String?
    /// Whether recordings leave out the time in which nothing happens.
    package var skipsIdle: Bool = false
    package var reference: Reference?
    package internal(set) var frameDue: Double? = 0

    let surroundings: Surroundings
    let studio: Studio
    var aids: Set<Aid> = []
    var timelineView: TimelineView = TimelineView()
    var timelineHeight: Double = 0
    var knobPanel: KnobPanel = KnobPanel()
    var inspector: Inspector = Inspector()
    let workbench: Workbench
    let picker: ColorPicker = ColorPicker()
    var tuning: Tuning?
    /// What the timing in hand has been changed to, even while it is shown as it was.
    var tunedTiming: Timing?
    var entry: TextEntry?
    var composition: String = ""
    var pinching: Pinching = Pinching()
    var audience: Audience?
    var cursorMark: CursorMark?
    /// A loop that a press has begun. The timeline keeps its scale until the release.
    var loopToShow: Range<Time>?
    var canvas: Canvas<Control>?
    var fitting: Fitting?
    var pointer: Point?
    /// What the pointer went down on, and where.
    var grip: (control: Control, start: Point, isShifted: Bool)?
    var hasDragged: Bool = false
    /// A move that waits for the next frame, as a mouse may send many in one.
    var waitingMove: Point?
    var error: Diagnostic?
    var notice: (notice: Studio.Notice, until: Double)?
    /// What the recording's file holds.
    var recorded: (revision: Int, stepCount: Int, clock: Double) = (0, 0, 0)

    let trace: Trace = Trace()
    let jumpScan: JumpScan = JumpScan()
    let compositor: Compositor
    let onionSkin: OnionSkin
    var frameTimes: [Double] = []
    private let display: Display
    private var errorsDue: Double? = 0
    private var hasBegun: Bool = false
    private var wasOnionSkinned: Bool = false

    /// `live` has been loaded once.
    package init(_ live: LiveScene, in surroundings: Surroundings) {
        self.live = live
        self.surroundings = surroundings
        studio = Studio(wake: surroundings.wake)
        workbench = Workbench(live)
        compositor = Compositor(options: surroundings.options)
        display = Display(options: surroundings.options)
        onionSkin = OnionSkin(options: surroundings.options)
        transport = live.timeline.map { Transport($0, clock: 0) }
    }

    var name: String { Files.name(of: live.settings.path) }
    var sceneSize: Size { live.timeline?.take.scene.size ?? Size(390, 844) }
    package var title: String { "\(name)\(error == nil ? "" : " (error)") – Lamina" }
    package var files: Set<String> { live.files }

    /// The window that shows the scene at `zoom` times its size.
    package func windowSize(zoom: Double) -> Size {
        let size = sceneSize * zoom + Size(Layout.width(beside: sceneSize * zoom, of: reference), 0)
        return isBare ? size : Layout.windowSize(around: size)
    }

    /// The first frame has loaded fonts and images. The scene's time starts once that is up.
    package func begin(clock: () -> Double) {
        if let take = live.timeline?.take, let fitting {
            let deadline = clock() + 0.3
            compositor.warmUp(screensOf: take, like: fitting.stage(showing: Layer(), background: .one)) {
                clock() < deadline
            }
        }
        transport = live.timeline.map { Transport($0, clock: clock()) }
        hasBegun = true
        requestFrame()
    }

    package func close() -> Bool {
        if let timeline = live.timeline { audience?.letGo(on: timeline) }
        audience = nil
        let isRecorded = keepRecording(clock: 0, isFinal: true)
        studio.finish()
        showNotices(clock: 0)
        return isRecorded
    }

    func requestFrame(at clock: Double = 0) {
        frameDue = min(frameDue ?? .infinity, clock)
        audience?.broadcast.requestFrame(at: clock)
    }

    package func follow(_ cursor: EditorCursor?) {
        cursorMark = cursor.map(CursorMark.init)
        requestFrame()
    }

    // MARK: Saves

    package func reload(clock: Double) {
        transport?.advance(clock: clock, isStirred: true)
        if workbench.isFlipOutdated { attempt(clock: clock) { workbench.dropDraft() } }
        load(keeping: transport?.replaysEdits == true ? .input : .state, clock: clock)
        if let loop = live.timeline?.loop { live.timeline?.refreshActivities(in: loop) }
    }

    func load(keeping: LiveScene.Keeping, clock: Double) {
        let isGood = live.load(keeping: keeping)
        if let timeline = live.timeline, timeline !== transport?.timeline {
            transport = Transport(timeline, clock: clock)
            timelineView = TimelineView()
            pinching.held = nil
            pinching.wheel = nil
        }
        if isGood { reportLoad() } else { errorsDue = clock + Self.errorDelay }
        requestFrame()
    }

    private func reportLoad() {
        errorsDue = nil
        for diagnostic in live.diagnostics { surroundings.report(diagnostic.description) }
        if live.error == nil, error != nil { surroundings.report("\(name) is good again.") }
        error = live.error
    }

    // MARK: Frames

    package func tell(_ text: String, isFailure: Bool = false) {
        studio.post(Studio.Notice(text: text, isFailure: isFailure))
    }

    func showNotices(clock: Double) {
        for new in studio.takeNotices() {
            surroundings.report(new.isFailure ? "lamina: error: \(new.text)" : new.text)
            notice = (new, clock + Self.noticeLength)
        }
        if let until = notice?.until { if clock >= until { notice = nil } else { requestFrame(at: until) } }
    }

    package func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect]) {
        deliverMove(clock: clock)
        frameDue = nil
        catchUp(clock: clock)
        var layout = Layout(size: viewport.size, isBare: isBare, timelineHeight: timelineHeight)
        if let reference, !reference.liesOverScene { layout.makeRoom(for: reference, beside: sceneSize) }
        let fitting = Fitting(sceneSize, in: layout.scene, density: viewport.density, isSnapped: !isBare)
        self.fitting = fitting
        let (inset, damage) = drawScene(fitting)
        keepRecording(clock: clock)
        showNotices(clock: clock)
        let canvas = Canvas<Control>(media: live.media, pointer: grip == nil ? pointer : nil)
        drawInterface(on: canvas, layout: layout, fitting: fitting, damage: damage)
        self.canvas = canvas
        return display.draw(canvas.root, over: [inset], in: viewport)
    }

    func reportErrors(clock: Double) {
        if let due = errorsDue { if clock >= due { reportLoad() } else { requestFrame(at: due) } }
    }

    func catchUp(clock: Double) {
        reportErrors(clock: clock)
        if hasBegun { transport?.advance(clock: clock) }
        stepWheelPinch(clock: clock)
    }

    /// Reports what went wrong in working it out, and asks for the next one in time.
    func nextFrame() -> Simulation.Frame? {
        let frame = live.simulation?.frame()
        for warning in live.simulation?.takeWarnings() ?? [] { surroundings.report(warning.description) }
        if let fault = live.simulation?.takeFault(), error == nil {
            surroundings.report(fault.description)
            error = fault
        }
        if let frame { schedule(after: frame) }
        return frame
    }

    private func drawScene(_ fitting: Fitting) -> (Display.Inset, damage: [PixelRect]) {
        let began = ContinuousClock.now
        let frame = nextFrame()
        let damage = compositor.draw(
            fitting.stage(showing: frame?.root ?? Layer(), background: frame?.background ?? Theme.well.premultiplied))
        if !damage.isEmpty { frameTimes = frameTimes.suffix(59) + [(ContinuousClock.now - began) / .milliseconds(1)] }
        guard aids.contains(.onionSkin), let timeline = live.timeline else {
            let changes = wasOnionSkinned ? [compositor.bitmap.bounds] : damage
            wasOnionSkinned = false
            return (Display.Inset(bitmap: compositor.bitmap, corner: fitting.corner, changes: changes), damage)
        }
        let mixed = onionSkin.picture(over: compositor.bitmap, of: timeline) { scout in
            let frame = scout.frame()
            return fitting.stage(showing: frame.root, background: frame.background)
        }
        wasOnionSkinned = true
        return (Display.Inset(bitmap: mixed, corner: fitting.corner, changes: [mixed.bounds]), damage)
    }

    private func schedule(after frame: Simulation.Frame) {
        let holdsUntil = min(frame.holdsUntil, reference?.holdsUntil(from: live.timeline?.now ?? .zero) ?? .never)
        transport?.noteFrame(holdsUntil: holdsUntil)
        guard let transport, transport.isPlaying else { return }
        // With no timeline on show, a live scene needs a frame only when it changes.
        let isQuiet =
            isBare && aids.isEmpty && transport.timeline.loop == nil && transport.timeline.now >= transport.timeline.end
        let due =
            transport.restsUntil
            ?? (isQuiet ? min(holdsUntil, transport.timeline.now + Time(seconds: 1)) : transport.timeline.now)
        if due < .never { requestFrame(at: transport.clock(at: due)) }
    }
}
