import LaminaGraphics
import LaminaScene

/// One more event: it carries the time, the stacks and the state over to a new version of the scene, by name.
/// Each behaviour says what it keeps.
final class Reload {
    private let old: World
    private let new: World
    private(set) var heirs: [NodeID: Node] = [:]

    init(from old: World, to new: World) {
        self.old = old
        self.new = new
    }

    func run() {
        new.moment.move(to: old.now)
        carry(old.root, to: new.root)
        new.invalidate()
        for (time, task) in old.state.agenda.items.reversed() {
            if let carried = carried(task) { new.state.agenda.add(carried, at: time) }
        }
        new.scriptPlayer.scheduleStepsToCome()
        new.pointer.resume(old.pointer)
        if let focus = old.state.focus, let heir = heirs[focus.field] { new.focus.resume(focus, on: heir) }
    }

    func carry(_ oldNode: Node, to newNode: Node) {
        heirs[oldNode.id] = newNode
        for kind in NodeState.behaviours {
            // Its first screen may go by state, which has been carried over by now.
            if kind == Stack.self { new.navigator.openStack(on: newNode) }
            kind.carryOver(from: oldNode, to: newNode, in: self)
        }
        let partners = Dictionary(Self.namedParts(of: oldNode)) { _, last in last }
        for (name, part) in Self.namedParts(of: newNode) {
            if let partner = partners[name] { carry(partner, to: part) }
        }
    }

    /// The mask and the children, each by a name that an edit elsewhere leaves alone: its id, else its place among
    /// the layers like it.
    private static func namedParts(of node: Node) -> [(name: String, node: Node)] {
        _ = node.children
        var counts: [String: Int] = [:]
        var result = node.mask.map { [("mask", $0)] } ?? []
        for (child, ids) in zip(node.template.children, node.state.copies) {
            let likeness =
                "\(child.variables.map(\.name)) \(child.isWatched) \(child.takesInput) \(child.children.isEmpty)"
            let kind = child.id?.constantText.map { "#" + $0 } ?? likeness
            counts[kind, default: 0] += 1
            for copy in node.world.tree[ids] where !copy.presence.isRemoved {
                result.append(("\(kind) \(counts[kind] ?? 0) \(copy.state.key ?? String(copy.state.index))", copy))
            }
        }
        return result
    }

    private func carried(_ task: Agenda.Task) -> Agenda.Task? {
        switch task {
        case .then(let next):
            guard let heir = heirs[next.node], let node = old.tree[next.node],
                let path = Self.actions(of: node).path(to: next.action),
                let action = Self.actions(of: heir).action(at: path)
            else { return nil }
            return .then(
                Agenda.Continuation(
                    action: action, node: heir.id, event: next.event, items: next.items.carried(to: heirs),
                    waitName: next.waitName.map { Agenda.WaitName($0.text, in: action, on: heir) }))
        case .settle(let id, let event): return heirs[id].map { .settle($0.id, event) }
        case .input, .stroke, .squeeze: return task
        case .after, .cue, .longPress, .step: return nil
        }
    }

    private static func actions(of node: Node) -> [Action] {
        var actions = node.template.actions
        guard node.role == .root else { return actions }
        for case .action(let action) in (node.world.script?.steps ?? []).map(\.input) { actions.append(action) }
        return actions
    }
}

extension [Action] {
    fileprivate func path(to wanted: Action) -> [Int]? {
        for (index, action) in enumerated() {
            if action.location == wanted.location { return [index] }
            if let rest = action.nested.path(to: wanted) { return [index] + rest }
        }
        return nil
    }

    fileprivate func action(at path: [Int]) -> Action? {
        guard let index = path.first, indices.contains(index) else { return nil }
        return path.count == 1 ? self[index] : self[index].nested.action(at: [Int](path.dropFirst()))
    }
}
