import LaminaGraphics
import LaminaModel

/// Binds `item` and `index` for one run of a handler. They keep referring to the list items that the run began with,
/// even if those items move.
struct ItemBindings: Sendable {
    /// The item of one enclosing repeat.
    struct Binding: Sendable {
        enum Status {
            case present
            /// This run removed the item itself, or began after its removal.
            case removed
            /// Something else removed the item while this run was waiting.
            case lost
        }

        fileprivate(set) var copy: NodeID
        fileprivate let depth: Int
        /// The item's index and value. If the item has been removed, these are the last known ones.
        fileprivate(set) var index: Int
        fileprivate(set) var item: Value
        fileprivate var key: String?
        fileprivate(set) var status: Status = .present
    }

    /// One binding for each enclosing repeat, outermost first, because an inner list may be part of an outer item.
    private var bindings: [Binding] = []

    init() {}

    /// Binds the items of the repeats around `node`. A handler that another handler triggers inherits that one's
    /// bindings.
    init(around node: Node) {
        for copy in node.selfAndAncestors.reversed() {
            guard let repetition = copy.template.repeatSpec else { continue }
            let current = Binding(
                copy: copy.id, depth: copy.template.depth, index: copy.index,
                item: copy.variables[repetition.itemSlot],
                key: repetition.key == nil ? nil : copy.key)
            bindings.append(node.world.scratch.items[copy] ?? current)
        }
        update(in: node.world, marking: .removed)
    }

    subscript(copy: Node) -> Binding? { bindings.first { $0.copy == copy.id } }

    /// Finds each item in its list again, and gives `status` to those that have just been removed.
    mutating func update(in world: World, marking status: Binding.Status) {
        guard !bindings.isEmpty else { return }
        let outer = world.scratch.items
        defer { world.scratch.items = outer }
        for level in bindings.indices {
            guard let copy = world.tree[bindings[level].copy] else { continue }
            world.scratch.items = self
            if let found = world.evaluation.readingAsAction({ locate(level, of: copy) }) {
                bindings[level] = found
            } else if bindings[level].status == .present {
                bindings[level].status = status
            }
        }
    }

    /// Returns the same bindings for the nodes that have replaced these copies after a reload.
    func carried(to successors: [NodeID: Node]) -> ItemBindings {
        var carried = self
        for level in bindings.indices {
            if let successor = successors[bindings[level].copy] { carried.bindings[level].copy = successor.id }
        }
        return carried
    }

    // MARK: Finding an item

    private func locate(_ level: Int, of copy: Node) -> Binding? {
        guard let repetition = copy.template.repeatSpec else { return nil }
        let old = bindings[level]
        func binding(to item: Value, at index: Int) -> Binding {
            var new = old
            (new.item, new.index, new.status) = (item, index, .present)
            guard let key = repetition.key, !key.readsInput(where: { $0 == .index(depth: Int16(old.depth)) }) else {
                new.key = nil
                return new
            }
            copy.world.scratch.items.bindings[level] = new
            new.key = key.text(in: copy)
            return new
        }

        // The list may have been removed with an outer item, so an error in reading it is not reported against the
        // handler.
        let source = copy.evaluation.speculatively { repetition.source.value(in: copy) }.plain(isDark: copy.isDark)
        guard case .list(let items) = source else {
            guard case .number(let count) = source, Double(old.index + 1) <= count + 1e-9 else { return nil }
            return binding(to: old.item, at: old.index)
        }
        let sameID = findByID(old, in: items, from: repetition.source, copy: copy).map(binding)
        if let sameID, sameID.key == nil || sameID.key == old.key { return sameID }
        if old.key != nil, old.status == .present, !copy.presence.isRemoved {
            let candidates = items.indices.lazy.map { binding(to: items[$0], at: $0) }
            if let sameKey = candidates.first(where: { $0.key == old.key }) { return sameKey }
        }
        return sameID
    }

    /// Finds an item by its id. A list computed by an expression has no ids, so its items are matched by key or else by
    /// index.
    private func findByID(_ old: Binding, in items: [Value], from source: Expression, copy: Node) -> (Value, Int)? {
        let inPlace = items.indices.contains(old.index) ? items[old.index] : nil
        guard let id = old.item.itemID else { return copy.presence.isRemoved ? nil : inPlace.map { ($0, old.index) } }
        if let inPlace, inPlace.itemID == id { return (inPlace, old.index) }
        if let index = items.firstIndex(where: { $0.itemID == id }) { return (items[index], index) }
        // The repeat may show another list by now, for example after a change of tab.
        for variable in source.variablesRead where !source.isVariable {
            guard
                let (steps, item) = copy.variables.owner(of: variable)[variable.slot].path(
                    toItem: id, isDark: copy.isDark),
                case .number(let index)? = steps.last
            else { continue }
            return (item, index.floored)
        }
        return nil
    }

    // MARK: Items that are gone

    /// Returns true if an expression reads the `item` or `index` of an item that something else has removed.
    func readsLostItem(_ expression: Expression?, in world: World) -> Bool {
        bindings.contains { binding in
            guard binding.status == .lost, let slot = world.tree[binding.copy]?.template.repeatSpec?.itemSlot else {
                return false
            }
            let item = Expression.Input.variable(VariableReference(depth: Int16(binding.depth), slot: slot))
            return expression?.readsInput { $0 == item || $0 == .index(depth: Int16(binding.depth)) } == true
        }
    }

    /// Returns true if an expression reads the `index` of an item that something else has removed.
    func readsLostIndex(_ expression: Expression?) -> Bool {
        bindings.contains { binding in
            binding.status == .lost && expression?.readsInput { $0 == .index(depth: Int16(binding.depth)) } == true
        }
    }

    /// Returns true if subscripting `variable` with `positions` would hit the neighbour of a removed item. A run that
    /// removed its own item may still use its `index` in another list, to keep two lists in step.
    func indexesRemovedItem(_ positions: [Expression], in variable: VariableReference, of world: World) -> Bool {
        bindings.contains { binding in
            let index = Expression.Input.index(depth: Int16(binding.depth))
            guard binding.status != .present, positions.contains(where: { $0.readsInput { $0 == index } }),
                let copy = world.tree[binding.copy]
            else { return false }
            return binding.status == .lost || Self.repeatsOver(copy, from: variable)
        }
    }

    /// Returns true if the items of the copy's repeat come from `variable`, directly or through an outer item.
    private static func repeatsOver(_ copy: Node, from variable: VariableReference) -> Bool {
        (copy.template.repeatSpec?.source.variablesRead ?? []).contains { read in
            let owner = copy.variables.owner(of: read).node
            let isOuterItem = owner !== copy && owner.template.repeatSpec?.itemSlot == read.slot
            return read == variable || (isOuterItem && repeatsOver(owner, from: variable))
        }
    }
}

extension Expression {
    fileprivate var isVariable: Bool { if case .input(.variable) = operation { true } else { false } }
}
