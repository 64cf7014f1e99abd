import LaminaGraphics

/// Converts a finger's movement to the offset of the thing that it drags, without a jump when the gesture is
/// recognised.
struct DragAnchor: Sendable {
    /// The time taken to make up the distance that the finger moved before the gesture was recognised, in seconds.
    private static let catchUpDuration: Double = 0.06

    private let origin: Point
    private let initialLag: Point
    private let start: Time
    private let isEager: Bool
    /// The transform from scene coordinates to the space in which the dragged thing moves.
    private let sceneToLocal: Transform

    /// Anchors a drag at `origin`, in scene coordinates. The distance already travelled is made up gradually. With
    /// `isEager`, it is also fully made up once the finger has moved that far again.
    init(by router: PointerRouter, from origin: Point, in space: Node?, isEager: Bool) {
        let toScene = space?.placement.logicalProjection.affine ?? .identity
        sceneToLocal = toScene.isInvertible ? toScene.inverse : .identity

        self.origin = origin
        start = router.world.now
        initialLag = router.position - origin
        self.isEager = isEager
    }

    /// Returns the drag's offset from its origin, in the local space.
    func travel(in world: World) -> Point {
        var lag = max(1 - (world.now - start).seconds / Self.catchUpDuration, 0)
        if isEager, lag > 0, initialLag != .zero {
            lag = min(lag, max(1 - (world.pointer.position - origin - initialLag).length / initialLag.length, 0))
        }
        world.evaluation.recordChange()
        return sceneToLocal.apply(toOffset: world.pointer.position - origin - initialLag * lag)
    }

    /// Returns the finger's velocity in the local space, in points per second.
    func velocity(in world: World) -> Point {
        sceneToLocal.apply(toOffset: world.pointer.velocity)
    }
}
