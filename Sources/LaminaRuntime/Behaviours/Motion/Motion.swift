import LaminaGraphics
import LaminaModel

extension StateKey<[AdditiveAnimation]> {
    fileprivate static var additiveAnimations: Self { Self(.additiveAnimations) }
}

/// Implicit animation: holds the additive animations that hide the jumps in a node's properties.
struct Motion: Behaviour {
    /// The largest difference that does not count as a jump.
    static var tolerance: Double { 1e-7 }

    let node: Node

    init(of node: Node) { self.node = node }

    private var world: World { node.world }

    // MARK: Reading

    /// All animations of the node. Some may have ended.
    var animations: [AdditiveAnimation] { node[.additiveAnimations] ?? [] }

    /// Returns all animations, but makes the reader depend only on those of one binding.
    @inline(__always) private func animations(dependingOn bindingIndex: Int) -> [AdditiveAnimation]? {
        node.recordRead(of: .animations(bindingIndex))
        return node.state.keyed.read(.additiveAnimations) { copy $0 }
    }

    func animations(of bindingIndex: Int) -> [AdditiveAnimation] {
        animations(dependingOn: bindingIndex)?.filter { $0.targetIndex == bindingIndex } ?? []
    }

    @inline(__always) func mayAnimate(_ bindingIndex: Int) -> Bool {
        node.recordRead(of: .animations(bindingIndex))
        return node.state.keyed.contains(.additiveAnimations)
    }

    /// The time at which the additive animations that hide jumps in explicit animations end.
    var endOverAnimations: Time { animations.filter { $0.isOverAnimations }.map { $0.end }.max() ?? .zero }

    /// Returns the offset that additive animations currently add to a scalar property.
    func additiveOffset(at bindingIndex: Int) -> Double {
        animations(of: bindingIndex).reduce(0) { $0 + $1.offset(0, in: node.evaluation) }
    }

    /// Adds the offsets of one kind of a binding's animations to the words at `offset`, and returns true if it has any
    /// of the other kind.
    @inline(__always) @discardableResult static func applyAnimations(
        to bindingIndex: Int, of node: Node, at offset: Int, overAnimations: Bool
    ) -> Bool {
        var hasOtherKind = false
        guard let animations = node.motion.animations(dependingOn: bindingIndex) else { return false }
        for position in 0..<animations.count where animations[position].targetIndex == bindingIndex {
            guard animations[position].isOverAnimations == overAnimations else {
                hasOtherKind = true
                continue
            }
            if let spring = animations[position].scalarSpring {
                node[word: offset] += spring.offset(in: node.evaluation)
                continue
            }
            let weights = animations[position].weights(in: node.evaluation)
            for index in 0..<animations[position].count {
                node[word: offset &+ index] += animations[position].offset(index, by: weights)
            }
        }
        return hasOtherKind
    }

    // MARK: Changing

    @inline(__always) private func update(_ bindingIndex: Int, _ change: (inout [AdditiveAnimation]) -> Void) {
        node.update(.additiveAnimations, from: [], change)
        node.recordWrite(to: .animations(bindingIndex))
    }

    func add(_ animation: AdditiveAnimation) {
        let now = world.now
        update(animation.targetIndex) { animations in
            animations.removeAll { $0.end <= now }
            animations.append(animation)
        }
    }

    func removeAnimations(where isRemoved: (AdditiveAnimation) -> Bool) {
        for target in (node.state.keyed.read(.additiveAnimations) { copy $0 } ?? []).filter(isRemoved).map({
            $0.targetIndex
        }) {
            update(target) { animations in animations.removeAll { $0.targetIndex == target && isRemoved($0) } }
        }
    }

    /// Returns the timing that animates a jump in this binding, or nil if it is not animated. Also extends the
    /// transaction's end time to cover that timing.
    func timing(forStepIn binding: Binding) -> Timing? {
        guard !world.scratch.capture.isInstant else { return nil }
        // A timing is read only when there is a jump, so a record does not go out of date with it.
        let own = node.evaluation.reading(as: .none) { binding.motion?.chosen(in: node)?.resolve(in: node) }
        guard let timing = own ?? world.scratch.capture.timing, case let length = timing.length, length > .zero
        else { return nil }
        world.scratch.capture.motionEnd = max(world.scratch.capture.motionEnd, world.now + length)
        return timing
    }

    /// Animates a jump that the current event has caused. `difference` gives the old value minus the new one.
    func hideJump(in binding: Binding, bindingIndex: Int, _ difference: (Int) -> Double) {
        guard !world.scratch.capture.isInstant else { return removeAnimations { $0.targetIndex == bindingIndex } }
        guard let timing = timing(forStepIn: binding) else { return }
        update(bindingIndex) {
            $0.addJump(of: bindingIndex, count: binding.count, by: timing, in: node.evaluation, difference)
        }
    }

    /// Makes a jump part of a merged spring, as most jumps in a busy list are. Returns false if there is none.
    @inline(__always) func absorb(_ jump: Double, in bindingIndex: Int, by spring: UndelayedSpring) -> Bool {
        guard !world.scratch.capture.isInstant, node.state.keyed.contains(.additiveAnimations) else { return false }
        var end: Time?
        update(bindingIndex) { end = $0.absorbJump(of: bindingIndex, by: spring, in: node.evaluation) { _ in jump } }
        if let end { world.scratch.capture.motionEnd = max(world.scratch.capture.motionEnd, end) }
        return end != nil
    }

    /// Makes a change to what animates these nodes, and smooths any jump that it causes in their displayed values.
    static func withoutJump(_ nodes: [Node], timing: Timing, _ change: () -> Void) {
        withoutJump(nodes, timing: { _, _ in timing }, change)
    }

    /// Does the same with a timing for each property, which is asked for after the change.
    static func withoutJump(_ nodes: [Node], timing: (Property, Node) -> Timing, _ change: () -> Void) {
        let before = nodes.map { $0.motion.shownValues }
        change()
        let after = nodes.map { $0.motion.shownValues }
        for (index, node) in nodes.enumerated() {
            for (bindingIndex, binding) in node.template.bindings.enumerated() where binding.isContinuous {
                let differences = binding.range.map { before[index][$0] - after[index][$0] }
                guard differences.contains(where: { abs($0) > tolerance }) else { continue }
                node.motion.add(
                    AdditiveAnimation(
                        targetIndex: bindingIndex, differences: differences, timing: timing(binding.property, node),
                        start: node.world.now,
                        isOverAnimations: true))
            }
        }
    }

    private var shownValues: [Double] {
        for (bindingIndex, binding) in node.template.bindings.enumerated() where binding.isContinuous {
            node.evaluatedBinding(bindingIndex)
        }
        return node.words(in: node.template.initialValues.indices)
    }

    // MARK: Behaviour

    func carryOver(from old: Motion, in reload: Reload) {
        for var animation in old.animations where animation.end > world.now {
            let property = old.node.template.bindings[animation.targetIndex].property
            guard let bindingIndex = node.template.bindingIndex(of: property) else { continue }
            let binding = node.template.bindings[bindingIndex]
            guard !binding.isFixed, binding.count == animation.count else { continue }
            animation.targetIndex = bindingIndex
            add(animation)
        }
    }

    func listActivities(in list: ActivityCollector) {
        let animations = animations
        for animation in animations where !animation.isOverAnimations {
            list.add(.motion, from: animation.start, to: animation.end, of: node, by: animation.timing) {
                let together = animations.filter { $0.start == animation.start }.map { $0.targetIndex }.sorted()
                return together.map { node.template.bindings[$0].property.key }.joined(separator: ", ")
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
