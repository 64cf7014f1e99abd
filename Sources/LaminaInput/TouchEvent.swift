import LaminaGraphics

/// A change of one finger on a device that has its own clock, such as a phone.
package struct TouchEvent {
    package enum Phase: CaseIterable { case down, move, up, cancel }

    package let phase: Phase
    package let device: Int
    package let finger: Int
    /// The finger's position in scene coordinates.
    package let position: Point
    /// The time on the device's clock, in seconds.
    package let deviceTime: Double

    package init(phase: Phase, device: Int, finger: Int, position: Point, deviceTime: Double) {
        self.phase = phase
        self.device = device
        self.finger = finger
        self.position = position
        self.deviceTime = deviceTime
    }
}
