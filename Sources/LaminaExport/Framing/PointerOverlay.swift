import LaminaGraphics
import LaminaRuntime

/// Draws the fingers and the mouse pointer over a scene.
package struct PointerOverlay: Sendable {
    /// A finger that lifts at a time, and that the scene does not know of.
    typealias Tap = (point: Point, time: Time)

    /// How long such a finger is down, and how long it then takes to fade, in seconds.
    static let tapDuration: Double = 0.2
    private static let fadeDuration: Double = 0.25

    package var showsTouches: Bool = false
    package var showsCursor: Bool = false
    var taps: [Tap] = []

    private func touches(in simulation: Simulation) -> [(position: Point, strength: Double)] {
        if let pinch = simulation.pinch { return pinch.points.map { (position: $0, strength: 1.0) } }
        let shown = taps.map { ($0.point, (simulation.now - $0.time).seconds) }.filter { _, elapsed in
            elapsed >= -Self.tapDuration && elapsed < Self.fadeDuration
        }
        return shown.map { ($0, min(1 - $1 / Self.fadeDuration, 1)) } + [simulation.touchIndicator].compactMap(\.self)
    }

    /// Returns true if the overlay may move or fade without the scene's knowing.
    func isChanging(in simulation: Simulation) -> Bool {
        !taps.isEmpty || ((showsTouches || showsCursor) && !touches(in: simulation).isEmpty)
    }

    /// Returns the layers in scene coordinates.
    func layers(in simulation: Simulation) -> [Layer] {
        let fingers = showsTouches ? touches(in: simulation).map(Self.finger) : []
        for (index, finger) in fingers.enumerated() { finger.id = LayerID.root.part("finger", index) }
        return fingers + (showsCursor ? [CursorDrawing.layer(in: simulation)].compactMap(\.self) : [])
    }

    /// Returns a grey disc with a light rim, which is visible on any background.
    private static func finger(at position: Point, strength: Double) -> Layer {
        .disc(
            at: position, radius: 22 * (1.25 - 0.25 * strength), fill: Color(hex: 0x505058, alpha: 0.45).premultiplied
        ) {
            $0.border = Border(width: 2, paint: .color(Color(hex: 0xFFFFFF, alpha: 0.85).premultiplied))
            $0.opacity = strength
        }
    }
}
