import LaminaGraphics
import LaminaModel

/// Derives a pinch's centre, scale and rotation from the positions of two fingers.
package struct PinchTracker {
    /// The minimum distance between the fingers, in points. Without it, fingers that land close together would turn a
    /// tiny movement into a huge scale.
    private static let minSpan: Double = 12

    private let initialSpan: Double
    private var angle: Double
    package private(set) var fingers: Script.PinchState

    package init(_ first: Point, _ second: Point) {
        initialSpan = max((second - first).length, Self.minSpan)
        angle = Self.angle(of: second - first)
        fingers = Script.PinchState(center: (first + second) / 2)
    }

    private static func angle(of vector: Point) -> Double { atan2(vector.y, vector.x) * 180 / .pi }

    /// Updates the pinch. The rotation accumulates, so it can exceed 180 degrees.
    package mutating func move(_ first: Point, _ second: Point) {
        let new = Self.angle(of: second - first)
        if (second - first).length >= Self.minSpan { fingers.degrees += (new - angle).remainder(dividingBy: 360) }
        angle = new
        fingers.center = (first + second) / 2
        fingers.scale = max((second - first).length, Self.minSpan) / initialSpan
    }
}

/// A pinch driven by the mouse wheel. It eases towards each notch's scale, and ends once the wheel has stopped.
package struct WheelPinch {
    /// The time constant of the exponential smoothing, in seconds.
    private static let timeConstant: Double = 0.04
    /// How long the pinch waits for another notch before it ends, in seconds.
    private static let timeout: Double = 0.25

    package private(set) var fingers: Script.PinchState
    private var targetScale: Double = 1
    private var lastTurn: Double
    private var lastStep: Double

    package init(at point: Point, clock: Double) {
        fingers = Script.PinchState(center: point)
        lastTurn = clock
        lastStep = clock
    }

    /// Converts a browser's wheel distance. A touchpad's pinch arrives as small amounts, and a mouse's notch as 100 or
    /// more.
    package static func notches(inBrowserDistance distance: Double) -> Double { (distance / 18).clamped(-1, 1) }

    /// Changes the target scale by 20% per notch. Scrolling away from the user zooms in.
    package mutating func turn(by notches: Double, clock: Double) {
        targetScale = (targetScale * pow(1.2, -notches.clamped(-10, 10))).clamped(0.01, 100)
        lastTurn = clock
    }

    /// Advances the smoothing. Returns false once the pinch has ended.
    package mutating func step(clock: Double) -> Bool {
        let isOver = clock >= lastTurn + Self.timeout
        fingers.scale =
            isOver
            ? targetScale : targetScale + (fingers.scale - targetScale) * exp((lastStep - clock) / Self.timeConstant)
        lastStep = clock
        return !isOver
    }
}
