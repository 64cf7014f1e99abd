import LaminaGraphics
import LaminaModel

/// An input event from a person or a script. Positions are in scene coordinates.
package enum Input: Sendable {
    case down(Point)
    /// The pointer moves. A script also gives its velocity, so that a drag is smooth at any frame rate.
    case move(Point, velocity: Point? = nil)
    case up(Point)
    /// The press is cancelled, without a tap.
    case cancel
    /// The mouse is no longer over the scene.
    case leave
    /// The right mouse button goes down.
    case rightClick(Point)
    /// The wheel turns at a position. The amount is the distance in points that the content should scroll.
    case wheel(Point, by: Point)
    case key(String)
    /// Text is typed into the focused field.
    case text(String)
    /// Two fingers touch down or move. Any current press is cancelled.
    case pinch(Script.PinchState)
    case endPinch

    func deliver(to world: World) {
        switch self {
        case .down(let point):
            world.pointer.press(at: point)
            world.activityLog?.log(.press, "", at: world.now)
        case .move(let point, let velocity): world.pointer.move(to: point, velocity: velocity)
        case .up(let point): world.pointer.lift(at: point)
        case .cancel: world.pointer.cancel()
        case .pinch(let fingers): PinchRouter(world: world).move(fingers)
        case .endPinch: PinchRouter(world: world).lift()
        case .text(let text):
            world.activityLog?.log(.change, "type", at: world.now)
            world.textInputClient?.insert(text)
        case .leave: world.pointer.leave()
        case .rightClick(let point):
            world.activityLog?.log(.change, "right click", at: world.now)
            world.pointer.rightClick(at: point)
        case .wheel(let point, let amount):
            world.activityLog?.log(.change, "wheel", at: world.now)
            WheelScrolling(at: point, in: world).scroll(by: amount)
        case .key(let name):
            world.activityLog?.log(.change, name, at: world.now)
            KeyRouter(world: world).press(name)
        }
    }
}
