import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Draws the path along which an animation or a sequence takes the selected layer's centre, with a handle for each
/// keyframe.
struct MotionPathOverlay {
    private static let maxKeyframes: Int = 100

    let selection: CanvasSelection
    let viewport: SceneViewport
    let canvas: PanelCanvas

    private func center(with values: [Property: Double]) -> Point? {
        let geometry = selection.geometry(with: values)
        return geometry.scenePoint(geometry.size / 2).map(viewport.windowPoint)
    }

    func draw() {
        guard let run = selection.pathRun else { return }
        let points = run.path.compactMap(center)
        guard points.contains(where: { ($0 - points[0]).length > 1 }) else { return }
        canvas.line(through: points, Color.white.faded(to: 0.7), width: 3.5)
        canvas.line(through: points, CanvasTheme.path, width: 1.5)
        // The dots are evenly spaced in time, so their spacing shows the speed.
        for point in stride(from: 0, to: points.count, by: 2).map({ points[$0] }) {
            canvas.dot(point, diameter: 4, CanvasTheme.path)
        }
        // Of two keyframes in one place, the nearer in time takes the pointer.
        let order = run.keyframes.indices.sorted { abs($0 - run.nearest) > abs($1 - run.nearest) }.suffix(
            Self.maxKeyframes)
        for index in order {
            guard let point = center(with: run.keyframes[index].values) else { continue }
            let handle = CanvasHandle.keyframe(index)
            let tip = selection.refusal(of: handle) ?? handle.tip
            let isHovered = canvas.addControl(
                .canvas(.handle(handle)), in: Rect(center: point, size: Size(16, 16)), tip: tip)
            let isFilled = isHovered || index == run.nearest
            canvas.diamond(
                at: point, radius: isHovered ? 7.5 : 6, isFilled ? CanvasTheme.path : .white,
                border: isFilled ? .white : CanvasTheme.path)
        }
    }
}
