import LaminaGraphics
import LaminaModel

/// Performs navigation actions: finds the stack that an action targets, and keeps it within the limits.
struct Navigator {
    struct State: Sendable {
        /// True once the stacks have exceeded a limit. No further navigation happens after that.
        fileprivate var isOverLimit: Bool = false
    }

    /// A navigation action with its expressions evaluated.
    private struct Request {
        let screen: String
        let props: [Int: Value]
        let transition: String?
        let location: Location
    }

    let world: World

    private var isOverLimit: Bool { world.state.navigator.isOverLimit }

    /// Creates the stack and the first screen of a layer that declares `stack`.
    func openStack(on node: Node) {
        guard node.template.traits.contains(.navigator), node.stack == nil, !isOverLimit, let name = node.text(.stack)
        else { return }
        let frame = Stack(openedOn: node).append(world.scene.modalFrame, screenName: nil, birth: node.screenEntryTime)
        let request = Request(screen: name, props: [:], transition: nil, location: node.location(of: .stack))
        if let screens = frame?.node.stack, !name.isEmpty {
            _ = append(request, to: screens, birth: node.screenEntryTime)
        }
        world.recordChange()
    }

    /// Changes a stack in an animation transaction, so that properties that read `top` animate with their `motion`.
    func change(_ body: () -> Void) {
        world.animate(body)
    }

    /// Performs a navigation action and returns the time at which its transition ends.
    func perform(_ navigation: Action.Navigation, on node: Node, at location: Location) -> Time {
        guard !isOverLimit, let (modals, screens) = stacks(for: navigation, from: node, at: location) else {
            return world.now
        }
        let name = navigation.screen?.text(in: node) ?? ""
        var props: [Int: Value] = [:]
        for prop in navigation.props[name] ?? [] { props[prop.slot] = prop.value.value(in: node) }
        let request = Request(
            screen: name, props: props, transition: navigation.transition?.text(in: node), location: location)
        if navigation.screen != nil { world.scratch.sender?.sharedElement.updateFlightGeometry() }
        let isFingerDown = world.pointer.state.press != nil
        let dragDirection = navigation.follow.flatMap {
            isFingerDown ? Direction.allCases[Int($0.number(in: node))] : nil
        }
        if let dragDirection, navigation.screen == nil {
            let entry = navigation.verb == .pop ? screens.poppable : modals.poppable
            if let entry {
                world.pointer.handOver(to: BackGesture(target: entry.node.id, closingDirection: dragDirection))
            }
            return world.now
        }
        var moved: StackEntry?
        change {
            switch navigation.verb {
            case .push: moved = push(request, on: screens, isReplacing: false)
            case .replace: moved = push(request, on: screens, isReplacing: true)
            case .present: moved = present(request, on: modals)
            case .pop:
                moved = screens.poppable
                screens.pop()
            case .popTo: moved = pop(screens, to: name)
            case .dismiss: moved = dismiss(from: modals, around: node)
            }
        }
        if let dragDirection, let moved {
            let back = Direction.allCases.first { $0.vector == -dragDirection.vector }
            world.pointer.handOver(to: BackGesture(target: moved.node.id, closingDirection: back, isOpening: true))
            return world.now
        }
        return max(moved?.screenTransition?.end ?? world.now, world.now)
    }

    private func push(_ request: Request, on screens: Stack, isReplacing: Bool) -> StackEntry? {
        let lower = screens.top
        // The first screen of an empty stack has nothing to move against, so it has no transition.
        guard let entry = append(request, to: screens, birth: world.now), let lower else { return nil }
        let navigators = screens.navigator.selfAndAncestors.lazy.filter { $0.template.traits.contains(.navigator) }
        let name =
            request.transition ?? entry.node.text(.transition) ?? navigators.compactMap { $0.text(.transition) }.first
        let standard = world.scene.settings.platform.pushTransition
        screens.transitionIn(
            entry, over: lower, by: transition(named: name ?? standard, at: request.location), isReplacing: isReplacing)
        return entry
    }

    private func present(_ request: Request, on modals: Stack) -> StackEntry? {
        guard let lower = modals.top, template(for: request) != nil,
            let frame = modals.append(world.scene.modalFrame, screenName: nil, birth: world.now)
        else { return nil }
        let screen = frame.node.stack.flatMap { append(request, to: $0, birth: world.now) }
        let name = request.transition ?? screen?.node.text(.transition) ?? "sheet"
        modals.transitionIn(frame, over: lower, by: transition(named: name, at: request.location), isReplacing: false)
        return frame
    }

    private func pop(_ screens: Stack, to name: String) -> StackEntry? {
        let activeEntries = screens.activeEntries
        guard let index = activeEntries.dropLast().lastIndex(where: { $0.screenName == name }) else { return nil }
        screens.popAll(from: activeEntries[index + 1])
        return activeEntries.last
    }

    private func dismiss(from modals: Stack, around node: Node) -> StackEntry? {
        let enclosingModal = node.selfAndAncestors.lazy.compactMap { $0.entry }.first {
            $0.isModal && $0.stack == modals && $0 != modals.entries.first
        }
        let modal = enclosingModal ?? modals.poppable
        if let modal, modal.status == .inStack { modals.popAll(from: modal) }
        return modal
    }

    private func template(for request: Request) -> LayerTemplate? {
        let screens = world.scene.screens
        if let template = screens[request.screen] { return template }
        let hint = Suggestion.hint(for: request.screen, among: screens.keys.sorted())
        world.fail(Diagnostic("there is no screen '\(request.screen)'", at: request.location, hint: hint))
        return nil
    }

    private func append(_ request: Request, to stack: Stack, birth: Time) -> StackEntry? {
        guard let template = template(for: request) else { return nil }
        guard let limitError = limitError(of: request.screen, by: stack) else {
            return stack.append(template, screenName: request.screen, birth: birth, given: request.props)
        }
        world.fail(Diagnostic(limitError, at: request.location))
        world.state.navigator.isOverLimit = true
        return nil
    }

    /// Returns an error message if adding a screen to the stack would exceed a limit.
    private func limitError(of screen: String, by stack: Stack) -> String? {
        if Array(stack.host.selfAndAncestors).count > 2 * Limits.nesting {
            return
                "stacks are nested more than \(Limits.nesting) deep: does '\(screen)' hold a stack that starts with itself?"
        }
        if max(stack.count, stack.navigator.stack?.count ?? 0) >= Limits.screensInStack {
            return "a stack would hold over \(Limits.screensInStack.grouped) screens: do actions set one another off?"
        }
        return world.tree.liveCount >= Limits.layers ? Limits.tooManyLayers : nil
    }

    private func transition(named name: String, at location: Location) -> Transition {
        let transitions = world.scene.transitions
        if let transition = transitions[name] { return transition }
        let hint = Suggestion.hint(for: name, among: transitions.keys.sorted())
        world.fail(Diagnostic("there is no transition '\(name)'", at: location, hint: hint))
        guard let instant = transitions["none"] else { preconditionFailure("every scene has the built-in transitions") }
        return instant
    }

    /// Returns the stacks that an action targets. A screen goes on the stack that encloses the handler. A modal covers
    /// the whole scene, unless an enclosing stack declares `modals`.
    private func stacks(for navigation: Action.Navigation, from node: Node, at location: Location) -> (
        modals: Stack, screens: Stack
    )? {
        var origin = node
        if let address = navigation.stack?.text(in: node) {
            guard let named = world.pathResolver.layer(addressed: address, near: node, at: location) else { return nil }
            guard named.template.traits.contains(.navigator) else {
                world.fail(Diagnostic("the layer '\(address)' has no stack", at: location))
                return nil
            }
            origin = named
        }
        let enclosingStacks =
            origin.selfAndAncestors.compactMap { $0.stack } + [world.rootStackHost?.stack].compactMap { $0 }
        let modalStacks = enclosingStacks.filter { $0.host.role != .screen }
        let screens = enclosingStacks.first.flatMap { $0.host.role == .screen ? $0 : $0.top?.node.stack }
        let modals =
            navigation.stack != nil
            ? modalStacks.first : modalStacks.first { $0.host.flag(.modals) } ?? modalStacks.last
        guard let modals, let screens else { return nil }
        return (modals, screens)
    }

    /// Closes a sheet if a tap has landed outside it.
    func tapOutside(_ hits: [Node]) {
        for stack in hits.compactMap({ $0.stack }) {
            guard let entry = stack.poppable, entry.screenTransition?.transition.closesOnTapOutside == true else {
                continue
            }
            if entry.backGesture != .none, !hits.contains(entry.node) { return change { stack.pop() } }
        }
    }
}
