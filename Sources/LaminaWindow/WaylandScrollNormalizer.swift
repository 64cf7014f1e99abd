import LaminaGraphics
import LaminaPlayground

/// Distinguishes a touchpad from a wheel, which SDL does not do. SDL reports a wheel's turn in notches, which Wayland
/// quantizes to 120ths, and a touchpad's movement in tens of points.
package struct WaylandScrollNormalizer {
    private static let pointsPerUnit: Double = 10
    /// How long after a touchpad event later events count as the touchpad's too, in seconds. Its deltas can be
    /// multiples of 1/120 by chance.
    private static let touchpadTimeout: Double = 0.3

    private var lastTouchpadTime: Double = -.infinity

    package init() {}

    /// Converts SDL's scroll amount to notches. A touchpad's amount is scaled so that the content moves by the distance
    /// that it reported.
    package mutating func notches(for amount: Point, clock: Double) -> Point {
        let parts = amount * 120
        let isQuantized = (parts - parts.rounded(.toNearestOrEven)).length < 0.004
        guard !isQuantized || clock - lastTouchpadTime < Self.touchpadTimeout else { return amount }
        lastTouchpadTime = clock
        return amount * Self.pointsPerUnit / WindowInput.pointsPerNotch
    }
}
