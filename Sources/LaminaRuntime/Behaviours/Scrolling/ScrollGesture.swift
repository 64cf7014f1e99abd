import LaminaGraphics
import LaminaScene

/// A finger that moves a scroller's content.
struct ScrollGesture: Gesture {
    /// In points a second. A press on a faster scroller stops it, and is no tap.
    private static var catchingSpeed: Double { 30 }

    let target: NodeID

    static func isOffered(by node: Node) -> Bool { node.scrolling?.isEnabled == true }

    static func claimAtPress(among chain: [Node]) -> (any Gesture)? {
        chain.first { $0.scrolling?.velocity.length ?? 0 > catchingSpeed }.map { ScrollGesture(target: $0.id) }
    }

    /// A scroller at its end leaves the gesture to one around it, and stretches only if there is none.
    static func claim(_ node: Node, in contest: inout Contest) -> (any Gesture)? {
        guard let scrolling = node.scrolling, scrolling.axes.contains(contest.axis) else { return nil }
        let gesture = ScrollGesture(target: node.id)
        if scrolling.canScroll(contest.axis, by: -contest.travel[contest.axis]) { return gesture }
        contest.fallback = contest.fallback ?? gesture
        return nil
    }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.highlights.show(pressed: [])
        node.scrolling?.grab(router.grip(from: origin, in: node))
        router.highlights.setDragged(true, on: node)
    }

    /// Content that has scrolled to its top goes on to pull its sheet down.
    func follow(on node: Node, router: PointerRouter) {
        guard let sheet = BackGesture.sheet(in: router.chain), let scrolling = node.scrolling else { return }
        guard scrolling.axes.contains(.vertical), scrolling.offset(.vertical) < 0, router.velocity.y > 0 else { return }
        router.handOver(to: BackGesture(target: sheet.node.id))
    }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        guard let scrolling = node.scrolling, scrolling.isHeld else {
            return router.highlights.setDragged(false, on: node)
        }
        scrolling.release(isFlung: travel != nil)
        router.highlights.setDragged(false, on: node)
        scrolling.scheduleSettling()
        router.fire(.release, on: node, index: scrolling.targetPage)
    }
}
