import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Describes a gesture that a layer supports, and the properties that it drives.
package struct LayerGesture: Sendable {
    package enum Kind: Sendable {
        /// A drag. `bounds` has no entry for an unbounded axis.
        case drag(bounds: [Axis: ClosedRange<Double>], snaps: [Point], moves: Bool)
        case scroll(isPaged: Bool, deceleration: Deceleration)
        case sheet(detents: [Double])
    }

    /// The time in seconds over which the release velocity is projected to find the target, with and without snap
    /// points.
    package static var projectionTime: (snapping: Double, free: Double) { Dragging.projectionTime }

    package let source: LayerSource
    package let kind: Kind
    package private(set) var axes: [Axis] = []
    package private(set) var releaseSpring: Spring = .release
    package private(set) var drivenProperties: [GestureDrivenProperty] = []
    /// True if the gesture may drive more layers than were examined.
    package private(set) var isTruncated: Bool = false
    /// Descriptions in English of what the gesture's handlers do.
    package private(set) var handlers: [String] = []

    static let triggers: [Trigger] = [.drag, .release, .settle]

    static func all(of node: Node) -> [LayerGesture] {
        let detents = Array(node.numbers(.detents))
        let sheet = detents.isEmpty ? nil : LayerGesture(.sheet(detents: detents), of: node)
        return [drag(of: node), node.scrolling.flatMap(scroll), sheet].compactMap(\.self)
    }

    private init(_ kind: Kind, of node: Node) {
        self.kind = kind
        source = LayerSource(of: node)
        handlers = node.template.handlers.filter { Self.triggers.contains($0.trigger) }.map { $0.summary(on: node) }
    }

    private static func drag(of node: Node) -> LayerGesture? {
        let dragging = node.dragging
        let dragExpressions = node.template.bindings.filter { $0.property.definition.group == "drag" }.flatMap(
            \.components)
        guard dragging.isDraggable,
            dragExpressions.isEmpty || dragExpressions.contains(where: { !$0.location.file.isBuiltIn })
        else {
            return nil
        }
        let axes = Axis.allCases.filter(dragging.axes.contains)
        var bounds: [Axis: ClosedRange<Double>] = [:]
        for axis in axes {
            bounds[axis] = node.point(axis == .horizontal ? .dragX : .dragY).map { $0.min()...$0.max() }
        }
        let snaps = dragging.snapPoints
        var gesture = LayerGesture(.drag(bounds: bounds, snaps: snaps, moves: node.flag(.dragMoves)), of: node)
        gesture.releaseSpring = node.template.dragSpring?.resolve(in: node).spring ?? .release
        gesture.findDrivenProperties(node, along: axes) { axis in
            let side = node.world.scene.size[axis]
            let ends =
                snaps.map { $0[axis] } + [0] + (bounds[axis].map { [$0.lowerBound, $0.upperBound] } ?? [-side, side])
            return grid(from: ends.min() ?? 0, to: ends.max() ?? 0) + snaps.map { $0[axis] }
        } move: { axis, offset in
            dragging.animate(to: Point { $0 == axis ? offset : 0 }, timing: Timing(curve: .linear, duration: 0))
        }
        return gesture
    }

    /// Describes a scroller. Returns nil if it scrolls as any platform's does, drives nothing and has no handlers.
    private static func scroll(_ scrolling: Scrolling) -> LayerGesture? {
        let node = scrolling.node
        let (isPaged, deceleration): (Bool, Deceleration) = (node.flag(.paging), node.keyword(.deceleration))
        var gesture = LayerGesture(.scroll(isPaged: isPaged, deceleration: deceleration), of: node)
        gesture.releaseSpring = node.template.pageSpring?.resolve(in: node).spring ?? ScrollTrajectory.pageTurn
        gesture.findDrivenProperties(node, along: Axis.allCases.filter(scrolling.axes.contains)) { axis in
            let (side, range) = (node.size(axis), scrolling.range[axis])
            return grid(from: isPaged ? 0 : -(side / 2).rounded(), to: min(range, 2 * side)) + grid(from: 0, to: range)
        } move: { axis, offset in
            scrolling.setHypotheticalOffset(offset, along: axis)
        }
        return isPaged || deceleration != .normal || !gesture.drivenProperties.isEmpty || !gesture.handlers.isEmpty
            ? gesture : nil
    }

    private static func grid(from low: Double, to high: Double) -> [Double] {
        (0...64).map { low + (high - low) * Double($0) / 64 }
    }

    private mutating func findDrivenProperties(
        _ node: Node, along axes: [Axis], grid: (Axis) -> [Double], move: (Axis, Double) -> Void
    ) {
        var search = GestureDrivenPropertySearch(around: node)
        self.axes = axes
        drivenProperties = axes.flatMap { axis in
            search.drivenProperties(along: axis, over: Set(grid(axis) + [0]).sorted()) { move(axis, $0) }
        }
        isTruncated = search.isTruncated
    }
}
