import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Draws the selected layer's outline and handles, and registers the handles as controls.
struct SelectionOverlay {
    /// The least distance of a radius's or a padding's handle from the edge, in window points.
    private static let innerInset: Double = 13
    /// The least distance of a radius's handle from the edge in a small box. With less room, there are no handles.
    private static let minRadiusInset: Double = 8
    /// The least distance between two radius handles along the box's shorter side.
    private static let minRadiusGap: Double = 16
    /// How far a radius's handle stays from the centre along the longer side, so that a drag there moves the layer.
    private static let centerClearance: Double = 18
    private static let rotationReach: Double = 22
    private static let maxGapHandles: Int = 40

    let selection: CanvasSelection
    let geometry: LayerGeometry
    /// The handle that is being dragged. No other is drawn meanwhile.
    let dragged: CanvasHandle?
    let viewport: SceneViewport
    let canvas: PanelCanvas
    /// The layer as it runs now, whose children show where the gaps are.
    let running: InspectedLayer

    var color: Color { selection.variant == nil ? CanvasTheme.selection : CanvasTheme.variant }
    var corners: [Point] { Rect(size: geometry.size).corners.compactMap(windowPoint) }
    var bounds: Rect { corners.reduce(Rect.nothing) { $0.including($1) } }

    private func windowPoint(_ local: Point) -> Point? { geometry.scenePoint(local).map(viewport.windowPoint) }
    private func point(onSide side: Point) -> Point? { windowPoint((side + 1) / 2 * geometry.size) }

    /// The lengths of the box's sides in the window.
    private var shownSize: Size {
        let corners = corners
        return Size((corners[1] - corners[0]).length, (corners[3] - corners[0]).length)
    }

    func draw() {
        guard corners.count == 4, bounds.size.max() < 1e6 else { return }
        canvas.hairline(through: corners, color, width: 1.5, isClosed: true)
        for side in CanvasHandle.sides { registerEdge(side) }
        // The handles inside the box show only near the pointer, so that they do not hide the design.
        let isPointedAt = canvas.pointer.map(bounds.grown(by: 8).contains) == true
        if isPointedAt || dragged != nil, shownSize.min() >= 28 {
            if geometry.layout != nil { drawSpacing() }
            drawRadii()
        }
        guard !selection.layer.isScreen else { return }
        drawRotation()
        for side in CanvasHandle.corners where dragged == nil || dragged == .resize(side: side) {
            guard let corner = point(onSide: side) else { continue }
            let tint = register(.resize(side: side), in: Rect(center: corner + outward(side) * 2, size: Size(14, 14)))
                .tint
            canvas.box(
                Rect(center: corner.rounded(.toNearestOrEven), size: Size(8, 8)), radius: 1.5, .white, border: tint,
                width: 1.5)
        }
    }

    /// Returns the direction in the window from the box's centre towards a side.
    private func outward(_ side: Point) -> Point {
        let offset = (point(onSide: side) ?? .zero) - (point(onSide: .zero) ?? .zero)
        return offset.length > 0.01 ? offset / offset.length : side
    }

    /// Registers a handle's region. One that can write nothing is grey, and its tooltip says why.
    @discardableResult
    private func register(_ handle: CanvasHandle, in area: Rect, tint: Color? = nil) -> (tint: Color, isHovered: Bool) {
        let refusal = selection.refusal(of: handle)
        let isHovered = canvas.addControl(.canvas(.handle(handle)), in: area, tip: refusal ?? handle.tip)
        return (refusal == nil ? tint ?? color : CanvasTheme.locked, isHovered)
    }

    /// A region is upright, so a slanted edge is covered by a row of small ones.
    private func registerEdge(_ side: Point) {
        let along = Point(side.y, side.x)
        guard let from = point(onSide: side - along), let to = point(onSide: side + along) else { return }
        let isUpright = min(abs(to.x - from.x), abs(to.y - from.y)) < 1
        let count = isUpright ? 1 : min(((to - from).length / 6).ceiled, 300)
        // A small layer keeps its inside for moving it.
        let shift = outward(side) * (shownSize.min() < 24 ? 4 : 1)
        for index in 0..<count {
            let ends = [index, index + 1].map { from + (to - from) * Double($0) / Double(count) + shift }
            register(.resize(side: side), in: Rect(from: ends[0], to: ends[0]).including(ends[1]).grown(by: 4))
        }
    }

    private func drawRotation() {
        guard dragged == nil || dragged == .rotation, let top = point(onSide: Point(0, -1)) else { return }
        let knob = top + outward(Point(0, -1)) * Self.rotationReach
        let (tint, isHovered) = register(.rotation, in: Rect(center: knob, size: Size(18, 18)))
        canvas.line(through: [top, knob], tint, width: 1)
        knobDot(at: knob, tint, isActive: isHovered || dragged != nil)
        guard dragged != nil, let pivot = windowPoint(geometry.anchor * geometry.size) else { return }
        canvas.dot(pivot, diameter: 7, tint, border: .white)
    }

    private func knobDot(at center: Point, _ tint: Color, isActive: Bool) {
        let frame = Rect(center: center, size: Size(repeating: isActive ? 11 : 9))
        canvas.box(frame, radius: 6, isActive ? tint : .white, border: isActive ? .white : tint, width: 1.5)
    }

    private func drawRadii() {
        let shapes: [Property] = [
            .fill, .borderWidth, .borderColor, .clip, .image, .glassAmount, .backdropBlur, .radius,
        ]
        let declared = selection.layer.template.declared
        guard shapes.contains(where: declared.contains), !declared.contains(.path) else { return }
        let maxInset = min((shownSize.min() - Self.minRadiusGap) / 2, shownSize.max() / 2 - Self.centerClearance)
        guard maxInset >= Self.minRadiusInset else { return }
        let zoom = shownSize.x / geometry.size.x
        for (corner, side) in CanvasHandle.corners.enumerated()
        where dragged == nil || dragged == .radius(corner: corner) {
            // The handle lies at the centre of the corner's arc, if there is room.
            let inset = min(max(geometry[.radius, corner] * zoom, Self.innerInset), maxInset) / zoom
            guard let center = windowPoint((side + 1) / 2 * geometry.size - side * inset) else { continue }
            let (tint, isHovered) = register(.radius(corner: corner), in: Rect(center: center, size: Size(14, 14)))
            knobDot(at: center, tint, isActive: isHovered || dragged != nil)
        }
    }

    // MARK: Layouts

    private func drawSpacing() {
        let box = Rect(size: geometry.size)
        let least = Self.innerInset * 0.6 * geometry.size.x / shownSize.x
        for (index, side) in CanvasHandle.sides.enumerated() {
            let axis: Axis = side.x == 0 ? .vertical : .horizontal
            var strip = box
            let padding = geometry[.padding, index]
            if side[axis] < 0 {
                strip.maximum[axis] = padding
            } else {
                strip.minimum[axis] = box.maximum[axis] - padding
            }
            let center = (side + 1) / 2 * geometry.size - side * max(padding / 2, least)
            drawSpace(.padding(side: index), strip, handleAt: center, across: axis)
        }
        let children = running.children.lazy.filter(\.isInFlow).prefix(Self.maxGapHandles).map(\.bounds)
        for (first, second) in zip(children, children.dropFirst()) {
            let axis = geometry.layout?.axis ?? (second.minimum.y >= first.maximum.y ? .vertical : .horizontal)
            var strip = first.union(second)
            (strip.minimum[axis], strip.maximum[axis]) = (first.maximum[axis], second.minimum[axis])
            drawSpace(.gap(axis), strip, handleAt: strip.center, across: axis)
        }
    }

    /// Draws the handle of a padding or a gap, and tints that space while it is pointed at or dragged.
    private func drawSpace(_ handle: CanvasHandle, _ strip: Rect, handleAt local: Point, across axis: Axis) {
        guard dragged == nil || dragged == handle, let center = windowPoint(local),
            let ahead = windowPoint(local + Point { $0 == axis ? 0 : 1 })
        else { return }
        let along = (ahead - center) / max((ahead - center).length, 1e-9) * 7
        let area = Rect(from: center - along, to: center - along).including(center + along).grown(by: 5)
        let (tint, isHovered) = register(handle, in: area, tint: CanvasTheme.spacing)
        if isHovered || dragged != nil {
            canvas.line(through: strip.corners.compactMap(windowPoint), .clear, closedWith: tint.faded(to: 0.2))
        }
        canvas.line(through: [center - along, center + along], .white, width: 4)
        canvas.line(through: [center - along, center + along], tint, width: 2)
    }
}
