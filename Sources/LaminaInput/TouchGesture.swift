import LaminaGraphics
import LaminaRuntime

/// Follows the fingers of one device from the first touch until a finger lifts.
package struct TouchGesture {
    package let device: Int
    /// A timeline time and the corresponding time on the device's clock.
    package var anchor: (time: Time, deviceTime: Double)
    /// The fingers that are down, in the order in which they landed.
    private var fingers: [(number: Int, position: Point)]
    private var pinch: PinchTracker?

    package init(beginningWith event: TouchEvent, at time: Time) {
        device = event.device
        anchor = (time, event.deviceTime)
        fingers = [(event.finger, event.position)]
    }

    /// Updates the fingers and returns the input to send, or nil for a third finger. When either of two fingers lifts,
    /// the pinch ends and the other is ignored.
    package mutating func input(for event: TouchEvent) -> Input? {
        let point = event.position
        let index = fingers.firstIndex { $0.number == event.finger }
        if event.phase == .down, index == nil, fingers.count == 1 {
            fingers.append((event.finger, point))
            pinch = PinchTracker(fingers[0].position, point)
            return pinch.map { .pinch($0.fingers) }
        }
        guard let index, event.phase != .down else { return nil }
        fingers[index].position = point
        guard var tracker = pinch else {
            return event.phase == .move ? .move(point) : event.phase == .up ? .up(point) : .cancel
        }
        tracker.move(fingers[0].position, fingers[1].position)
        pinch = tracker
        return event.phase == .move ? .pinch(tracker.fingers) : .endPinch
    }
}
