import LaminaGraphics
import LaminaScene

/// Names a node in a way that holds in a copy of its tree too.
struct NodeID: Hashable, Sendable {
    fileprivate let slot: Int32
    /// Tells apart the nodes that have had one slot.
    fileprivate let serial: UInt32
}

/// Owns the nodes of one run, and finds each by its id.
final class NodeTree {
    /// A copy of all nodes, without their caches.
    struct Saved: Sendable {
        fileprivate let nodes: [SavedNode?]
        fileprivate let ledger: Ledger

        /// Roughly.
        var byteCount: Int { nodes.count * MemoryLayout<SavedNode>.stride + nodes.count * 32 }
    }

    fileprivate struct SavedNode: Sendable {
        let id: NodeID
        let template: LayerTemplate
        let parent: NodeID?
        let role: Node.Role
        let birth: Time
        let state: NodeState
    }

    fileprivate struct Ledger: Sendable {
        var freeSlots: [Int32] = []
        /// Those that are dismantled, and kept only while something still names them.
        var retired: [NodeID] = []
        var serial: UInt32 = 0
        var liveCount: Int = 0
    }

    private var slots: [Node?] = []
    private var ledger: Ledger = Ledger()

    var liveCount: Int { ledger.liveCount }
    var root: Node? { slots.first ?? nil }

    subscript(id: NodeID) -> Node? {
        let node = slots[Int(id.slot)]
        return node?.id == id ? node : nil
    }

    subscript(ids: [NodeID]) -> [Node] { ids.compactMap { self[$0] } }

    func add(_ template: LayerTemplate, parent: Node?, role: Node.Role, birth: Time, world: World) -> Node {
        let slot = ledger.freeSlots.popLast() ?? Int32(slots.count)
        if slot == slots.count { slots.append(nil) }
        ledger.serial &+= 1
        ledger.liveCount += 1
        var state = NodeState()
        state.variables.values = Array(repeating: .number(0), count: template.variables.count)
        let id = NodeID(slot: slot, serial: ledger.serial)
        let node = Node(
            id: id, template: template, parent: parent, role: role, birth: birth, state: state, world: world)
        slots[Int(slot)] = node
        return node
    }

    func retire(_ node: Node) {
        ledger.liveCount -= 1
        ledger.retired.append(node.id)
    }

    /// Forgets the dismantled nodes, but for those that are `named` and those around them.
    func sweep(keeping named: () -> [NodeID]) {
        guard !ledger.retired.isEmpty else { return }
        let kept = Set(self[named()].filter(\.state.isDismantled).flatMap(\.lineage).map(\.id))
        for id in ledger.retired where !kept.contains(id) {
            slots[Int(id.slot)] = nil
            ledger.freeSlots.append(id.slot)
        }
        ledger.retired.removeAll { !kept.contains($0) }
    }

    /// Nodes hold their world, which holds them.
    func removeAll() {
        for node in slots { node?.caches.dropNodes() }
        slots = Array(repeating: nil, count: slots.count)
    }

    var saved: Saved {
        let nodes = slots.map { node in
            node.map {
                SavedNode(
                    id: $0.id, template: $0.template, parent: $0.parent?.id, role: $0.role, birth: $0.birth,
                    state: $0.state)
            }
        }
        return Saved(nodes: nodes, ledger: ledger)
    }

    func restore(_ saved: Saved, in world: World) {
        ledger = saved.ledger
        slots = Array(repeating: nil, count: saved.nodes.count)
        @discardableResult func restored(slot: Int) -> Node? {
            guard slots[slot] == nil, let node = saved.nodes[slot] else { return slots[slot] }
            let parent = node.parent.flatMap { restored(slot: Int($0.slot)) }
            slots[slot] = Node(
                id: node.id, template: node.template, parent: parent, role: node.role, birth: node.birth,
                state: node.state,
                world: world)
            return slots[slot]
        }
        for slot in slots.indices { restored(slot: slot) }
    }
}
