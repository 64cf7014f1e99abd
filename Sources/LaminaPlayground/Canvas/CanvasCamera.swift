import LaminaGraphics

/// The zoom and the pan of the canvas, relative to the scene as it is fitted into the window.
struct CanvasCamera: Equatable {
    /// The least and the most window points to a point of the scene.
    private static let scales: ClosedRange<Double> = 0.05...32
    /// How much of the scene stays in view, in window points.
    private static let margin: Double = 48

    private(set) var zoom: Double = 1
    /// The offset of the scene's centre from its fitted place, in window points.
    private(set) var pan: Point = .zero

    var isFitted: Bool { self == CanvasCamera() }

    /// Zooms so that a point of the scene takes `scale` window points, and what lies at `point` stays there.
    mutating func zoom(to scale: Double, about point: Point, in viewport: SceneViewport) {
        let factor = scale.clamped(Self.scales.lowerBound, Self.scales.upperBound) / (viewport.fittedScale * zoom)
        let fixed = point - viewport.fittedCenter
        zoom *= factor
        move(by: (pan - fixed) * (factor - 1), in: viewport)
    }

    mutating func move(by offset: Point, in viewport: SceneViewport) {
        let reach = (viewport.sceneSize * viewport.fittedScale * zoom + viewport.visibleArea.size) / 2 - Self.margin
        pan = Point { (pan[$0] + offset[$0]).clamped(-max(reach[$0], 0), max(reach[$0], 0)) }
    }
}
