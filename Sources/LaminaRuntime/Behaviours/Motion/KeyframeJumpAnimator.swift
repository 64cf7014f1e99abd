import LaminaGraphics
import LaminaModel

/// Smooths the jump that an event causes in a running animation whose keyframes or timing are expressions.
struct KeyframeJumpAnimator {
    /// A binding's animated values before an event.
    struct Before {
        fileprivate let serial: Int
        /// The start times of the binding's animations. They distinguish a jump within a running animation from an
        /// animation that starts or ends, which `AnimationHandover` smooths.
        fileprivate let starts: [Time?]
        fileprivate let values: [Double]
    }

    let node: Node
    let binding: Binding
    let bindingIndex: Int

    /// Records the binding's animated values and, after an event, smooths any jump in them. The node's cached values
    /// must already include its explicit animations.
    func detectJump() {
        guard binding.isContinuous, binding.motion != nil else { return }
        let serial = node.world.scratch.capture.serialBefore
        let starts = binding.trackBindings.map { node.playback.startTime(of: $0.chain[0]) }
        let values = Array(node.caches.values[binding.range])
        let isDriven = node.playback.activeTrack(of: binding) != nil
        let before = node.extraCaches.beforeEvent.animated[bindingIndex]
        node.extraCaches.beforeEvent.animated[bindingIndex] =
            isDriven ? Before(serial: serial, starts: starts, values: values) : nil
        guard node.evaluation.phase == .afterEvent, isDriven, let before, before.serial == serial,
            before.starts == starts
        else { return }
        let differences = zip(before.values, values).map(-)
        guard differences.contains(where: { abs($0) > Motion.tolerance }),
            let timing = node.motion.timing(forStepIn: binding)
        else { return }
        node.state.motion.animations.append(
            AdditiveAnimation(
                targetIndex: bindingIndex, differences: differences, timing: timing, start: node.evaluation.now,
                isOverAnimations: true))
    }
}
