import LaminaGraphics
import LaminaModel

/// Identifies a node by a slot and a generation. An id stays valid in a restored snapshot of the tree.
package struct NodeID: Hashable, Sendable {
    fileprivate let slot: Int32
    /// Distinguishes the nodes that have occupied the same slot.
    fileprivate let generation: UInt32
}

/// Owns the nodes of one run, and finds each by its id.
final class NodeTree {
    /// A copy of all nodes, without their caches.
    struct Saved: Sendable {
        fileprivate let nodes: [SavedNode?]
        fileprivate let bookkeeping: Bookkeeping

        /// An estimate of the copy's size in memory.
        var byteCount: Int { nodes.count * MemoryLayout<SavedNode>.stride + nodes.count * 32 }
    }

    fileprivate struct SavedNode: Sendable {
        let id: NodeID
        let layerID: LayerID
        let template: LayerTemplate
        let parent: NodeID?
        let role: Node.Role
        let screenEntryTime: Time
        let state: NodeState
    }

    /// The state of the slot allocator.
    fileprivate struct Bookkeeping: Sendable {
        var freeSlots: [Int32] = []
        /// The unmounted nodes, which are kept only while something still refers to them.
        var retired: [NodeID] = []
        var generation: UInt32 = 0
        var liveCount: Int = 0
    }

    private var slots: [Node?] = []
    private var bookkeeping: Bookkeeping = Bookkeeping()

    var liveCount: Int { bookkeeping.liveCount }
    var root: Node? { slots.first ?? nil }

    subscript(id: NodeID) -> Node? {
        let node = slots[Int(id.slot)]
        return node?.id == id ? node : nil
    }

    subscript(ids: [NodeID]) -> [Node] { ids.compactMap { self[$0] } }

    func add(_ template: LayerTemplate, parent: Node?, role: Node.Role, screenEntryTime: Time, world: World) -> Node {
        let slot = bookkeeping.freeSlots.popLast() ?? Int32(slots.count)
        if slot == slots.count { slots.append(nil) }
        bookkeeping.generation &+= 1
        bookkeeping.liveCount += 1
        var state = NodeState()
        state.variables.values = Array(repeating: .number(0), count: template.variables.count)
        let id = NodeID(slot: slot, generation: bookkeeping.generation)
        let node = Node(
            id: id, template: template, parent: parent, role: role, screenEntryTime: screenEntryTime, state: state,
            world: world)
        slots[Int(slot)] = node
        return node
    }

    /// Records that a node was unmounted. A later `sweep` frees its slot.
    func retire(_ node: Node) {
        bookkeeping.liveCount -= 1
        bookkeeping.retired.append(node.id)
    }

    /// Frees the slots of unmounted nodes, except those in `referenced` and their ancestors.
    func sweep(keeping referenced: () -> [NodeID]) {
        guard !bookkeeping.retired.isEmpty else { return }
        let kept = Set(self[referenced()].filter(\.state.isUnmounted).flatMap(\.selfAndAncestors).map(\.id))
        for id in bookkeeping.retired where !kept.contains(id) {
            slots[Int(id.slot)] = nil
            bookkeeping.freeSlots.append(id.slot)
        }
        bookkeeping.retired.removeAll { !kept.contains($0) }
    }

    /// Releases all nodes, which breaks the retain cycle between them and their world.
    func removeAll() {
        for node in slots { node?.caches.releaseNodes() }
        slots = Array(repeating: nil, count: slots.count)
    }

    var saved: Saved {
        let nodes = slots.map { node in
            node.map {
                SavedNode(
                    id: $0.id, layerID: $0.layer.id, template: $0.template, parent: $0.parent?.id, role: $0.role,
                    screenEntryTime: $0.screenEntryTime,
                    state: $0.state)
            }
        }
        return Saved(nodes: nodes, bookkeeping: bookkeeping)
    }

    func restore(_ saved: Saved, in world: World) {
        bookkeeping = saved.bookkeeping
        slots = Array(repeating: nil, count: saved.nodes.count)
        @discardableResult func restored(slot: Int) -> Node? {
            guard slots[slot] == nil, let node = saved.nodes[slot] else { return slots[slot] }
            let parent = node.parent.flatMap { restored(slot: Int($0.slot)) }
            slots[slot] = Node(
                id: node.id, template: node.template, parent: parent, role: node.role,
                screenEntryTime: node.screenEntryTime,
                state: node.state,
                world: world)
            slots[slot]?.layer.id = node.layerID
            return slots[slot]
        }
        for slot in slots.indices { restored(slot: slot) }
    }
}
