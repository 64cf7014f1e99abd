import LaminaGraphics
import LaminaScene

/// A finger on a layer that follows it, or that has handlers for `drag` or `swipe`.
struct DragGesture: Gesture {
    /// How far a swipe goes, counting a tenth of a second at its last speed.
    private static var swipeLength: Double { 50 }

    let target: NodeID

    static func isOffered(by node: Node) -> Bool {
        node.dragging.isEnabled || followsByHandler(node) || node.template.handles(.swipe)
    }

    private static func followsByHandler(_ node: Node) -> Bool {
        node.template.handles(.drag) && node.template.traits.isDisjoint(with: [.dragging, .reorder])
    }

    static func claimAtLongPress(among chain: [Node]) -> (any Gesture)? {
        chain.first { $0.dragging.isEnabled && $0.word(.dragAfter) == DragStart.longPress }.map {
            DragGesture(target: $0.id)
        }
    }

    static func claim(_ node: Node, in contest: inout Contest) -> (any Gesture)? {
        let isLoose = node.dragging.isEnabled && node.word(.dragAfter) == DragStart.move
        let follows = isLoose ? node.dragging.axes.contains(contest.axis) : followsByHandler(node)
        if follows { return contest.fallback ?? DragGesture(target: node.id) }
        guard contest.fallback == nil, !swipeHandlers(of: node, contest.direction).isEmpty else { return nil }
        return DragGesture(target: node.id)
    }

    private static func swipeHandlers(of node: Node, _ direction: Direction) -> [Handler] {
        node.template.handlers.filter { handler in
            handler.trigger == .swipe
                && handler.parameter.map { Direction.allCases[Int($0.number(in: node))] } == direction
        }
    }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.highlights.show(pressed: router.highlights.pressed.filter { $0 === node })
        if node.dragging.isEnabled { node.dragging.grab(router.grip(from: origin, in: node.parent)) }
        router.highlights.setDragged(true, on: node)
        follow(on: node, router: router)
    }

    func follow(on node: Node, router: PointerRouter) { router.fire(.drag, on: node) }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        let dragging = node.dragging
        let wasHeld = dragging.isHeld
        let index = dragging.release(isFlung: travel != nil) ?? 0
        router.highlights.setDragged(false, on: node)
        if wasHeld {
            let event: [EventField: Double] = [.x: dragging.target.x, .y: dragging.target.y, .index: Double(index)]
            let time = max(dragging.end, node.world.now)
            node.world.state.agenda.add(.settle(node.id, event), at: time)
        }
        router.fire(.release, on: node, index: index)
        if let travel { swipe(on: node, aim: travel + router.velocity * 0.1, router: router) }
    }

    private func swipe(on node: Node, aim: Point, router: PointerRouter) {
        guard let direction = Direction.allCases.max(by: { $0.vector.dot(aim) < $1.vector.dot(aim) }),
            direction.vector.dot(aim) >= Self.swipeLength
        else { return }
        for handler in Self.swipeHandlers(of: node, direction) {
            node.world.actions.run(handler.actions, on: node, event: router.event(for: node))
        }
    }
}
