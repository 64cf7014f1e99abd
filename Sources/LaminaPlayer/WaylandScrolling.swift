import LaminaGraphics
import LaminaPlayground

/// Tells a touchpad from a wheel. SDL does not say which it was: it gives a wheel's turn in notches, which Wayland
/// counts in 120ths, and a touchpad's travel in tens of points.
package struct WaylandScrolling {
    private static let pointsInUnit: Double = 10
    /// In seconds: how long a touchpad is taken to go on, as its travel may come to whole 120ths by chance.
    private static let pause: Double = 0.3

    private var lastSlide: Double = -.infinity

    package init() {}

    /// In notches, by which a touchpad moves the content as far as it asked for.
    package mutating func notches(for amount: Point, clock: Double) -> Point {
        let parts = amount * 120
        let isWhole = (parts - parts.rounded(.toNearestOrEven)).length < 0.004
        guard !isWhole || clock - lastSlide < Self.pause else { return amount }
        lastSlide = clock
        return amount * Self.pointsInUnit / WindowInput.pointsInNotch
    }
}
