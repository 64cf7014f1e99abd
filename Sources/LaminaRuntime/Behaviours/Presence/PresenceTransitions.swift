import LaminaGraphics
import LaminaModel

/// Starts all enter and exit animations that an event has triggered in one batch, so that layout is evaluated only
/// once.
struct PresenceTransitions {
    let world: World

    func start() {
        var due: [Presence] = []
        if world.root.template.isObserved { collect(in: world.root, isNew: true, into: &due) }
        guard !due.isEmpty else { return }
        let boxes = due.map { $0.node.frameBeforeEvent }
        let handovers = due.filter { $0.node.isDrawn && !$0.hasJustToggled }.map { presence in
            (presence, AnimationHandover(of: presence.node) { $0.isDriven(by: .enter) || $0.isDriven(by: .exit) })
        }
        for (presence, box) in zip(due, boxes) { presence.toggleVisibility(keeping: box) }
        for (_, handover) in handovers { handover.clear() }
        for (presence, handover) in handovers where presence.node.isDrawn {
            let playback = presence.node.playback
            let start: Animation.Start = presence.node.isShown ? .enter : .exit
            let length = min(playback.length(ofAnimations: start)?.seconds ?? 0.25, 1)
            handover.finish { playback.timing(of: $0, startedBy: start) ?? Timing(curve: .ease, duration: length) }
        }
    }

    @inline(__always) private func collect(in node: Node, isNew: Bool, into due: inout [Presence]) {
        node.memoize(.presence) { visit(node, isNew: isNew, into: &due) }
    }

    private func visit(_ node: Node, isNew: Bool, into due: inout [Presence]) {
        let isFirstVisit = node.presence.register(isParentNew: isNew)
        if node.presence.needsToggle { due.append(node.presence) }
        for entry in node.stack?.awakeEntries ?? [] { collect(in: entry.node, isNew: true, into: &due) }
        guard node.template.hasObservedChildren else { return }
        node.reconcileChildren()
        node.forEachChild(in: .presence, containing: .observed) { collect(in: $0, isNew: isFirstVisit, into: &due) }
    }
}
