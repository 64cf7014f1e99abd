import LaminaGraphics
import LaminaModel

/// Executes one action on behalf of the layer whose handler contains it.
struct ActionExecutor {
    let node: Node
    let event: [EventField: Double]
    let action: Action

    var world: World { node.world }
    private var location: Location { action.location }
    private var items: ItemBindings { world.scratch.items }
    private func readingAsAction<Result>(_ read: () -> Result) -> Result { node.evaluation.readingAsAction(read) }

    /// Executes the action and returns the time at which its `then` is due.
    func perform() -> Time {
        switch action.effect {
        case .set(let assignments, let pace):
            return assign(readingAsAction { assignments.compactMap(resolve) }, pace: pace)
        case .wait(let length, _): return world.now + Time(seconds: (number(length) ?? 0).clamped(0, 1e8))
        case .edit(let lvalue, let edit, let pace):
            guard !refersToRemovedItem(edit, of: lvalue),
                let target = readingAsAction({ StatePath(lvalue, seenFrom: node) }),
                let list = readingAsAction({ edited(target, by: edit) })
            else { return world.now }
            return assign([(target, .list(list))], pace: pace)
        case .navigate(let navigation):
            return readingAsAction { world.navigator.perform(navigation, on: node, at: location) }
        case .play(let name):
            return PlaybackTargets(named: text(name), from: node).setPlaying(true)
        case .stop(let expression):
            let name = text(expression)
            let waitName = EventQueue.WaitName(name, in: action, on: node)
            world.state.eventQueue.cancelWaits {
                $0.text == name && (waitName.instance == nil || $0.instance == nil || $0 == waitName)
            }
            return PlaybackTargets(named: name, from: node).setPlaying(false)
        case .emit(let assignment, let actions):
            guard !items.readsLostItem(assignment.value, in: world) else { return world.now }
            let variable = assignment.target.variable
            node.variables.owner(of: variable)[variable.slot] = readingAsAction { value(of: assignment) }
            world.actions.run(actions, on: node, event: event)
            return world.now
        case .scrollTo(let address, let x, let y, let page, let pace):
            guard let target = layer(at: address) else { return world.now }
            return scroll(to: target, x: number(x), y: number(y), page: number(page), timing: timing(of: pace))
        case .dragTo(let address, let x, let y, let pace):
            guard let target = layer(at: address) else { return world.now }
            let goal = Point([x, y].map { (number($0) ?? 0).clamped(-1e9, 1e9) })
            target.dragging.animate(to: goal, timing: timing(of: pace))
            return target.dragging.end
        case .sendKey(let name):
            KeyRouter(world: world).press(name)
            return world.now
        default: return Features.all.firstAnswer { $0.perform(self) } ?? world.now
        }
    }

    // MARK: Operands

    /// Reports an error in the action, and returns the time at which its `then` is due.
    func fail(_ message: String) -> Time {
        world.fail(Diagnostic(message, at: location))
        return world.now
    }

    func text(_ expression: Expression) -> String { readingAsAction { expression.text(in: node) } }

    func number(_ expression: Expression?) -> Double? { readingAsAction { expression?.number(in: node) } }

    func layer(at address: Expression) -> Node? {
        world.pathResolver.layer(addressed: text(address), near: node, at: location)
    }

    func timing(of pace: Action.AnimationMode) -> Timing? {
        switch pace {
        case .unspecified: nil
        case .timed(let timing): readingAsAction { timing.resolve(in: node) }
        case .instant: Timing(curve: .linear, duration: 0)
        }
    }

    // MARK: State

    /// Evaluates an assignment's target and value. Returns nil if either refers to a list item that has been removed.
    private func resolve(_ assignment: Action.Assignment) -> (target: StatePath, value: Value)? {
        let lvalue = assignment.target
        guard !items.readsLostItem(assignment.value, in: world),
            !items.indexesRemovedItem(lvalue.path, in: lvalue.variable, of: world)
        else { return nil }
        return StatePath(lvalue, seenFrom: node).map { ($0, value(of: assignment)) }
    }

    private func refersToRemovedItem(_ edit: Action.ListEdit, of list: Action.LValue) -> Bool {
        var positions = list.path
        switch edit {
        case .insert(let value, let position):
            // A handler may insert another item at the index of the one that it removed itself.
            if items.readsLostItem(value, in: world) || items.readsLostIndex(position) { return true }
        case .remove(let position): positions.append(position)
        case .move(let from, let to): positions += [from, to]
        }
        return items.indexesRemovedItem(positions, in: list.variable, of: world)
    }

    /// Evaluates the assigned value. An item of a list that started empty has no static type, so it is converted to the
    /// target's type.
    private func value(of assignment: Action.Assignment) -> Value {
        guard assignment.value.type == .unknown else { return assignment.value.value(in: node) }
        switch assignment.type {
        case .number: return .number(assignment.value.number(in: node))
        case .boolean: return .boolean(assignment.value.isTrue(in: node))
        case .color: return .color(assignment.value.color(in: node))
        default: return assignment.value.value(in: node)
        }
    }

    /// Stores the values in one animated event, and returns the time at which the animation ends.
    private func assign(_ values: [(target: StatePath, value: Value)], pace: Action.AnimationMode) -> Time {
        guard values.allSatisfy({ $0.value.approximateSize(limit: Limits.fileSize) <= Limits.fileSize }) else {
            return fail("this value has grown past \(Limits.fileSize >> 20) MB")
        }
        let isInstant = if case .instant = pace { true } else { false }
        let timing = isInstant ? nil : timing(of: pace)
        let changes = values.compactMap { target, value -> (StatePath, Value)? in
            guard let old = target.value, case let new = target.assigningItemIDs(value, replacing: old), new != old
            else {
                return nil
            }
            return (target, new)
        }
        var end = world.now
        if !changes.isEmpty {
            end = world.animate(timing: timing, isInstant: isInstant) {
                for (target, value) in changes { target.set(to: value) }
            }
        }
        return timing.map { world.now + $0.length } ?? end
    }

    /// Returns the list with the edit applied, or nil if the target is not a list or an index is out of range.
    private func edited(_ target: StatePath, by edit: Action.ListEdit) -> [Value]? {
        guard case .list(var items) = target.value?.plain(isDark: node.isDark) else {
            return nil
        }
        func checkedIndex(_ expression: Expression, upTo last: Int) -> Int? {
            let index = expression.number(in: node).floored
            if index >= 0, index <= last { return index }
            let message = "there is no place \(index) in a list of \(items.count)"
            world.fail(Diagnostic(message, at: expression.location, hint: "Items count from 0."))
            return nil
        }
        switch edit {
        case .insert(let value, let position):
            guard let index = position.map({ checkedIndex($0, upTo: items.count) }) ?? items.count else { return nil }
            var item = value.value(in: node)
            // A duplicate gets a new identity, but an item that is put back or comes from another list keeps its own.
            if let id = item.itemID, target.owner[target.slot].path(toItem: id, isDark: node.isDark) != nil {
                item = item.withoutItemIDs
            }
            items.insert(item, at: index)
        case .remove(let position):
            guard let index = checkedIndex(position, upTo: items.count - 1) else { return nil }
            items.remove(at: index)
        case .move(let from, let to):
            guard let start = checkedIndex(from, upTo: items.count - 1),
                let end = checkedIndex(to, upTo: items.count - 1)
            else {
                return nil
            }
            items.insert(items.remove(at: start), at: end)
        }
        return items
    }

    // MARK: Scrolling

    /// Scrolls `target` to an offset or a page. If `target` is a layer inside a scroller, it is scrolled to the leading
    /// edge. Returns the time at which scrolling ends.
    private func scroll(to target: Node, x: Double?, y: Double?, page: Double?, timing: Timing?) -> Time {
        guard let scrolling = target.selfAndAncestors.lazy.compactMap({ $0.scrolling }).first else {
            return fail("this layer neither scrolls nor lies in one that does")
        }
        var goal = x == nil && y == nil && page == nil ? .zero : scrolling.target
        if scrolling.node === target {
            if let page { goal = target.size * page }
            goal = Point(x ?? goal.x, y ?? goal.y)
        } else {
            goal =
                world.atRest { ScrollViewport(of: scrolling).offset(aligningStartOf: target) } + Point(x ?? 0, y ?? 0)
        }
        scrolling.scroll(to: goal, timing: timing)
        return scrolling.end
    }
}
