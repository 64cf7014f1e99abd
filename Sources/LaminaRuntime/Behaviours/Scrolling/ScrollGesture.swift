import LaminaGraphics
import LaminaModel

/// A drag that moves a scroller's content.
final class ScrollGesture: Gesture {

    let target: NodeID

    init(target: NodeID) { self.target = target }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.interaction.update(pressed: [])
        node.scrolling?.beginDrag(router.makeDragAnchor(from: origin, in: node))
        router.interaction.setDragged(true, on: node)
    }

    /// Hands the drag over to the enclosing sheet once the content is pulled down past its top.
    func follow(on node: Node, router: PointerRouter) {
        guard let sheet = BackGesture.sheet(in: router.chain), let scrolling = node.scrolling else { return }
        guard scrolling.axes.contains(.vertical), scrolling.unclampedOffset(.vertical) < 0, router.velocity.y > 0 else {
            return
        }
        router.handOver(to: BackGesture(target: sheet.node.id))
    }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        guard let scrolling = node.scrolling, scrolling.isHeld else {
            return router.interaction.setDragged(false, on: node)
        }
        scrolling.release(isFlung: travel != nil)
        router.interaction.setDragged(false, on: node)
        scrolling.scheduleSettling()
        router.fire(.release, on: node, index: scrolling.targetPage)
    }
}

/// Decides when a finger becomes a `ScrollGesture`.
final class ScrollGestureRecognizer: GestureRecognizer {
    /// The speed, in points per second, above which a press stops the scroller instead of counting as a tap.
    private static var catchingSpeed: Double { 30 }

    var priority: GestureArena.Priority { .scrolling }

    func isOffered(by node: Node) -> Bool { node.scrolling?.isEnabled == true }

    func claimAtPress(among chain: [Node]) -> (any Gesture)? {
        chain.first { $0.scrolling?.velocity.length ?? 0 > Self.catchingSpeed }.map { ScrollGesture(target: $0.id) }
    }

    /// A scroller that is at its end yields to an enclosing one, and rubber-bands only if there is none.
    func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)? {
        guard let scrolling = node.scrolling, scrolling.axes.contains(arena.axis) else { return nil }
        let gesture = ScrollGesture(target: node.id)
        if scrolling.canScroll(arena.axis, by: -arena.travel[arena.axis]) { return gesture }
        arena.fallback = arena.fallback ?? gesture
        return nil
    }
}
