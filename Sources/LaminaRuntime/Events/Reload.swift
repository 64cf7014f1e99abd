import LaminaGraphics
import LaminaModel

/// Performs a hot reload: it carries the time, the navigation stacks and the state over to a new version of the scene,
/// matching by name. Each behaviour decides what it keeps. A reload counts as one event.
final class Reload {
    let old: World
    let new: World
    /// Maps the id of each old node to the new node that replaces it.
    private(set) var successors: [NodeID: Node] = [:]

    init(from old: World, to new: World) {
        self.old = old
        self.new = new
    }

    func run() {
        new.evaluation.move(to: old.now)
        carry(old.root, to: new.root)
        for (time, task) in old.state.eventQueue.items.reversed() {
            if let carried = carried(task) { new.state.eventQueue.add(carried, at: time) }
        }
        new.scriptPlayer.scheduleRemainingSteps()
        new.pointer.resume(old.pointer)
        for feature in Features.all { feature.finishReload(self) }
    }

    func carry(_ oldNode: Node, to newNode: Node) {
        successors[oldNode.id] = newNode
        for feature in Features.all { feature.carryOver(from: oldNode, to: newNode, in: self) }
        let oldSubnodes = Dictionary(pairs: Self.keyedSubnodes(of: oldNode))
        for (name, subnode) in Self.keyedSubnodes(of: newNode) {
            if let oldSubnode = oldSubnodes[name] { carry(oldSubnode, to: subnode) }
        }
    }

    /// Returns the mask and the children, each with a key that is stable under edits elsewhere: its id, or else its
    /// index among similar siblings.
    private static func keyedSubnodes(of node: Node) -> [(String, Node)] {
        node.reconcileChildren()
        var counts: [String: Int] = [:]
        var result = node.mask.map { [("mask", $0)] } ?? []
        for (child, copies) in zip(node.template.children, node.subnodes?.groups ?? []) {
            let names = child.variables.filter { $0.role != .derived }.map { $0.name }.joined(separator: ",")
            let signature =
                "\(names) \(child.isObserved) \(child.takesInput) \(child.children.isEmpty)"
            let kind = child.id?.constantText.map { "#" + $0 } ?? signature
            counts[kind, default: 0] += 1
            for copy in copies where !copy.presence.isRemoved {
                result.append(("\(kind) \(counts[kind] ?? 0) \(copy.key ?? String(copy.index))", copy))
            }
        }
        return result
    }

    /// Translates a scheduled task to the new scene, or returns nil if the task is dropped.
    private func carried(_ task: EventQueue.Task) -> EventQueue.Task? {
        switch task {
        case .then(let next):
            guard let successor = successors[next.node], let node = old.tree[next.node],
                let path = Self.actions(of: node).path(to: next.action),
                let action = Self.actions(of: successor).action(at: path)
            else { return nil }
            return .then(
                EventQueue.Continuation(
                    action: action, node: successor.id, event: next.event, items: next.items.carried(to: successors),
                    waitName: next.waitName.map { EventQueue.WaitName($0.text, in: action, on: successor) }))
        case .settle(let id, let event): return successors[id].map { .settle($0.id, event) }
        case .input, .scriptedDrag, .scriptedPinch: return task
        case .after, .cue, .longPress, .step: return nil
        }
    }

    private static func actions(of node: Node) -> [Action] {
        var actions = node.template.actions
        guard node.role == .root else { return actions }
        for case .action(let action) in (node.world.script?.steps ?? []).map({ $0.input }) { actions.append(action) }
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
