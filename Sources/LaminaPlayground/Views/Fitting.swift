import LaminaGraphics

/// Where a scene lies in the window, on whole pixels.
struct Fitting {
    /// In the window's points.
    let frame: Rect
    let corner: Point
    private let pixels: Size
    /// Pixels for each of the scene's points.
    private let scale: Double
    private let density: Double

    /// With `isSnapped`, an enlarged scene gets a round scale, so that its edges stay sharp.
    init(_ size: Size, in area: Rect, density: Double, isSnapped: Bool) {
        let most = (pointwiseMax(area.size, .one) * density / size).min()
        pixels = pointwiseMax(
            (size * (isSnapped && most >= 1 ? (most * 2).rounded(.down) / 2 : most)).rounded(.toNearestOrEven), .one)
        corner = (area.center * density - pixels / 2).rounded(.down)
        scale = (pixels / size).max()
        self.density = density
        frame = Rect(origin: corner / density, size: pixels / density)
    }

    func scenePoint(_ point: Point) -> Point { (point * density - corner) / scale }
    func windowPoint(_ point: Point) -> Point { (point * scale + corner) / density }
    func windowRect(_ area: PixelRect) -> Rect {
        Rect(from: (area.rect.minimum + corner) / density, to: (area.rect.maximum + corner) / density)
    }

    /// A clear scene is shown over grey.
    static func backed(_ own: PremultipliedColor) -> PremultipliedColor {
        own + Color(hex: 0x8E8E93).premultiplied * (1 - own.w)
    }

    func stage(showing root: Layer, background own: PremultipliedColor) -> Stage {
        Stage(
            root: root, background: Self.backed(own),
            transform: Transform(scale: Size(repeating: scale)), width: Int(pixels.x), height: Int(pixels.y))
    }
}
