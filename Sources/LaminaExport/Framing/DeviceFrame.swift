import LaminaGraphics
import LaminaModel

/// Draws a device around a screen of any size. The screen's top left is the origin.
struct DeviceFrame {
    private static let metal: PremultipliedColor = Color(hex: 0x4A4A50).premultiplied
    private static let black: PremultipliedColor = Color.black.premultiplied
    private static let lens: PremultipliedColor = Color(hex: 0x23232B).premultiplied
    private static let titleBarHeight: Double = 32

    let model: DeviceModel
    let size: Size

    private var screen: Rect { Rect(size: size) }

    /// The outline of the device, without its buttons.
    var body: Rect {
        switch model {
        case .iphone, .iphoneMax, .pixel: screen.grown(by: 12)
        case .iphoneSE: Rect(from: Point(-22, -96), to: size + Size(22, 96))
        case .ipad: screen.grown(by: 40)
        case .desktop: Rect(from: Point(0, -Self.titleBarHeight), to: size)
        }
    }

    private var screenRadius: Double {
        switch model {
        case .iphone, .iphoneMax: size.min() * 0.125
        case .pixel: size.min() * 0.085
        case .ipad: 18
        case .iphoneSE, .desktop: 0
        }
    }

    /// The side buttons: whether each is on the right, and its top and its length as fractions of the height.
    private var buttons: [(isRight: Bool, top: Double, length: Double)] {
        switch model {
        case .iphone, .iphoneMax: [(false, 0.14, 0.035), (false, 0.22, 0.07), (false, 0.31, 0.07), (true, 0.25, 0.11)]
        case .iphoneSE: [(false, 0.01, 0.045), (false, 0.11, 0.085), (false, 0.22, 0.085), (true, 0.11, 0.085)]
        case .pixel: [(true, 0.24, 0.07), (true, 0.37, 0.14)]
        case .ipad: [(true, 0.05, 0.04), (true, 0.1, 0.04)]
        case .desktop: []
        }
    }

    /// Returns the device with `content` on its screen, over `background`.
    func layer(showing content: Layer, background: PremultipliedColor, castsShadow: Bool, isDark: Bool) -> Layer {
        let shadow = castsShadow ? Shadow(color: Self.black * 0.3, radius: 11, offset: Point(0, 8)) : nil
        let display = Layer.box(screen, radius: screenRadius, fill: background) {
            $0.clips = true
            $0.children = [content]
        }
        let device = Layer(id: LayerID.root.part("device"))
        device.children =
            model == .desktop
            ? window(around: display, shadow: shadow, isDark: isDark) : casing(shadow: shadow) + [display] + details
        for (index, part) in device.children.enumerated() { part.id = device.id.copy(at: index) }
        device.commit()
        return device
    }

    private func casing(shadow: Shadow?) -> [Layer] {
        let buttons = buttons.map { isRight, top, length in
            let origin = Point((isRight ? body.maximum.x : body.minimum.x) - 2.5, top * size.y)
            return Layer.box(Rect(origin: origin, size: Size(5, length * size.y)), radius: 2, fill: Self.metal)
        }
        let radius = model == .iphoneSE ? 62 : screenRadius - body.minimum.x
        return buttons + [
            Layer.box(body, radius: radius, fill: Self.black) {
                $0.border = Border(width: 3, paint: .color(Self.metal))
                $0.shadow = shadow
            }
        ]
    }

    /// The camera, and the speaker and the home button of a device that has them.
    private var details: [Layer] {
        let middle = size.x / 2
        // A cutout would cover part of a scene that does not have a phone's shape.
        let isTall = size.y > 1.9 * size.x
        switch model {
        case .iphone, .iphoneMax:
            let island = Rect(
                origin: Point(size.x * 0.36, model == .iphone ? 11 : 14),
                size: Size(size.x * 0.28, model == .iphone ? 31 : 36))
            return isTall ? [.box(island, radius: 18, fill: Self.black)] : []
        case .pixel: return isTall ? [.disc(at: Point(middle, 25), radius: 11, fill: Self.black)] : []
        case .ipad: return [.disc(at: Point(middle, -20), radius: 4.5, fill: Self.lens)]
        case .iphoneSE:
            return [
                .box(Rect(origin: Point(middle - 32, -50), size: Size(64, 7)), radius: 3.5, fill: Self.lens),
                .disc(at: Point(middle - 62, -46.5), radius: 6, fill: Self.lens),
                .disc(at: Point(middle, size.y + 47), radius: 31, fill: Self.black) {
                    $0.border = Border(width: 2.5, paint: .color(Self.metal))
                },
            ]
        case .desktop: return []
        }
    }

    private func window(around display: Layer, shadow: Shadow?, isDark: Bool) -> [Layer] {
        let bar = Rect(origin: body.minimum, size: Size(size.x, Self.titleBarHeight))
        let controls = [0xFF5F57, 0xFEBC2E, 0x28C840].enumerated().map { index, hex in
            Layer.disc(
                at: Point(18 + 20 * Double(index), bar.center.y), radius: 6, fill: Color(hex: UInt32(hex)).premultiplied
            )
        }
        let inside = Layer(id: LayerID.root.part("window"))
        inside.transform = Transform(translation: -body.minimum)
        inside.children = [display] + controls
        for (index, part) in inside.children.enumerated() { part.id = inside.id.copy(at: index) }
        inside.commit()
        let color = Color(hex: isDark ? 0x2E2E33 : 0xF1F1F4).premultiplied
        let edge = Color(hex: isDark ? 0xFFFFFF : 0, alpha: 0.16).premultiplied
        return [
            .box(body, radius: 11, fill: color) {
                $0.clips = true
                $0.children = [inside]
                $0.border = Border(width: 1, paint: .color(edge))
                $0.shadow = shadow
            }
        ]
    }
}

extension Layer {
    /// Returns a committed box with continuous corners. `change` can add to it.
    static func box(_ frame: Rect, radius: Double, fill: PremultipliedColor, _ change: (Layer) -> Void = { _ in })
        -> Layer
    {
        let layer = Layer()
        layer.box = RoundedBox(size: frame.size, radii: SIMD4(repeating: radius), isContinuous: true)
        layer.transform = Transform(translation: frame.minimum)
        layer.fill = .color(fill)
        change(layer)
        layer.commit()
        return layer
    }

    static func disc(at center: Point, radius: Double, fill: PremultipliedColor, _ change: (Layer) -> Void = { _ in })
        -> Layer
    {
        box(Rect(from: center, to: center).grown(by: radius), radius: radius, fill: fill, change)
    }
}
