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
        let items = items(of: repetition, reader: reader, replacing: old.count)
        let keying = CopyKeying(child, repetition, in: parent)
        if repetition.goesByItemsAlone(atDepth: child.depth), child.reorderedList == nil, keying.kind != .piece,
            parent.extraCaches.listedItems.updateValue(items, forKey: ObjectIdentifier(child)) == items
        {
            return nil
        }
        var byKey: [String: Node] = [:]
        let isKeyed = keying.kind != .position
        let listed = previewed(Array(items.enumerated()), keyedBy: keying, reader: reader)
        let room = (Limits.layers + 8 - tree.liveCount) / child.layersPerCopy + old.count
        if isKeyed { for node in old { byKey[node.state.key ?? ""] = node } }
        var result: [Node] = []
        var keys: Set<String> = []
        for (index, (placeInList, item)) in listed.enumerated() {
            reader.state.index = index
            reader.state.variables.values[repetition.itemSlot] = item
            guard repetition.condition?.isTrue(in: reader) ?? true else { continue }
            guard result.count < max(room, old.count) else {
                parent.fail(Diagnostic(Limits.tooManyLayers, at: repetition.source.location))
                break
            }
            let key = keying.key(of: item, at: placeInList, reader: reader)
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

    /// While a copy is lifted, the items come in the order that dropping it would give.
    private func previewed(_ items: [(offset: Int, element: Value)], keyedBy keying: CopyKeying, reader: Node)
        -> [(offset: Int, element: Value)]
    {
        guard let preview = parent.state.reorderPreview, preview.template === reader.template,
            let slot = reader.template.repetition?.itemSlot
        else { return items }
        parent.state.reorderPreview?.from = items.firstIndex { index, item in
            reader.state.index = index
            reader.state.variables.values[slot] = item
            return keying.key(of: item, at: index, reader: reader) == preview.key
        }
        return parent.state.reorderPreview?.applied(to: items) ?? items
    }

    private func items(of repetition: Repetition, reader: Node, replacing old: Int) -> [Value] {
        let source = repetition.source
        var list: [Value]?
        var count = 0
        switch source.value(in: reader).plain(isDark: reader.isDark) {
        case .list(let items):
            list = items
            count = items.count
        case .number(let number): count = max((number + 1e-9).floored, 0)
        default: parent.fail(Diagnostic("expected a number or a list", at: source.location))
        }
        if repetition.condition != nil {
            let world = parent.world
            let before = world.filteredItems.serial == world.moment.serial ? world.filteredItems.count : 0
            world.filteredItems = (world.moment.serial, before + min(count, Limits.filteredItems + 1))
            guard world.filteredItems.count <= Limits.filteredItems else {
                let message = "'where' has to test over \(Limits.filteredItems.grouped) items in this scene"
                parent.fail(Diagnostic(message, at: source.location))
                return []
            }
        }
        // The root, the stack and the stand-in are not the scene's own layers.
        guard repetition.condition != nil || count <= old || tree.liveCount - old + count <= Limits.layers + 8 else {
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
