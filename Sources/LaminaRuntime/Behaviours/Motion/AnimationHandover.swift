import LaminaGraphics
import LaminaModel

/// Transfers some of a node's properties from one animation to another, or back to the layer's own values. The
/// properties continue from their displayed values and velocities.
struct AnimationHandover {
    /// The displayed value and velocity of one binding.
    private struct Sample {
        let bindingIndex: Int
        let values: [Double]
        let velocities: [Double]
    }

    private let node: Node
    private var before: [Sample] = []
    private var path: (binding: Binding, shown: Path)?

    /// Records the displayed values of the matching properties. Call this before the change.
    init(of node: Node, where isHandedOver: (Binding) -> Bool) {
        self.node = node
        for (bindingIndex, binding) in node.template.bindings.enumerated()
        where binding.isContinuous && isHandedOver(binding) {
            before.append(
                Sample(
                    bindingIndex: bindingIndex, values: values(at: bindingIndex),
                    velocities: velocities(at: bindingIndex)))
        }
        if let morph = Morph(of: node), morph.isAnimated, isHandedOver(morph.binding), let shown = morph.shown {
            path = (morph.binding, shown)
        }
    }

    private func values(at bindingIndex: Int) -> [Double] {
        node.words(in: node.evaluatedBinding(bindingIndex).range)
    }

    /// Returns the velocities that animations give a binding. The velocity of the binding's own expression is left out,
    /// because it is the same before and after.
    private func velocities(at bindingIndex: Int) -> [Double] {
        let binding = node.template.bindings[bindingIndex]
        var velocities = [Double](repeating: 0, count: binding.count)
        let driven = node.playback.drivenValues(of: binding)
        if let driven, let later = node.playback.drivenValues(of: binding, ahead: .finiteDifferenceStep) {
            velocities = zip(later, driven).map { ($0 - $1) / Time.finiteDifferenceStep.seconds }
        }
        for animation in node.motion.animations(of: bindingIndex) where animation.isOverAnimations || driven == nil {
            for index in velocities.indices { velocities[index] += animation.velocity(index, at: node.world.now) }
        }
        return velocities
    }

    /// Removes the offsets left by earlier handovers, because the recorded values already include them.
    func clear() {
        if path != nil { node[.morph]?.handover = nil }
        node.motion.removeAnimations { animation in
            animation.isOverAnimations && before.contains { $0.bindingIndex == animation.targetIndex }
        }
    }

    /// Starts the animations that bridge from the recorded values. Call this after making the change.
    func finish(by timing: (Binding) -> Timing) {
        if let path { Morph(of: node)?.beginHandover(from: path.shown, by: timing(path.binding)) }
        for old in before {
            let differences = zip(old.values, values(at: old.bindingIndex)).map(-)
            var animation = AdditiveAnimation(
                targetIndex: old.bindingIndex, differences: differences,
                timing: timing(node.template.bindings[old.bindingIndex]),
                start: node.world.now, isOverAnimations: true)
            if old.velocities.contains(where: { $0 != 0 }) {
                let velocities = velocities(at: old.bindingIndex)
                animation.velocityJumps = velocities.indices.map {
                    old.velocities[$0] - velocities[$0] - animation.velocity($0, at: animation.start)
                }
            }
            guard !animation.velocityJumps.isEmpty || differences.contains(where: { abs($0) > Motion.tolerance }) else {
                continue
            }
            node.motion.add(animation)
        }
    }
}
