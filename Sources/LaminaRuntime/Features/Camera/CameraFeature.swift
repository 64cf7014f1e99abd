import LaminaGraphics
import LaminaModel

/// Registers the action `camera`.
final class CameraFeature: BehaviourFeature {
    typealias NodeBehaviour = Camera

    private static var defaultTiming: Timing { Timing(spring: Spring(duration: 0.7, bounce: 0)) }

    func visibleArea(in world: World) -> Rect? { world.scene.camera == nil ? nil : Camera(of: world.root)?.view }

    func perform(_ executor: ActionExecutor) -> Time? {
        guard case .camera(let target, let scale, let pace) = executor.action.effect else { return nil }
        let world = executor.world
        var area = Rect(size: world.scene.size)
        if target.count == 1, executor.text(target[0]) != "none" {
            guard let layer = executor.layer(at: target[0]) else { return world.now }
            // The layer may be on its way somewhere, often because of the same tap.
            area = world.atRest { layer.placement.finiteSceneBounds }
        } else if target.count == 4 {
            let numbers = target.map { (executor.number($0) ?? 0).clamped(-1e9, 1e9) }
            area = Rect(origin: Point(numbers[0], numbers[1]), size: Size(numbers[2], numbers[3]))
        }
        let timing = executor.timing(of: pace) ?? Self.defaultTiming
        Camera(of: world.root)?.move(to: area, scale: executor.number(scale), by: timing)
        return world.now + timing.length
    }
}
