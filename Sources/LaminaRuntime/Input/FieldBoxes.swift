import LaminaGraphics
import LaminaScene

extension Simulation {
    /// The boxes of the fields that a tap could reach, in the scene's points.
    package var fieldBoxes: [Rect] {
        var boxes: [Rect] = []
        func visit(_ node: Node) {
            guard node.template.takesInput || node.role == .screen, node.isShown else { return }
            if node.template.input != nil {
                let box = node.placement.finiteSceneBounds.intersection(Rect(size: scene.size))
                if !box.isEmpty, Hits(at: box.center, in: world).taker === node { boxes.append(box) }
            }
            if node.template.children.contains(where: \.takesInput) { node.drawnChildren.forEach(visit) }
            if let top = node.stack?.top { visit(top.node) }
        }
        visit(world.root)
        return boxes
    }
}
