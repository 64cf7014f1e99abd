import LaminaGraphics
import LaminaModel

/// An interactive screen transition: an edge swipe that goes back, or a drag on a sheet.
final class BackGesture: Gesture {
    let target: NodeID
    /// The drag direction that closes the screen, if it overrides the screen's own gesture.
    let closingDirection: Direction?
    /// True if the drag brings the screen in instead of closing it.
    let isOpening: Bool
    /// The edge at which the drag began, if the screen has several ways back.
    let edge: Transition.Gesture?

    init(target: NodeID, closingDirection: Direction? = nil, isOpening: Bool = false, edge: Transition.Gesture? = nil) {
        self.edge = edge
        self.target = target
        self.closingDirection = closingDirection
        self.isOpening = isOpening
    }

    /// Returns the innermost screen or modal in `chain` that can be pulled down.
    static func sheet(in chain: [Node]) -> StackEntry? {
        chain.lazy.compactMap { $0.entry }.first { $0.stack?.poppable == $0 && $0.backGesture == .pull }
    }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.interaction.update(pressed: [])
        guard let entry = node.entry else { return }
        let kind = kind(for: entry)
        // A swipe that begins away from its edge is recognised late, and has too far to make up at once.
        let isEager = edge != nil || (closingDirection != nil && ![.pull, .any].contains(entry.backGesture))
        let grip = router.makeDragAnchor(from: origin, in: node.parent, isEager: isEager)
        let closingAxis = closingDirection.map { (axis: $0.vector.mainAxis, sign: $0.vector.sum()) } ?? kind.closingAxis
        entry.screenTransition?.beginDrag(grip, along: closingAxis, by: kind, isOpening: isOpening)
    }

    private func kind(for entry: StackEntry) -> Transition.Gesture {
        edge ?? (isOpening && entry.backGesture == .any ? .none : entry.backGesture)
    }

    /// Hands the drag over to the sheet's scrolling content once the sheet is fully open.
    func follow(on node: Node, router: PointerRouter) {
        guard edge == nil, let sheet = Self.sheet(in: router.chain), sheet.node === node, router.velocity.y < 0,
            !sheet.canRise
        else { return }
        let inside = router.chain.prefix { $0 !== node }
        guard let scroller = inside.first(where: { $0.scrolling?.canScroll(.vertical, by: 1) == true }) else { return }
        router.handOver(to: ScrollGesture(target: scroller.id))
    }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        guard let entry = node.entry, let stack = entry.stack, let screenTransition = entry.screenTransition,
            screenTransition.isHeld
        else {
            return
        }
        var isCancelled = false
        node.world.navigator.change { isCancelled = !release(entry, screenTransition, isFlung: travel != nil) }
        guard isCancelled, !isOpening else { return }
        for listener in [entry.firstScreen, stack.navigator] { node.world.actions.fire(.backCancelled, on: listener) }
    }

    /// Springs the screen to a detent or closes it. Returns false if this counts as a cancelled back gesture.
    private func release(_ entry: StackEntry, _ screenTransition: ScreenTransition, isFlung: Bool) -> Bool {
        let presence = screenTransition.presence
        let velocity = isFlung ? screenTransition.dragVelocity : 0
        let isSheet = kind(for: entry) == .pull
        // A drag that opens a screen keeps it from half way on every platform.
        let platform = isOpening && !isSheet ? .ios : entry.node.world.scene.settings.platform
        let release = BackRelease(rules: platform.backReleaseRules, gesture: kind(for: entry))
        var goal = release.goal(
            from: presence, velocity: velocity, detents: entry.detents, length: screenTransition.dragLength)
        if !isFlung, goal == 0 { goal = screenTransition.restingPresence }
        let wasLeaving = screenTransition.restingPresence - presence > 1e-6
        screenTransition.spring(to: goal, velocity: velocity, by: release.spring(to: goal))
        if goal == 0 {
            entry.status = .leaving
            // A screen that this one was about to replace is popped too.
            if let replaced = screenTransition.lower, replaced.status == .replaced {
                entry.stack?.popAll(from: replaced)
            }
        }
        return goal == 0 || (isSheet && !(wasLeaving && goal == entry.detents.min()))
    }
}

extension Transition.Gesture {
    /// The axis of the gesture, and the sign (1 or −1) of the direction that closes the screen.
    var closingAxis: (axis: Axis, sign: Double) {
        switch self {
        case .left, .horizontal: (.horizontal, 1)
        case .right: (.horizontal, -1)
        case .bottom: (.vertical, -1)
        case .top, .vertical, .pull, .none, .any: (.vertical, 1)
        }
    }

    /// Returns the edges at which the gesture can begin.
    func edges(on platform: Platform) -> [Transition.Gesture] {
        switch self {
        case .left, .right, .top, .bottom: [self]
        case .horizontal: [.left, .right]
        case .vertical: [.top, .bottom]
        case .pull, .any: platform.goesBackFromSides ? [.left, .right] : []
        case .none: []
        }
    }
}

/// Decides when a finger becomes a `BackGesture`.
final class BackGestureRecognizer: GestureRecognizer {
    private static var edgeWidth: Double { 20 }

    var priority: GestureArena.Priority { .navigation }

    /// Returns false, because the layers on a screen have priority for the pointer.
    func isOffered(by node: Node) -> Bool { false }

    /// Claims the drag for the innermost stack at whose edge it began.
    func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)? {
        for host in hits {
            guard let entry = host.stack?.poppable else { continue }
            for edge in entry.backGesture.edges(on: host.world.scene.settings.platform) {
                let (axis, sign) = edge.closingAxis
                let local = host.placement.point(fromScene: start)
                let moved = host.placement.point(fromScene: start + travel) - local
                let distance = sign > 0 ? local[axis] : host.size(axis) - local[axis]
                if distance <= Self.edgeWidth, moved[axis] * sign > abs(moved[axis.other]) {
                    return BackGesture(target: entry.node.id, edge: edge)
                }
            }
        }
        return nil
    }

    func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)? {
        if let entry = node.entry, entry.backGesture == .any, entry.stack?.poppable == entry {
            // Scrolling content yields only when it is pulled down from its top.
            let isFree = arena.fallback == nil || arena.direction == .down
            return isFree ? BackGesture(target: node.id, closingDirection: arena.direction) : nil
        }
        if let entry = node.entry, isContentSwipe(arena.travel, on: entry) { return ContentSwipe(target: node.id) }
        guard arena.axis == .vertical, let sheet = BackGesture.sheet(in: arena.chain) else { return nil }
        let gesture = BackGesture(target: sheet.node.id)
        if node === sheet.node, arena.travel.y > 0 || arena.fallback == nil || sheet.canRise { return gesture }
        // A sheet opens all the way before its content scrolls.
        let scrollsUp = arena.direction == .up && node.scrolling?.axes.contains(.vertical) == true
        return scrollsUp && sheet.canRise ? gesture : nil
    }

    /// Returns true if a drag may become the swipe that goes back from anywhere on a screen.
    private func isContentSwipe(_ travel: Point, on entry: StackEntry) -> Bool {
        entry.node.world.scene.settings.platform.goesBackFromContent && ContentSwipe.isLevel(travel)
            && entry.declaredBackGesture == nil && entry.backGesture == .left && entry.stack?.poppable == entry
    }
}
