import LaminaGraphics
import LaminaScene

/// Starts the enters and the exits that an event has made due, all at once, so that the layout is worked out once.
struct Comings {
    let world: World

    func start() {
        var due: [Presence] = []
        gather(in: world.root, isNew: true, into: &due)
        guard !due.isEmpty else { return }
        let boxes = due.map(\.node.motion.boxBeforeEvent)
        let handovers = due.filter { $0.node.isDrawn && !$0.hasJustTurned }.map { presence in
            (presence, Handover(of: presence.node) { $0.isDriven(by: .enter) || $0.isDriven(by: .exit) })
        }
        for (presence, box) in zip(due, boxes) { presence.turn(keeping: box) }
        for (_, handover) in handovers { handover.clear() }
        world.invalidate()
        guard !handovers.isEmpty else { return }
        for (presence, handover) in handovers where presence.node.isDrawn {
            let playback = presence.node.playback
            let start: Animation.Start = presence.node.isShown ? .enter : .exit
            let length = min(playback.length(ofAnimations: start)?.seconds ?? 0.25, 1)
            handover.finish { playback.timing(of: $0, startedBy: start) ?? Timing(curve: .ease, duration: length) }
        }
        world.invalidate()
    }

    private func gather(in node: Node, isNew: Bool, into due: inout [Presence]) {
        guard node.template.isWatched || node.role == .screen else { return }
        let isFirstLook = node.presence.meet(isNew: isNew)
        if node.presence.isDue { due.append(node.presence) }
        for entry in node.stack?.awakeEntries ?? [] { gather(in: entry.node, isNew: true, into: &due) }
        guard node.template.hasWatchedChildren else { return }
        for child in node.children { gather(in: child, isNew: isFirstLook, into: &due) }
    }
}
