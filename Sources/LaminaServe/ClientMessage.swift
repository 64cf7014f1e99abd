import LaminaGraphics
import LaminaSystem

/// A message from the web page. Positions are in scene coordinates, and times are in seconds on the page's own clock.
package enum ClientMessage: Sendable {
    package enum Phase: String, Sendable { case down, move, up, cancel, hover, leave }

    /// A touch, wheel or key event in the browser.
    package enum InputEvent: Sendable {
        case touch(Phase, finger: Int, at: Point, time: Double)
        case wheel(at: Point, by: Point, zooms: Bool)
        case rightClick(at: Point)
        /// A key press. `name` is the key's name as scene handlers spell it, and `text` is what it typed.
        case key(name: String, text: String, isControlled: Bool, isShifted: Bool)
    }

    case display(ClientDisplay)
    case input(InputEvent)
    /// Acknowledges that the oldest packet in flight has been displayed.
    case frameDisplayed
    case ping

    /// Parses a JSON message. Returns nil if it is malformed or of an unknown kind.
    package init?(_ bytes: [UInt8]) {
        guard let json = JSON(parsing: bytes) else { return nil }
        let point = json["at"]?.point
        switch json["kind"]?.text {
        case "shown": self = .frameDisplayed
        case "ping": self = .ping
        case "screen":
            guard let display = ClientDisplay(json) else { return nil }
            self = .display(display)
        case "touch":
            guard let phase = json["phase"]?.text.flatMap(Phase.init), let finger = json["finger"]?.integer, let point,
                let time = json["time"]?.number, abs(time) < 1e13
            else { return nil }
            self = .input(.touch(phase, finger: finger, at: point, time: time / 1000))
        case "wheel":
            guard let point, let amount = json["by"]?.point else { return nil }
            self = .input(.wheel(at: point, by: amount, zooms: json["control"] == .boolean(true)))
        case "rightClick":
            guard let point else { return nil }
            self = .input(.rightClick(at: point))
        case "key":
            guard let name = json["name"]?.text else { return nil }
            self = .input(
                .key(
                    name: name, text: json["text"]?.text ?? "", isControlled: json["control"] == .boolean(true),
                    isShifted: json["shift"] == .boolean(true)))

        default: return nil
        }
    }
}

/// The display on which a browser shows the scene.
package struct ClientDisplay: Equatable, Sendable {
    package enum Kind: String, Sendable {
        /// The scene is resized to fit the display.
        case phone
        /// The scene keeps its size, and is scaled down if it does not fit.
        case desktop
        /// The scene is shown at one CSS pixel per point.
        case bare
    }

    package let kind: Kind
    /// The size of the display, in CSS pixels.
    package let size: Size
    /// The number of device pixels per CSS pixel.
    package let density: Double
    package let isDark: Bool
    /// True if the viewer has asked their system for less motion.
    package let reducesMotion: Bool
    /// The safe area insets: top, right, bottom and left.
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
        reducesMotion = json["reducedMotion"] == .boolean(true)
        safeArea = SIMD4(insets.map { $0.clamped(0, 200) })
    }

    /// Returns the number of CSS pixels per point for a scene of the given size.
    func zoom(for scene: Size) -> Double {
        switch kind {
        case .phone: (size / scene).min()
        case .desktop: min((pointwiseMax(size - 32, .one) / scene).min(), 1)
        case .bare: 1
        }
    }

    /// Returns the number of rendered pixels per point for a scene of the given size.
    func scale(for scene: Size) -> Double {
        min(
            zoom(for: scene) * density, (ServingLimits.maxPixels / (scene.x * scene.y)).squareRoot(), 8192 / scene.max()
        )
    }
}

extension JSON {
    fileprivate var point: Point? {
        let numbers = items.compactMap(\.number)
        return numbers.count == 2 ? Point(numbers.map { $0.clamped(-1e5, 1e5) }) : nil
    }
}
