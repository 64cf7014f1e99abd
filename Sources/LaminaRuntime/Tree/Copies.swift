import LaminaGraphics
import LaminaScene

/// Keeps a node's children in step with its template, and the copies of each repeat with their list.
struct Copies {
    let parent: Node

    private var tree: NodeTree { parent.world.tree }

    func reconcile() {
        let templates = parent.template.children
        let isFirst = parent.state.copies.isEmpty
        if isFirst { parent.state.copies = Array(repeating: [], count: templates.count) }
        var hasChanged = parent.caches.children.isEmpty
        for (place, child) in templates.enumerated() {
            if let repetition = child.repetition {
                guard isFirst || !repetition.isFixed else { continue }
                let old = tree[parent.state.copies[place]]
                guard let copies = repeated(child, repetition, old: old, isFirst: isFirst) else { continue }
                if repetition.key != nil || child.reorderedList != nil {
                    PaintOrder(parent: parent).notice(old, becoming: copies)
                }
                parent.state.copies[place] = copies.map(\.id)
                hasChanged = true
            } else if isFirst {
                let node = parent.make(child, as: .child)
                parent.state.copies[place] = [node.id]
                node.start()
            }
        }
        guard hasChanged else { return }
        parent.caches.children = parent.state.copies.flatMap { tree[$0] }
        for (place, child) in parent.caches.children.enumerated() { child.caches.placeAmongSiblings = place }
    }

    /// Nil if they are as they were.
    private func repeated(_ child: LayerTemplate, _ repetition: Repetition, old: [Node], isFirst: Bool) -> [Node]? {
        // A stand-in reads the count and the keys, as there is no copy to read them yet.
        let reader = parent.make(child, as: .child)
        defer { reader.dismantle() }
        let items = items(of: repetition.source, reader: reader, replacing: old.count)
        if repetition.goesByItemsAlone(atDepth: child.depth), child.reorderedList == nil,
            parent.extraCaches.listedItems.updateValue(items, forKey: ObjectIdentifier(child)) == items
        {
            return nil
        }
        var byKey: [String: Node] = [:]
        let isKeyed = repetition.key != nil || repetition.condition != nil || child.reorderedList != nil
        let preview = parent.state.reorderPreview.flatMap { $0.template === child ? $0 : nil }
        let listed = Array(items.enumerated())
        if isKeyed { for node in old { byKey[node.state.key ?? ""] = node } }
        var result: [Node] = []
        var keys: Set<String> = []
        for (index, (placeInList, item)) in (preview?.applied(to: listed) ?? listed).enumerated() {
            reader.state.index = index
            reader.state.variables.values[repetition.itemSlot] = item
            guard repetition.condition?.isTrue(in: reader) ?? true else { continue }
            let key = isKeyed ? repetition.key?.text(in: reader) ?? String(placeInList) : nil
            if let key, !keys.insert(key).inserted {
                let location = repetition.key?.location ?? child.location
                parent.fail(Diagnostic("two items have the key '\(key)'", at: location))
                continue
            }
            let kept = key.map { byKey[$0] } ?? (index < old.count ? old[index] : nil)
            let node = kept ?? parent.make(child, as: .child)
            node.state.index = index
            node.state.key = key
            node.state.variables.values[repetition.itemSlot] = item
            node.presence.returnToList()
            if kept == nil { node.start(given: [repetition.itemSlot: item]) }
            if kept == nil, !isFirst { node.presence.joinList() }
            result.append(node)
        }
        // Those that leave stay behind the copy that they followed.
        var leavers: [NodeID?: [Node]] = [:]
        var predecessor: NodeID?
        for (place, node) in old.enumerated() {
            let hasLeft = isKeyed ? !keys.contains(node.state.key ?? "") : place >= items.count
            if !hasLeft {
                predecessor = node.id
            } else if node.presence.isKnown {
                // One that is being watched stays until its exit has been played and its handlers have run.
                node.presence.leave(listFrom: repetition.source)
                leavers[predecessor, default: []].append(node)
            } else {
                node.dismantle()
            }
        }
        guard !leavers.isEmpty else { return result }
        return (leavers[nil] ?? []) + result.flatMap { [$0] + (leavers[$0.id] ?? []) }
    }

    private func items(of source: Expression, reader: Node, replacing old: Int) -> [Value] {
        var list: [Value]?
        var count = 0
        switch source.value(in: reader).plain(isDark: reader.isDark) {
        case .list(let items):
            list = items
            count = items.count
        case .number(let number): count = max((number + 1e-9).floored, 0)
        default: parent.fail(Diagnostic("expected a number or a list", at: source.location))
        }
        // The root, the stack and the stand-in are not the scene's own layers.
        guard count <= old || tree.liveCount - old + count <= Limits.layers + 8 else {
            parent.fail(Diagnostic(Limits.tooManyLayers, at: source.location))
            return []
        }
        return list ?? (0..<count).map { .number(Double($0)) }
    }

    /// Drops the copies whose items have left their list, and whose exits are over. Says whether there were any.
    func discardLeavers() -> Bool {
        let gone = parent.caches.children.filter(\.presence.isGone)
        guard !gone.isEmpty else { return false }
        PaintOrder(parent: parent).freeze()
        for child in gone { child.dismantle() }
        parent.state.copies = parent.state.copies.map { tree[$0].filter { !$0.state.isDismantled }.map(\.id) }
        parent.caches.children.removeAll(where: \.state.isDismantled)
        return true
    }
}
