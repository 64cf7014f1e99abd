import LaminaGraphics
import LaminaScene

/// A radius past half the shorter side draws as that half. So it eases from and to that, or a pill would snap.
struct RadiusSteps {
    let node: Node
    let binding: Binding
    let place: Int

    private var isEasing: Bool {
        node.state.motion.easings.contains { $0.place == place && !$0.isOverAnimations && node.moment.now < $0.end }
    }

    /// The node's values hold the radius as it is written.
    func apply() {
        guard node.moment.isLooking, node.motion.mayEase(binding) else { return isEasing ? cap(by: largestSize) : () }
        let written = Array(node.caches.values[binding.range])
        defer { node.extraCaches.beforeEvent.radii = written }
        let isBefore = node.moment.phase == .beforeEvent
        guard isBefore || isEasing || written != node.extraCaches.beforeEvent.radii else { return }
        cap(by: isBefore && !isEasing ? node.size : largestSize)
        node.motion.noticeStep(in: binding, place: place)
        if !isEasing { node.caches.values.replaceSubrange(binding.range, with: written) }
    }

    /// The one on show, or the one that it is growing to.
    private var largestSize: Size {
        Size { node.size($0) + max(-node.motion.easedAmount(at: LayerTemplate.place(ofSize: $0)), 0) }
    }

    private func cap(by size: Size) {
        for index in binding.range { node.caches.values[index] = min(node.caches.values[index], size.min() / 2) }
    }
}
