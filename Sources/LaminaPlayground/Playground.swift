import LaminaAuthoring
import LaminaCompositor
import LaminaEncoders
import LaminaExport
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// The window content that plays one scene, with its timeline, its inspector and the knobs for its state variables.
package final class Playground: WindowContent {
    /// The meaning of a hit-test region of the window.
    package enum Control {
        case shortcut(Shortcut)
        case scene
        case canvas(CanvasControl)
        case track(TimeScale)
        case overview(TimeScale)
        case bar(BarControl)
        case jump(Jump)
        /// The timeline bar of the reference video.
        case reference(offset: Time, secondsInPoint: Double)
        case knob(KnobControl)
        case pinKnob(Knob)
        case layer(identity: String)
        case disclosure(String)
        case plotLegend(key: String)
        case edit(EditControl)
        case sourceLink(Location)
        case serving(ServingCard.Button)
        case export(ExportSheet.Button)
        /// The background of a menu, a sheet or the colour picker.
        case popover
        /// An item of the open menu, by its index among those that are listed.
        case menuItem(Int)
        /// A heading that folds the knobs or the properties below it.
        case section(String)
        case knobList, layerList, fieldList
        /// The edge of a panel, with the panel's size for each position of the pointer.
        case divider(WindowLayout.Divider, size: (Point) -> Double)
    }

    let session: PlaybackSession
    let editController: EditController
    let chrome: ChromeView
    let overlays: DebugOverlays
    let recorder: ScriptRecorder
    let inputRouter: InputRouter
    let canvasEditor: CanvasEditor
    var remoteClients: RemoteClients? { didSet { session.streamServer = remoteClients?.streamServer } }
    /// The UI of the last frame, which is kept for hit testing.
    package var canvas: PanelCanvas?
    package var sceneViewport: SceneViewport?
    var pointer: Point?
    /// The control that has captured the pointer, and where the press started in window points.
    var pointerCapture: (control: Control, start: Point, isShifted: Bool)?
    /// The latest pointer move. Moves are coalesced until the next frame, because a mouse may send many per frame.
    var pendingMove: Point?

    private let compositor: Compositor
    private let onionSkin: OnionSkin
    private let windowCompositor: WindowCompositor
    private var hasBegun: Bool = false
    private var wasOnionSkinned: Bool = false

    /// Creates a playground for a scene that has already been loaded once.
    package init(_ live: LiveScene, in environment: HostEnvironment) {
        session = PlaybackSession(live, in: environment)
        editController = EditController(of: session)
        overlays = DebugOverlays(of: session)
        chrome = ChromeView(of: session, editController: editController, overlays: overlays)
        recorder = ScriptRecorder(of: session)
        inputRouter = InputRouter(of: session, overlays: overlays)
        canvasEditor = CanvasEditor(of: session, editController: editController, overlays: overlays)
        compositor = Compositor(options: environment.options)
        windowCompositor = WindowCompositor(options: environment.options)
        onionSkin = OnionSkin(options: environment.options)
    }

    package var live: LiveScene { session.live }
    package var frameDue: Double? { session.frameDue }
    package var caret: Rect? { sceneViewport.flatMap(inputRouter.keyHandler.caret) }
    package var title: String { "\(session.name)\(session.error == nil ? "" : " (error)") – Lamina" }
    package var files: Set<String> { live.files }

    /// True if the window shows only the scene, without the panel and the timeline.
    package var isBare: Bool {
        get { chrome.isBare }
        set { chrome.isBare = newValue }
    }

    package var reference: ReferenceVideo? {
        get { chrome.reference }
        set { chrome.reference = newValue }
    }

    package var recordingPath: String? {
        get { recorder.path }
        set { recorder.path = newValue }
    }

    package var skipsIdle: Bool {
        get { recorder.skipsIdle }
        set { recorder.skipsIdle = newValue }
    }

    package func notify(_ text: String, isFailure: Bool = false) { session.notify(text, isFailure: isFailure) }

    /// Returns the size of a window that shows the scene at `zoom` times its size.
    package func windowSize(zoom: Double) -> Size {
        let size =
            session.sceneSize * zoom + Size(WindowLayout.width(beside: session.sceneSize * zoom, of: reference), 0)
        return isBare ? size : WindowLayout.windowSize(around: size, panelSizes: session.preferences.panelSizes)
    }

    /// Warms the caches and starts the scene's time. This waits for the first frame, so that loading fonts and images
    /// does not count as scene time.
    package func begin(clock: () -> Double) {
        if let configuration = live.timeline?.configuration, let sceneViewport {
            let deadline = clock() + 0.3
            compositor.warmUp(
                screensOf: configuration, like: sceneViewport.renderScene(showing: Layer(), background: .one)
            ) {
                clock() < deadline
            }
        }
        session.transport = live.timeline.map { Transport($0, clock: clock()) }
        hasBegun = true
        session.requestFrame()
    }

    package func close() -> Bool {
        inputRouter.cancelTouches()
        editController.submitEntry(clock: 0)
        canvasEditor.finishNudge(clock: 0)
        remoteClients = nil
        let isRecorded = recorder.flushIfNeeded(clock: 0, isFinal: true)
        session.exportQueue.finish()
        session.showNotices(clock: 0)
        return isRecorded
    }

    package func highlight(_ cursor: EditorCursor?) {
        overlays.cursorHighlight = cursor.map(CursorHighlight.init)
        session.requestFrame()
    }

    // MARK: Reloading

    package func reload(clock: Double) {
        session.transport?.advance(clock: clock, wakes: true)
        if editController.editSession.isOriginalStale { editController.discardDraft(clock: clock) }
        load(keeping: session.transport?.replaysEdits == true ? .input : .state, clock: clock)
        if let loop = live.timeline?.loop { live.timeline?.refreshActivities(in: loop) }
    }

    func load(keeping: LiveScene.ReloadMode, clock: Double) {
        guard session.load(keeping: keeping, clock: clock) else { return }
        editController.timelineView = TimelineView()
        inputRouter.pinchEmulator.reset()
    }

    // MARK: Frames

    package func draw(in viewport: Viewport, clock: Double) -> (bitmap: Bitmap, changes: [PixelRect]) {
        flushPendingMove(clock: clock)
        session.frameDue = nil
        canvasEditor.catchUp(clock: clock)
        catchUp(clock: clock)
        let layout = chrome.layout(in: viewport.size)
        let sceneViewport = SceneViewport(
            session.sceneSize, in: layout.scene, density: viewport.density, isSnapped: !isBare,
            camera: isBare && !canvasEditor.isActive ? CanvasCamera() : canvasEditor.camera,
            visibleArea: layout.reference == nil ? layout.contentArea : layout.scene)
        self.sceneViewport = sceneViewport
        canvasEditor.viewport = sceneViewport
        let (inset, damage) = drawScene(sceneViewport)
        recorder.flushIfNeeded(clock: clock)
        session.showNotices(clock: clock)
        let canvas = ImmediateModeCanvas<Control>(media: live.media, pointer: pointerCapture == nil ? pointer : nil)
        let activeShortcuts = isBare ? [] : Set(Shortcut.allCases.filter(isOn))
        canvas.coverPointer(in: self.canvas?.popoverFrame)
        let frameState = ChromeView.FrameState(
            clock: clock, isDragging: pointerCapture != nil, isPointerOnHandle: isPointerOnHandle,
            isRecording: recordingPath != nil,
            activeShortcuts: activeShortcuts, remoteClients: remoteClients,
            exportRange: overlays.contains(.exportSheet) ? exportRange : nil)
        chrome.draw(frameState, on: canvas, layout: layout, sceneViewport: sceneViewport) {
            overlays.draw(
                on: canvas, sceneViewport: sceneViewport, in: layout.contentArea, damage: damage,
                inspector: editController.inspector)
            canvasEditor.draw(on: canvas, viewport: sceneViewport, in: layout.contentArea, showsTools: !isBare)
            inputRouter.pinchEmulator.draw(
                on: canvas, sceneViewport: sceneViewport, pointer: pointer,
                isPointerFree: pointerCapture == nil && !overlays.contains(.inspector))
            inputRouter.keyHandler.drawComposition(on: canvas, sceneViewport: sceneViewport, within: layout.contentArea)
        }
        self.canvas = canvas
        editController.didDraw(canvas, clock: clock)
        return windowCompositor.draw(canvas.root, over: [inset], in: viewport)
    }

    private var isPointerOnHandle: Bool {
        if case .canvas(let control) = pointer.flatMap({ canvas?.hitTest(at: $0).first }) {
            control != .surface
        } else {
            false
        }
    }

    /// Advances the scene to the given clock time and reports any load errors that are due.
    func catchUp(clock: Double) {
        session.reportErrors(clock: clock)
        if hasBegun { session.transport?.advance(clock: clock) }
        inputRouter.pinchEmulator.stepWheel(clock: clock)
    }

    /// Evaluates the current frame and schedules the next one.
    func nextFrame() -> Simulation.Frame? {
        let frame = session.frame()
        if let frame { schedule(after: frame) }
        return frame
    }

    private func drawScene(_ sceneViewport: SceneViewport) -> (WindowCompositor.Inset, damage: [PixelRect]) {
        let began = ContinuousClock.now
        let frame = nextFrame()
        let damage = compositor.draw(
            sceneViewport.renderScene(
                showing: frame?.root ?? Layer(), background: frame?.background ?? Theme.well.premultiplied))
        if !damage.isEmpty { overlays.noteFrame(milliseconds: (ContinuousClock.now - began) / .milliseconds(1)) }
        guard overlays.contains(.onionSkin), let timeline = live.timeline else {
            let changes = wasOnionSkinned ? [compositor.bitmap.bounds] : damage
            wasOnionSkinned = false
            return (
                WindowCompositor.Inset(bitmap: compositor.bitmap, origin: sceneViewport.pixelOrigin, damage: changes),
                damage
            )
        }
        let blended = onionSkin.blendedFrame(over: compositor.bitmap, of: timeline, transform: sceneViewport.transform)
        { probe in
            let frame = probe.frame()
            return sceneViewport.renderScene(showing: frame.root, background: frame.background)
        }
        wasOnionSkinned = true
        return (
            WindowCompositor.Inset(bitmap: blended, origin: sceneViewport.pixelOrigin, damage: [blended.bounds]), damage
        )
    }

    private func schedule(after frame: Simulation.Frame) {
        let validUntil = min(frame.validUntil, reference?.nextChange(from: live.timeline?.now ?? .zero) ?? .never)
        session.transport?.noteFrame(validUntil: validUntil)
        guard let transport = session.transport, transport.isPlaying else { return }
        // With no timeline visible, a live scene needs a frame only when it changes.
        let drawsOnDemand =
            isBare && overlays.enabled.isEmpty && transport.timeline.loop == nil
            && transport.timeline.now >= transport.timeline.end
        let due =
            transport.idleUntil
            ?? (drawsOnDemand ? min(validUntil, transport.timeline.now + Time(seconds: 1)) : transport.timeline.now)
        if due < .never { session.requestFrame(at: transport.clock(at: due)) }
    }
}
