import LaminaGraphics
import LaminaModel

/// Registers drag-to-reorder. It applies to the items of a list and to their parent.
final class ReorderingFeature: BehaviourFeature {
    typealias NodeBehaviour = Reordering

    let gestureRecognizer: (any GestureRecognizer)? = ReorderGestureRecognizer()

    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool {
        template.traits.contains(.reorder) || template.children.contains { $0.traits.contains(.reorder) }
    }

    func translation(of node: Node, along axis: Axis) -> Double? {
        node.has(.reordering) ? Reordering(of: node)?.offset(axis) : nil
    }

    func isLifted(_ node: Node) -> Bool { Reordering(of: node)?.isLifted == true }

    func applyStyle(of node: Node, to layer: Layer) {
        if node.has(.reordering), !node.style.has(.shadow) { layer.shadow = Reordering(of: node)?.shadow }
    }

    func tracksItems(of child: LayerTemplate, in parent: Node) -> Bool { child.reorderedList != nil }

    /// Returns the order that dropping the dragged copy would give.
    func arrangement(of child: LayerTemplate, in parent: Node, count: Int, keyAt: (Int) -> String?) -> [Int]? {
        guard var preview = parent[.reorderPreview], preview.template === child else { return nil }
        let from = (0..<count).first { keyAt($0) == preview.key }
        if from != preview.from {
            preview.from = from
            parent[.reorderPreview] = preview
        }
        return preview.applied(to: Array(0..<count))
    }

    /// Returns where the rows will end. Two rows that swap pass each other, and the list must not shrink meanwhile.
    func minimumContentEnd(of scrolling: Scrolling, along axis: Axis) -> Double? {
        let rows = scrolling.node.children { $0.template.traits.contains(.reorder) }
        return rows.filter { $0.isShown }.map { $0.restingPosition(axis) + $0.size(axis) }.max()
    }
}
