import LaminaGraphics
import LaminaModel

/// Implicit animation: turns the jumps that events cause in a node's properties into additive animations.
struct Motion: Behaviour {
    struct State: Sendable {
        var animations: [AdditiveAnimation] = []
    }

    /// The largest difference that does not count as a jump.
    static var tolerance: Double { 1e-7 }

    let node: Node

    init(of node: Node) { self.node = node }

    private var world: World { node.world }
    private var animations: [AdditiveAnimation] { node.state.motion.animations }

    /// The time at which the additive animations that hide jumps in explicit animations end.
    var endOverAnimations: Time { animations.filter(\.isOverAnimations).map(\.end).max() ?? .zero }

    /// Evaluates the bindings that may animate, so that they are recorded before an event or compared after it.
    func capture() {
        let now = world.now
        if animations.contains(where: { $0.end <= now }) { node.state.motion.animations.removeAll { $0.end <= now } }
        for (bindingIndex, binding) in node.template.bindings.enumerated() where !binding.isFixed {
            guard needsCapture(binding) || binding.property == .path else { continue }
            // The animated position is not needed here, and summing its additive animations is most of the work in a
            // long list.
            if binding.property.boxPart?.isSize == false, !animations.isEmpty, !binding.hasVariableTracks {
                PropertyEvaluator(node: node, binding: binding, bindingIndex: bindingIndex).detectChange()
            } else {
                node.evaluatedBinding(bindingIndex)
            }
        }
        if world.isDark || node.caches.appearanceOwner != nil { DefaultTextColor(node: node).detectChange() }
    }

    /// Returns true if a binding has to be captured around an event. This includes the frame of a layer that may exit,
    /// which keeps its earlier frame.
    func needsCapture(_ binding: Binding) -> Bool {
        guard binding.isContinuous, !binding.affectsBox else { return false }
        if binding.motion != nil || world.scratch.capture.timing != nil || !animations.isEmpty { return true }
        return node.template.hasEnterOrExit && binding.property.boxPart != nil
    }

    /// The node's frame just before the current event, without any animation applied.
    var frameBeforeEvent: Rect {
        let captured = node.extraCaches.beforeEvent.values
        let values = captured.isEmpty ? node.caches.values : captured
        return Rect(origin: Point(values[0], values[1]), size: Size(values[2], values[3]))
    }

    /// Returns the offset that additive animations currently add to a scalar property.
    func additiveOffset(at bindingIndex: Int) -> Double {
        animations.reduce(0) {
            $0 + ($1.targetIndex == bindingIndex ? $1.differences[0] * $1.remainder(in: node.evaluation) : 0)
        }
    }

    /// Returns the timing that animates a jump in this binding, or nil if it is not animated. Also extends the
    /// transaction's end time to cover that timing.
    func timing(forStepIn binding: Binding) -> Timing? {
        let transaction = world.scratch.capture
        guard !transaction.isInstant, let timing = binding.motion?.resolve(in: node) ?? transaction.timing,
            timing.length > .zero
        else {
            return nil
        }
        world.scratch.capture.motionEnd = max(world.scratch.capture.motionEnd, world.now + timing.length)
        return timing
    }

    /// Before an event, marks the binding as captured and returns false. After the event, returns whether it was
    /// marked.
    func markOrCheckCaptured(at bindingIndex: Int) -> Bool {
        let caches = node.extraCaches
        if caches.beforeEvent.serials.isEmpty {
            let serials = Array(repeating: 0, count: node.template.bindings.count)
            caches.beforeEvent = ValuesBeforeEvent(values: node.caches.values, serials: serials)
        }
        let serial = world.scratch.capture.serialBefore
        guard node.evaluation.phase == .beforeEvent else { return caches.beforeEvent.serials[bindingIndex] == serial }
        caches.beforeEvent.serials[bindingIndex] = serial
        return false
    }

    /// Records a binding's value and, after an event, starts an additive animation for any jump in it. The node's
    /// cached values must not include any animation yet.
    func detectJump(in binding: Binding, bindingIndex: Int) {
        guard needsCapture(binding) else { return }
        let caches = node.extraCaches
        let jump =
            markOrCheckCaptured(at: bindingIndex)
            ? Self.differences(caches.beforeEvent.values, node.caches.values, in: binding) : nil
        for index in binding.range { caches.beforeEvent.values[index] = node.caches.values[index] }
        guard var differences = jump else { return }
        if world.scratch.capture.isInstant { node.state.motion.animations.removeAll { $0.targetIndex == bindingIndex } }
        guard let timing = timing(forStepIn: binding) else { return }
        // Jumps at the same instant merge into one, however many actions cause them.
        let same = animations.lastIndex {
            $0.targetIndex == bindingIndex && $0.start == world.now && $0.timing == timing && !$0.isOverAnimations
        }
        if let same { differences = zip(differences, node.state.motion.animations.remove(at: same).differences).map(+) }
        guard differences.contains(where: { abs($0) > Self.tolerance }) else { return }
        node.state.motion.animations.append(
            AdditiveAnimation(targetIndex: bindingIndex, differences: differences, timing: timing, start: world.now))
    }

    /// Returns the old values minus the new ones, or nil if there is no jump.
    private static func differences(_ before: [Double], _ after: [Double], in binding: Binding) -> [Double]? {
        guard binding.range.contains(where: { abs(before[$0] - after[$0]) > tolerance }) else { return nil }
        return binding.range.map { before[$0] - after[$0] }
    }

    /// Adds the offsets of a binding's additive animations to the node's cached values.
    func applyAnimations(to binding: Binding, bindingIndex: Int, overAnimations: Bool) {
        let animations = animations
        for animationIndex in animations.indices
        where animations[animationIndex].targetIndex == bindingIndex
            && animations[animationIndex].isOverAnimations == overAnimations
        {
            let animation = animations[animationIndex]
            let remainder = animation.remainder(in: node.evaluation)
            for (index, difference) in animation.differences.enumerated() {
                node.caches.values[binding.offset + index] += difference * remainder
            }
            for (index, speed) in animation.velocities.enumerated() {
                node.caches.values[binding.offset + index] += speed * animation.drift(at: world.now)
            }
        }
    }

    /// Makes a change to what animates these nodes, and smooths any jump that it causes in their displayed values.
    static func withoutJump(_ nodes: [Node], timing: Timing, _ change: () -> Void) {
        guard let world = nodes.first?.world else { return change() }
        let before = nodes.map(\.motion.shownValues)
        change()
        world.invalidate()
        let after = nodes.map(\.motion.shownValues)
        for (index, node) in nodes.enumerated() {
            for (bindingIndex, binding) in node.template.bindings.enumerated() where binding.isContinuous {
                guard let differences = differences(before[index], after[index], in: binding) else { continue }
                let animation = AdditiveAnimation(
                    targetIndex: bindingIndex, differences: differences, timing: timing, start: world.now,
                    isOverAnimations: true)
                node.state.motion.animations.append(animation)
            }
        }
        world.invalidate()
    }

    private var shownValues: [Double] {
        for (bindingIndex, binding) in node.template.bindings.enumerated() where binding.isContinuous {
            node.evaluatedBinding(bindingIndex)
        }
        return node.caches.values
    }

    func carryOver(from old: Motion, in reload: Reload) {
        for var animation in old.animations where animation.end > world.now {
            let property = old.node.template.bindings[animation.targetIndex].property
            guard let bindingIndex = node.template.bindingIndex(of: property) else { continue }
            let binding = node.template.bindings[bindingIndex]
            guard !binding.isFixed, binding.count == animation.differences.count else { continue }
            animation.targetIndex = bindingIndex
            node.state.motion.animations.append(animation)
        }
    }

    func listActivities(in list: ActivityCollector) {
        for animation in animations where !animation.isOverAnimations {
            list.add(.motion, from: animation.start, to: animation.end, of: node, by: animation.timing) {
                let together = animations.filter { $0.start == animation.start }
                return together.map { node.template.bindings[$0.targetIndex].property.key }.joined(separator: ", ")
            }
        }
    }
}

extension Node {
    var motion: Motion { Motion(of: self) }

    /// Returns the position that the layer will have once its own implicit animations have ended.
    func restingPosition(_ axis: Axis) -> Double {
        position(axis) - motion.additiveOffset(at: LayerTemplate.bindingIndex(ofPosition: axis))
    }
}
