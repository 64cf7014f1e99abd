import LaminaGraphics
import LaminaScene
import LaminaSystem

/// The values that a node holds for itself and those inside it: state, props and a copy's item.
struct Variables: Behaviour {
    struct State: Sendable {
        var values: [Value] = []
        @Sparse fileprivate var changes: Changes?
    }

    fileprivate struct Changes: Sendable {
        var easings: [Easing] = []
        /// For each variable that has been set: the last instant at which it was, and what it held before that.
        var replaced: [Int: (time: Time, value: Value)] = [:]
        /// For each that grows: by how much a second, and when it last held the value that is kept.
        var growth: [Int: (rate: Double, since: Time)] = [:]
    }

    let node: Node

    init(of node: Node) { self.node = node }

    /// Where each is going, if it has a motion.
    subscript(slot: Int) -> Value {
        get {
            let kept = node.state.variables.values[slot]
            guard let growth = growth(of: slot), case .number(let number) = kept.plain(isDark: false) else {
                return kept
            }
            node.moment.changes()
            return .number(number + growth.rate * (node.moment.now - growth.since).seconds)
        }
        nonmutating set {
            node.state.variables.values[slot] = newValue
            if growth(of: slot) != nil { node.state.variables.changes?.growth[slot]?.since = node.moment.now }
        }
    }

    private func growth(of slot: Int) -> (rate: Double, since: Time)? {
        node.state.variables.$changes.read { $0.growth.isEmpty ? nil : $0.growth[slot] } ?? nil
    }

    /// Looks at the rates anew. Says whether one has changed.
    func followRates() -> Bool {
        var hasChanged = false
        for (slot, variable) in node.template.variables.enumerated() {
            guard let formula = variable.rate else { continue }
            let (rate, value) = node.moment.unnoticed { (formula.number(in: node), self[slot]) }
            guard rate.isFinite, rate != growth(of: slot)?.rate ?? 0 else { continue }
            var changes = node.state.variables.changes ?? Changes()
            changes.growth[slot] = rate == 0 ? nil : (rate, node.moment.now)
            node.state.variables.changes = changes
            self[slot] = value
            hasChanged = true
        }
        return hasChanged
    }

    func start(given: [Int: Value]) {
        for (slot, value) in given { self[slot] = value }
        for (slot, variable) in node.template.variables.enumerated() where given[slot] == nil {
            let value = variable.initial.value(in: node)
            self[slot] = variable.role == .state ? node.world.state.itemIDs.assign(to: value, replacing: nil) : value
        }
    }

    /// Those of the node, this one or one around it, that holds a variable.
    func holder(of variable: VariableReference) -> Variables {
        (variable.isGlobal ? node.world.root : node.ancestor(atDepth: variable.depth)).variables
    }

    func read(_ variable: VariableReference) -> Value {
        let isActing = node.moment.isActing
        if !isActing, let past = node.presence.pastValue(of: variable) { return past }
        let holder = holder(of: variable)
        if isActing, holder.node.template.repetition?.itemSlot == variable.slot,
            let binding = node.world.scratch.items[holder.node]
        {
            return binding.item
        }
        holder.followItem(slot: variable.slot)
        return node.moment.readsTargets || !holder.node.state.variables.$changes.exists
            ? holder[variable.slot] : holder.eased(variable.slot, isDark: node.isDark)
    }

    /// Brings a copy's `item` up to date, unless the list is itself being worked out.
    private func followItem(slot: Int) {
        guard let repetition = node.template.repetition, repetition.itemSlot == slot, !repetition.source.isConstant
        else { return }
        if let parent = node.parent, !parent.isWorkingOut(.children) { _ = parent.children }
    }

    /// What a variable held before it was set at this very instant.
    func replacedValue(_ slot: Int) -> Value? {
        node.state.variables.changes?.replaced[slot].flatMap { $0.time == node.world.now ? $0.value : nil }
    }

    /// What a variable showed before it was set at this very instant, which differs while it was still easing.
    func shownBeforeEvent(_ slot: Int) -> Value? {
        let isEasing = node.state.variables.changes?.easings.contains { $0.place == slot && node.world.now < $0.end }
        return replacedValue(slot).map { isEasing == true ? eased(slot, isDark: node.isDark) : $0 }
    }

    func set(_ slot: Int, to value: Value) {
        let now = node.world.now
        var changes = node.state.variables.changes ?? Changes()
        defer {
            node.state.variables.changes = changes
            self[slot] = value
        }
        if changes.replaced[slot]?.time != now { changes.replaced[slot] = (now, self[slot]) }
        guard let motion = node.template.variables[slot].motion else { return }
        let isInstant = node.world.scratch.look.isInstant
        changes.easings.removeAll { $0.end <= now || ($0.place == slot && isInstant) }
        let differences = zip(self[slot].numbers(isDark: node.isDark), value.numbers(isDark: node.isDark)).map(-)
        guard !isInstant, differences.contains(where: { $0 != 0 }) else { return }
        let easing = Easing(place: slot, differences: differences, timing: motion.resolve(in: node), start: now)
        changes.easings.append(easing)
        node.world.scratch.look.motionEnd = max(node.world.scratch.look.motionEnd, easing.end)
    }

    private func eased(_ slot: Int, isDark: Bool) -> Value {
        let easings = node.state.variables.changes?.easings ?? []
        let running = easings.filter { $0.place == slot && node.moment.now < $0.end }
        guard !running.isEmpty else { return self[slot] }
        var numbers = self[slot].numbers(isDark: isDark)
        for easing in running {
            let remainder = easing.remainder(in: node.moment)
            numbers = zip(numbers, easing.differences).map { $0 + $1 * remainder }
        }
        return numbers.count == 4
            ? .color(Color(premultiplied: PremultipliedColor(numbers))) : .number(numbers.first ?? 0)
    }

    /// Those that are state, by name.
    var json: JSON {
        let named = node.template.variables.enumerated().filter { $0.element.role == .state }
        return JSON(named.map { slot, variable in (variable.name, JSON(self[slot], isDark: node.isDark)) })
    }

    /// By name. A first value that was edited wins over the kept one.
    func carryOver(from old: Variables, in reload: Reload) {
        let oldVariables = old.node.template.variables
        for (slot, variable) in node.template.variables.enumerated() where variable.role == .state {
            guard let oldSlot = oldVariables.firstIndex(where: { $0.name == variable.name && $0.role == .state }) else {
                continue
            }
            let first = variable.initial.value(in: node).withoutItemIDs
            if oldVariables[oldSlot].initial.value(in: old.node).withoutItemIDs == first {
                self[slot] = old[oldSlot]
            } else {
                let previous = old[oldSlot]
                self[slot] = node.world.state.itemIDs.assign(to: first, replacing: previous)
            }
            node.world.invalidate()
        }
    }

    func listActivities(in list: ActivityList) {
        for easing in node.state.variables.changes?.easings ?? [] {
            list.addTitled(.motion, from: easing.start, to: easing.end, of: node, by: easing.timing) {
                node.template.variables[easing.place].name
            }
        }
    }
}

extension Node {
    var variables: Variables { Variables(of: self) }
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
