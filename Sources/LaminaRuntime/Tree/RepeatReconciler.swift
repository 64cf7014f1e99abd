import LaminaGraphics
import LaminaModel

/// Reconciles the copies of one repeat with its list. Where the list was only edited, the copies before and after the
/// edit are kept without evaluating their keys.
struct RepeatReconciler {
    /// What the copies were last reconciled with.
    struct Cache {
        fileprivate var items: [Value]
        /// The keys of all copies, including those that are still exiting.
        var keys: Set<String>
    }

    /// A change that replaces a range of the copies with those for a range of the items.
    private struct Edit {
        let copies: Range<Int>
        let items: Range<Int>
    }

    private let child: Archetype
    private let repetition: RepeatSpec
    private let parent: Node
    private let layerID: LayerID
    private let isFirst: Bool
    private let keying: CopyKeying
    private let old: [Node]
    /// A temporary node that evaluates the count and the keys, because no copy may exist to evaluate them in.
    private let probe: Node

    init(_ child: Archetype, _ repetition: RepeatSpec, in parent: Node, layerID: LayerID, isFirst: Bool) {
        self.child = child
        self.repetition = repetition
        self.parent = parent
        self.layerID = layerID
        self.isFirst = isFirst
        keying = CopyKeying(child.template, repetition, in: parent)
        old = parent.allocatedSubnodes.nodes(of: child)
        probe = parent.makeChild(child, layerID: layerID)
        probe.variables.allocate()
    }

    private var subnodes: Subnodes { parent.allocatedSubnodes }

    /// Returns the new copies, including those that are still exiting, or nil if they are the same as before.
    func reconcile() -> [Node]? {
        defer { probe.unmount() }
        let items = RepeatSource(repetition, probe: probe).items(replacing: old.count)
        let arrangement = parent.firstFromFeatures {
            $0.arrangement(of: child.template, in: parent, count: items.count) { key(of: items[$0], at: $0, from: $0) }
        }
        let followsItems =
            child.isListItem && arrangement == nil && keying.kind != .textUnit
            && repetition.dependsOnlyOnItems(atDepth: child.template.depth)
        var cache = subnodes.lists.removeValue(forKey: child.position)
        defer { if followsItems { subnodes.lists[child.position] = cache } }
        if followsItems, cache?.items == items { return nil }

        let narrowEdit = followsItems ? cache.flatMap { findEdit(from: $0, to: items) } : nil
        let edit = narrowEdit ?? Edit(copies: old.indices, items: items.indices)
        let replaced = Array(old[edit.copies])
        let replacement = copies(for: items, in: edit.items, arrangedBy: arrangement, replacing: replaced)
        var result = old
        result.replaceSubrange(edit.copies, with: replacement)
        if narrowEdit != nil { renumber(result) }
        // An error that was not reported yet has to be found again.
        if replacement.count(where: { !$0.state.presence.isRemoved }) < edit.items.count {
            cache = nil
        } else if followsItems {
            if narrowEdit == nil { cache = Cache(items: items, keys: []) }
            cache?.items = items
            for case let key? in replaced.map({ $0.key }) { cache?.keys.remove(key) }
            for case let key? in replacement.map({ $0.key }) { cache?.keys.insert(key) }
        }
        guard replacement != replaced else { return nil }
        if keying.kind != .position, repetition.key != nil || keying.isRequiredByFeature,
            PaintOrder.isReordered(replaced, in: replacement)
        {
            PaintOrder(parent: parent).recordReorder(old, becoming: result)
        }
        return result
    }

    /// Sets the probe up as the copy at `index` for the item at `sourceIndex`, and returns its key.
    private func key(of item: Value, at index: Int, from sourceIndex: Int) -> String? {
        prepareProbe(for: item, at: index)
        return keying.key(of: item, at: sourceIndex, probe: probe)
    }

    /// Nothing depends on the probe, so its state is written without invalidating anything.
    private func prepareProbe(for item: Value, at index: Int) {
        probe.state.index = Int32(index)
        probe.state.variables[repetition.itemSlot] = item
    }

    // MARK: Edits

    /// Returns the smallest edit that turns the old items into the new ones, or nil if all copies have to be matched.
    private func findEdit(from cache: Cache, to items: [Value]) -> Edit? {
        let index = Expression.Input.index(depth: Int16(child.template.depth))
        guard keying.kind == .explicit, repetition.key?.readsInput(where: { $0 == index }) == false else { return nil }
        let (prefix, suffix) = items.commonEnds(with: cache.items) { $0 == $1 }
        // Exiting copies stand between those of the items, if there are any.
        let listed = old.count == cache.items.count ? nil : old.indices.filter { !old[$0].state.presence.isRemoved }
        func position(ofItem index: Int) -> Int { listed?[index] ?? index }
        let start = prefix == 0 ? 0 : position(ofItem: prefix - 1) + 1
        let end = suffix == 0 ? old.count : position(ofItem: cache.items.count - suffix)
        let edit = Edit(copies: start..<end, items: prefix..<items.count - suffix)
        // A key that belongs to a copy outside the edit is a duplicate, or brings back an exiting copy.
        let keysInside = Set(old[edit.copies].compactMap { $0.key })
        let isSelfContained = edit.items.allSatisfy {
            let key = key(of: items[$0], at: $0, from: $0) ?? ""
            return keysInside.contains(key) || !cache.keys.contains(key)
        }
        return isSelfContained ? edit : nil
    }

    private func renumber(_ copies: [Node]) {
        var index = 0
        copies.forEachBorrowed { copy in
            guard !copy.state.presence.isRemoved else { return }
            copy.index = index
            index += 1
        }
    }

    // MARK: Matching

    /// Returns the copies for a range of the items. It reuses those of `replaced` that match, and keeps the others for
    /// as long as they exit.
    private func copies(
        for items: [Value], in range: Range<Int>, arrangedBy arrangement: [Int]?, replacing replaced: [Node]
    ) -> [Node] {
        var byKey: [String: Node] = [:]
        if keying.kind != .position { for node in replaced { byKey[node.key ?? ""] = node } }
        let capacity = (Limits.layers + 8 - parent.world.tree.liveCount) / child.template.layersPerCopy + replaced.count
        var result: [Node] = []
        var keys: Set<String> = []
        let kept = range.filter { index in
            guard let condition = repetition.condition else { return true }
            prepareProbe(for: items[arrangement?[index] ?? index], at: index)
            return condition.isTrue(in: probe)
        }
        for index in kept {
            let sourceIndex = arrangement?[index] ?? index
            let item = items[sourceIndex]
            prepareProbe(for: item, at: index)
            guard result.count < max(capacity, replaced.count) else {
                parent.fail(Diagnostic(Limits.tooManyLayers, at: repetition.source.location))
                break
            }
            let key = keying.key(of: item, at: sourceIndex, probe: probe)
            if let key, !keys.insert(key).inserted {
                let location = repetition.key?.location ?? child.template.location
                parent.fail(Diagnostic("two items have the key '\(key)'", at: location))
                continue
            }
            let reused = key.map { byKey[$0] } ?? (index < replaced.count ? replaced[index] : nil)
            let numbers = numbering(visibleIndex: result.count, visibleCount: kept.count)
            if let reused { update(reused, to: item, at: index, numbers: numbers) }
            result.append(reused ?? makeCopy(of: item, at: index, key: key, numbers: numbers))
        }
        return inserting(into: result, exitingFrom: replaced) { position, node in
            keying.kind == .position ? position >= items.count : !keys.contains(node.key ?? "")
        }
    }

    /// Returns a copy's `visibleIndex` and `visibleCount` by slot, or nothing if the scene does not read them.
    private func numbering(visibleIndex: Int, visibleCount: Int) -> [Int: Value] {
        guard let slot = repetition.visibleIndexSlot else { return [:] }
        return [slot: .number(Double(visibleIndex)), slot + 1: .number(Double(visibleCount))]
    }

    private func makeCopy(of item: Value, at index: Int, key: String?, numbers: [Int: Value]) -> Node {
        let node = parent.makeChild(child, layerID: key.map { layerID.copy(keyed: $0) } ?? layerID.copy(at: index))
        node.state.index = Int32(index)
        if let key { node.state.keyed.set(.copyKey, to: key) }
        var given = numbers
        given[repetition.itemSlot] = item
        node.mount(given: given)
        if !isFirst { node.presence.joinList() }
        return node
    }

    private func update(_ node: Node, to item: Value, at index: Int, numbers: [Int: Value]) {
        node.variables.setItem(item, slot: repetition.itemSlot, index: index)
        for (slot, value) in numbers where node.state.variables[slot] != value { node.variables[slot] = value }
        node.presence.returnToList()
    }

    /// Adds the copies that have left the list but still have to exit. Each stays right after the surviving copy that
    /// it followed.
    private func inserting(into listed: [Node], exitingFrom replaced: [Node], hasLeft: (Int, Node) -> Bool) -> [Node] {
        var exiting: [NodeID: [Node]] = [:]
        var predecessor = NodeID.none
        for (position, node) in replaced.enumerated() {
            if !hasLeft(position, node) {
                predecessor = node.id
            } else if node.state.presence.isRegistered {
                // A copy whose lifecycle is observed stays until its exit has played and its handlers have run.
                node.presence.leave(listFrom: repetition.source, staysDrawn: keying.isRequiredByFeature)
                exiting[predecessor, default: []].append(node)
            } else {
                node.unmount()
            }
        }
        guard !exiting.isEmpty else { return listed }
        return (exiting[.none] ?? []) + listed.flatMap { [$0] + (exiting[$0.id] ?? []) }
    }
}
