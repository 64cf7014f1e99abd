import LaminaGraphics

/// A finger's hold on something that follows it.
struct Grip: Sendable {
    /// How long it takes to make up the distance that went into recognising the gesture.
    private static let catchUp: Double = 0.06

    private let origin: Point
    private let slack: Point
    private let start: Time
    private let isEager: Bool
    /// From the scene's points to those of what is held.
    private let map: Transform

    /// It holds as from `origin`, which it catches up with gradually. With `isEager` it has also caught up once the
    /// finger has gone as far again.
    init(by router: PointerRouter, from origin: Point, in space: Node?, isEager: Bool) {
        let toScene = space?.placement.projection().affine ?? .identity
        map = toScene.isInvertible ? toScene.inverse : .identity

        self.origin = origin
        start = router.world.now
        slack = router.position - origin
        self.isEager = isEager
    }

    func travel(in world: World) -> Point {
        var lag = max(1 - (world.now - start).seconds / Self.catchUp, 0)
        if isEager, lag > 0, slack != .zero {
            lag = min(lag, max(1 - (world.pointer.position - origin - slack).length / slack.length, 0))
        }
        world.moment.changes()
        return map.apply(toOffset: world.pointer.position - origin - slack * lag)
    }

    func velocity(in world: World) -> Point {
        map.apply(toOffset: world.pointer.velocity)
    }
}
