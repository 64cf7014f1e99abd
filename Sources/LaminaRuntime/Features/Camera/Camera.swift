import LaminaGraphics
import LaminaModel

/// The part of the scene that an export shows. It has the scene's shape, and stays inside it. Only the root has one.
struct Camera: Behaviour {
    struct State: Sendable {
        /// The view's left, its top and its share of the scene's width. Moving these in a line keeps it in the scene.
        fileprivate var goal: SIMD3<Double> = SIMD3(0, 0, 1)
        fileprivate var animations: [AdditiveAnimation] = []
    }

    private static var maxScale: Double { 100 }

    private let root: Node

    init?(of node: Node) {
        guard node.role == .root else { return nil }
        root = node
    }

    private var state: State { root[.camera] ?? State() }
    private var size: Size { root.world.scene.size }

    var view: Rect {
        var numbers = state.goal
        for animation in state.animations {
            let weights = animation.weights(in: root.evaluation)
            for index in 0..<3 { numbers[index] += animation.offset(index, by: weights) }
        }
        // A spring may overshoot.
        return view(at: Point(numbers.x, numbers.y), share: numbers.z)
    }

    private func view(at origin: Point, share: Double) -> Rect {
        let extent = size * share.clamped(0.5 / Self.maxScale, 1)
        return Rect(origin: origin.clamped(lowerBound: .zero, upperBound: size - extent), size: extent)
    }

    /// Centres the view on an area. Without a scale, the area fills it.
    func move(to area: Rect, scale: Double?, by timing: Timing) {
        let fittingShare = (area.size / size).max()
        let share = (scale.map { 1 / max($0, 1) } ?? fittingShare).clamped(1 / Self.maxScale, 1)
        let origin = view(at: area.center - size * share / 2, share: share).minimum
        var state = state
        let jump = state.goal - SIMD3(origin.x, origin.y, share)
        state.goal -= jump
        if timing.length > .zero {
            state.animations.addJump(of: 0, count: 3, by: timing, in: root.evaluation) { jump[$0] }
        } else {
            state.animations = []
        }
        root[.camera] = state
    }

    func carryOver(from old: Camera, in reload: Reload) { root[.camera] = old.root[.camera] }

    func listActivities(in list: ActivityCollector) {
        for animation in state.animations {
            list.addTitled(.motion, from: animation.start, to: animation.end, of: root, by: animation.timing) {
                "camera"
            }
        }
    }
}

extension StateKey<Camera.State> {
    fileprivate static let camera: Self = Self()
}
