import LaminaGraphics

/// The pixel-aligned placement of a scene in the window, which converts between scene and window coordinates.
package struct SceneViewport {
    /// The scene's rect, in window points.
    package let frame: Rect
    /// The scene's top left corner, in window pixels.
    let pixelOrigin: Point
    private let pixelSize: Size
    /// The number of pixels per scene point.
    private let scale: Double
    private let density: Double

    /// Fits a scene of the given size into `area`. With `isSnapped`, a scale above 1 is rounded down to a multiple of
    /// 0.5, so that edges stay sharp.
    init(_ size: Size, in area: Rect, density: Double, isSnapped: Bool) {
        let maxScale = (pointwiseMax(area.size, .one) * density / size).min()
        pixelSize = pointwiseMax(
            (size * (isSnapped && maxScale >= 1 ? (maxScale * 2).rounded(.down) / 2 : maxScale)).rounded(
                .toNearestOrEven), .one)
        pixelOrigin = (area.center * density - pixelSize / 2).rounded(.down)
        scale = (pixelSize / size).max()
        self.density = density
        frame = Rect(origin: pixelOrigin / density, size: pixelSize / density)
    }

    func scenePoint(_ point: Point) -> Point { (point * density - pixelOrigin) / scale }
    package func windowPoint(_ point: Point) -> Point { (point * scale + pixelOrigin) / density }
    func windowRect(_ area: PixelRect) -> Rect {
        Rect(from: (area.rect.minimum + pixelOrigin) / density, to: (area.rect.maximum + pixelOrigin) / density)
    }

    /// Composites a scene's background over grey, so that a transparent scene is shown on grey.
    static func opaqueBackground(_ color: PremultipliedColor) -> PremultipliedColor {
        color + Color(hex: 0x8E8E93).premultiplied * (1 - color.w)
    }

    func renderScene(showing root: Layer, background color: PremultipliedColor) -> RenderScene {
        RenderScene(
            root: root, background: Self.opaqueBackground(color),
            transform: Transform(scale: Size(repeating: scale)), width: Int(pixelSize.x), height: Int(pixelSize.y))
    }
}
