import LaminaGraphics
import LaminaModel

/// Smooths the jump that an event causes in a running animation whose keyframes or timing are expressions.
struct KeyframeJumpAnimator {
    /// A binding's animated values before an event.
    struct Before {
        /// The start times of the binding's animations. They distinguish a jump within a running animation from an
        /// animation that starts or ends, which `AnimationHandover` smooths.
        fileprivate let starts: [Time?]
        fileprivate let values: [Double]
    }

    /// An evaluator whose values do not include any animation yet.
    let evaluator: PropertyEvaluator

    /// Records the binding's animated values and, after an event, smooths any jump in them.
    func detectJump() {
        let (node, binding, bindingIndex) = (evaluator.node, evaluator.binding, evaluator.bindingIndex)
        let before = node.extraCaches.beforeEvent.animated.removeValue(forKey: bindingIndex)
        guard node.playback.activeTrack(of: binding) != nil else { return }
        evaluator.applyImplicitAndKeyframeAnimations()
        let starts = binding.trackBindings.map { node.playback.startTime(of: $0.chain[0]) }
        let values = node.words(in: evaluator.range)
        node.extraCaches.beforeEvent.animated[bindingIndex] = Before(starts: starts, values: values)
        guard node.isComparedWithRecord, let before, before.starts == starts else { return }
        let differences = zip(before.values, values).map { $0 - $1 }
        guard differences.contains(where: { abs($0) > Motion.tolerance }),
            let timing = node.motion.timing(forStepIn: binding)
        else { return }
        node.motion.add(
            AdditiveAnimation(
                targetIndex: bindingIndex, differences: differences, timing: timing, start: node.evaluation.now,
                isOverAnimations: true))
    }
}
