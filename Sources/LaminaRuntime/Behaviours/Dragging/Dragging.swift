import LaminaGraphics
import LaminaScene
import LaminaSystem

/// How far a layer has been dragged, and how it goes on from there.
struct Dragging: Behaviour {
    struct State: Sendable {
        fileprivate var glides: PerAxis<Glide> = PerAxis(both: Glide(at: 0))
        fileprivate var hold: (grip: Grip, origin: Point)?
    }

    /// A release aims at where its speed would take it in this many seconds: with snap points, and without.
    static var foresight: (snapping: Double, free: Double) { (0.25, 0.1) }

    let node: Node

    init(of node: Node) { self.node = node }

    private var state: State {
        get { node.state.dragging ?? State() }
        nonmutating set { node.state.dragging = newValue }
    }

    /// Whether a finger can move it. An action can move any layer.
    var isDraggable: Bool { node.template.traits.contains(.dragging) }
    var isEnabled: Bool { isDraggable && node.flag(.dragEnabled) }
    var axes: DragAxes { node.word(.dragAxis) }
    var isHeld: Bool { state.hold != nil }
    var end: Time { max(state.glides.horizontal.end, state.glides.vertical.end) }
    var target: Point { Point { state.glides[$0].to } }

    private func bounds(_ axis: Axis) -> ClosedRange<Double> {
        let ends = node.point(axis == .horizontal ? .dragX : .dragY) ?? Point(-1e9, 1e9)
        return ends.min()...ends.max()
    }

    var snaps: [Point] {
        let numbers = Array(node.numbers(.dragSnap))
        let free = Point { axes.contains($0) ? 1 : 0 }
        return stride(from: 0, to: numbers.count, by: 2).map { Point(numbers[$0], numbers[$0 + 1]) * free }
    }

    func offset(_ axis: Axis) -> Double {
        guard let state = node.state.dragging else { return 0 }
        guard let hold = state.hold, axes.contains(axis) else { return state.glides[axis].value(in: node.moment) }
        // One that is caught outside its bounds is not pulled in at once.
        let bounds = bounds(axis)
        let origin = hold.origin[axis]
        let wanted = origin + hold.grip.travel(in: node.world)[axis]
        return wanted.clamped(min(bounds.lowerBound, origin), max(bounds.upperBound, origin))
    }

    /// In points a second, under the finger and after it.
    func velocity(_ axis: Axis) -> Double {
        guard let state = node.state.dragging else { return 0 }
        guard let hold = state.hold, axes.contains(axis) else { return state.glides[axis].velocity(in: node.moment) }
        let speed = hold.grip.velocity(in: node.world)[axis]
        let isBlocked = speed < 0 ? offset(axis) <= bounds(axis).lowerBound : offset(axis) >= bounds(axis).upperBound
        return isBlocked ? 0 : speed
    }

    /// How far the layer itself is moved.
    func movement(_ axis: Axis) -> Double { node.state.$dragging.exists && node.flag(.dragMoves) ? offset(axis) : 0 }

    private func jump(to offset: Point) { state.glides = PerAxis { Glide(at: offset[$0]) } }

    func grab(_ grip: Grip) {
        let origin = Point(along: offset)
        jump(to: origin)
        state.hold = (grip, origin)
    }

    /// Gives the index of the snap point that it heads for.
    func release(isFlung: Bool) -> Int? {
        guard let grip = state.hold?.grip else { return nil }
        let here = Point(along: offset)
        let free = Point { axes.contains($0) ? 1 : 0 }
        var velocity = isFlung ? grip.velocity(in: node.world) * free : .zero
        let snaps = snaps
        let aim = here + velocity * (snaps.isEmpty ? Self.foresight.free : Self.foresight.snapping)
        let index = snaps.indices.min { (snaps[$0] - aim).length < (snaps[$1] - aim).length }
        var goal = index.map { snaps[$0] } ?? aim
        for axis in Axis.allCases {
            let bounds = bounds(axis)
            if index == nil { goal[axis] = goal[axis].clamped(bounds.lowerBound, bounds.upperBound) }
            // Against a bound it was standing still, whatever the finger did.
            let isBlocked = velocity[axis] < 0 ? here[axis] <= bounds.lowerBound : here[axis] >= bounds.upperBound
            if isBlocked { velocity[axis] = 0 }
        }
        move(from: here, to: goal, velocity: velocity, timing: nil)
        return index
    }

    /// By any spring, it keeps its speed. With no timing it takes the one of its release.
    func send(to goal: Point, timing: Timing?) {
        let velocity = Point(along: velocity)
        move(from: Point(along: offset), to: goal, velocity: velocity, timing: timing)
        node.world.state.agenda.cancelSettling(of: node.id)
        node.world.invalidate()
    }

    private func move(from: Point, to: Point, velocity: Point, timing: Timing?) {
        let now = node.moment.now
        let own = node.template.dragSpring?.resolve(in: node)
        state.hold = nil
        state.glides = PerAxis { axis in
            if let timing {
                return Glide(from: from[axis], to: to[axis], timing: timing, velocity: velocity[axis], start: now)
            }
            return Glide(
                from: from[axis], to: to[axis], spring: own?.spring ?? .release, velocity: velocity[axis],
                tolerance: 0.1,
                start: now, writtenAs: own)
        }
    }

    func carryOver(from old: Dragging, in reload: Reload) {
        if old.node.state.$dragging.exists, isDraggable { jump(to: old.target) }
    }

    func listActivities(in list: ActivityList) {
        guard node.state.$dragging.exists else { return }
        let glide = state.glides.horizontal
        list.add(.glide, from: glide.start, to: end, of: node, by: glide.timing) { "drag" }
    }

    var inspected: [(String, JSON)] {
        isDraggable ? [("dragX", .number(offset(.horizontal))), ("dragY", .number(offset(.vertical)))] : []
    }
}

extension Node {
    var dragging: Dragging { Dragging(of: self) }
}
