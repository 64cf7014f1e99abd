import LaminaGraphics
import LaminaModel

/// The variables that a node stores for itself and its descendants: state, props and a repeated layer's item.
package struct Variables: Behaviour {
    fileprivate struct Changes: Sendable {
        var animations: [AdditiveAnimation] = []
        /// For each variable that has been set, the time of the last assignment and the value before that instant.
        var replaced: [Int: (time: Time, value: Value)] = [:]
        /// For each variable with a `rate`, its change per second and the time at which it had the stored value.
        var growth: [Int: (rate: Double, since: Time)] = [:]
    }

    package let node: Node

    init(of node: Node) { self.node = node }

    /// Accesses a variable's model value. For a variable that has a `motion`, this is the target of the animation.
    package subscript(slot: Int) -> Value {
        get {
            node.recordRead(of: .variable(slot))
            let stored = node.state.variables.isEmpty ? .number(Double(node.index)) : node.state.variables[slot]
            guard let growth = growth(of: slot), case .number(let number) = stored.plain(isDark: false) else {
                return stored
            }
            node.evaluation.recordChange()
            return .number(number + growth.rate * (node.evaluation.now - growth.since).seconds)
        }
        nonmutating set {
            allocate()
            node.state.variables[slot] = newValue
            if growth(of: slot) != nil { node[.variableChanges]?.growth[slot]?.since = node.evaluation.now }
            node.recordWrite(to: .variable(slot))
        }
    }

    /// The changes to the variables. They are written together with a variable, so reading that is enough to depend on
    /// them.
    private var changes: Changes? { node.state.keyed.read(.variableChanges) { copy $0 } }

    func allocate() {
        if node.state.variables.isEmpty {
            node.state.variables = Array(repeating: .number(0), count: node.template.variables.count)
        }
    }

    /// Returns true if an item needs no storage, because it is the node's only variable and equals its index.
    private func isImplied(_ item: Value, at index: Int) -> Bool {
        node.state.variables.isEmpty && node.template.variables.count == 1 && node.template.repeatSpec != nil
            && item == .number(Double(index))
    }

    /// Moves a copy of a repeat to an index, and gives it an item. Only what differs is invalidated.
    func setItem(_ item: Value, slot: Int, index: Int) {
        let isUnchanged = node.state.variables.isEmpty ? isImplied(item, at: index) : node.state.variables[slot] == item
        node.index = index
        if !isUnchanged { self[slot] = item }
    }

    private func growth(of slot: Int) -> (rate: Double, since: Time)? {
        node.state.keyed.read(.variableChanges) { $0.growth.isEmpty ? nil : $0.growth[slot] } ?? nil
    }

    /// Re-evaluates the variables' rates. Returns true if any has changed.
    func updateRates() -> Bool {
        var hasChanged = false
        for (slot, variable) in node.template.variables.enumerated() {
            guard let formula = variable.rate else { continue }
            let (rate, value) = node.evaluation.untracked { (formula.number(in: node), self[slot]) }
            guard rate.isFinite, rate != growth(of: slot)?.rate ?? 0 else { continue }
            var changes = self.changes ?? Changes()
            changes.growth[slot] = rate == 0 ? nil : (rate, node.evaluation.now)
            node[.variableChanges] = changes
            self[slot] = value
            hasChanged = true
        }
        return hasChanged
    }

    /// Initialises the variables. `given` overrides their initial values, by slot.
    func start(given: [Int: Value]) {
        if let item = given[0], isImplied(item, at: Int(node.state.index)) { return }
        // Nothing has read the new node yet, so there is nothing to invalidate.
        allocate()
        for (slot, value) in given { node.state.variables[slot] = value }
        for (slot, variable) in node.template.variables.enumerated() where given[slot] == nil {
            let value = variable.initial.value(in: node)
            node.state.variables[slot] =
                variable.role == .state ? node.world.state.itemIDs.assign(to: value, replacing: nil) : value
        }
    }

    /// Returns the variables of the node that declares `variable`, which is this node or an ancestor.
    package func owner(of variable: VariableReference) -> Variables {
        (variable.isGlobal ? node.world.root : node.ancestor(atDepth: variable.depth)).variables
    }

    /// Returns a variable's value as expressions on this node see it, taking frozen and animated values into account.
    func read(_ variable: VariableReference) -> Value {
        let isActing = node.evaluation.isRunningAction
        if !isActing, let past = node.presence.frozenValue(of: variable) { return past }
        let owner = owner(of: variable)
        if isActing, owner.node.template.repeatSpec?.itemSlot == variable.slot,
            let binding = node.world.scratch.items[owner.node]
        {
            return binding.item
        }
        owner.refreshItem(slot: variable.slot)
        return node.evaluation.readsTargets || !owner.node.state.keyed.contains(.variableChanges)
            ? owner[variable.slot] : owner.animatedValue(variable.slot, isDark: node.isDark)
    }

    /// Brings a repeated layer's `item`, `visibleIndex` or `visibleCount` up to date, unless the list itself is being
    /// evaluated. The reader depends on the item alone, and not on the whole list.
    private func refreshItem(slot: Int) {
        guard let repetition = node.template.repeatSpec else { return }
        let isNumbering = repetition.visibleIndexSlot.map { slot == $0 || slot == $0 + 1 } == true
        guard isNumbering || (repetition.itemSlot == slot && !repetition.source.isConstant) else { return }
        guard let parent = node.parent, !parent.isEvaluating(.children) else { return }
        node.evaluation.reading(as: .none) { parent.reconcileChildren() }
    }

    /// Returns a variable's previous value if it was set at the current instant, and otherwise nil.
    func replacedValue(_ slot: Int) -> Value? {
        self.changes?.replaced[slot].flatMap { $0.time == node.world.now ? $0.value : nil }
    }

    /// Returns a variable's previous displayed value if it was set at the current instant. This differs from
    /// `replacedValue` while it was still animating.
    func shownBeforeEvent(_ slot: Int) -> Value? {
        let isEasing = self.changes?.animations.contains {
            $0.targetIndex == slot && node.world.now < $0.end
        }
        return replacedValue(slot).map { isEasing == true ? animatedValue(slot, isDark: node.isDark) : $0 }
    }

    func set(_ slot: Int, to value: Value) {
        let now = node.world.now
        var changes = self.changes ?? Changes()
        defer {
            node[.variableChanges] = changes
            self[slot] = value
        }
        if changes.replaced[slot]?.time != now { changes.replaced[slot] = (now, self[slot]) }
        guard let motion = node.template.variables[slot].motion else { return }
        let isInstant = node.world.scratch.capture.isInstant
        changes.animations.removeAll { $0.end <= now || ($0.targetIndex == slot && isInstant) }
        let differences = zip(self[slot].numbers(isDark: node.isDark), value.numbers(isDark: node.isDark)).map(-)
        guard !isInstant, differences.contains(where: { $0 != 0 }) else { return }
        let timing = motion.resolve(in: node)
        changes.animations.addJump(of: slot, count: differences.count, by: timing, in: node.evaluation) {
            differences[$0]
        }
        node.world.scratch.capture.motionEnd = max(node.world.scratch.capture.motionEnd, now + timing.length)
    }

    private func animatedValue(_ slot: Int, isDark: Bool) -> Value {
        let animations = self.changes?.animations ?? []
        let running = animations.filter { $0.targetIndex == slot && node.evaluation.now < $0.end }
        guard !running.isEmpty else { return self[slot] }
        var numbers = self[slot].numbers(isDark: isDark)
        for animation in running {
            let weights = animation.weights(in: node.evaluation)
            numbers = zip(numbers, 0..<animation.count).map { $0 + animation.offset($1, by: weights) }
        }
        return numbers.count == 4
            ? .color(Color(premultiplied: PremultipliedColor(numbers))) : .number(numbers.first ?? 0)
    }

    /// The state variables as a JSON object, keyed by name.
    package var json: JSON {
        let named = node.template.variables.enumerated().filter { $0.element.role == .state }
        return JSON(named.map { slot, variable in (variable.name, JSON(self[slot], isDark: node.isDark)) })
    }

    /// Carries state variables over by name. If a variable's initial value was edited, the new initial value wins.
    func carryOver(from old: Variables, in reload: Reload) {
        let oldVariables = old.node.template.variables
        for (slot, variable) in node.template.variables.enumerated() where variable.role == .state {
            guard let oldSlot = oldVariables.firstIndex(where: { $0.name == variable.name && $0.role == .state }) else {
                continue
            }
            let initial = variable.initial.value(in: node).withoutItemIDs
            let isAllowed = variable.choices.isEmpty || variable.choices.contains(old[oldSlot].text(isDark: false))
            if isAllowed, oldVariables[oldSlot].initial.value(in: old.node).withoutItemIDs == initial {
                self[slot] = old[oldSlot]
            } else {
                let previous = old[oldSlot]
                self[slot] = node.world.state.itemIDs.assign(to: initial, replacing: previous)
            }
        }
    }

    func listActivities(in list: ActivityCollector) {
        for animation in node[.variableChanges]?.animations ?? [] {
            list.addTitled(.motion, from: animation.start, to: animation.end, of: node, by: animation.timing) {
                node.template.variables[animation.targetIndex].name
            }
        }
    }
}

extension Node {
    package var variables: Variables { Variables(of: self) }
}

extension Value {
    fileprivate func numbers(isDark: Bool) -> [Double] {
        switch plain(isDark: isDark) {
        case .number(let number): [number]
        case .color(let color): (0..<4).map { color.premultiplied[$0] }
        default: []
        }
    }
}

extension StateKey<Variables.Changes> {
    fileprivate static var variableChanges: Self { Self(.variableChanges) }
}
