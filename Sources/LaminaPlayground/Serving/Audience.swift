import LaminaGraphics
import LaminaRuntime
import LaminaServe

/// The browsers that show a playground's scene, and the hand that one of them has on it.
final class Audience {
    /// One browser at a time has the scene.
    struct Hand {
        let viewer: Int
        /// With their places, in the order in which they came down.
        var fingers: [(number: Int, place: Point)]
        /// An instant of the timeline, and what the page's clock said then.
        var anchor: (time: Time, page: Double)
        var pinch: TwoFingers?

        /// Nil for a third finger. When either of two lifts, the other does nothing more.
        mutating func input(for finger: Int, _ phase: PageMessage.Phase, at point: Point) -> Input? {
            let index = fingers.firstIndex { $0.number == finger }
            if phase == .down, index == nil, fingers.count == 1 {
                fingers.append((finger, point))
                pinch = TwoFingers(fingers[0].place, point)
                return pinch.map { .pinch($0.fingers) }
            }
            guard let index, phase != .down else { return nil }
            fingers[index].place = point
            guard var two = pinch else { return phase == .move ? .move(point) : phase == .up ? .up(point) : .cancel }
            two.move(fingers[0].place, fingers[1].place)
            pinch = two
            return phase == .move ? .pinch(two.fingers) : .endPinch
        }
    }

    let broadcast: Broadcast
    let code: QRCode?
    /// Whether a browser decides these. What was given on the command line stays.
    let takesSize: Bool
    let takesAppearance: Bool
    /// Whether the scene has a phone's size in place of its own.
    var hasResized: Bool = false
    var hand: Hand?

    init(_ broadcast: Broadcast, takesSize: Bool, takesAppearance: Bool) {
        self.broadcast = broadcast
        self.takesSize = takesSize
        self.takesAppearance = takesAppearance
        code = broadcast.isOnNetwork ? QRCode(broadcast.urls[0]) : nil
    }

    /// Calls off what the hand was doing.
    func letGo(on timeline: Timeline) {
        if hand.take() != nil { timeline.send(.cancel) }
    }
}
