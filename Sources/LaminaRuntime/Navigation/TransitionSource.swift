import LaminaGraphics
import LaminaModel

/// The geometry of the layer whose tap started a transition, in the coordinates of the stack's host.
struct TransitionSource: Sendable {
    private var box: Rect = Rect(size: .zero)
    private var radius: Double = 0
    /// The distance from the centre of `box` to the farthest corner of the host.
    private var reach: Double = 0

    init() {}

    /// Measures the sender. If there is none, as in a script, the source is a small box in the middle of the host.
    init(_ sender: Node?, in host: Node) {
        box = Rect(origin: host.size * 0.4, size: host.size * 0.2)
        let toScene = host.placement.projection()
        if let sender, !sender.isUnmounted, sender.role != .root, toScene.isInvertible,
            !sender.placement.sceneBounds.isEmpty
        {
            box = toScene.inverse.apply(to: sender.placement.sceneBounds)
            radius = sender.style.box.largestRadius * box.size.x / max(sender.size(.horizontal), 1e-9)
        }
        reach = Rect(size: host.size).corners.map { ($0 - box.center).length }.max() ?? 0
    }

    subscript(part: SourcePart) -> Double {
        switch part {
        case .x: box.minimum.x
        case .y: box.minimum.y
        case .width: box.size.x
        case .height: box.size.y
        case .radius: radius
        case .reach: reach
        }
    }
}
