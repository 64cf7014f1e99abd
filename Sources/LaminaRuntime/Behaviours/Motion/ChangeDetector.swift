import LaminaGraphics
import LaminaModel

/// Records the value that one property has without its animations, and starts an additive animation when an event makes
/// that value jump. The record is a cached value of its own, so an event looks only at the properties that it reaches.
struct ChangeDetector {
    /// What is recorded of a node besides the plain numbers of its properties.
    struct Records {
        /// The corner radii as declared, before they are capped to the layer's size.
        var radii: [Double] = []
        /// The animated values of each binding whose keyframes are expressions, by binding index.
        var animated: [Int: KeyframeJumpAnimator.Before] = [:]
        /// The fraction of white in the default text colour over the node's fill.
        var textWhiteness: Double?
    }

    let node: Node
    let bindingIndex: Int

    static func canJump(_ binding: Binding) -> Bool {
        !binding.isFixed && (binding.property == .path || (binding.isContinuous && !binding.affectsBox))
    }

    /// Returns true if a binding is recorded even for an event that brings no timing. This includes the frame of a
    /// layer that may exit, which keeps its earlier frame, and a path, whose morph ends when it changes without one.
    static func isAlwaysWatched(_ binding: Binding, of template: LayerTemplate) -> Bool {
        binding.motion != nil || binding.property == .path
            || (template.hasEnterOrExit && binding.property.boxPart != nil)
    }

    /// Brings the record up to date. After an event, a difference from the old record starts an animation.
    @inline(__always) static func update(_ bindingIndex: Int, of node: Node) {
        let slot = node.slots.stamp(ofDetector: bindingIndex)
        node.recordRead(of: slot)
        if !node.evaluation.validate(node[stamp: slot]) { evaluate(bindingIndex, of: node, slot: slot) }
    }

    /// Makes sure, after an event, that a jump is hidden before anything reads the property. A property that follows
    /// this one then has no jump of its own.
    @inline(never) static func updateBeforeReading(_ bindingIndex: Int, of node: Node) {
        let bindings =
            node.world.scratch.capture.affectsAllProperties
            ? node.archetype.variableBindings : node.archetype.watchedBindings
        guard node.isRecorded, bindings.contains(bindingIndex) else { return }
        _ = node.evaluation.expiry { node.evaluation.reading(as: .none) { update(bindingIndex, of: node) } }
    }

    @inline(never) private static func evaluate(_ bindingIndex: Int, of node: Node, slot: Int) {
        node.evaluate(slot: slot) {
            let plan = node.archetype.plans[bindingIndex]
            guard plan.applies(to: node) else { return ChangeDetector(node: node, bindingIndex: bindingIndex).detect() }
            let recorded = node.slots.recordedValues &+ plan.offset
            let value = plan.baseValue(of: node)
            let jump = node[word: recorded] - value
            node[word: recorded] = value
            guard node.isComparedWithRecord, abs(jump) > Motion.tolerance else { return }
            if let spring = plan.spring, node.motion.absorb(jump, in: bindingIndex, by: spring) { return }
            node.motion.hideJump(in: node.archetype.bindings[bindingIndex], bindingIndex: bindingIndex) { _ in jump }
        }
    }

    @inline(never) private func detect() {
        let binding = node.archetype.bindings[bindingIndex]
        if binding.property == .path { return Morph(of: node)?.detectChange() ?? () }
        let evaluator = PropertyEvaluator(node: node, binding: binding, bindingIndex: bindingIndex, isForScratch: true)
        evaluator.evaluateOwnValue()
        if binding.property == .radius {
            CornerRadiusAnimator(evaluator).detectJump()
        } else {
            detectJump(in: binding)
        }
        if binding.hasVariableTracks, binding.motion != nil { KeyframeJumpAnimator(evaluator: evaluator).detectJump() }
    }

    /// Replaces the record of a binding with its values in the scratch area, and animates the difference.
    func detectJump(in binding: Binding) {
        let recorded = node.slots.recordedValues + binding.offset
        let current = node.slots.scratchValues + binding.offset
        func difference(_ index: Int) -> Double { node[word: recorded + index] - node[word: current + index] }
        if node.isComparedWithRecord, (0..<binding.count).contains(where: { abs(difference($0)) > Motion.tolerance }) {
            node.motion.hideJump(in: binding, bindingIndex: bindingIndex, difference)
        }
        for index in 0..<binding.count { node[word: recorded + index] = node[word: current + index] }
    }
}

extension Node {
    /// True after an event before which the node's properties were recorded.
    var isComparedWithRecord: Bool { isRecorded && evaluation.phase == .afterEvent }

    /// The node's frame just before the current event, without any animation applied.
    var frameBeforeEvent: Rect {
        func value(_ bindingIndex: Int) -> Double {
            let isInRecord =
                isRecorded && !template.bindings[bindingIndex].isFixed && storage.count == slots.storedCount
            return self[word: (isInRecord ? slots.recordedValues : 0) + bindingIndex]
        }
        return Rect(origin: Point(value(0), value(1)), size: Size(value(2), value(3)))
    }
}
