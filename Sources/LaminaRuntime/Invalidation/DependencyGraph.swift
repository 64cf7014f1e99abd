import LaminaGraphics

/// Records which cached values read which, and marks the readers of a change as dirty.
///
/// An edge joins two archetypes and not two nodes, so 10,000 copies of a row need no more edges than one. It is added
/// the first time that any of the copies reads something, and never removed. To follow an edge from a node, the graph
/// climbs to the common ancestor of the two ends, and visits every node of the reader's archetype below that. Most
/// reads stay within one node, and those are only bits in the archetype's `DependentsTable`.
final class DependencyGraph {
    /// The cached value that is being evaluated.
    struct Reader {
        static var none: Reader { Reader(node: -1, parent: -1, slot: -1, bit: 0) }

        /// The indices of its node and of that node's parent in the `NodeTree`.
        let node: Int32
        let parent: Int32
        /// The value's slot among those of all archetypes.
        let slot: Int32
        /// The value's bit in a `DependentsTable`, or 0 if it has none.
        let bit: UInt64
    }

    private struct Edge: BitwiseCopyable {
        /// The next edge from the same slot, or −1.
        let next: Int32
        /// The number of levels from the source up to the common ancestor.
        let levelsUp: Int32
        /// The range of `paths` that lists the archetypes from there down to the reader.
        let pathStart: Int32
        let pathEnd: Int32
        let readerSlot: Int32
        /// The tree index of the ancestor below which no reader has used this edge since it was last followed, or −1.
        var dirtyBelow: Int32 = -1
        /// The tree index of the parent from one of whose children this edge is about to be followed, or −1.
        var pendingBelow: Int32 = -1
    }

    var reader: Reader = .none
    /// The number of times that invalidation has visited a cached value.
    private(set) var visitCount: Int = 0
    private let tree: NodeTree
    private var slotCount: Int = 1
    private let edges: ScratchArray<Edge> = ScratchArray()
    private var edgeIndex: EdgeIndex = EdgeIndex()
    private var paths: [Archetype] = []
    /// The values that have become dirty, and whose edges have yet to be followed.
    private var pending: [(node: Node, slot: Int)] = []

    init(tree: NodeTree) { self.tree = tree }

    /// Numbers the slots of an archetype among those of all, and returns the number of its slot 0.
    func addSlots(_ slots: Range<Int>) -> Int {
        defer { slotCount += slots.count }
        return slotCount - slots.lowerBound
    }

    // MARK: Reading

    /// Records that the value being evaluated, if there is one, reads a slot of `source`.
    @inline(__always) func recordRead(of slot: Int, in source: Node) {
        if source.id.treeIndex == reader.node, reader.bit != 0 {
            source.archetype.readers.addOwnReader(reader.bit, of: slot)
        } else if reader.slot >= 0 {
            recordEdge(from: slot, in: source)
        }
    }

    @inline(never) private func recordEdge(from slot: Int, in source: Node) {
        let treeIndex = source.id.treeIndex
        var levelsUp = 1
        if source.parentTreeIndex != reader.node {
            let isAncestor = treeIndex == reader.parent || source.parentTreeIndex < 0
            levelsUp = isAncestor ? 0 : distanceToCommonAncestor(from: treeIndex)
        }
        // A slot has 27 bits, which leaves four for `levelsUp`. An edge with more levels is looked up each time.
        let use = levelsUp < 16 ? reader.slot &<< 4 | Int32(truncatingIfNeeded: levelsUp) : 0
        if use == 0 || source.archetype.readers[lastUseOf: slot] != use {
            useEdge(use, from: slot, in: source, levelsUp: levelsUp)
        }
    }

    @inline(never) private func distanceToCommonAncestor(from treeIndex: Int32) -> Int {
        var (own, other) = (treeIndex, reader.node)
        var levelsUp = 0
        while own != other {
            if tree.level(at: own) > tree.level(at: other) {
                own = tree.parentTreeIndex(at: own)
                levelsUp &+= 1
            } else {
                other = tree.parentTreeIndex(at: other)
            }
        }
        return levelsUp
    }

    @inline(never) private func useEdge(_ use: Int32, from slot: Int, in source: Node, levelsUp: Int) {
        source.archetype.readers[lastUseOf: slot] = use
        let key = EdgeIndex.key(
            source: source.archetype.firstSlot &+ slot, reader: Int(reader.slot), levelsUp: levelsUp)
        guard let index = edgeIndex[key] else { return addEdge(key, from: slot, in: source, levelsUp: levelsUp) }
        edges[index].dirtyBelow = -1
    }

    @inline(never) private func addEdge(_ key: Int64, from slot: Int, in source: Node, levelsUp: Int) {
        guard let readingNode = tree.node(at: reader.node) else { return }
        let commonLevel = source.archetype.level - levelsUp
        let pathStart = paths.count
        paths += readingNode.selfAndAncestors.prefix { $0.archetype.level > commonLevel }.map { $0.archetype }
            .reversed()
        edgeIndex.insert(edges.count, for: key)
        edges.append(
            Edge(
                next: source.archetype.readers[firstEdgeOf: slot], levelsUp: Int32(levelsUp),
                pathStart: Int32(pathStart),
                pathEnd: Int32(paths.count), readerSlot: reader.slot - Int32(readingNode.archetype.firstSlot)))
        source.archetype.readers[firstEdgeOf: slot] = Int32(edges.count - 1)
    }

    // MARK: Invalidating

    /// Marks everything that has read a part of a node's state as dirty. A value that changes the state itself while it
    /// is evaluated has taken the change into account, and is left out.
    @inline(__always) func invalidateReaders(ofSource slot: Int, in node: Node) {
        let excluded = node.id.treeIndex == reader.node ? reader.bit : 0
        let ownReaders = node.archetype.readers.ownReaders(of: slot) & ~excluded
        if ownReaders != 0 { mark(ownReaders, in: node) }
        if hasUnfollowedEdges(from: slot, in: node) { followEdges(from: slot, in: node, excludingReader: true) }
        if !pending.isEmpty { drain() }
    }

    /// Marks a cached value, and everything that has read it, as dirty.
    func invalidate(_ slot: Int, in node: Node) {
        mark(slot: slot, in: node)
        drain()
    }

    @inline(never) private func drain() {
        while let (node, slot) = pending.popLast() { followEdges(from: slot, in: node, excludingReader: false) }
    }

    @inline(__always) private func mark(slot: Int, in node: Node) {
        if case let ownReaders = markAlone(slot, in: node), ownReaders != 0 { mark(ownReaders, in: node) }
    }

    /// Marks the values with these bits as dirty, and all of the node's own that depend on them.
    @inline(never) private func mark(_ bits: UInt64, in node: Node) {
        var remaining = bits
        while remaining != 0 {
            let slot = node.slots.slot(ofBit: remaining.trailingZeroBitCount)
            remaining &= remaining &- 1
            remaining |= markAlone(slot, in: node)
        }
    }

    /// Marks one value as dirty, and returns the bits of the node's own values that have to follow.
    @inline(__always) private func markAlone(_ slot: Int, in node: Node) -> UInt64 {
        visitCount &+= 1
        guard node.markDirty(slot) else { return 0 }
        if hasUnfollowedEdges(from: slot, in: node) { enqueue(slot, in: node) }
        return node.archetype.readers.ownReaders(of: slot)
    }

    @inline(never) private func enqueue(_ slot: Int, in node: Node) {
        pending.append((node, slot))
        var index = node.archetype.readers[firstEdgeOf: slot]
        while index >= 0 {
            edges[Int(index)].pendingBelow = node.parentTreeIndex
            index = edges[Int(index)].next
        }
    }

    /// Returns false if the edges from a slot lead only to values that are known to be dirty. That is the usual case
    /// for all rows of a list but the first, and this test is much cheaper than following them.
    @inline(__always) private func hasUnfollowedEdges(from slot: Int, in node: Node) -> Bool {
        var index = node.archetype.readers[firstEdgeOf: slot]
        while index >= 0 {
            let edge = edges[Int(index)]
            guard edge.levelsUp == 1,
                edge.dirtyBelow == node.parentTreeIndex || edge.pendingBelow == node.parentTreeIndex
            else {
                return true
            }
            index = edge.next
        }
        return false
    }

    @inline(never) private func followEdges(from slot: Int, in node: Node, excludingReader: Bool) {
        node.archetype.readers[lastUseOf: slot] = 0
        var next = node.archetype.readers[firstEdgeOf: slot]
        while next >= 0 {
            let index = Int(next)
            let edge = edges[index]
            next = edge.next
            edges[index].pendingBelow = -1
            let ancestor = tree.treeIndex(Int(edge.levelsUp), levelsAbove: node.id.treeIndex)
            guard edge.dirtyBelow != ancestor, let common = tree.node(at: ancestor) else { continue }
            edges[index].dirtyBelow = ancestor
            markReaders(of: index, from: edge.pathStart, below: common, excludingReader: excludingReader)
        }
    }

    private func markReaders(of edgeIndex: Int, from step: Int32, below node: Node, excludingReader: Bool) {
        let edge = edges[edgeIndex]
        let slot = Int(edge.readerSlot)
        @inline(__always) func markReader(_ node: Node) {
            if excludingReader, node.id.treeIndex == reader.node, node.archetype.firstSlot &+ slot == Int(reader.slot) {
                edges[edgeIndex].dirtyBelow = -1
            } else {
                mark(slot: slot, in: node)
            }
        }
        guard step < edge.pathEnd else { return markReader(node) }
        guard let inner = node.subnodes?.nodes(of: paths[Int(step)]) else { return }
        guard step &+ 1 < edge.pathEnd else { return inner.forEachBorrowed(markReader) }
        inner.forEachBorrowed {
            markReaders(of: edgeIndex, from: step &+ 1, below: $0, excludingReader: excludingReader)
        }
    }
}
