import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// How a scene is presented in an export: its crop, its output size, an optional device frame, and touch indicators.
package struct Framing: Sendable {
    private static let bezel: Double = 12
    private static let margin: Double = 40

    /// The area to show, in the scene's points.
    package var crop: Rect?
    package var showsDevice: Bool = false
    package var showsTouches: Bool = false
    package var showsCursor: Bool = false
    /// The output width in pixels, which overrides the scene's own scale.
    package var width: Int?
    /// The pixels per point, in place of the scene's own scale.
    package var scale: Double?
    /// The colour behind the device frame, or behind a transparent scene.
    package var backdrop: Color = .clear

    package init() {}

    /// Returns the visible area in scene coordinates, and the scale in pixels per point.
    private func viewport(of scene: Scene) -> (area: Rect, scale: Double) {
        let area = crop ?? Rect(size: scene.size).grown(by: showsDevice ? Self.bezel + Self.margin : 0)
        guard let width else {
            // Snap the crop to the scene's pixel grid, so that it matches the same region of the uncropped image.
            let density = self.scale ?? scene.scale
            let scale = Transform(scale: Size(repeating: density))
            return (
                crop == nil
                    ? area : scale.inverse.apply(to: PixelRect(covering: scale.apply(to: area).grown(by: -1e-6)).rect),
                density
            )
        }
        return (area, Double(width) / area.size.x)
    }

    package func pictureSize(for scene: Scene) -> Size {
        let (area, scale) = viewport(of: scene)
        return (area.size * scale).rounded(.toNearestOrAwayFromZero)
    }

    /// Returns the output scale in pixels per point.
    func scale(for scene: Scene) -> Double { viewport(of: scene).scale }

    package func isOpaque(for scene: Scene) -> Bool { backdrop.alpha == 1 || (scene.isOpaque && !showsDevice) }

    package func renderScene(of simulation: Simulation) -> RenderScene {
        renderScene(of: simulation.frame(), in: simulation)
    }

    func renderScene(of frame: Simulation.Frame, in simulation: Simulation) -> RenderScene {
        let scene = simulation.scene
        let (area, scale) = viewport(of: scene)
        let size = pictureSize(for: scene)
        let screen = showsDevice ? device(around: frame, of: scene) : frame.root
        let root = Layer()
        let touches =
            simulation.pinch?.points.map { (position: $0, strength: 1.0) } ?? simulation.touchIndicator.map { [$0] }
            ?? []
        let fingers = showsTouches ? touches.map(Self.touchIndicator) : []
        for (index, finger) in fingers.enumerated() { finger.id = LayerID.root.part("finger", index) }
        root.children = [screen] + fingers
        if showsCursor, let cursor = CursorDrawing.layer(in: simulation) { root.children.append(cursor) }
        root.commit()
        let sceneBackground = showsDevice ? .zero : frame.background
        return RenderScene(
            root: root, background: sceneBackground + backdrop.premultiplied * (1 - sceneBackground.w),
            transform: Transform(scale: Size(repeating: scale), translation: -area.minimum * scale), width: Int(size.x),
            height: Int(size.y))
    }

    private static func box(
        _ frame: Rect, radius: Double, fill: PremultipliedColor, _ change: (Layer) -> Void = { _ in }
    ) -> Layer {
        let layer = Layer()
        layer.box = RoundedBox(size: frame.size, radii: SIMD4(repeating: radius), isContinuous: true)
        layer.transform = Transform(translation: frame.minimum)
        layer.fill = .color(fill)
        change(layer)
        layer.commit()
        return layer
    }

    /// Returns a grey disc with a light rim, which is visible on any background.
    private static func touchIndicator(_ touch: (position: Point, strength: Double)) -> Layer {
        let radius = 22 * (1.25 - 0.25 * touch.strength)
        return box(
            Rect(from: touch.position, to: touch.position).grown(by: radius), radius: radius,
            fill: Color(hex: 0x505058, alpha: 0.45).premultiplied
        ) {
            $0.border = Border(width: 2, paint: .color(Color(hex: 0xFFFFFF, alpha: 0.85).premultiplied))
            $0.opacity = touch.strength
        }
    }

    private func device(around frame: Simulation.Frame, of scene: Scene) -> Layer {
        let size = scene.size
        let shape = scene.settings.platform == .android ? DeviceShape.android(size) : .iPhone(size)
        let screenRect = Rect(size: size)
        let radius = shape.cornerRadius
        let metal = Color(hex: 0x4A4A50).premultiplied
        let black = Color.black.premultiplied
        let buttons = shape.buttons.map {
            side, top, length in
            let left = side < 0 ? -Self.bezel - 2.5 : size.x + Self.bezel - 2.5
            return Self.box(
                Rect(origin: Point(left, top * size.y), size: Size(5, length * size.y)), radius: 2, fill: metal)
        }
        let body = Self.box(screenRect.grown(by: Self.bezel), radius: radius + Self.bezel, fill: black) {
            $0.border = Border(width: 3, paint: .color(metal))
            if backdrop.alpha > 0 { $0.shadow = Shadow(color: black * 0.3, radius: 11, offset: Point(0, 8)) }
        }
        let screen = Self.box(screenRect, radius: radius, fill: frame.background) {
            $0.clips = true
            $0.children = [frame.root]
        }
        let camera = Self.box(shape.camera, radius: 16, fill: black)
        let phone = Layer(id: LayerID.root.part("device"))
        phone.children =
            buttons + [body, screen] + (size.y > 1.9 * size.x ? [camera] : [])
        for (index, part) in phone.children.enumerated() { part.id = phone.id.copy(at: index) }
        phone.commit()
        return phone
    }
}
