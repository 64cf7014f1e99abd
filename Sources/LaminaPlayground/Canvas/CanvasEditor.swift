import Glibc
import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Turns the pointer on the canvas into a selection, a view of the scene, and edits of the scene's source.
final class CanvasEditor {
    /// What the pointer has been doing since its press.
    private enum Gesture {
        case pan(last: Point)
        /// A press on a handle, which becomes a drag once it has moved. Otherwise it selects `clicked`.
        case press(CanvasHandle, at: Point, clicked: String?)
        /// A drag, from a point of the scene.
        case drag(from: Point)
    }

    /// How far the pointer must move before a click becomes a drag, and how near an edge snaps, in window points.
    private static let slop: Double = 3
    private static let snapReach: Double = 5
    /// The factor by which one notch of the wheel zooms.
    private static let zoomPerNotch: Double = 1.15

    let session: PlaybackSession
    let editController: EditController
    let overlays: DebugOverlays
    var camera: CanvasCamera = CanvasCamera()
    /// The placement of the scene in the last frame.
    var viewport: SceneViewport?
    var modifiers: Modifiers = Modifiers()
    /// The drag of a handle, or the run of arrow keys, that has not been written yet.
    var drag: LayerDrag?
    /// The sum of the arrow keys so far, and the clock time at which it is written.
    var nudge: (offset: Point, due: Double)?
    /// The identity of the layer for which the bar of variants lists all states.
    var layerWithAllStates: String?
    /// The identity of the layer that is made to show a variant whatever its condition.
    var holdingLayer: String?
    /// The pointer's shape over a handle.
    var cursor: CursorShape?
    private var gesture: Gesture?

    init(of session: PlaybackSession, editController: EditController, overlays: DebugOverlays) {
        self.session = session
        self.editController = editController
        self.overlays = overlays
    }

    /// True while the pointer edits layers instead of playing the scene.
    var isActive: Bool { overlays.contains(.inspector) }
    var showsAllStates: Bool { layerWithAllStates == editController.inspector.selected }
    var isPressed: Bool { gesture != nil }
    var layers: [InspectedLayer] { editController.inspector.layers }
    var selectedLayer: InspectedLayer? { layers.first { $0.identity == editController.inspector.selected } }

    func selection(of layer: InspectedLayer, geometry: LayerGeometry) -> CanvasSelection {
        let pausedTime = session.transport?.isPlaying == false ? session.live.timeline?.now : nil
        return CanvasSelection(layer, geometry: geometry, in: layer.scene, pausedTime: pausedTime)
    }

    func select(_ identity: String?, clock: Double) {
        guard identity != editController.inspector.selected else { return }
        editController.select(layer: identity, clock: clock)
    }

    // MARK: Pointer

    func press(_ control: CanvasControl, at point: Point, clock: Double) {
        switch control {
        case .surface: pressSurface(at: point, clock: clock)
        case .handle(let handle):
            seek(toKeyframeOf: handle, clock: clock)
            gesture = .press(handle, at: point, clicked: editController.inspector.selected)
            drag = makeDrag(of: handle)
        case .variant(let name): show(variant: name, clock: clock)
        case .newVariant(let name, let condition): addVariant(name, when: condition, clock: clock)
        case .removeVariant(let name): removeVariant(name, clock: clock)
        case .moreStates: layerWithAllStates = showsAllStates ? nil : editController.inspector.selected
        case .zoom(let steps): zoom(bySteps: steps)
        case .bar: break
        }
    }

    /// A press inside the selected layer drags that, even over its children. Any other selects what lies there first.
    private func pressSurface(at point: Point, clock: Double) {
        guard isActive, let viewport else { return gesture = camera.isFitted ? nil : .pan(last: point) }
        let scenePoint = viewport.scenePoint(point)
        let selected = selectedLayer.flatMap { !$0.isScreen && $0.boxContains(scenePoint) ? $0 : nil }
        let pointed =
            viewport.frame.contains(point)
            ? layers.layerToSelect(at: scenePoint, selected: editController.inspector.selected) : nil
        let front = layers.last { $0.identity == pointed?.identity || $0.identity == selected?.identity }
        if selected.map({ front?.lies(inside: $0) }) != true { select(pointed?.identity, clock: clock) }
        guard let layer = selectedLayer else { return gesture = .pan(last: point) }
        let clicked = pointed.flatMap { $0.lies(inside: layer) ? $0.identity : nil } ?? layer.identity
        gesture = .press(.body, at: point, clicked: clicked)
        drag = makeDrag(of: .body)
    }

    /// Captures the selected layer as it is now, since a loop may take it to another state before the pointer moves.
    func makeDrag(of handle: CanvasHandle) -> LayerDrag? {
        let current = session.live.simulation.map(SceneInspector.init)?.layers.first {
            $0.identity == editController.inspector.selected
        }
        guard let layer = current?.frozen() else { return nil }
        let (geometry, siblings) = layer.atRest { ($0.geometry, $0.siblings) }
        return LayerDrag(handle, of: selection(of: layer, geometry: geometry), siblings: siblings)
    }

    /// Goes to the instant of a keyframe whose handle is pressed, unless the scene is looping.
    private func seek(toKeyframeOf handle: CanvasHandle, clock: Double) {
        guard case .keyframe = handle, let layer = selectedLayer else { return }
        seek(
            to: selection(of: layer, geometry: layer.geometry).target(of: handle).keyframe, pausing: true, clock: clock)
    }

    private func seek(to keyframe: KeyframeRun.Keyframe?, pausing: Bool, clock: Double) {
        guard let time = keyframe?.time, let transport = session.transport,
            !transport.isPlaying || (pausing && transport.timeline.loop == nil)
        else { return }
        session.transport?.setPlaying(false, clock: clock)
        // The last instant of a loop, or of an entrance, already belongs to what follows.
        let isFirst = if case .animation(_, index: 0) = keyframe?.source { true } else { false }
        session.transport?.seek(to: isFirst ? time + Time.tick : time - Time(flicks: 1), clock: clock)
    }

    func move(to point: Point, clock: Double) {
        guard let viewport else { return }
        switch gesture {
        case .pan(let last):
            camera.move(by: point - last, in: viewport)
            gesture = .pan(last: point)
        case .press(_, let start, _) where (point - start).length >= Self.slop:
            seek(to: drag?.target.keyframe, pausing: false, clock: clock)
            gesture = .drag(from: viewport.scenePoint(start))
            move(to: point, clock: clock)
        case .drag(let start):
            let reach = modifiers.isControlDown ? 0 : Self.snapReach / viewport.zoom
            let options = LayerDrag.Options(isConstrained: modifiers.isShiftDown, snapReach: reach)
            drag?.update(from: start, to: viewport.scenePoint(point), options: options)
            previewDrag(clock: clock)
        case .press, nil: break
        }
    }

    /// The drag whose changes are on show.
    var shownDrag: LayerDrag? { if case .press = gesture { nil } else { drag } }

    func previewDrag(clock: Double) {
        guard let drag else { return }
        let isShown = editController.attempt(clock: clock) {
            try editController.editSession.preview(
                drag.edit(isLocal: modifiers.isAltDown), isLive: !drag.target.reorders)
        }
        if isShown, drag.target.reorders { follow(drag.selection.layer, toPlaceOf: drag.displaced) }
    }

    /// Keeps a layer selected as it changes places, which changes the identity of one that has no id.
    private func follow(_ layer: InspectedLayer, toPlaceOf sibling: LayerTemplate?) {
        let index = layer.siblingTemplates.firstIndex { $0 === sibling ?? layer.template }
        if let index, case let identity = layer.identity(atIndex: index), identity != editController.inspector.selected
        {
            editController.inspector.toggleSelection(identity)
        }
    }

    func release(clock: Double) {
        if case .press(_, _, let clicked) = gesture { select(clicked, clock: clock) }
        // A word cannot be live, so it takes the place of the number only at the end.
        if case .drag = gesture, let drag, !drag.centered.isEmpty {
            editController.attempt(clock: clock) {
                try editController.editSession.preview(drag.edit(isLocal: modifiers.isAltDown, centered: drag.centered))
            }
        }
        gesture = nil
        commitDrag(clock: clock)
    }

    /// Writes what has been dragged or nudged.
    func commitDrag(clock: Double) {
        nudge = nil
        guard let ended = drag.take() else { return }
        let isWritten = editController.attempt(clock: clock) { try editController.commit() }
        if !isWritten, ended.target.reorders { follow(ended.selection.layer, toPlaceOf: nil) }
    }

    func cancel(clock: Double) {
        if let drag, drag.target.reorders { follow(drag.selection.layer, toPlaceOf: nil) }
        (gesture, drag, nudge) = (nil, nil, nil)
        editController.discardDraft(clock: clock)
    }

    // MARK: View

    /// Pans the canvas or, with Ctrl, zooms it about the pointer. Shift pans sideways.
    func turnWheel(at point: Point, by notches: Point) {
        guard let viewport else { return }
        if modifiers.isControlDown {
            let scale = viewport.fittedScale * camera.zoom * pow(Self.zoomPerNotch, -notches.y)
            camera.zoom(to: scale, about: point, in: viewport)
        } else if isActive || !camera.isFitted {
            let amount = modifiers.isShiftDown && notches.x == 0 ? Point(notches.y, 0) : notches
            camera.move(by: -amount * WindowInput.pointsPerNotch, in: viewport)
        }
    }

    /// Zooms to the next power of two, in or out. It zooms in on the selected layer if that is in view.
    func zoom(bySteps steps: Int) {
        guard let viewport else { return }
        let scale = viewport.fittedScale * camera.zoom
        let powers = (-4...5).map { pow(2, Double($0)) }
        let next = steps > 0 ? powers.first { $0 > scale * 1.05 } : powers.last { $0 < scale / 1.05 }
        let center = selectedLayer.map { viewport.windowPoint($0.bounds.center) }.flatMap {
            viewport.visibleArea.contains($0) ? $0 : nil
        }
        camera.zoom(to: next ?? scale, about: center ?? viewport.visibleArea.center, in: viewport)
        if let center, steps > 0 { camera.move(by: viewport.visibleArea.center - center, in: viewport) }
    }
}
