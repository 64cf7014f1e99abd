import LaminaGraphics
import LaminaModel

/// Reconciles a node's children with its template, and the copies of each repeat with the repeat's list.
struct ChildReconciler {
    let parent: Node

    private var tree: NodeTree { parent.world.tree }

    func reconcile() {
        let templates = parent.template.children
        let isFirst = parent.state.copies.isEmpty
        if isFirst { parent.state.copies = Array(repeating: [], count: templates.count) }
        var hasChanged = parent.caches.children.isEmpty
        for (position, child) in templates.enumerated() {
            let id = parent.layer.id.part("child", position)
            if let repetition = child.repeatSpec {
                guard isFirst || !repetition.isFixed else { continue }
                let old = tree[parent.state.copies[position]]
                guard let copies = reconcileCopies(child, repetition, id: id, old: old, isFirst: isFirst) else {
                    continue
                }
                if repetition.key != nil || child.reorderedList != nil {
                    PaintOrder(parent: parent).recordReorder(old, becoming: copies)
                }
                parent.state.copies[position] = copies.map(\.id)
                hasChanged = true
            } else if isFirst {
                let node = parent.makeSubnode(child, as: .child)
                node.layer.id = id
                parent.state.copies[position] = [node.id]
                node.mount()
            }
        }
        guard hasChanged else { return }
        parent.caches.children = parent.state.copies.flatMap { tree[$0] }
        for (position, child) in parent.caches.children.enumerated() { child.caches.siblingIndex = position }
    }

    /// Returns the new copies of a repeat, including those that are still exiting, or nil if nothing has changed.
    private func reconcileCopies(
        _ child: LayerTemplate, _ repetition: RepeatSpec, id: LayerID, old: [Node], isFirst: Bool
    )
        -> [Node]?
    {
        // A temporary node evaluates the count and the keys, because no copy exists yet to evaluate them in.
        let probe = parent.makeSubnode(child, as: .child)
        defer { probe.unmount() }
        let items = items(of: repetition, probe: probe, replacing: old.count)
        let keying = CopyKeying(child, repetition, in: parent)
        if repetition.dependsOnlyOnItems(atDepth: child.depth), child.reorderedList == nil, keying.kind != .textUnit,
            parent.extraCaches.lastRepeatItems.updateValue(items, forKey: ObjectIdentifier(child)) == items
        {
            return nil
        }
        var byKey: [String: Node] = [:]
        let isKeyed = keying.kind != .position
        let listed = applyingReorderPreview(Array(items.enumerated()), keyedBy: keying, probe: probe)
        let capacity = (Limits.layers + 8 - tree.liveCount) / child.layersPerCopy + old.count
        if isKeyed { for node in old { byKey[node.state.key ?? ""] = node } }
        var result: [Node] = []
        var keys: Set<String> = []
        for (index, (sourceIndex, item)) in listed.enumerated() {
            probe.state.index = index
            probe.state.variables.values[repetition.itemSlot] = item
            guard repetition.condition?.isTrue(in: probe) ?? true else { continue }
            guard result.count < max(capacity, old.count) else {
                parent.fail(Diagnostic(Limits.tooManyLayers, at: repetition.source.location))
                break
            }
            let key = keying.key(of: item, at: sourceIndex, probe: probe)
            if let key, !keys.insert(key).inserted {
                let location = repetition.key?.location ?? child.location
                parent.fail(Diagnostic("two items have the key '\(key)'", at: location))
                continue
            }
            let reused = key.map { byKey[$0] } ?? (index < old.count ? old[index] : nil)
            let node = reused ?? parent.makeSubnode(child, as: .child)
            node.layer.id = key.map(id.copy(keyed:)) ?? id.copy(at: index)
            node.state.index = index
            node.state.key = key
            node.state.variables.values[repetition.itemSlot] = item
            node.presence.returnToList()
            if reused == nil { node.mount(given: [repetition.itemSlot: item]) }
            if reused == nil, !isFirst { node.presence.joinList() }
            result.append(node)
        }
        // An exiting copy stays right after the surviving copy that it followed.
        var exiting: [NodeID?: [Node]] = [:]
        var predecessor: NodeID?
        for (position, node) in old.enumerated() {
            let hasLeft = isKeyed ? !keys.contains(node.state.key ?? "") : position >= items.count
            if !hasLeft {
                predecessor = node.id
            } else if node.presence.isRegistered {
                // A copy whose lifecycle is observed stays until its exit has played and its handlers have run.
                node.presence.leave(listFrom: repetition.source)
                exiting[predecessor, default: []].append(node)
            } else {
                node.unmount()
            }
        }
        guard !exiting.isEmpty else { return result }
        return (exiting[nil] ?? []) + result.flatMap { [$0] + (exiting[$0.id] ?? []) }
    }

    /// Returns the items in the order that dropping the dragged copy would give, or unchanged if no copy is being
    /// reordered.
    private func applyingReorderPreview(
        _ items: [(offset: Int, element: Value)], keyedBy keying: CopyKeying, probe: Node
    )
        -> [(offset: Int, element: Value)]
    {
        guard let preview = parent.state.reorderPreview, preview.template === probe.template,
            let slot = probe.template.repeatSpec?.itemSlot
        else { return items }
        parent.state.reorderPreview?.from = items.firstIndex { index, item in
            probe.state.index = index
            probe.state.variables.values[slot] = item
            return keying.key(of: item, at: index, probe: probe) == preview.key
        }
        return parent.state.reorderPreview?.applied(to: items) ?? items
    }

    /// Evaluates a repeat's source to its items. A number n gives the items 0 to n - 1.
    private func items(of repetition: RepeatSpec, probe: Node, replacing old: Int) -> [Value] {
        let source = repetition.source
        var list: [Value]?
        var count = 0
        switch source.value(in: probe).plain(isDark: probe.isDark) {
        case .list(let items):
            list = items
            count = items.count
        case .number(let number): count = max((number + 1e-9).floored, 0)
        default: parent.fail(Diagnostic("expected a number or a list", at: source.location))
        }
        if repetition.condition != nil {
            let world = parent.world
            let before = world.filteredItems.serial == world.evaluation.revision ? world.filteredItems.count : 0
            world.filteredItems = (world.evaluation.revision, before + min(count, Limits.filteredItems + 1))
            guard world.filteredItems.count <= Limits.filteredItems else {
                let message = "'where' has to test over \(Limits.filteredItems.grouped) items in this scene"
                parent.fail(Diagnostic(message, at: source.location))
                return []
            }
        }
        // The margin of 8 is for the root, the stack and the temporary node, which are not the scene's own layers.
        guard repetition.condition != nil || count <= old || tree.liveCount - old + count <= Limits.layers + 8 else {
            parent.fail(Diagnostic(Limits.tooManyLayers, at: source.location))
            return []
        }
        return list ?? (0..<count).map { .number(Double($0)) }
    }

    /// Unmounts the copies whose items have left their list and whose exits have finished. Returns true if there were
    /// any.
    func removeExitedCopies() -> Bool {
        let gone = parent.caches.children.filter(\.presence.isGone)
        guard !gone.isEmpty else { return false }
        PaintOrder(parent: parent).freeze()
        for child in gone { child.unmount() }
        parent.state.copies = parent.state.copies.map { tree[$0].filter { !$0.state.isUnmounted }.map(\.id) }
        parent.caches.children.removeAll(where: \.state.isUnmounted)
        return true
    }
}
