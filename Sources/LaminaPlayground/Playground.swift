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

    let show: Show
    let editing: Editing
    let interface: Interface
    let aids: Aids
    let recorder: Recorder
    let keys: SceneKeys
    let pinching: Pinching
    var audience: Audience? { didSet { show.broadcast = audience?.broadcast } }
    var canvas: PanelCanvas?
    var fitting: Fitting?
    var pointer: Point?
    /// What the pointer went down on, and where.
    var grip: (control: Control, start: Point, isShifted: Bool)?
    /// A move that waits for the next frame, as a mouse may send many in one.
    var waitingMove: Point?

    private let compositor: Compositor
    private let onionSkin: OnionSkin
    private let display: Display
    private var hasBegun: Bool = false
    private var wasOnionSkinned: Bool = false

    /// `live` has been loaded once.
    package init(_ live: LiveScene, in surroundings: Surroundings) {
        show = Show(live, in: surroundings)
        editing = Editing(of: show)
        aids = Aids(of: show)
        interface = Interface(of: show, editing: editing, aids: aids)
        recorder = Recorder(of: show)
        keys = SceneKeys(of: show)
        pinching = Pinching(of: show)
        compositor = Compositor(options: surroundings.options)
        display = Display(options: surroundings.options)
        onionSkin = OnionSkin(options: surroundings.options)
    }

    package var live: LiveScene { show.live }
    package var frameDue: Double? { show.frameDue }
    package var caret: Rect? { fitting.flatMap(keys.caret) }
    package var title: String { "\(show.name)\(show.error == nil ? "" : " (error)") – Lamina" }
    package var files: Set<String> { live.files }

    package var isBare: Bool {
        get { interface.isBare }
        set { interface.isBare = newValue }
    }

    package var reference: Reference? {
        get { interface.reference }
        set { interface.reference = newValue }
    }

    package var recordingPath: String? {
        get { recorder.path }
        set { recorder.path = newValue }
    }

    package var skipsIdle: Bool {
        get { recorder.skipsIdle }
        set { recorder.skipsIdle = newValue }
    }

    package func tell(_ text: String, isFailure: Bool = false) { show.tell(text, isFailure: isFailure) }

    /// The window that shows the scene at `zoom` times its size.
    package func windowSize(zoom: Double) -> Size {
        let size = show.sceneSize * zoom + Size(Layout.width(beside: show.sceneSize * zoom, of: reference), 0)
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
        show.transport = live.timeline.map { Transport($0, clock: clock()) }
        hasBegun = true
        show.requestFrame()
    }

    package func close() -> Bool {
        if let timeline = live.timeline { audience?.letGo(on: timeline) }
        audience = nil
        let isRecorded = recorder.keepUp(clock: 0, isFinal: true)
        show.studio.finish()
        show.showNotices(clock: 0)
        return isRecorded
    }

    package func follow(_ cursor: EditorCursor?) {
        aids.cursorMark = cursor.map(CursorMark.init)
        show.requestFrame()
    }

    // MARK: Saves

    package func reload(clock: Double) {
        show.transport?.advance(clock: clock, isStirred: true)
        if editing.workbench.isFlipOutdated { editing.dropDraft(clock: clock) }
        load(keeping: show.transport?.replaysEdits == true ? .input : .state, clock: clock)
        if let loop = live.timeline?.loop { live.timeline?.refreshActivities(in: loop) }
    }

    func load(keeping: LiveScene.Keeping, clock: Double) {
        guard show.load(keeping: keeping, clock: clock) else { return }
        editing.timelineView = TimelineView()
        pinching.forget()
    }

    // MARK: Frames

    package func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect]) {
        deliverMove(clock: clock)
        show.frameDue = nil
        catchUp(clock: clock)
        let layout = interface.layout(in: viewport.size)
        let fitting = Fitting(show.sceneSize, in: layout.scene, density: viewport.density, isSnapped: !isBare)
        self.fitting = fitting
        let (inset, damage) = drawScene(fitting)
        recorder.keepUp(clock: clock)
        show.showNotices(clock: clock)
        let canvas = Canvas<Control>(media: live.media, pointer: grip == nil ? pointer : nil)
        let lit = isBare ? [] : Set(Shortcut.allCases.filter(isOn))
        let moment = Interface.Moment(isHeld: grip != nil, lit: lit, audience: audience)
        interface.draw(moment, on: canvas, layout: layout, fitting: fitting) {
            aids.draw(on: canvas, fitting: fitting, in: layout.stage, damage: damage, inspector: editing.inspector)
            pinching.draw(
                on: canvas, fitting: fitting, pointer: pointer, isFree: grip == nil && !aids.contains(.inspector))
            keys.drawComposition(on: canvas, fitting: fitting, within: layout.stage)
        }
        self.canvas = canvas
        return display.draw(canvas.root, over: [inset], in: viewport)
    }

    func catchUp(clock: Double) {
        show.reportErrors(clock: clock)
        if hasBegun { show.transport?.advance(clock: clock) }
        pinching.stepWheel(clock: clock)
    }

    /// Asks for the one after it in time.
    func nextFrame() -> Simulation.Frame? {
        let frame = show.frame()
        if let frame { schedule(after: frame) }
        return frame
    }

    private func drawScene(_ fitting: Fitting) -> (Display.Inset, damage: [PixelRect]) {
        let began = ContinuousClock.now
        let frame = nextFrame()
        let damage = compositor.draw(
            fitting.stage(showing: frame?.root ?? Layer(), background: frame?.background ?? Theme.well.premultiplied))
        if !damage.isEmpty { aids.noteFrame(milliseconds: (ContinuousClock.now - began) / .milliseconds(1)) }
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
        show.transport?.noteFrame(holdsUntil: holdsUntil)
        guard let transport = show.transport, transport.isPlaying else { return }
        // With no timeline on show, a live scene needs a frame only when it changes.
        let isQuiet =
            isBare && aids.shown.isEmpty && transport.timeline.loop == nil
            && transport.timeline.now >= transport.timeline.end
        let due =
            transport.restsUntil
            ?? (isQuiet ? min(holdsUntil, transport.timeline.now + Time(seconds: 1)) : transport.timeline.now)
        if due < .never { show.requestFrame(at: transport.clock(at: due)) }
    }
}
