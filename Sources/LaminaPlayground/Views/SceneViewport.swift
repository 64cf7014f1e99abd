import LaminaGraphics

/// The pixel-aligned placement of a scene in the window, which converts between scene and window coordinates.
package struct SceneViewport {
    /// How far a zoomed scene is drawn past the visible area, so that the cut has no rounded corners.
    private static let overscan: Double = 12

    /// The part of the scene that is drawn, in window points.
    package let frame: Rect
    /// The top left corner of that part, in window pixels.
    let pixelOrigin: Point
    let sceneSize: Size
    /// The area of the window in which the scene can show.
    let visibleArea: Rect
    /// The scene's centre and its window points to a point, without the camera.
    let fittedCenter: Point
    let fittedScale: Double
    /// The top left corner of the whole scene, in window pixels.
    private let sceneOrigin: Point
    private let pixelSize: Size
    /// The number of pixels per scene point.
    private let scale: Double
    private let density: Double

    /// Fits a scene of the given size into `area`. With `isSnapped`, a scale above 1 is rounded down to a multiple of
    /// 0.5, so that edges stay sharp. The camera then zooms and pans it within `visibleArea`.
    init(
        _ size: Size, in area: Rect, density: Double, isSnapped: Bool, camera: CanvasCamera = CanvasCamera(),
        visibleArea: Rect? = nil
    ) {
        let maxScale = (pointwiseMax(area.size, .one) * density / size).min()
        let fitted = isSnapped && maxScale >= 1 ? (maxScale * 2).rounded(.down) / 2 : maxScale
        let wholeSize = pointwiseMax((size * fitted * camera.zoom).rounded(.toNearestOrEven), .one)
        sceneOrigin = ((area.center + camera.pan) * density - wholeSize / 2).rounded(.down)
        scale = (wholeSize / size).max()
        self.density = density
        self.visibleArea = visibleArea ?? area
        sceneSize = size
        fittedCenter = area.center
        fittedScale = fitted / density
        let limit = self.visibleArea.grown(by: Self.overscan)
        let drawn = Rect(origin: sceneOrigin, size: wholeSize).intersection(
            Rect(from: (limit.minimum * density).rounded(.down), to: (limit.maximum * density).rounded(.up)))
        pixelOrigin = drawn.minimum
        pixelSize = pointwiseMax(drawn.size, .one)
        frame = Rect(origin: pixelOrigin / density, size: pixelSize / density)
    }

    /// The number of window points to a point of the scene.
    package var zoom: Double { scale / density }
    /// The scene's rect without the camera. What floats beside it then keeps its place while the canvas zooms.
    var fittedFrame: Rect { Rect(center: fittedCenter, size: sceneSize * fittedScale) }
    /// The whole scene's rect, in window points.
    var wholeFrame: Rect { windowBounds(of: Rect(size: sceneSize)) }

    func windowBounds(of rect: Rect) -> Rect { Rect(from: windowPoint(rect.minimum), to: windowPoint(rect.maximum)) }

    func scenePoint(_ point: Point) -> Point { (point * density - sceneOrigin) / scale }
    package func windowPoint(_ point: Point) -> Point { (point * scale + sceneOrigin) / density }
    func windowRect(_ area: PixelRect) -> Rect {
        Rect(from: (area.rect.minimum + pixelOrigin) / density, to: (area.rect.maximum + pixelOrigin) / density)
    }

    /// Composites a scene's background over grey, so that a transparent scene is shown on grey.
    static func opaqueBackground(_ color: PremultipliedColor) -> PremultipliedColor {
        color + Color(hex: 0x8E8E93).premultiplied * (1 - color.w)
    }

    /// The transform from the scene to the pixels that are drawn.
    var transform: Transform { Transform(scale: Size(repeating: scale), translation: sceneOrigin - pixelOrigin) }

    func renderScene(showing root: Layer, background color: PremultipliedColor) -> RenderScene {
        RenderScene(
            root: root, background: Self.opaqueBackground(color), transform: transform, width: Int(pixelSize.x),
            height: Int(pixelSize.y))
    }
}
