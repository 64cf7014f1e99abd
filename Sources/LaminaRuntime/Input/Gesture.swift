import LaminaGraphics
import LaminaModel

/// A recognised one-finger gesture, such as a drag or a scroll. `NodeState.gestures` lists the conforming types.
protocol Gesture: Sendable {
    var target: NodeID { get }

    /// Returns true if the node offers this gesture. A press on such a node goes to it and its ancestors, and not to
    /// the layers behind it.
    static func isOffered(by node: Node) -> Bool
    /// Returns a gesture that begins at touch down, if there is one.
    static func claimAtPress(among chain: [Node]) -> (any Gesture)?
    /// Returns a gesture that begins after a long press, if there is one.
    static func claimAtLongPress(among chain: [Node]) -> (any Gesture)?
    /// Returns a gesture that begins ahead of all others, as soon as the finger has moved by `GestureArena.earlySlop`.
    static func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)?
    /// Returns a gesture if this type wants the finger on `node`. Each layer of the chain is asked, innermost first,
    /// and the first claim wins.
    static func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)?

    func begin(on node: Node, from origin: Point, router: PointerRouter)
    /// Updates the gesture after the pointer has moved.
    func follow(on node: Node, router: PointerRouter)
    /// Runs after each event, and every 10 ms while any value that it reads is changing.
    func poll(_ node: Node)
    /// Ends the gesture. `travel` is the offset from touch down to lift in scene coordinates, or nil if the gesture was
    /// cancelled.
    func end(on node: Node, travel: Point?, router: PointerRouter)
}

extension Gesture {
    func poll(_ node: Node) {}
    static func claimAtLongPress(among chain: [Node]) -> (any Gesture)? { nil }
    static func claimAtPress(among chain: [Node]) -> (any Gesture)? { nil }
    static func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)? { nil }
}

/// Decides which gesture gets a finger that has started to move.
package struct GestureArena {
    /// The touch slop: the distance in points that a finger moves before an early claim, and before any other claim.
    package static var earlySlop: Double { 3 }
    static var slop: Double { 8 }

    /// The frontmost layer that captures the pointer, followed by its ancestors.
    let chain: [Node]
    /// The finger's offset since touch down, in scene coordinates.
    let travel: Point
    /// The gesture that wins if no layer makes a claim.
    var fallback: (any Gesture)?

    var axis: Axis { travel.mainAxis }

    var direction: Direction {
        switch axis {
        case .horizontal: travel.x < 0 ? .left : .right
        case .vertical: travel.y < 0 ? .up : .down
        }
    }

    var winner: (any Gesture)? {
        var arena = self
        for node in chain {
            for kind in NodeState.gestures { if let gesture = kind.claim(node, in: &arena) { return gesture } }
        }
        return arena.fallback
    }
}
