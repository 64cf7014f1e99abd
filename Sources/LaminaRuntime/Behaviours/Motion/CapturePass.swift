import LaminaGraphics
import LaminaModel

/// Runs the change detectors that are out of date, either just before an event or just after it. Hidden and covered
/// layers are included, so that they are in mid-animation if they come into view.
final class CapturePass {
    private let pass: TreePass
    private let wanted: Archetype.Contents
    private let evaluation: EvaluationContext

    /// Runs the pass. Parents come before their children, because a child reads its parent's size.
    static func run(in world: World) { CapturePass(in: world).visit(world.root) }

    private init(in world: World) {
        let affectsAll = world.scratch.capture.affectsAllProperties
        pass = affectsAll ? .allProperties : .motion
        wanted = affectsAll ? .variableProperty : .motion
        evaluation = world.evaluation
    }

    @inline(__always) private func visit(_ node: Node) {
        let slot = node.slots.stamp(of: pass)
        node.recordRead(of: slot)
        if !evaluation.validate(node[stamp: slot]) { update(node, slot: slot) }
    }

    @inline(never) private func update(_ node: Node, slot: Int) {
        node.evaluate(slot: slot) {
            if evaluation.phase == .beforeEvent { node.isRecorded = true }
            // A node that the event has created is recorded before the next one.
            if !node.isRecorded { evaluation.markProvisional() }
            for bindingIndex in pass == .motion ? node.archetype.watchedBindings : node.archetype.variableBindings {
                ChangeDetector.update(bindingIndex, of: node)
            }
            if node.world.isDark || node.archetype.appearanceLevel != nil {
                DefaultTextColor(node: node).detectChange()
            }
            if node.archetype.hasSubnodes { visitSubnodes(of: node) }
        }
    }

    @inline(never) private func visitSubnodes(of node: Node) {
        for entry in node.stack?.awakeEntries ?? [] { visit(entry.node) }
        node.reconcileChildren()
        node.forEachChild(in: pass, containing: wanted) { visit($0) }
        node.forEachAttachment(containing: wanted, visit)
    }

}
