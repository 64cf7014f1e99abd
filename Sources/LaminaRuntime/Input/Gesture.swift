import LaminaGraphics
import LaminaModel

/// A recognised one-finger gesture, such as a drag or a scroll. It never changes, so snapshots can share it.
protocol Gesture: AnyObject, Sendable {
    var target: NodeID { get }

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
}

/// Decides when a finger becomes one kind of `Gesture`. A feature registers it through `InputHooks`.
protocol GestureRecognizer: AnyObject, Sendable {
    var priority: GestureArena.Priority { get }

    /// Returns true if the node offers this gesture. A press on such a node goes to it and its ancestors, and not to
    /// the layers behind it.
    func isOffered(by node: Node) -> Bool
    /// Returns a gesture that begins at touch down, if there is one.
    func claimAtPress(among chain: [Node]) -> (any Gesture)?
    /// Returns a gesture that begins after a long press, if there is one.
    func claimAtLongPress(among chain: [Node]) -> (any Gesture)?
    /// Returns a gesture that begins ahead of all others, as soon as the finger has moved by `GestureArena.earlySlop`.
    func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)?
    /// Returns a gesture if this recognizer wants the finger on `node`. Each layer of the chain is asked, innermost
    /// first, and the first claim wins.
    func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)?
}

extension GestureRecognizer {
    func claimAtPress(among chain: [Node]) -> (any Gesture)? { nil }
    func claimAtLongPress(among chain: [Node]) -> (any Gesture)? { nil }
    func claimEarly(among hits: [Node], start: Point, travel: Point) -> (any Gesture)? { nil }
    func claim(_ node: Node, in arena: inout GestureArena) -> (any Gesture)? { nil }
}

/// Decides which gesture gets a finger that has started to move.
package struct GestureArena {
    /// The order in which recognizers are asked about one layer. Earlier cases come first.
    enum Priority: Comparable { case content, listItem, layer, navigation, scrolling }

    /// The touch slop: the distance in points that a finger moves before an early claim, and before any other claim.
    package static var earlySlop: Double { 3 }
    static var slop: Double { 8 }

    /// The frontmost layer that captures the pointer, followed by its ancestors.
    let chain: [Node]
    /// The finger's offset since touch down, in scene coordinates. It is mirrored for a layer that runs right to left.
    var travel: Point
    /// The gesture that wins if no layer makes a claim.
    var fallback: (any Gesture)?

    var axis: Axis { travel.mainAxis }

    var direction: Direction {
        switch axis {
        case .horizontal: travel.x < 0 ? .left : .right
        case .vertical: travel.y < 0 ? .up : .down
        }
    }

    /// Returns the first gesture that a recognizer claims.
    static func firstClaim(_ claim: (any GestureRecognizer) -> (any Gesture)?) -> (any Gesture)? {
        for recognizer in Features.gestureRecognizers { if let gesture = claim(recognizer) { return gesture } }
        return nil
    }

    var winner: (any Gesture)? {
        var arena = self
        for node in chain {
            arena.travel = node.archetype.mirroring.logical(travel)
            if let gesture = Self.firstClaim({ $0.claim(node, in: &arena) }) { return gesture }
        }
        return arena.fallback
    }
}
