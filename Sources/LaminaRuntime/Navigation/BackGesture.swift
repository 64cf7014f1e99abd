import LaminaGraphics
import LaminaScene

/// A finger that takes a screen back from an edge, or pulls a sheet.
struct BackGesture: Gesture {
    private static var edgeWidth: Double { 20 }
    /// In widths or heights a second.
    private static var flingSpeed: (edge: Double, sheet: Double) { (1, 2) }

    /// A screen that can be pulled away in any direction goes once it would be left with less than this.
    private static var looseThreshold: Double { 0.88 }

    let target: NodeID
    /// The way in which the finger closes the screen, where that is not the screen's own gesture.
    var closing: Direction?
    /// Whether the finger brings the screen in.
    var isOpening: Bool = false

    /// The innermost screen or modal of `chain` that can be pulled down.
    static func sheet(in chain: [Node]) -> StackEntry? {
        chain.lazy.compactMap(\.entry).first { $0.stack?.poppable == $0 && $0.backGesture == .pull }
    }

    /// What lies on a screen takes the pointer first.
    static func isOffered(by node: Node) -> Bool { false }

    /// That of the innermost stack at whose edge the finger began.
    static func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)? {
        for host in hits {
            guard let entry = host.stack?.poppable, ![.none, .pull, .any].contains(entry.backGesture) else { continue }
            let (axis, sign) = entry.backGesture.course
            let local = host.placement.point(fromScene: start)
            let moved = host.placement.point(fromScene: start + travel) - local
            let distance = sign > 0 ? local[axis] : host.size(axis) - local[axis]
            if distance <= edgeWidth, moved[axis] * sign > abs(moved[axis.other]) {
                return BackGesture(target: entry.node.id)
            }
        }
        return nil
    }

    static func claim(_ node: Node, in contest: inout Contest) -> (any Gesture)? {
        if let entry = node.entry, entry.backGesture == .any, entry.stack?.poppable == entry {
            // Content that scrolls gives way only when it is pulled down from its top.
            let isFree = contest.fallback == nil || contest.direction == .down
            return isFree ? BackGesture(target: node.id, closing: contest.direction) : nil
        }
        guard contest.axis == .vertical, let sheet = sheet(in: contest.chain) else { return nil }
        let gesture = BackGesture(target: sheet.node.id)
        if node === sheet.node, contest.travel.y > 0 || contest.fallback == nil || sheet.canRise { return gesture }
        // A sheet opens all the way before its content scrolls.
        let scrollsUp = contest.direction == .up && node.scrolling?.axes.contains(.vertical) == true
        return scrollsUp && sheet.canRise ? gesture : nil
    }

    func begin(on node: Node, from origin: Point, router: PointerRouter) {
        router.highlights.show(pressed: [])
        guard let entry = node.entry else { return }
        let grip = router.grip(from: origin, in: node.parent, isEager: ![.pull, .any].contains(entry.backGesture))
        let course = closing.map { (axis: $0.vector.mainAxis, sign: $0.vector.sum()) } ?? entry.backGesture.course
        entry.passage?.grab(grip, along: course, by: isOpening && entry.backGesture == .any ? .none : entry.backGesture)
    }

    /// A sheet that has opened all the way goes on to scroll its content.
    func follow(on node: Node, router: PointerRouter) {
        guard let sheet = Self.sheet(in: router.chain), sheet.node === node, router.velocity.y < 0, !sheet.canRise
        else { return }
        let inside = router.chain.prefix { $0 !== node }
        guard let scroller = inside.first(where: { $0.scrolling?.canScroll(.vertical, by: 1) == true }) else { return }
        router.handOver(to: ScrollGesture(target: scroller.id))
    }

    func end(on node: Node, travel: Point?, router: PointerRouter) {
        guard let entry = node.entry, let stack = entry.stack, let passage = entry.passage, passage.isHeld else {
            return
        }
        var isCancelled = false
        node.world.navigator.change { isCancelled = !release(entry, passage, isFlung: travel != nil) }
        guard isCancelled, !isOpening else { return }
        for listener in [entry.firstScreen, stack.navigator] { node.world.actions.fire(.backCancelled, on: listener) }
    }

    /// Says whether it goes back.
    private func release(_ entry: StackEntry, _ passage: Passage, isFlung: Bool) -> Bool {
        let presence = passage.presence
        let velocity = isFlung ? passage.heldVelocity : 0
        let isSheet = entry.backGesture == .pull
        let fling = (isSheet ? Self.flingSpeed.sheet : Self.flingSpeed.edge) - 1e-9
        let aim = presence + (isSheet ? velocity * 0.12 : 0)
        var goal = (entry.detents + [0]).min { abs($0 - aim) < abs($1 - aim) - 1e-12 } ?? 1
        if abs(velocity) >= fling { goal = velocity < 0 ? 0 : entry.detents.max() ?? 1 }
        if entry.backGesture == .any, !isOpening { goal = presence + velocity * 0.15 < Self.looseThreshold ? 0 : 1 }
        if !isFlung, goal == 0 { goal = passage.restingPresence }
        let wasLeaving = passage.restingPresence - presence > 1e-6
        passage.spring(to: goal, velocity: velocity)
        if goal == 0 {
            entry.standing = .leaving
            // A screen that it was about to replace goes too.
            if let buried = passage.lower, buried.standing == .buried { entry.stack?.popAll(from: buried) }
        }
        return goal == 0 || (isSheet && !(wasLeaving && goal == entry.detents.min()))
    }
}

extension Transition.Gesture {
    /// The axis that it goes along, and 1 or −1 for the way that closes the screen.
    var course: (axis: Axis, sign: Double) {
        switch self {
        case .left: (.horizontal, 1)
        case .right: (.horizontal, -1)
        case .bottom: (.vertical, -1)
        case .top, .pull, .none, .any: (.vertical, 1)
        }
    }
}
