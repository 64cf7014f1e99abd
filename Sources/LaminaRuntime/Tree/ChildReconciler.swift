import LaminaGraphics
import LaminaModel

/// Reconciles a node's children with its template.
struct ChildReconciler {
    let parent: Node

    func reconcile() {
        let subnodes = parent.allocatedSubnodes
        let isFirst = subnodes.groups.isEmpty
        if isFirst { subnodes.groups = Array(repeating: [], count: parent.archetype.children.count) }
        var hasChanged = isFirst
        for child in parent.archetype.children where isFirst || child.isListItem {
            let id = parent.layer.id.part("child", child.position)
            guard let repetition = child.template.repeatSpec else {
                let node = parent.makeChild(child, layerID: id)
                subnodes.groups[child.position] = [node]
                node.mount()
                continue
            }
            let list = RepeatReconciler(child, repetition, in: parent, layerID: id, isFirst: isFirst)
            guard let copies = list.reconcile() else { continue }
            subnodes.groups[child.position] = copies
            parent.recordWrite(to: .copies(child.position))
            hasChanged = true
        }
        if hasChanged { subnodes.joinGroups() }
    }

    /// Unmounts the copies whose items have left their list and whose exits have finished.
    func removeExitedCopies() {
        guard let subnodes = parent.subnodes else { return }
        PaintOrder(parent: parent).freeze()
        for child in parent.archetype.children where child.isListItem {
            let gone = subnodes.groups[child.position].filter { $0.state.presence.isRemoved && $0.presence.isGone }
            guard !gone.isEmpty else { continue }
            for copy in gone {
                if let key = copy.key { subnodes.lists[child.position]?.keys.remove(key) }
                copy.unmount()
            }
            subnodes.groups[child.position].removeAll { $0.state.isUnmounted }
            parent.recordWrite(to: .copies(child.position))
        }
        subnodes.joinGroups()
        parent.invalidate(.children)
    }
}
