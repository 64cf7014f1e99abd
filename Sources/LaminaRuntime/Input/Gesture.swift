import LaminaGraphics
import LaminaScene

/// What a moving finger has taken hold of. `NodeState.gestures` lists the kinds.
protocol Gesture: Sendable {
    var target: NodeID { get }

    /// Whether a press that begins on the layer stays with it and those around it, and reaches nothing below.
    static func isOffered(by node: Node) -> Bool
    /// For one that begins as the finger comes down.
    static func claimAtPress(among chain: [Node]) -> (any Gesture)?
    /// For one that begins once the finger has stayed still for long enough.
    static func claimAtLongPress(among chain: [Node]) -> (any Gesture)?
    /// For one that begins before all others, as soon as the finger stirs.
    static func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)?
    /// Asked for each layer around the finger, innermost first. The first claim wins.
    static func claim(_ node: Node, in contest: inout Contest) -> (any Gesture)?

    func begin(on node: Node, from origin: Point, router: PointerRouter)
    func follow(on node: Node, router: PointerRouter)
    /// Called after each event, and every 10 ms while what it reads is changing.
    func watch(_ node: Node)
    /// `travel` is the way from where the finger came down to where it lifted. Nil if it is called off.
    func end(on node: Node, travel: Point?, router: PointerRouter)
}

extension Gesture {
    func watch(_ node: Node) {}
    static func claimAtLongPress(among chain: [Node]) -> (any Gesture)? { nil }
    static func claimAtPress(among chain: [Node]) -> (any Gesture)? { nil }
    static func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)? { nil }
}

/// Decides which gesture a finger that has set off belongs to.
struct Contest {
    /// In points: how far a finger goes before an early claim, and before any other.
    static var earlySlop: Double { 3 }
    static var slop: Double { 8 }

    /// The frontmost layer that takes the pointer, and those around it.
    let chain: [Node]
    let travel: Point
    /// What gets the finger if nothing claims it.
    var fallback: (any Gesture)?

    var axis: Axis { travel.mainAxis }

    var direction: Direction {
        switch axis {
        case .horizontal: travel.x < 0 ? .left : .right
        case .vertical: travel.y < 0 ? .up : .down
        }
    }

    var winner: (any Gesture)? {
        var contest = self
        for node in chain {
            for kind in NodeState.gestures { if let gesture = kind.claim(node, in: &contest) { return gesture } }
        }
        return contest.fallback
    }
}
