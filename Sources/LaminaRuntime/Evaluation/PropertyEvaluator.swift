import LaminaGraphics
import LaminaModel

/// Evaluates the displayed value of one property: its base value plus any additive animations, unless a keyframe
/// animation, a sequence or a screen transition overrides it.
struct PropertyEvaluator {
    let node: Node
    let binding: Binding
    let bindingIndex: Int

    @inline(never) func run() {
        guard binding.count > 0 else { return evaluateText() }
        evaluateBaseValue()
        let isSequenced = node.state.$sequenceTracks.exists
        if isSequenced { node.sequenceTracks.apply(to: binding, bindingIndex: bindingIndex, followingProgress: true) }
        if binding.property == .radius {
            CornerRadiusAnimator(node: node, binding: binding, bindingIndex: bindingIndex).apply()
        } else if node.evaluation.isCapturing {
            node.motion.detectJump(in: binding, bindingIndex: bindingIndex)
        }
        guard
            !node.state.motion.animations.isEmpty || !binding.trackBindings.isEmpty || node.role == .screen
                || isSequenced
        else { return }
        node.motion.applyAnimations(to: binding, bindingIndex: bindingIndex, overAnimations: false)
        if !binding.trackBindings.isEmpty { node.playback.drive(binding) }
        if binding.hasVariableTracks, node.evaluation.isCapturing {
            KeyframeJumpAnimator(node: node, binding: binding, bindingIndex: bindingIndex).detectJump()
        }
        if isSequenced { node.sequenceTracks.apply(to: binding, bindingIndex: bindingIndex, followingProgress: false) }
        if let entry = node.entry, let values = entry.applyingTransitions(to: binding) {
            node.caches.values.replaceSubrange(binding.range, with: values)
        }
        node.motion.applyAnimations(to: binding, bindingIndex: bindingIndex, overAnimations: true)
        for index in binding.range { node.caches.values[index] = sanitized(node.caches.values[index]) }
    }

    /// Does only the part of `run` that detects a change of the base value across an event, and leaves the property
    /// dirty.
    func detectChange() {
        let stamp = node.caches.stamps[bindingIndex]
        guard !node.state.$sequenceTracks.exists, !node.evaluation.validate(stamp) else {
            node.evaluatedBinding(bindingIndex)
            return
        }
        node.memoize(slot: bindingIndex) {
            evaluateBaseValue()
            node.motion.detectJump(in: binding, bindingIndex: bindingIndex)
        }
        node.caches.stamps[bindingIndex] = .dirty
    }

    /// Evaluates the property as the scene file, inheritance or layout gives it, before any animation.
    private func evaluateBaseValue() {
        let offset = binding.offset
        if let (axis, isSize) = binding.property.boxPart {
            node.caches.values[offset] = sanitized(node.sizing.baseValue(of: binding, axis: axis, isSize: isSize))
        } else if binding.components.isEmpty {
            let inherited = node.parent?.owner(of: binding.property)?.numbers(binding.property)
            let source = inherited.map(Array.init) ?? binding.property.definition.defaultValue ?? [0]
            for index in 0..<binding.count { node.caches.values[offset + index] = source[index % source.count] }
        } else if binding.containsColors {
            for (index, component) in binding.components.enumerated() {
                let color = component.color(in: node).premultiplied
                for channel in 0..<4 { node.caches.values[offset + 4 * index + channel] = color[channel] }
            }
        } else {
            for index in 0..<binding.count {
                node.caches.values[offset + index] = sanitized(binding.components[index].number(in: node))
            }
        }
    }

    /// Clamps a value to the property's range. NaN, as from 0 / 0, counts as 0.
    private func sanitized(_ value: Double) -> Double {
        (value.isNaN ? 0 : value).clamped(binding.minimum, binding.maximum)
    }

    private func evaluateText() {
        guard let expression = binding.components.first else { return }
        let text = expression.text(in: node)
        node.extraCaches.texts[binding.property] = text
        if binding.property == .path { Morph(of: node)?.evaluate(binding, bindingIndex: bindingIndex, data: text) }
    }
}

extension AnimationTrack {
    /// Interpolates the keyframes at `position` and calls `write` with each of the binding's numbers. A keyframe with
    /// fewer values than the binding repeats them.
    @inline(__always)
    func blend(
        at position: KeyframePosition, _ binding: Binding, in node: Node, write: (_ index: Int, _ value: Double) -> Void
    ) {
        let from = keyframes[position.index]
        let to = keyframes[position.index + 1]
        let fraction = binding.isContinuous ? position.progress : position.progress < 0.5 ? 0 : 1
        for index in 0..<(binding.containsColors ? binding.count / 4 : binding.count) {
            let start = from[index < from.count ? index : index % from.count]
            let end = to[index < to.count ? index : index % to.count]
            if binding.containsColors {
                let color =
                    start.color(in: node).premultiplied * (1 - fraction) + end.color(in: node).premultiplied * fraction
                for channel in 0..<4 { write(4 * index + channel, color[channel]) }
            } else {
                write(index, start.number(in: node) * (1 - fraction) + end.number(in: node) * fraction)
            }
        }
    }
}
