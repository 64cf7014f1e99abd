import Glibc
import LaminaGraphics
import LaminaScene

/// Turns the places of two fingers into a pinch.
struct TwoFingers {
    /// Fingers that came down closer than this would make a huge scale of the least movement.
    private static let leastSpan: Double = 12

    private let span: Double
    private var angle: Double
    private(set) var fingers: Script.Fingers

    init(_ first: Point, _ second: Point) {
        span = max((second - first).length, Self.leastSpan)
        angle = Self.angle(of: second - first)
        fingers = Script.Fingers(center: (first + second) / 2)
    }

    private static func angle(of arm: Point) -> Double { atan2(arm.y, arm.x) * 180 / .pi }

    /// The turn adds up, past half a circle too.
    mutating func move(_ first: Point, _ second: Point) {
        let new = Self.angle(of: second - first)
        if (second - first).length >= Self.leastSpan { fingers.degrees += (new - angle).remainder(dividingBy: 360) }
        angle = new
        fingers.center = (first + second) / 2
        fingers.scale = max((second - first).length, Self.leastSpan) / span
    }
}

/// A pinch that a wheel drives. It follows each notch smoothly, and lets go when the wheel has rested.
struct WheelPinch {
    /// In seconds: how soon it catches up, and how long it waits for another notch.
    private static let lag: Double = 0.04
    private static let patience: Double = 0.25

    private(set) var fingers: Script.Fingers
    private var wanted: Double = 1
    private var lastTurn: Double
    private var lastStep: Double

    init(at point: Point, clock: Double) {
        fingers = Script.Fingers(center: point)
        lastTurn = clock
        lastStep = clock
    }

    /// Away from oneself enlarges, by a fifth for each notch.
    mutating func turn(by notches: Double, clock: Double) {
        wanted = (wanted * pow(1.2, -notches.clamped(-10, 10))).clamped(0.01, 100)
        lastTurn = clock
    }

    /// Says whether it goes on.
    mutating func step(clock: Double) -> Bool {
        let isOver = clock >= lastTurn + Self.patience
        fingers.scale = isOver ? wanted : wanted + (fingers.scale - wanted) * exp((lastStep - clock) / Self.lag)
        lastStep = clock
        return !isOver
    }
}
