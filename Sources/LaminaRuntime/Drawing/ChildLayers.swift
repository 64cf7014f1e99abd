import LaminaGraphics
import LaminaModel

/// Updates a node's children, and makes their render layers the sublayers of a container.
struct ChildLayers {
    struct Cache {
        /// The children that are drawn, back to front.
        fileprivate(set) var children: [Node] = []
        /// The part of the node's content that may be visible, used for culling inside a scroller.
        fileprivate(set) var visibleRect: Rect?
        /// The same children, split into the long repeats and the runs between them. It is empty if there are none.
        fileprivate var batches: [Batch] = []
    }

    /// Children that are next to each other in the drawing order. The copies of a long repeat get a render layer around
    /// them, so that a change beside them neither visits nor measures them again.
    fileprivate struct Batch {
        let nodes: [Node]
        var group: (layer: Layer, slot: Int)?
    }

    /// The number of copies from which a repeat gets a render layer of its own.
    private static var minGroupSize: Int { 64 }

    let node: Node
    private let subnodes: Subnodes

    init(of node: Node) {
        self.node = node
        subnodes = node.allocatedSubnodes
    }

    func setVisibleRect(_ new: Rect?) {
        guard new != subnodes.rendering.visibleRect else { return }
        subnodes.rendering.visibleRect = new
        for key in [DerivedValueKey.paintOrder, .childLayers, .renderLayer] { node.markStale(key) }
    }

    func populate(_ container: Layer) {
        node.memoize(.childLayers) {
            node.memoize(.paintOrder) {
                collectChildren()
                container.children = layersInPlace
            }
            updateChildren()
            if let stack = node.stack { container.children = stack.layers() + layersInPlace }
            if let plan = node.template.svgPartContent {
                container.children = SVGPartLayers(node, plan: plan, drawn: subnodes.rendering.children).children
            }
            if node.has(.matchedGeometry) {
                let own = node.stack == nil && node.template.svgPartContent == nil ? layersInPlace : container.children
                container.children = own + MatchedGeometry(of: node).layers
            }
            if container !== node.layer { container.commit() }
        }
    }

    /// Commits the layers around long repeats again, after something inside them has changed since the last update.
    func recommitGroups() { for batch in subnodes.rendering.batches { batch.group?.layer.commit() } }

    private func collectChildren() {
        // The flights are added to the container's children, so the list has to be rebuilt when the last one ends.
        _ = node.has(.matchedGeometry)
        let visibleRect = subnodes.rendering.visibleRect
        let drawn = PaintOrder(parent: node).children(
            where: { _ in true }, passing: { $0.mayBeVisible(in: visibleRect) })
        subnodes.rendering.children = drawn
        subnodes.rendering.batches = drawn.count < Self.minGroupSize ? [] : batches(of: drawn)
    }

    private func batches(of drawn: [Node]) -> [Batch] {
        // A scroller's content already has a layer of its own.
        if node.scrolling != nil, node.archetype.children.count == 1 { return [] }
        guard node.template.svgPartContent == nil, !PaintOrder(parent: node).mayMixRepeats else { return [] }
        var batches: [Batch] = []
        var start = 0
        while start < drawn.count {
            let archetype = drawn[start].archetype
            let end = drawn[start...].firstIndex { $0.archetype !== archetype } ?? drawn.count
            var batch = Batch(nodes: Array(drawn[start..<end]))
            if let ordinal = archetype.repeatOrdinal, end - start >= Self.minGroupSize {
                let slot = node.slots.stamp(of: .rendering, overRepeat: ordinal)
                let layer = node.makeLayer("repeat", ordinal)
                layer.children = Self.layersInPlace(of: batch.nodes)
                node.markStale(slot)
                batch.group = (layer, slot)
            }
            batches.append(batch)
            start = end
        }
        return batches
    }

    private var layersInPlace: [Layer] {
        guard !subnodes.rendering.batches.isEmpty else { return Self.layersInPlace(of: subnodes.rendering.children) }
        return subnodes.rendering.batches.flatMap { $0.group.map { [$0.layer] } ?? Self.layersInPlace(of: $0.nodes) }
    }

    private static func layersInPlace(of nodes: [Node]) -> [Layer] {
        var layers: [Layer] = []
        layers.reserveCapacity(nodes.count)
        nodes.forEachBorrowed { if let layer = $0.sharedElement.layerInPlace { layers.append(layer) } }
        return layers
    }

    private func updateChildren() {
        let visibleRect = subnodes.rendering.visibleRect
        func update(_ nodes: [Node]) { nodes.forEachBorrowed { $0.rendering.update(visibleRect: visibleRect) } }
        guard !subnodes.rendering.batches.isEmpty else { return update(subnodes.rendering.children) }
        for batch in subnodes.rendering.batches {
            guard let group = batch.group else {
                update(batch.nodes)
                continue
            }
            node.memoize(slot: group.slot) {
                update(batch.nodes)
                group.layer.commit()
            }
        }
    }
}

extension Node {
    /// Returns false if the node can be culled. Only copies of a repeat are culled, because a plain layer may contain
    /// rows far outside its own bounds.
    @inline(__always) func mayBeVisible(in visibleRect: Rect?) -> Bool {
        guard let visibleRect, archetype.repeatOrdinal != nil else { return true }
        return placement.boundsInParent.map { !$0.grown(by: 1).intersection(visibleRect).isEmpty } ?? true
    }
}
