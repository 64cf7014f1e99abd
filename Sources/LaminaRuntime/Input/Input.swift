import LaminaGraphics
import LaminaScene

/// What a person, or a script, does. Positions are in the scene's points.
package enum Input: Sendable {
    case down(Point)
    /// A script knows how its pointer goes on moving, and says so, so that a drag is smooth at any frame rate.
    case move(Point, velocity: Point? = nil)
    case up(Point)
    /// The press ends, and does nothing.
    case cancel
    /// The mouse is no longer over the scene.
    case leave
    /// By how many points the content should scroll.
    case wheel(Point, by: Point)
    case key(String)
    /// Goes into the field that has the focus.
    case text(String)
    /// Two fingers come down, or move. A press that is under way is called off.
    case pinch(Script.Fingers)
    case endPinch

    func deliver(to world: World) {
        switch self {
        case .down(let point):
            world.pointer.press(at: point)
            world.journal?.note(.press, "", at: world.now)
        case .move(let point, let velocity): world.pointer.move(to: point, velocity: velocity)
        case .up(let point): world.pointer.lift(at: point)
        case .cancel: world.pointer.cancel()
        case .pinch(let fingers): PinchRouter(world: world).move(fingers)
        case .endPinch: PinchRouter(world: world).lift()
        case .text(let text):
            world.journal?.note(.change, "type", at: world.now)
            world.focus.field?.insert(text)
        case .leave: world.pointer.leave()
        case .wheel(let point, let amount):
            world.journal?.note(.change, "wheel", at: world.now)
            Wheel(at: point, in: world).turn(by: amount)
        case .key(let name):
            world.journal?.note(.change, name, at: world.now)
            KeyRouter(world: world).press(name)
        }
    }
}
