import LaminaGraphics
import LaminaModel

/// Identifies a node by a slot and a generation. An id stays valid in a restored snapshot of the tree.
package struct NodeID: BitwiseCopyable, Hashable, Sendable {
    static var none: NodeID { NodeID(slot: -1, generation: 0) }

    /// The node's place in the `NodeTree`.
    let slot: Int32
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
        let parentPlace: Int32
        /// For a child, the position of its template among its parent's.
        let position: Int32
        let role: Node.Role
        let screenEntryTime: Time
        let state: NodeState
        let subnodes: Subnodes.Saved?
    }

    /// The state of the slot allocator.
    fileprivate struct Bookkeeping: Sendable {
        var freeSlots: [Int32] = []
        /// The unmounted nodes, which are kept only while something still refers to them.
        var retired: [NodeID] = []
        var generation: UInt32 = 0
        var liveCount: Int = 0
    }

    /// A node's position in the tree as plain numbers, so that climbing needs no reference counting.
    private struct Link: BitwiseCopyable {
        var parentPlace: Int32 = -1
        var level: Int32 = 0
    }

    private var slots: [Node?] = []
    private let links: ScratchArray<Link> = ScratchArray()
    private var bookkeeping: Bookkeeping = Bookkeeping()

    var liveCount: Int { bookkeeping.liveCount }
    var root: Node? { slots.first ?? nil }

    subscript(id: NodeID) -> Node? {
        let node = slots[Int(id.slot)]
        return node?.id == id ? node : nil
    }

    subscript(ids: [NodeID]) -> [Node] { ids.compactMap { self[$0] } }

    func node(at place: Int32) -> Node? { slots[Int(place)] }
    func level(at place: Int32) -> Int32 { links[Int(place)].level }
    func parentPlace(at place: Int32) -> Int32 { links[Int(place)].parentPlace }

    func place(_ count: Int, levelsAbove start: Int32) -> Int32 {
        var place = start
        for _ in 0..<count { place = parentPlace(at: place) }
        return place
    }

    /// Visits every node, in no particular order.
    func forEachNode(_ body: (Node) -> Void) { for case let node? in slots { body(node) } }

    // MARK: Adding and removing

    func add(_ archetype: Archetype, parent: Node?, layerID: LayerID, screenEntryTime: Time, world: World) -> Node {
        let slot = bookkeeping.freeSlots.popLast() ?? Int32(slots.count)
        if slot == slots.count {
            slots.append(nil)
            links.append(Link())
        }
        bookkeeping.generation &+= 1
        bookkeeping.liveCount += 1
        let id = NodeID(slot: slot, generation: bookkeeping.generation)
        let node = Node(
            id: id, archetype: archetype, parent: parent, layerID: layerID, screenEntryTime: screenEntryTime,
            world: world)
        store(node)
        return node
    }

    private func store(_ node: Node) {
        slots[Int(node.id.slot)] = node
        links[Int(node.id.slot)] = Link(
            parentPlace: node.parentPlace, level: Int32(node.archetype.level))
    }

    /// Records that a node was unmounted. A later `sweep` frees its slot.
    func retire(_ node: Node) {
        bookkeeping.liveCount -= 1
        bookkeeping.retired.append(node.id)
    }

    /// Frees the slots of unmounted nodes, except those in `referenced` and their ancestors.
    func sweep(keeping referenced: () -> [NodeID]) {
        guard !bookkeeping.retired.isEmpty else { return }
        let kept = Set(self[referenced()].filter { $0.state.isUnmounted }.flatMap { $0.selfAndAncestors }.map { $0.id })
        for id in bookkeeping.retired where !kept.contains(id) {
            slots[Int(id.slot)] = nil
            bookkeeping.freeSlots.append(id.slot)
        }
        bookkeeping.retired.removeAll { !kept.contains($0) }
    }

    /// Releases all nodes, which breaks the retain cycle between them and their world.
    func removeAll() {
        forEachNode { $0.releaseNodes() }
        slots = Array(repeating: nil, count: slots.count)
    }

    // MARK: Snapshots

    var saved: Saved {
        let nodes = slots.map { node in
            node.map {
                SavedNode(
                    id: $0.id, layerID: $0.layer.id, template: $0.template, parentPlace: $0.parentPlace,
                    position: Int32($0.archetype.position), role: $0.role, screenEntryTime: $0.screenEntryTime,
                    state: $0.state, subnodes: $0.subnodes?.saved)
            }
        }
        return Saved(nodes: nodes, bookkeeping: bookkeeping)
    }

    func restore(_ saved: Saved, in world: World) {
        bookkeeping = saved.bookkeeping
        slots = Array(repeating: nil, count: saved.nodes.count)
        for _ in slots { links.append(Link()) }
        for place in slots.indices { restoreNode(at: place, from: saved, in: world) }
        for case let node? in saved.nodes { self[node.id]?.subnodes = node.subnodes.map { Subnodes($0, in: self) } }
    }

    @discardableResult private func restoreNode(at place: Int, from saved: Saved, in world: World) -> Node? {
        guard slots[place] == nil, let old = saved.nodes[place] else { return slots[place] }
        let parent = old.parentPlace < 0 ? nil : restoreNode(at: Int(old.parentPlace), from: saved, in: world)
        let graph = world.evaluation.graph
        let archetype = parent.map {
            old.role == .child
                ? $0.archetype.children[Int(old.position)] : $0.archetype.subtype(old.template, as: old.role, in: graph)
        }
        let node = Node(
            id: old.id, archetype: archetype ?? Archetype(old.template, role: .root, parent: nil, in: graph),
            parent: parent, layerID: old.layerID, screenEntryTime: old.screenEntryTime, world: world)
        node.state = old.state
        store(node)
        return node
    }
}
