import LaminaGraphics
import LaminaScene

/// Eases away the step that an event makes in a running animation whose keyframes or timing are formulas.
struct KeyframeSteps {
    struct Before {
        fileprivate let serial: Int
        /// The starts tell a step in a running animation from one that begins or ends, which a `Handover` eases.
        fileprivate let starts: [Time?]
        fileprivate let values: [Double]
    }

    let node: Node
    let binding: Binding
    let place: Int

    /// The node's values hold what its animations make of the binding.
    func notice() {
        guard binding.isContinuous, binding.motion != nil else { return }
        let serial = node.world.scratch.look.serialBefore
        let starts = binding.drivers.map { node.playback.startTime(of: $0.chain[0]) }
        let values = Array(node.caches.values[binding.range])
        let isDriven = node.playback.leadingTrack(of: binding) != nil
        let before = node.extraCaches.beforeEvent.animated[place]
        node.extraCaches.beforeEvent.animated[place] =
            isDriven ? Before(serial: serial, starts: starts, values: values) : nil
        guard node.moment.phase == .afterEvent, isDriven, let before, before.serial == serial, before.starts == starts
        else { return }
        let differences = zip(before.values, values).map(-)
        guard differences.contains(where: { abs($0) > Motion.tolerance }),
            let timing = node.motion.timing(forStepIn: binding)
        else { return }
        node.state.motion.easings.append(
            Easing(
                place: place, differences: differences, timing: timing, start: node.moment.now, isOverAnimations: true))
    }
}
