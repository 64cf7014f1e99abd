import LaminaGraphics

/// A change of one finger on a device that has its own clock, such as a phone.
struct TouchEvent {
    enum Phase { case down, move, up, cancel }

    let phase: Phase
    let device: Int
    let finger: Int
    /// The finger's position in scene coordinates.
    let position: Point
    /// The time on the device's clock, in seconds.
    let deviceTime: Double
}
