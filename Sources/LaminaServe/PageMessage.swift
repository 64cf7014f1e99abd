import LaminaGraphics
import LaminaSystem

/// What a page sends. Positions are in the scene's points, and times in seconds of the page's own clock.
package enum PageMessage: Sendable {
    package enum Phase: String, Sendable { case down, move, up, cancel, hover, leave }

    package enum Deed: Sendable {
        case touch(Phase, finger: Int, at: Point, time: Double)
        case wheel(at: Point, by: Point, zooms: Bool)
        /// `name` is as a handler has it, and `text` is what the key typed.
        case key(name: String, text: String, isControlled: Bool, isShifted: Bool)
    }

    case screen(Screen)
    case deed(Deed)
    /// The oldest frame that was on its way is now on show.
    case shown
    case ping

    /// Nil for anything else.
    package init?(_ bytes: [UInt8]) {
        guard let json = JSON(parsing: bytes) else { return nil }
        let point = json["at"]?.point
        switch json["kind"]?.text {
        case "shown": self = .shown
        case "ping": self = .ping
        case "screen":
            guard let screen = Screen(json) else { return nil }
            self = .screen(screen)
        case "touch":
            guard let phase = json["phase"]?.text.flatMap(Phase.init), let finger = json["finger"]?.whole, let point,
                let time = json["time"]?.number, abs(time) < 1e13
            else { return nil }
            self = .deed(.touch(phase, finger: finger, at: point, time: time / 1000))
        case "wheel":
            guard let point, let amount = json["by"]?.point else { return nil }
            self = .deed(.wheel(at: point, by: amount, zooms: json["control"] == .boolean(true)))
        case "key":
            guard let name = json["name"]?.text else { return nil }
            self = .deed(
                .key(
                    name: name, text: json["text"]?.text ?? "", isControlled: json["control"] == .boolean(true),
                    isShifted: json["shift"] == .boolean(true)))

        default: return nil
        }
    }
}

/// What a browser shows the scene on.
package struct Screen: Equatable, Sendable {
    package enum Kind: String, Sendable {
        /// The scene takes its size.
        case phone
        /// The scene keeps its own, and shrinks if it has to.
        case desktop
        /// The scene has a CSS pixel for each point.
        case bare
    }

    package let kind: Kind
    /// In CSS pixels.
    package let size: Size
    package let density: Double
    package let isDark: Bool
    /// Top, right, bottom and left.
    package let safeArea: SIMD4<Double>

    fileprivate init?(_ json: JSON) {
        let insets = json["safe"]?.items.compactMap(\.number) ?? []
        guard let kind = json["mode"]?.text.flatMap(Kind.init), let size = json["size"]?.point,
            let density = json["density"]?.number, insets.count == 4
        else { return nil }
        self.kind = kind
        self.size = Size(size.x.clamped(16, 4096), size.y.clamped(16, 4096))
        self.density = density.clamped(0.25, 4)
        isDark = json["dark"] == .boolean(true)
        safeArea = SIMD4(insets.map { $0.clamped(0, 200) })
    }

    /// CSS pixels for each point of a scene.
    func zoom(for scene: Size) -> Double {
        switch kind {
        case .phone: (size / scene).min()
        case .desktop: min((pointwiseMax(size - 32, .one) / scene).min(), 1)
        case .bare: 1
        }
    }

    /// Pixels for each point of a scene.
    func scale(for scene: Size) -> Double {
        min(zoom(for: scene) * density, (ServingLimits.pixels / (scene.x * scene.y)).squareRoot(), 8192 / scene.max())
    }
}

extension JSON {
    fileprivate var point: Point? {
        let numbers = items.compactMap(\.number)
        return numbers.count == 2 ? Point(numbers.map { $0.clamped(-1e5, 1e5) }) : nil
    }
}
