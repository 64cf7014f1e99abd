import LaminaGraphics
import LaminaModel

extension Simulation {
    /// The bounds of the text fields that a tap could reach, in scene coordinates.
    package var textFieldBounds: [Rect] {
        var boxes: [Rect] = []
        func visit(_ node: Node) {
            guard node.template.takesInput || node.role == .screen, node.isShown else { return }
            if node.template.editedText != nil {
                let box = node.placement.finiteSceneBounds.intersection(Rect(size: scene.size))
                if !box.isEmpty, HitTest(at: box.center, in: world).pressTarget === node { boxes.append(box) }
            }
            if node.template.children.contains(where: { $0.takesInput }) { node.drawnChildren.forEach(visit) }
            if let top = node.stack?.top { visit(top.node) }
        }
        visit(world.root)
        return boxes
    }
}
