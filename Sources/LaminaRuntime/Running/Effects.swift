import LaminaGraphics
import LaminaScene

/// What each action does, for the layer whose handler it stands in.
struct Effects {
    let node: Node
    let event: [EventField: Double]
    let action: Action

    private var world: World { node.world }
    private var location: Location { action.location }
    private var items: ItemBindings { world.scratch.items }
    private func acting<Result>(_ read: () -> Result) -> Result { node.moment.acting(read) }

    /// Gives the time at which its `then` is due.
    func perform() -> Time {
        switch action.effect {
        case .set(let assignments, let pace):
            return change(acting { assignments.compactMap(resolve) }, pace: pace)
        case .wait(let length, _): return world.now + Time(seconds: (number(length) ?? 0).clamped(0, 1e8))
        case .edit(let place, let edit, let pace):
            guard !touchesGoneItem(edit, of: place), let target = acting({ StatePlace(place, seenFrom: node) }),
                let list = acting({ edited(target, by: edit) })
            else { return world.now }
            return change([(target, .list(list))], pace: pace)
        case .navigate(let navigation):
            return acting { world.navigator.perform(navigation, on: node, at: location) }
        case .play(let name): return Players(named: acting { name.text(in: node) }, from: node).setPlaying(true)
        case .stop(let expression):
            let name = acting { expression.text(in: node) }
            let own = Agenda.WaitName(name, in: action, on: node)
            world.state.agenda.cancelWaits {
                $0.text == name && (own.instance == nil || $0.instance == nil || $0 == own)
            }
            return Players(named: name, from: node).setPlaying(false)
        case .emit(let assignment, let actions):
            guard !items.readsLostItem(assignment.value, in: world) else { return world.now }
            let variable = assignment.target.variable
            node.variables.holder(of: variable)[variable.slot] = acting { value(of: assignment) }
            world.actions.run(actions, on: node, event: event)
            return world.now
        case .scrollTo(let address, let x, let y, let page, let pace):
            guard let target = layer(at: address) else { return world.now }
            return scroll(to: target, x: number(x), y: number(y), page: number(page), timing: timing(of: pace))
        case .dragTo(let address, let x, let y, let pace):
            guard let target = layer(at: address) else { return world.now }
            let goal = Point([x, y].map { (number($0) ?? 0).clamped(-1e9, 1e9) })
            target.dragging.send(to: goal, timing: timing(of: pace))
            return target.dragging.end
        case .zoomTo(let address, let scale, let x, let y, let pace):
            guard let target = layer(at: address) else { return world.now }
            guard let zooming = target.lineage.lazy.compactMap({ $0.scrolling?.zooming }).first else {
                world.fail(Diagnostic("this layer neither has 'zoom' nor lies in a scroller that has", at: location))
                return world.now
            }
            let middle = zooming.scrolling.node.size / 2
            let center = Point(number(x) ?? middle.x, number(y) ?? middle.y).clamped(
                lowerBound: .zero, upperBound: 2 * middle)
            zooming.zoom(to: number(scale) ?? 1, about: center, timing: timing(of: pace))
            return zooming.end
        case .focus(let address): focus(address)
        case .type(let text): world.focus.field?.insert(acting { text.text(in: node) })
        case .sendKey(let name): KeyRouter(world: world).press(name)
        }
        return world.now
    }

    private func focus(_ address: Expression?) {
        guard let address, acting({ address.text(in: node) }) != "none" else { return world.focus.give(to: nil) }
        guard let target = layer(at: address) else { return }
        var field: Field?
        target.forEachNode { field = field ?? Field(of: $0) }
        guard field != nil else {
            return world.fail(Diagnostic("this layer has no 'input', and holds none that has", at: location))
        }
        world.focus.give(to: field)
    }

    private func number(_ expression: Expression?) -> Double? { acting { expression?.number(in: node) } }

    private func layer(at address: Expression) -> Node? {
        world.addresses.layer(addressed: acting { address.text(in: node) }, near: node, at: location)
    }

    private func timing(of pace: Action.Pace) -> Timing? {
        switch pace {
        case .unspecified: nil
        case .timed(let timing): acting { timing.resolve(in: node) }
        case .instant: Timing(curve: .linear, duration: 0)
        }
    }

    // MARK: State

    /// Returns nil for an assignment that speaks of an item that is gone.
    private func resolve(_ assignment: Action.Assignment) -> (target: StatePlace, value: Value)? {
        let place = assignment.target
        guard !items.readsLostItem(assignment.value, in: world),
            !items.pointsAtGoneItem(place.path, in: place.variable, of: world)
        else { return nil }
        return StatePlace(place, seenFrom: node).map { ($0, value(of: assignment)) }
    }

    private func touchesGoneItem(_ edit: Action.ListEdit, of list: Action.Place) -> Bool {
        var positions = list.path
        switch edit {
        case .insert(let value, let position):
            // A run may put another item where its own has been.
            if items.readsLostItem(value, in: world) || items.readsLostIndex(position) { return true }
        case .remove(let position): positions.append(position)
        case .move(let from, let to): positions += [from, to]
        }
        return items.pointsAtGoneItem(positions, in: list.variable, of: world)
    }

    /// An item of a list that started empty has no type until it is used, so it is read as what the name holds.
    private func value(of assignment: Action.Assignment) -> Value {
        guard assignment.value.type == .unknown else { return assignment.value.value(in: node) }
        switch assignment.type {
        case .number: return .number(assignment.value.number(in: node))
        case .boolean: return .boolean(assignment.value.isTrue(in: node))
        case .color: return .color(assignment.value.color(in: node))
        default: return assignment.value.value(in: node)
        }
    }

    private func change(_ values: [(target: StatePlace, value: Value)], pace: Action.Pace) -> Time {
        guard values.allSatisfy({ $0.value.weight(limit: Limits.fileSize) <= Limits.fileSize }) else {
            world.fail(Diagnostic("this value has grown past \(Limits.fileSize >> 20) MB", at: location))
            return world.now
        }
        let isInstant = if case .instant = pace { true } else { false }
        let timing = isInstant ? nil : timing(of: pace)
        let changes = values.compactMap { target, value -> (StatePlace, Value)? in
            guard let old = target.value, case let new = target.identifying(value, replacing: old), new != old else {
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

    private func edited(_ target: StatePlace, by edit: Action.ListEdit) -> [Value]? {
        guard case .list(var items) = target.value?.plain(isDark: node.isDark) else {
            return nil
        }
        func place(_ expression: Expression, upTo last: Int) -> Int? {
            let index = expression.number(in: node).floored
            if index >= 0, index <= last { return index }
            let message = "there is no place \(index) in a list of \(items.count)"
            world.fail(Diagnostic(message, at: expression.location, mend: "Items count from 0."))
            return nil
        }
        switch edit {
        case .insert(let value, let position):
            guard let index = position.map({ place($0, upTo: items.count) }) ?? items.count else { return nil }
            var item = value.value(in: node)
            // A duplicate is another item, but one that comes back or comes from another list is the same.
            if let id = item.itemID, target.holder[target.slot].path(toItem: id, isDark: node.isDark) != nil {
                item = item.withoutItemIDs
            }
            items.insert(item, at: index)
        case .remove(let position):
            guard let index = place(position, upTo: items.count - 1) else { return nil }
            items.remove(at: index)
        case .move(let from, let to):
            guard let start = place(from, upTo: items.count - 1), let end = place(to, upTo: items.count - 1) else {
                return nil
            }
            items.insert(items.remove(at: start), at: end)
        }
        return items
    }

    // MARK: Scrolling

    /// Given a layer inside a scroller, it brings that layer to the start.
    private func scroll(to target: Node, x: Double?, y: Double?, page: Double?, timing: Timing?) -> Time {
        guard let scrolling = target.lineage.lazy.compactMap(\.scrolling).first else {
            world.fail(Diagnostic("this layer neither scrolls nor lies in one that does", at: location))
            return world.now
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
