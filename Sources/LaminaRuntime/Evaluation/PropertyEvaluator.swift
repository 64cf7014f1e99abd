import LaminaGraphics
import LaminaModel

/// Evaluates the displayed value of one property: its base value plus any additive animations, unless a keyframe
/// animation, a sequence or a screen transition overrides it.
struct PropertyEvaluator {
    let node: Node
    let binding: Binding
    let bindingIndex: Int
    /// The first of the node's words that receive the values.
    let offset: Int

    /// With `isForScratch`, the values go to the node's scratch area, and its cached ones stay as they are.
    @inline(__always) init(node: Node, binding: Binding, bindingIndex: Int, isForScratch: Bool = false) {
        self.node = node
        self.binding = binding
        self.bindingIndex = bindingIndex
        offset = binding.offset + (isForScratch ? node.slots.scratchValues : 0)
    }

    var range: Range<Int> { offset..<offset + binding.count }
    @inline(__always) private var isSequenced: Bool { node.archetype.isSequenced && node.has(.sequenceTracks) }

    @inline(__always) func run() {
        guard binding.count > 0 else { return evaluateText() }
        evaluateOwnValue()
        let mayAnimate = node.motion.mayAnimate(bindingIndex)
        guard mayAnimate || !binding.trackBindings.isEmpty || node.role == .screen || isSequenced else { return }
        applyAnimations()
    }

    @inline(__always) private func applyAnimations() {
        if binding.property == .radius { CornerRadiusAnimator(self).apply() }
        let hasAnimationsOnTop = applyImplicitAndKeyframeAnimations()
        if isSequenced { node.sequenceTracks.apply(self, followingProgress: false) }
        if node.role == .screen, let values = node.entry?.applyingTransitions(to: binding) {
            node.setWords(values, at: offset)
        }
        if hasAnimationsOnTop { Motion.applyAnimations(to: bindingIndex, of: node, at: offset, overAnimations: true) }
        for index in range { node[word: index] = sanitized(node[word: index]) }
    }

    /// Evaluates the value in which a jump is hidden: the base value, or that of a sequence which follows a progress.
    @inline(__always) func evaluateOwnValue() {
        evaluateBaseValue()
        if isSequenced { node.sequenceTracks.apply(self, followingProgress: true) }
    }

    /// Returns true if there are additive animations that have yet to be applied on top.
    @inline(__always) @discardableResult func applyImplicitAndKeyframeAnimations() -> Bool {
        let hasAnimationsOnTop = Motion.applyAnimations(to: bindingIndex, of: node, at: offset, overAnimations: false)
        if !binding.trackBindings.isEmpty { node.playback.drive(binding, at: offset) }
        return hasAnimationsOnTop
    }

    /// Evaluates the property as the scene file, inheritance or layout gives it, before any animation.
    @inline(__always) private func evaluateBaseValue() {
        guard let (axis, isSize) = binding.property.boxPart else { return evaluateComponents() }
        node[word: offset] = sanitized(node.sizing.baseValue(of: binding, axis: axis, isSize: isSize))
    }

    private func evaluateComponents() {
        if binding.components.isEmpty {
            let inherited = node.parent?.owner(of: binding.property)?.numbers(binding.property)
            let source = inherited ?? binding.property.definition.defaultValue ?? [0]
            for index in 0..<binding.count { node[word: offset + index] = source[index % source.count] }
        } else if binding.containsColors {
            for (index, component) in binding.components.enumerated() {
                let color = component.color(in: node).premultiplied
                for channel in 0..<4 { node[word: offset + 4 * index + channel] = color[channel] }
            }
        } else {
            for index in 0..<binding.count {
                node[word: offset + index] = sanitized(binding.components[index].number(in: node))
            }
        }
    }

    private func sanitized(_ value: Double) -> Double { node.archetype.plans[bindingIndex].sanitized(value) }

    private func evaluateText() {
        guard let expression = binding.components.first else { return }
        let text = expression.text(in: node)
        node.extraCaches.texts[binding.property] = text
        if binding.property == .path { Morph(of: node)?.evaluate() }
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
