import LaminaGraphics
import LaminaModel

/// A drag to the right that no layer has claimed. It becomes a `BackGesture` once it has gone far enough.
final class ContentSwipe: Gesture {
    private static var slop: Double { 30 }

    let target: NodeID

    init(target: NodeID) { self.target = target }

    /// Returns true if a movement goes to the right, within 30 degrees of level.
    static func isLevel(_ travel: Point) -> Bool { travel.x > 0 && abs(travel.y) <= travel.length / 2 }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.interaction.update(pressed: [])
        follow(on: node, router: router)
    }

    func follow(on node: Node, router: PointerRouter) {
        guard let start = router.state.press?.start, let entry = node.entry, entry.stack?.poppable == entry else {
            return
        }
        let travel = node.archetype.mirroring.logical(router.position - start)
        guard travel.x >= Self.slop, Self.isLevel(travel) else { return }
        router.handOver(
            to: BackGesture(target: target), from: start + node.archetype.mirroring.logical(Point(Self.slop, 0)))
    }

    func end(on node: Node, travel: Point?, router: PointerRouter) {}
}
