import LaminaGraphics
import LaminaModel

/// A drag on a layer that is draggable or has handlers for `drag` or `swipe`.
final class DragGesture: Gesture {
    /// The minimum distance of a swipe, in points. The distance includes a projection of 0.1 seconds at the release
    /// velocity.
    private static var minSwipeDistance: Double { 50 }

    let target: NodeID

    init(target: NodeID) { self.target = target }

    fileprivate static func swipeHandlers(of node: Node, _ direction: Direction) -> [Handler] {
        node.template.handlers.filter { handler in
            handler.trigger == .swipe
                && handler.parameter.map { Direction.allCases[Int($0.number(in: node))] } == direction
        }
    }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.interaction.update(pressed: router.interaction.pressed.filter { $0 === node })
        if node.dragging.isEnabled { node.dragging.beginDrag(router.makeDragAnchor(from: origin, in: node.parent)) }
        router.interaction.setDragged(true, on: node)
        follow(on: node, router: router)
    }

    func follow(on node: Node, router: PointerRouter) { router.fire(.drag, on: node) }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        let dragging = node.dragging
        let wasHeld = dragging.isHeld
        let index = dragging.release(isFlung: travel != nil) ?? 0
        router.interaction.setDragged(false, on: node)
        if wasHeld {
            let event: [EventField: Double] = [.x: dragging.target.x, .y: dragging.target.y, .index: Double(index)]
            let time = max(dragging.end, node.world.now)
            node.world.state.eventQueue.add(.settle(node.id, event), at: time)
        }
        router.fire(.release, on: node, index: index)
        guard let travel else { return }
        swipe(
            on: node, projectedTravel: node.archetype.mirroring.logical(travel + router.velocity * 0.1), router: router)
    }

    private func swipe(on node: Node, projectedTravel: Point, router: PointerRouter) {
        guard
            let direction = Direction.allCases.max(by: {
                $0.vector.dot(projectedTravel) < $1.vector.dot(projectedTravel)
            }),
            direction.vector.dot(projectedTravel) >= Self.minSwipeDistance
        else { return }
        for handler in Self.swipeHandlers(of: node, direction) {
            node.world.actions.run(handler.actions, on: node, event: router.event(for: node))
        }
    }
}

/// Decides when a finger becomes a `DragGesture`.
final class DragGestureRecognizer: GestureRecognizer {
    var priority: GestureArena.Priority { .layer }

    func isOffered(by node: Node) -> Bool {
        node.dragging.isEnabled || dragsByHandler(node) || node.template.handles(.swipe)
    }

    private func dragsByHandler(_ node: Node) -> Bool {
        node.template.handles(.drag) && node.template.traits.isDisjoint(with: [.dragging, .reorder])
    }

    func claimAtLongPress(among chain: [Node]) -> (any Gesture)? {
        chain.first { $0.dragging.isEnabled && $0.keyword(.dragAfter) == DragStart.longPress }.map {
            DragGesture(target: $0.id)
        }
    }

    func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)? {
        let startsOnMove = node.dragging.isEnabled && node.keyword(.dragAfter) == DragStart.move
        let follows = startsOnMove ? node.dragging.axes.contains(arena.axis) : dragsByHandler(node)
        if follows { return arena.fallback ?? DragGesture(target: node.id) }
        guard arena.fallback == nil, !DragGesture.swipeHandlers(of: node, arena.direction).isEmpty else { return nil }
        return DragGesture(target: node.id)
    }
}
