import LaminaGraphics
import LaminaScene

/// What a finger can do to a layer, and all that follows it.
package struct LayerGesture: Sendable {
    package enum Kind: Sendable {
        /// An axis that has no bounds is not among them.
        case drag(bounds: [Axis: ClosedRange<Double>], snaps: [Point], moves: Bool)
        case scroll(isPaged: Bool, deceleration: Deceleration)
        case sheet(detents: [Double])
    }

    /// A release aims at where its speed would take it in this many seconds.
    package static var foresight: (snapping: Double, free: Double) { Dragging.foresight }

    package let place: LayerPlace
    package let kind: Kind
    package private(set) var axes: [Axis] = []
    package private(set) var release: Spring = .release
    package private(set) var followers: [Follower] = []
    /// Whether more layers follow it than were looked at.
    package private(set) var isCut: Bool = false
    /// What its handlers do, in words.
    package private(set) var handlers: [String] = []

    static let triggers: [Trigger] = [.drag, .release, .settle]

    static func all(of node: Node) -> [LayerGesture] {
        let detents = Array(node.numbers(.detents))
        let sheet = detents.isEmpty ? nil : LayerGesture(.sheet(detents: detents), of: node)
        return [drag(of: node), node.scrolling.flatMap(scroll), sheet].compactMap(\.self)
    }

    private init(_ kind: Kind, of node: Node) {
        self.kind = kind
        place = LayerPlace(of: node)
        handlers = node.template.handlers.filter { Self.triggers.contains($0.trigger) }.map { $0.summary(on: node) }
    }

    private static func drag(of node: Node) -> LayerGesture? {
        let dragging = node.dragging
        let written = node.template.bindings.filter { $0.property.definition.group == "drag" }.flatMap(\.components)
        guard dragging.isDraggable, written.isEmpty || written.contains(where: { !$0.location.file.isBuiltIn }) else {
            return nil
        }
        let axes = Axis.allCases.filter(dragging.axes.contains)
        var bounds: [Axis: ClosedRange<Double>] = [:]
        for axis in axes {
            bounds[axis] = node.point(axis == .horizontal ? .dragX : .dragY).map { $0.min()...$0.max() }
        }
        let snaps = dragging.snaps
        var gesture = LayerGesture(.drag(bounds: bounds, snaps: snaps, moves: node.flag(.dragMoves)), of: node)
        gesture.release = node.template.dragSpring?.resolve(in: node).spring ?? .release
        gesture.follow(node, along: axes) { axis in
            let side = node.world.scene.size[axis]
            let ends =
                snaps.map { $0[axis] } + [0] + (bounds[axis].map { [$0.lowerBound, $0.upperBound] } ?? [-side, side])
            return grid(from: ends.min() ?? 0, to: ends.max() ?? 0) + snaps.map { $0[axis] }
        } move: { axis, offset in
            dragging.send(to: Point { $0 == axis ? offset : 0 }, timing: Timing(curve: .linear, duration: 0))
        }
        return gesture
    }

    /// Nil for one that scrolls as any platform's does, and that nothing follows.
    private static func scroll(_ scrolling: Scrolling) -> LayerGesture? {
        let node = scrolling.node
        let (isPaged, deceleration): (Bool, Deceleration) = (node.flag(.paging), node.word(.deceleration))
        var gesture = LayerGesture(.scroll(isPaged: isPaged, deceleration: deceleration), of: node)
        gesture.release = node.template.pageSpring?.resolve(in: node).spring ?? ScrollCourse.pageTurn
        gesture.follow(node, along: Axis.allCases.filter(scrolling.axes.contains)) { axis in
            let (side, range) = (node.size(axis), scrolling.range[axis])
            return grid(from: isPaged ? 0 : -(side / 2).rounded(), to: min(range, 2 * side)) + grid(from: 0, to: range)
        } move: { axis, offset in
            scrolling.suppose(offset, along: axis)
        }
        return isPaged || deceleration != .normal || !gesture.followers.isEmpty || !gesture.handlers.isEmpty
            ? gesture : nil
    }

    private static func grid(from low: Double, to high: Double) -> [Double] {
        (0...64).map { low + (high - low) * Double($0) / 64 }
    }

    private mutating func follow(
        _ node: Node, along axes: [Axis], grid: (Axis) -> [Double], move: (Axis, Double) -> Void
    ) {
        var search = FollowerSearch(around: node)
        self.axes = axes
        followers = axes.flatMap { axis in
            search.followers(along: axis, over: Set(grid(axis) + [0]).sorted()) { move(axis, $0) }
        }
        isCut = search.isCut
    }
}
