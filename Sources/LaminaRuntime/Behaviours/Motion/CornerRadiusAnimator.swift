import LaminaGraphics
import LaminaModel

/// Animates changes of corner radius. A radius above half the shorter side is drawn as that half, so the animation runs
/// between capped values. Otherwise a pill shape would seem to snap.
struct CornerRadiusAnimator {
    private let evaluator: PropertyEvaluator

    /// The evaluator's values must be the declared radius.
    init(_ evaluator: PropertyEvaluator) { self.evaluator = evaluator }

    private var node: Node { evaluator.node }

    private var isAnimating: Bool {
        node.motion.animations(of: evaluator.bindingIndex).contains { animation in
            node.evaluation.recordChange(from: animation.end, until: animation.end + Time(flicks: 1))
            return !animation.isOverAnimations && node.evaluation.now < animation.end
        }
    }

    /// Caps the radius while it animates.
    func apply() { if isAnimating { cap(by: largestSize) } }

    /// Records the capped radius, and after an event animates a jump in it.
    func detectJump() {
        let declared = node.words(in: evaluator.range)
        let isBefore = node.evaluation.phase == .beforeEvent
        // The two phases cap differently, so what is recorded after one event does not serve before the next.
        if !isBefore { node.evaluation.markProvisional() }
        guard isBefore || isAnimating || declared != node.extraCaches.beforeEvent.radii else { return }
        node.extraCaches.beforeEvent.radii = declared
        cap(by: isBefore && !isAnimating ? node.size : largestSize)
        ChangeDetector(node: node, bindingIndex: evaluator.bindingIndex).detectJump(in: evaluator.binding)
        if !isAnimating { node.setWords(declared, at: evaluator.offset) }
    }

    /// The displayed size or, along an axis on which the layer is growing, its final size.
    private var largestSize: Size {
        Size { node.size($0) + max(-node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: $0)), 0) }
    }

    private func cap(by size: Size) {
        for index in evaluator.range { node[word: index] = min(node[word: index], size.min() / 2) }
    }
}
