import LaminaGraphics

// The small shapes that are drawn over the scene.
extension ImmediateModeCanvas where Control == Playground.Control {
    /// The rim that sets a guide or a tag off from a layer of its own colour.
    private static var halo: Color { Color.white.faded(to: 0.4) }

    /// Draws the background of a bar that floats over the canvas.
    func floatingBar(_ frame: Rect) {
        box(frame, radius: 10, Theme.popover, border: Theme.line, isRaised: true)
        addControl(.canvas(.bar), in: frame)
    }

    func diamond(at center: Point, radius: Double, _ fill: Color, border: Color) {
        line(through: CanvasHandle.sides.map { center + $0 * radius }, border, width: 1.5, closedWith: fill)
    }

    /// Draws a short text in white on a colour, kept inside `bounds`. `anchor` is the point of the tag, in fractions of
    /// its size, that lies at `point`. Returns the tag's frame.
    @discardableResult
    func tag(_ text: String, at point: Point, anchor: Point = Point(0.5, 0.5), _ color: Color, within bounds: Rect)
        -> Rect
    {
        let shaped = shape(text, Theme.small, width: bounds.size.x - 24)
        let size = Size((shaped.size.x + 10).rounded(.up), 17)
        let corner = pointwiseMax(pointwiseMin(point - size * anchor, bounds.maximum - size - 3), bounds.minimum + 3)
        let frame = Rect(origin: corner.rounded(.toNearestOrEven), size: size)
        box(frame.grown(by: 1), radius: 5, Self.halo)
        box(frame, radius: 4, color)
        drawShaped(shaped, at: frame.center - shaped.size / 2, .white)
        return frame
    }

    /// Draws a thin line that is sharp where it is level or upright.
    func hairline(through points: [Point], _ color: Color, width: Double = 1, isClosed: Bool = false) {
        let sharp = points.map { $0.rounded(.down) + 0.5 }
        if !isClosed { line(through: sharp, Self.halo, width: 3) }
        line(through: sharp, color, width: width, closedWith: isClosed ? .clear : nil)
    }
}
