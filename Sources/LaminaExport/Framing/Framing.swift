import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// How a scene is presented in an export: through its camera, in a device, on its stage, cropped, and at which size.
package struct Framing: Sendable {
    /// The room around a device, for its shadow.
    private static let margin: Double = 40

    /// The area to show, in the scene's points. The camera and the stage then have no effect.
    package var crop: Rect?
    package var showsDevice: Bool = false
    package var showsStage: Bool = true
    package var pointers: PointerOverlay = PointerOverlay()
    /// The output width in pixels, which overrides the scene's own scale.
    package var width: Int?
    /// The pixels per point, in place of the scene's own scale.
    package var scale: Double?
    /// The colour behind the device frame, or behind a transparent scene.
    package var backdrop: Color = .clear

    package init() {}

    func stage(of scene: Scene) -> Stage? { showsStage && crop == nil ? scene.stage : nil }

    private func device(of scene: Scene) -> DeviceFrame? {
        guard showsDevice || stage(of: scene)?.showsDevice == true else { return nil }
        return DeviceFrame(model: scene.settings.device, size: scene.size)
    }

    /// Returns the visible area, in the points of the stage or else of the scene, and the scale in pixels per point.
    private func viewport(of scene: Scene) -> (area: Rect, scale: Double) {
        let whole = stage(of: scene).map { Rect(size: $0.size) } ?? device(of: scene)?.body.grown(by: Self.margin)
        let area = crop ?? whole ?? Rect(size: scene.size)
        if let width { return (area, Double(width) / area.size.x) }
        let density = scale ?? scene.scale
        guard crop != nil else { return (area, density) }
        // Snap the crop to the scene's pixel grid, so that it matches the same region of the uncropped image.
        let toPixels = Transform(scale: Size(repeating: density))
        return (
            toPixels.inverse.apply(to: PixelRect(covering: toPixels.apply(to: area).grown(by: -1e-6)).rect), density
        )
    }

    package func pictureSize(for scene: Scene) -> Size {
        let (area, scale) = viewport(of: scene)
        return pointwiseMax((area.size * scale).rounded(.toNearestOrAwayFromZero), .one)
    }

    /// Chooses the width at which the picture's longer side has about this many pixels.
    mutating func fit(_ scene: Scene, into longerSide: Double) {
        let size = viewport(of: scene).area.size
        width = Int(size.x / size.max() * longerSide) + 1
    }

    /// Returns the output scale in pixels per point.
    func scale(for scene: Scene) -> Double { viewport(of: scene).scale }

    package func isOpaque(for scene: Scene) -> Bool {
        backdrop.alpha == 1 || stage(of: scene)?.isOpaque ?? (scene.isOpaque && !showsDevice)
    }

    package func renderScene(of simulation: Simulation) -> RenderScene { picture(of: simulation).scene }

    /// Returns the current picture, and the time until which it stays the same unless there is input.
    func picture(of simulation: Simulation) -> (scene: RenderScene, validUntil: Time) {
        let scene = simulation.scene
        let frame = simulation.frame()
        let presentation = simulation.presentation(withStage: stage(of: scene) != nil)
        var root = screen(
            showing: frame, through: crop == nil ? presentation.view : nil, in: simulation,
            box: presentation.stage?.sceneBox?.box)
        if let stage = presentation.stage {
            root = stage.sceneBox.flatMap { stage.root.inserting(root, into: $0) } ?? stage.root
        }
        let isFramed = presentation.stage != nil || showsDevice
        let background = isFramed ? .zero : frame.background
        let (area, scale) = viewport(of: scene)
        let size = pictureSize(for: scene)
        let picture = RenderScene(
            root: root, background: background + backdrop.premultiplied * (1 - background.w),
            transform: Transform(scale: Size(repeating: scale), translation: -area.minimum * scale), width: Int(size.x),
            height: Int(size.y))
        return (
            picture,
            pointers.isChanging(in: simulation) ? simulation.now : min(frame.validUntil, presentation.validUntil)
        )
    }

    /// Returns the scene with the pointers over it and the device around it, fitted into its box if it is on a stage.
    private func screen(
        showing frame: Simulation.Frame, through view: Rect?, in simulation: Simulation, box: RoundedBox?
    ) -> Layer {
        let size = simulation.scene.size
        let fit = box.map { ($0.size / size).min() } ?? 1
        var content = frame.root
        var overlay = pointers.layers(in: simulation)
        if let view {
            let zoom = size.x / view.size.x
            let camera = Layer(id: LayerID.root.part("camera"))
            camera.transform = Transform(scale: Size(repeating: zoom), translation: -view.minimum * zoom)
            camera.children = [content] + overlay
            camera.commit()
            (content, overlay) = (camera, [])
        }
        if let device = device(of: simulation.scene) {
            let castsShadow = box == nil && backdrop.alpha > 0
            content = device.layer(
                showing: content, background: frame.background, castsShadow: castsShadow, isDark: simulation.isDark)
        } else if let box {
            let display = Layer(id: LayerID.root.part("display"))
            display.box = RoundedBox(size: size, radii: box.radii / max(fit, 1e-6), isContinuous: box.isContinuous)
            display.fill = .color(frame.background)
            display.clips = true
            display.children = [content]
            display.commit()
            content = display
        }
        let screen = Layer(id: box == nil ? .root : LayerID.root.part("screen"))
        if let box {
            screen.transform = Transform(scale: Size(repeating: fit), translation: (box.size - size * fit) / 2)
        }
        screen.children = [content] + overlay
        screen.commit()
        return screen
    }
}

extension Layer {
    /// Returns a copy of the tree in which `box` has `content` behind its children, or nil if it is not in the tree.
    /// Only the layers around `box` are copied.
    fileprivate func inserting(_ content: Layer, into box: Layer) -> Layer? {
        var newChildren = [content] + children
        if self !== box {
            let found = children.indices.lazy.compactMap { index in
                self.children[index].inserting(content, into: box).map { (index, $0) }
            }
            guard let (index, child) = found.first(where: { _ in true }) else { return nil }
            newChildren = children
            newChildren[index] = child
        }
        let copy = Layer(copying: self)
        copy.children = newChildren
        copy.commit()
        return copy
    }
}
