import LaminaGraphics
import LaminaModel

/// Identifies a node by an index and a generation. An id stays valid in a restored snapshot of the tree.
package struct NodeID: BitwiseCopyable, Hashable, Sendable {
    static var none: NodeID { NodeID(treeIndex: -1, generation: 0) }

    /// The node's index in the `NodeTree`.
    let treeIndex: Int32
    /// Distinguishes the nodes that have had the same index.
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
        let parentTreeIndex: Int32
        /// For a child, the position of its template among its parent's.
        let position: Int32
        let role: Node.Role
        let screenEntryTime: Time
        let state: NodeState
        let subnodes: Subnodes.Saved?
    }

    /// The state of the index allocator.
    fileprivate struct Bookkeeping: Sendable {
        var freeIndices: [Int32] = []
        /// The unmounted nodes, which are kept only while something still refers to them.
        var retired: [NodeID] = []
        var generation: UInt32 = 0
        var liveCount: Int = 0
    }

    /// A node's position in the tree as plain numbers, so that climbing needs no reference counting.
    private struct Link: BitwiseCopyable {
        var parentTreeIndex: Int32 = -1
        var level: Int32 = 0
    }

    private var nodes: [Node?] = []
    private let links: ScratchArray<Link> = ScratchArray()
    private var bookkeeping: Bookkeeping = Bookkeeping()

    var liveCount: Int { bookkeeping.liveCount }
    var root: Node? { nodes.first ?? nil }

    subscript(id: NodeID) -> Node? {
        let node = nodes[Int(id.treeIndex)]
        return node?.id == id ? node : nil
    }

    subscript(ids: [NodeID]) -> [Node] { ids.compactMap { self[$0] } }

    func node(at treeIndex: Int32) -> Node? { nodes[Int(treeIndex)] }
    func level(at treeIndex: Int32) -> Int32 { links[Int(treeIndex)].level }
    func parentTreeIndex(at treeIndex: Int32) -> Int32 { links[Int(treeIndex)].parentTreeIndex }

    func treeIndex(_ count: Int, levelsAbove start: Int32) -> Int32 {
        var treeIndex = start
        for _ in 0..<count { treeIndex = parentTreeIndex(at: treeIndex) }
        return treeIndex
    }

    /// Visits every node, in no particular order.
    func forEachNode(_ body: (Node) -> Void) { for case let node? in nodes { body(node) } }

    // MARK: Adding and removing

    func add(_ archetype: Archetype, parent: Node?, layerID: LayerID, screenEntryTime: Time, world: World) -> Node {
        let treeIndex = bookkeeping.freeIndices.popLast() ?? Int32(nodes.count)
        if treeIndex == nodes.count {
            nodes.append(nil)
            links.append(Link())
        }
        bookkeeping.generation &+= 1
        bookkeeping.liveCount += 1
        let id = NodeID(treeIndex: treeIndex, generation: bookkeeping.generation)
        let node = Node(
            id: id, archetype: archetype, parent: parent, layerID: layerID, screenEntryTime: screenEntryTime,
            world: world)
        store(node)
        return node
    }

    private func store(_ node: Node) {
        nodes[Int(node.id.treeIndex)] = node
        links[Int(node.id.treeIndex)] = Link(
            parentTreeIndex: node.parentTreeIndex, level: Int32(node.archetype.level))
    }

    /// Records that a node was unmounted. A later `sweep` frees its index.
    func retire(_ node: Node) {
        bookkeeping.liveCount -= 1
        bookkeeping.retired.append(node.id)
    }

    /// Frees the indices of unmounted nodes, except those in `referenced` and their ancestors.
    func sweep(keeping referenced: () -> [NodeID]) {
        guard !bookkeeping.retired.isEmpty else { return }
        let kept = Set(self[referenced()].filter { $0.state.isUnmounted }.flatMap { $0.selfAndAncestors }.map { $0.id })
        for id in bookkeeping.retired where !kept.contains(id) {
            nodes[Int(id.treeIndex)] = nil
            bookkeeping.freeIndices.append(id.treeIndex)
        }
        bookkeeping.retired.removeAll { !kept.contains($0) }
    }

    /// Releases all nodes, which breaks the retain cycle between them and their world.
    func removeAll() {
        forEachNode { $0.releaseNodes() }
        nodes = Array(repeating: nil, count: nodes.count)
    }

    // MARK: Snapshots

    var saved: Saved {
        let copies = nodes.map { node in
            node.map {
                SavedNode(
                    id: $0.id, layerID: $0.layer.id, template: $0.template, parentTreeIndex: $0.parentTreeIndex,
                    position: Int32($0.archetype.position), role: $0.role, screenEntryTime: $0.screenEntryTime,
                    state: $0.state, subnodes: $0.subnodes?.saved)
            }
        }
        return Saved(nodes: copies, bookkeeping: bookkeeping)
    }

    func restore(_ saved: Saved, in world: World) {
        bookkeeping = saved.bookkeeping
        nodes = Array(repeating: nil, count: saved.nodes.count)
        for _ in nodes { links.append(Link()) }
        for treeIndex in nodes.indices { restoreNode(at: treeIndex, from: saved, in: world) }
        for case let node? in saved.nodes { self[node.id]?.subnodes = node.subnodes.map { Subnodes($0, in: self) } }
    }

    @discardableResult private func restoreNode(at treeIndex: Int, from saved: Saved, in world: World) -> Node? {
        guard nodes[treeIndex] == nil, let old = saved.nodes[treeIndex] else { return nodes[treeIndex] }
        let parent = old.parentTreeIndex < 0 ? nil : restoreNode(at: Int(old.parentTreeIndex), from: saved, in: world)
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
