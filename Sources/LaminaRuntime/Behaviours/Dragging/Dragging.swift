import LaminaGraphics
import LaminaModel

/// Tracks a layer's drag offset, both under the finger and as it settles after the release.
package struct Dragging: Behaviour {
    struct State: Sendable {
        fileprivate var animations: PerAxis<ScalarAnimation> = PerAxis(both: ScalarAnimation(at: 0))
        /// The drag in progress, with the offset at which it began.
        fileprivate var activeDrag: (grip: DragAnchor, origin: Point)?
    }

    /// How far ahead a release is projected at its velocity to choose a target, in seconds, with and without snap
    /// points.
    package static var projectionTime: (snapping: Double, free: Double) { (0.25, 0.1) }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node[.dragging] ?? State() }
        nonmutating set { node[.dragging] = newValue }
    }

    /// True if the user can drag the layer. Actions can set the drag offset of any layer.
    package var isDraggable: Bool { node.template.traits.contains(.dragging) }
    var isEnabled: Bool { isDraggable && node.flag(.dragEnabled) }
    package var axes: DragAxes { node.keyword(.dragAxis) }
    var isHeld: Bool { state.activeDrag != nil }
    /// The time at which the offset comes to rest.
    var end: Time { max(state.animations.horizontal.end, state.animations.vertical.end) }
    /// The offset at which the layer will come to rest.
    var target: Point { Point { state.animations[$0].to } }

    private func bounds(_ axis: Axis) -> ClosedRange<Double> {
        let ends = node.point(axis == .horizontal ? .dragX : .dragY) ?? Point(-1e9, 1e9)
        return ends.min()...ends.max()
    }

    package var snapPoints: [Point] {
        let numbers = node.numbers(.dragSnap)
        let axisMask = Point { axes.contains($0) ? 1 : 0 }
        return stride(from: 0, to: numbers.count, by: 2).map { Point(numbers[$0], numbers[$0 + 1]) * axisMask }
    }

    /// Returns the nearest of the evenly spaced snap points within the bounds, with its number along the drag's axis.
    private func regularSnapPoint(near goal: Point) -> (point: Point, index: Int)? {
        guard let distances = node.point(.dragSnapEvery), distances.min() > 1e-3 else { return nil }
        let counts = Point { axis in
            let least = (bounds(axis).lowerBound / distances[axis]).rounded(.up)
            let most = (bounds(axis).upperBound / distances[axis]).rounded(.down)
            return axes.contains(axis) ? (goal[axis] / distances[axis]).rounded().clamped(least, most) : 0
        }
        let point = Point { axis in
            guard axes.contains(axis) else { return goal[axis] }
            return (counts[axis] * distances[axis]).clamped(bounds(axis).lowerBound, bounds(axis).upperBound)
        }
        return (point, counts[axes == .y ? Axis.vertical : .horizontal].floored)
    }

    func offset(_ axis: Axis) -> Double {
        guard let state = node[.dragging] else { return 0 }
        guard let activeDrag = state.activeDrag, axes.contains(axis) else {
            return state.animations[axis].value(in: node.evaluation)
        }
        // A layer that is grabbed outside its bounds must not jump back inside them.
        let bounds = bounds(axis)
        let origin = activeDrag.origin[axis]
        let unclamped = origin + activeDrag.grip.travel(in: node.world)[axis]
        return unclamped.clamped(min(bounds.lowerBound, origin), max(bounds.upperBound, origin))
    }

    /// Returns the velocity in points per second, during the drag or after the release.
    func velocity(_ axis: Axis) -> Double {
        guard let state = node[.dragging] else { return 0 }
        guard let activeDrag = state.activeDrag, axes.contains(axis) else {
            return state.animations[axis].velocity(in: node.evaluation)
        }
        let speed = activeDrag.grip.velocity(in: node.world)[axis]
        let isBlocked = speed < 0 ? offset(axis) <= bounds(axis).lowerBound : offset(axis) >= bounds(axis).upperBound
        return isBlocked ? 0 : speed
    }

    /// Returns the translation that dragging applies to the layer itself, which is zero if `dragMoves` is off.
    func translation(_ axis: Axis) -> Double { node.has(.dragging) && node.flag(.dragMoves) ? offset(axis) : 0 }

    private func jump(to offset: Point) { state.animations = PerAxis { ScalarAnimation(at: offset[$0]) } }

    func beginDrag(_ grip: DragAnchor) {
        let origin = Point(along: offset)
        jump(to: origin)
        state.activeDrag = (grip, origin)
    }

    /// Ends the drag and starts settling. Returns the index of the chosen snap point, if there is one.
    func release(isFlung: Bool) -> Int? {
        guard let grip = state.activeDrag?.grip else { return nil }
        let currentOffset = Point(along: offset)
        let axisMask = Point { axes.contains($0) ? 1 : 0 }
        var velocity = isFlung ? grip.velocity(in: node.world) * axisMask : .zero
        let snapPoints = snapPoints
        let snaps = !snapPoints.isEmpty || node.template.declared.contains(.dragSnapEvery)
        let projected = currentOffset + velocity * (snaps ? Self.projectionTime.snapping : Self.projectionTime.free)
        let listed = snapPoints.indices.min {
            (snapPoints[$0] - projected).length < (snapPoints[$1] - projected).length
        }
        let regular = regularSnapPoint(near: projected)
        let index = listed ?? regular?.index
        var goal = listed.map { snapPoints[$0] } ?? regular?.point ?? projected
        for axis in Axis.allCases {
            let bounds = bounds(axis)
            if index == nil { goal[axis] = goal[axis].clamped(bounds.lowerBound, bounds.upperBound) }
            // A layer that is pressed against a bound has no velocity, however the finger moved.
            let isBlocked =
                velocity[axis] < 0 ? currentOffset[axis] <= bounds.lowerBound : currentOffset[axis] >= bounds.upperBound
            if isBlocked { velocity[axis] = 0 }
        }
        move(from: currentOffset, to: goal, velocity: velocity, timing: nil)
        return index
    }

    /// Animates the offset to `goal`. A spring keeps the current velocity. If `timing` is nil, the layer's release
    /// spring is used.
    package func animate(to goal: Point, timing: Timing?) {
        let velocity = Point(along: velocity)
        move(from: Point(along: offset), to: goal, velocity: velocity, timing: timing)
        node.world.state.eventQueue.cancelSettling(of: node.id)
    }

    private func move(from: Point, to: Point, velocity: Point, timing: Timing?) {
        let now = node.evaluation.now
        let customSpring = node.template.dragSpring?.resolve(in: node)
        state.activeDrag = nil
        state.animations = PerAxis { axis in
            if let timing {
                return ScalarAnimation(
                    from: from[axis], to: to[axis], timing: timing, velocity: velocity[axis], start: now)
            }
            return ScalarAnimation(
                from: from[axis], to: to[axis], spring: customSpring?.spring ?? .release, velocity: velocity[axis],
                tolerance: 0.1,
                start: now, writtenAs: customSpring)
        }
    }

    func carryOver(from old: Dragging, in reload: Reload) {
        if old.node.has(.dragging), isDraggable { jump(to: old.target) }
    }

    func listActivities(in list: ActivityCollector) {
        guard node.has(.dragging) else { return }
        let animation = state.animations.horizontal
        list.add(.glide, from: animation.start, to: end, of: node, by: animation.timing) { "drag" }
    }

    var inspectionFields: [(String, JSON)] {
        isDraggable ? [("dragX", .number(offset(.horizontal))), ("dragY", .number(offset(.vertical)))] : []
    }
}

extension Node {
    package var dragging: Dragging { Dragging(of: self) }
}

extension StateKey<Dragging.State> {
    static var dragging: Self { Self(.dragging) }
}
