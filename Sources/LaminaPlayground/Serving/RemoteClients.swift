import LaminaGraphics
import LaminaRuntime
import LaminaServe
import LaminaTimeline

/// The browsers that show a playground's scene, and the gesture that one of them is performing.
final class RemoteClients {
    /// A touch gesture in progress. Only one browser at a time can touch the scene.
    struct ActiveGesture {
        let viewer: Int
        /// The fingers that are down, in the order in which they landed, with their positions in scene coordinates.
        var fingers: [(number: Int, position: Point)]
        /// A timeline time and the corresponding time on the web page's clock.
        var anchor: (time: Time, page: Double)
        var pinch: PinchTracker?

        /// Updates the fingers and returns the input to send, or nil for a third finger. When either of two fingers
        /// lifts, the pinch ends and the other is ignored.
        mutating func input(for finger: Int, _ phase: ClientMessage.Phase, at point: Point) -> Input? {
            let index = fingers.firstIndex { $0.number == finger }
            if phase == .down, index == nil, fingers.count == 1 {
                fingers.append((finger, point))
                pinch = PinchTracker(fingers[0].position, point)
                return pinch.map { .pinch($0.fingers) }
            }
            guard let index, phase != .down else { return nil }
            fingers[index].position = point
            guard var tracker = pinch else {
                return phase == .move ? .move(point) : phase == .up ? .up(point) : .cancel
            }
            tracker.move(fingers[0].position, fingers[1].position)
            pinch = tracker
            return phase == .move ? .pinch(tracker.fingers) : .endPinch
        }
    }

    let streamServer: StreamServer
    let qrCode: QRCode?
    /// Whether a browser may set the scene's size and its appearance. Values given on the command line are never
    /// overridden.
    let adoptsSize: Bool
    let adoptsAppearance: Bool
    /// True while the scene has a phone's size instead of its own.
    var hasResized: Bool = false
    var gesture: ActiveGesture?

    init(_ streamServer: StreamServer, adoptsSize: Bool, adoptsAppearance: Bool) {
        self.streamServer = streamServer
        self.adoptsSize = adoptsSize
        self.adoptsAppearance = adoptsAppearance
        qrCode = streamServer.isOnNetwork ? QRCode(streamServer.urls[0]) : nil
    }

    /// Cancels the gesture in progress, if any.
    func cancelGesture(on timeline: Timeline) {
        if gesture.take() != nil { timeline.send(.cancel) }
    }
}
