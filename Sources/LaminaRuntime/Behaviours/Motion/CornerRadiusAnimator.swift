import LaminaGraphics
import LaminaModel

/// Animates changes of corner radius. A radius above half the shorter side is drawn as that half, so the animation runs
/// between capped values. Otherwise a pill shape would seem to snap.
struct CornerRadiusAnimator {
    let node: Node
    let binding: Binding
    let bindingIndex: Int

    private var isAnimating: Bool {
        node.state.motion.animations.contains {
            $0.targetIndex == bindingIndex && !$0.isOverAnimations && node.evaluation.now < $0.end
        }
    }

    /// Caps the radius while it animates, and detects jumps in it. The node's cached values must contain the declared
    /// radius.
    func apply() {
        guard node.evaluation.isCapturing, node.motion.needsCapture(binding) else {
            return isAnimating ? cap(by: largestSize) : ()
        }
        let declared = Array(node.caches.values[binding.range])
        defer { node.extraCaches.beforeEvent.radii = declared }
        let isBefore = node.evaluation.phase == .beforeEvent
        guard isBefore || isAnimating || declared != node.extraCaches.beforeEvent.radii else { return }
        cap(by: isBefore && !isAnimating ? node.size : largestSize)
        node.motion.detectJump(in: binding, bindingIndex: bindingIndex)
        if !isAnimating { node.caches.values.replaceSubrange(binding.range, with: declared) }
    }

    /// The displayed size or, along an axis on which the layer is growing, its final size.
    private var largestSize: Size {
        Size { node.size($0) + max(-node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: $0)), 0) }
    }

    private func cap(by size: Size) {
        for index in binding.range { node.caches.values[index] = min(node.caches.values[index], size.min() / 2) }
    }
}
