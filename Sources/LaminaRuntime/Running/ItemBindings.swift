import LaminaGraphics
import LaminaScene

/// What `item` and `index` mean in one run of a handler: the items of the copies that it began in, wherever those
/// items have moved since.
struct ItemBindings: Sendable {
    struct Binding: Sendable {
        enum Status {
            case present
            /// The run has removed the item itself, or began after it had gone.
            case removed
            /// Something else has removed the item while the run was waiting.
            case lost
        }

        fileprivate(set) var copy: NodeID
        fileprivate let depth: Int
        /// The last known values, if the item is gone.
        fileprivate(set) var index: Int
        fileprivate(set) var item: Value
        fileprivate var key: String?
        fileprivate(set) var status: Status = .present
    }

    /// Outer copies come first, as an inner list may be a part of an outer item.
    private var bindings: [Binding] = []

    init() {}

    /// A handler that another one sets off goes on with that one's items.
    init(around node: Node) {
        for copy in node.lineage.reversed() {
            guard let repetition = copy.template.repetition else { continue }
            let own = Binding(
                copy: copy.id, depth: copy.template.depth, index: copy.state.index,
                item: copy.state.variables.values[repetition.itemSlot],
                key: repetition.key == nil ? nil : copy.state.key)
            bindings.append(node.world.scratch.items[copy] ?? own)
        }
        update(in: node.world, marking: .removed)
    }

    subscript(copy: Node) -> Binding? { bindings.first { $0.copy == copy.id } }

    /// Finds each item anew, and gives those that have just gone a status.
    mutating func update(in world: World, marking status: Binding.Status) {
        guard !bindings.isEmpty else { return }
        let outer = world.scratch.items
        defer { world.scratch.items = outer }
        for order in bindings.indices {
            guard let copy = world.tree[bindings[order].copy] else { continue }
            world.scratch.items = self
            if let found = world.moment.acting({ locate(order, of: copy) }) {
                bindings[order] = found
            } else if bindings[order].status == .present {
                bindings[order].status = status
            }
        }
    }

    /// Returns the same bindings for the copies that have taken the place of these after a save.
    func carried(to heirs: [NodeID: Node]) -> ItemBindings {
        var carried = self
        for order in bindings.indices {
            if let heir = heirs[bindings[order].copy] { carried.bindings[order].copy = heir.id }
        }
        return carried
    }

    // MARK: Finding an item

    private func locate(_ order: Int, of copy: Node) -> Binding? {
        guard let repetition = copy.template.repetition else { return nil }
        let old = bindings[order]
        func binding(to item: Value, at index: Int) -> Binding {
            var new = old
            (new.item, new.index, new.status) = (item, index, .present)
            guard let key = repetition.key, !key.readsInput(where: { $0 == .index(depth: Int16(old.depth)) }) else {
                new.key = nil
                return new
            }
            copy.world.scratch.items.bindings[order] = new
            new.key = key.text(in: copy)
            return new
        }

        // The list may have gone with an outer item, so a fault in reading it is not the handler's.
        let source = copy.moment.supposing { repetition.source.value(in: copy) }.plain(isDark: copy.isDark)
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

    /// A list that a formula builds has no ids, so its items go by their keys or else by their positions.
    private func findByID(_ old: Binding, in items: [Value], from source: Expression, copy: Node) -> (Value, Int)? {
        let inPlace = items.indices.contains(old.index) ? items[old.index] : nil
        guard let id = old.item.itemID else { return copy.presence.isRemoved ? nil : inPlace.map { ($0, old.index) } }
        if let inPlace, inPlace.itemID == id { return (inPlace, old.index) }
        if let index = items.firstIndex(where: { $0.itemID == id }) { return (items[index], index) }
        // The repeat may show another list by now, as it does when a tab has changed.
        for variable in source.variablesRead where !source.isVariable {
            guard
                let (steps, item) = copy.variables.holder(of: variable)[variable.slot].path(
                    toItem: id, isDark: copy.isDark),
                case .number(let index)? = steps.last
            else { continue }
            return (item, index.floored)
        }
        return nil
    }

    // MARK: Items that are gone

    /// Reports whether an expression reads the `item` or the `index` of an item that something else has removed.
    func readsLostItem(_ expression: Expression?, in world: World) -> Bool {
        bindings.contains { binding in
            guard binding.status == .lost, let slot = world.tree[binding.copy]?.template.repetition?.itemSlot else {
                return false
            }
            let item = Expression.Input.variable(VariableReference(depth: Int16(binding.depth), slot: slot))
            return expression?.readsInput { $0 == item || $0 == .index(depth: Int16(binding.depth)) } == true
        }
    }

    /// Reports whether an expression reads the `index` of an item that something else has removed.
    func readsLostIndex(_ expression: Expression?) -> Bool {
        bindings.contains { binding in
            binding.status == .lost && expression?.readsInput { $0 == .index(depth: Int16(binding.depth)) } == true
        }
    }

    /// Reports whether positions in a variable would name a neighbour of an item that is gone.
    ///
    /// A run that has removed its item may still use its `index` in another list, to keep two lists in step.
    func pointsAtGoneItem(_ positions: [Expression], in variable: VariableReference, of world: World) -> Bool {
        bindings.contains { binding in
            let index = Expression.Input.index(depth: Int16(binding.depth))
            guard binding.status != .present, positions.contains(where: { $0.readsInput { $0 == index } }),
                let copy = world.tree[binding.copy]
            else { return false }
            return binding.status == .lost || Self.takesItems(copy, from: variable)
        }
    }

    private static func takesItems(_ copy: Node, from variable: VariableReference) -> Bool {
        (copy.template.repetition?.source.variablesRead ?? []).contains { read in
            let holder = copy.variables.holder(of: read).node
            let isOuterItem = holder !== copy && holder.template.repetition?.itemSlot == read.slot
            return read == variable || (isOuterItem && takesItems(holder, from: variable))
        }
    }
}

extension Expression {
    fileprivate var isVariable: Bool { if case .input(.variable) = operation { true } else { false } }
}
