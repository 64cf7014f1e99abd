import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

extension CanvasEditor {
    /// Draws all that lies over the scene: the outlines, the handles, the guides and the floating bars.
    func draw(on canvas: PanelCanvas, viewport: SceneViewport, in area: Rect, showsTools: Bool) {
        if isActive { canvas.addControl(.canvas(.surface), in: area) }
        for (layer, isSelected) in editController.inspector.outlined where !isSelected || !isActive {
            let corners = layer.corners.map(viewport.windowPoint)
            canvas.hairline(through: corners, CanvasTheme.selection, width: 1.5, isClosed: true)
            if !isSelected {
                drawName(
                    layer.address ?? layer.title, over: corners, CanvasTheme.selection.faded(to: 0.85), on: canvas,
                    in: area)
            }
        }
        if isActive,
            let selection = selectedLayer.map({ selection(of: $0, geometry: $0.geometry) }) ?? shownDrag?.selection
        {
            draw(selection, on: canvas, viewport: viewport, in: area, showsTools: showsTools)
        }
        if showsTools { drawZoomBar(on: canvas, viewport: viewport, in: area) }
        if !isPressed { cursor = cursor(over: canvas.pointer.flatMap { canvas.hitTest(at: $0).first }) }
    }

    private func draw(
        _ selection: CanvasSelection, on canvas: PanelCanvas, viewport: SceneViewport, in area: Rect, showsTools: Bool
    ) {
        let drag = shownDrag
        // While a loop moves the layer, the handles stay at the box that is being designed. Only a layout knows where
        // that is for its children.
        let isLaidOut = drag?.isShownByLayout ?? true
        let overlay = SelectionOverlay(
            selection: drag?.selection ?? selection,
            geometry: isLaidOut ? selection.geometry : drag?.geometry ?? selection.geometry,
            dragged: drag?.handle, viewport: viewport, canvas: canvas, running: selection.layer)
        if drag != nil {
            canvas.hairline(
                through: selection.layer.corners.map(viewport.windowPoint), overlay.color.faded(to: 0.5), isClosed: true
            )
        }
        overlay.draw()
        MotionPathOverlay(selection: selection, viewport: viewport, canvas: canvas).draw()
        guard !overlay.bounds.intersection(area).isEmpty || overlay.bounds.size.min() == 0 else {
            return drawVariantBar(
                of: selection, on: canvas, viewport: viewport, in: area, avoiding: .nothing, isShown: showsTools)
        }
        if let drag {
            draw(
                guides: drag.guides, distances: drag.distances, of: drag.start, on: canvas, viewport: viewport, in: area
            )
        } else {
            let title = [selection.layer.address ?? selection.layer.title, selection.variant?.name].compactMap(\.self)
            drawName(title.joined(separator: " · "), over: overlay.corners, overlay.color, on: canvas, in: area)
            if modifiers.isAltDown {
                let snapping = Snapping(selection.geometry, siblings: selection.layer.siblings)
                let distances = snapping.distances(from: selection.geometry.bounds, areAll: true)
                draw(guides: [], distances: distances, of: selection.geometry, on: canvas, viewport: viewport, in: area)
            }
        }
        drawReadout(of: overlay, on: canvas, in: area)
        drawVariantBar(
            of: drag?.selection ?? selection, on: canvas, viewport: viewport, in: area,
            avoiding: drag.map { viewport.windowBounds(of: $0.selection.layer.bounds) } ?? overlay.bounds,
            isShown: showsTools)
    }

    private func drawName(_ name: String, over corners: [Point], _ color: Color, on canvas: PanelCanvas, in area: Rect)
    {
        let bounds = corners.reduce(Rect.nothing) { $0.including($1) }
        guard bounds.size.max().isFinite else { return }
        // A name that would reach the handle for turning goes above it.
        let isClear = canvas.width(of: name, Theme.small) + 22 < bounds.size.x / 2
        let point = isClear ? bounds.minimum - Point(0, 7) : Point(bounds.center.x, bounds.minimum.y - 32)
        canvas.tag(name, at: point, anchor: Point(isClear ? 0 : 0.5, 1), color, within: area)
    }

    /// Draws the numbers that the drag is changing, or else the size, and what else the change reaches.
    private func drawReadout(of overlay: SelectionOverlay, on canvas: PanelCanvas, in area: Rect) {
        func brief(_ number: Double) -> String { number.rounded(to: 0.1).formatted }
        let geometry = shownDrag?.geometry ?? overlay.geometry
        let text =
            switch shownDrag?.handle {
            case .body where shownDrag?.target.reorders == false, .keyframe:
                (shownDrag?.target.properties ?? []).map { "\($0.key) \(brief(geometry[$0]))" }.joined(separator: "   ")
            case .rotation: "\(brief(geometry[.rotate]))°"
            case .radius(let corner): "radius \(brief(geometry[.radius, corner]))"
            case .padding(let side): "padding \(brief(geometry[.padding, side]))"
            case .gap(let axis): "gap \(brief(geometry[.gap, axis == .horizontal ? 1 : 0]))"
            default: "\(brief(geometry.size.x)) × \(brief(geometry.size.y))"
            }
        guard overlay.bounds.size.max().isFinite else { return }
        // A distance may be drawn straight below the layer.
        let isBesideDistance =
            shownDrag?.distances.contains { $0.from.x == $0.to.x && $0.from.y > geometry.bounds.center.y } == true
        let isAbove = isBesideDistance || (shownDrag == nil && modifiers.isAltDown)
        guard shownDrag != nil || (!isAbove && overlay.bounds.maximum.y < area.maximum.y) else { return }
        let point = Point(
            overlay.bounds.center.x, isAbove ? overlay.bounds.minimum.y - 8 : overlay.bounds.maximum.y + 8)
        canvas.badgeFrame = canvas.tag(
            text, at: point, anchor: Point(0.5, isAbove ? 1 : 0), overlay.color, within: area)
        guard let remark = shownDrag.flatMap(remark) else { return }
        canvas.tag(
            remark, at: point + Point(0, isAbove ? -20 : 20), anchor: Point(0.5, isAbove ? 1 : 0), Theme.popover,
            within: area)
    }

    private func remark(on drag: LayerDrag) -> String? {
        guard let source = drag.selection.source else { return nil }
        let changes = drag.changes.filter { $0.delta != 0 }.map {
            ($0, drag.selection.pose(of: $0.property, for: drag.target))
        }
        if let (change, pose) = changes.first, let outer = source.usages(ofPose: pose, for: change.property) {
            return "Changes each use of the \(outer.title)"
        }
        guard let shared = changes.lazy.compactMap(source.usages(of:in:)).first else { return nil }
        guard !modifiers.isAltDown else { return "This layer only" }
        return "Changes the \(shared.title), which is shared. Hold Alt for this layer only"
    }

    private func draw(
        guides: [Snapping.Line], distances: [Snapping.Line], of geometry: LayerGeometry, on canvas: PanelCanvas,
        viewport: SceneViewport, in area: Rect
    ) {
        func ends(of line: Snapping.Line) -> [Point] {
            [line.from, line.to].compactMap(geometry.parentToScene.apply(to:)).map(viewport.windowPoint)
        }
        for guide in guides { canvas.hairline(through: ends(of: guide), CanvasTheme.guide) }
        for distance in distances {
            guard case let ends = ends(of: distance), ends.count == 2, case let offset = ends[1] - ends[0],
                offset.length > 0
            else { continue }
            let across = Point(-offset.y, offset.x) / offset.length
            canvas.hairline(through: ends, CanvasTheme.guide)
            for end in ends { canvas.hairline(through: [end - across * 3, end + across * 3], CanvasTheme.guide) }
            let isLevel = abs(offset.x) > abs(offset.y)
            canvas.tag(
                distance.length.rounded(to: 0.1).formatted,
                at: ends[0] + offset / 2 + (isLevel ? Point(0, 5) : Point(5, 0)),
                anchor: isLevel ? Point(0.5, 0) : Point(0, 0.5), CanvasTheme.guide, within: area)
        }
    }

    // MARK: Bars

    private func drawVariantBar(
        of selection: CanvasSelection, on canvas: PanelCanvas, viewport: SceneViewport, in area: Rect,
        avoiding bounds: Rect, isShown: Bool
    ) {
        guard isShown, selection.source?.canChange == true else { return }
        let offers = shownDrag == nil ? variantOffers(for: selection) : []
        VariantBar(of: selection, offers: offers, showsAllStates: showsAllStates).draw(
            on: canvas, in: area, beside: viewport.fittedFrame, avoiding: bounds)
    }

    /// Draws the buttons for zooming. While the scene is played and fitted, they stay out of its way.
    private func drawZoomBar(on canvas: PanelCanvas, viewport: SceneViewport, in area: Rect) {
        let gutter = viewport.fittedFrame.minimum.x - area.minimum.x
        guard isActive || !camera.isFitted else { return }
        var bar = Rect(area.minimum.x + (gutter >= 56 ? 10 : 4), area.minimum.y + 10, 36, 88)
        canvas.floatingBar(bar)
        bar = bar.inset(x: 4, y: 4)
        canvas.iconButton(.canvas(.zoom(steps: 1)), "add", in: bar.takeTop(28), tip: "Zoom in   +")
        let label = bar.takeTop(24)
        let color =
            canvas.addControl(.shortcut(.fit), in: label, tip: Shortcut.fit.tip) ? Theme.text : Theme.secondaryText
        let percentage = (viewport.zoom * 100).formatted(decimals: 0) + "%"
        canvas.text(percentage, in: label.inset(x: -6), Theme.caption, color, alignment: 0.5)
        canvas.iconButton(.canvas(.zoom(steps: -1)), "remove", in: bar, tip: "Zoom out   −")
    }

    private func cursor(over control: Playground.Control?) -> CursorShape? {
        guard case .canvas(.handle(let handle)) = control, let layer = selectedLayer else { return nil }
        let side: Point
        switch handle {
        case .resize(let edge): side = edge
        case .padding(let index): side = CanvasHandle.sides[index]
        case .gap(let axis): side = Point { $0 == axis ? 1 : 0 }
        default: return .hand
        }
        let direction = layer.geometry.transform.apply(toOffset: side)
        if abs(direction.x) > 2 * abs(direction.y) { return .resizeHorizontally }
        if abs(direction.y) > 2 * abs(direction.x) { return .resizeVertically }
        return direction.x * direction.y > 0 ? .resizeDownRight : .resizeDownLeft
    }

}
