import LaminaGraphics
import LaminaModel

/// Keeps a node's render `Layer` in sync with its properties. It updates only what is dirty.
package struct RenderTreeUpdater {
    let node: Node

    /// Updates the node's render layer and its subtree. Inside a scroller, `visibleRect` is the part of the parent's
    /// content that may be visible.
    @inline(__always) package func update(visibleRect: Rect? = nil) {
        if node.archetype.hasSubnodes, !node.archetype.children.isEmpty {
            Self.updateVisibleRect(of: node, through: visibleRect)
        }
        if !node.isValid(.renderLayer) { Self.updateLayer(of: node) }
    }

    /// Updates the layer. It is static, because passing a wrapper to a function that is not inlined retains its node.
    @inline(never) private static func updateLayer(of node: Node) {
        guard let caller = node.evaluation.beginEvaluation(of: node.slots.stamp(of: .renderLayer), in: node) else {
            return
        }
        node.placement.update()
        let isRestyled = !node.isValid(.style)
        if isRestyled { node.rendering.updateStyle() }
        node.layer.opacity =
            node.isBackfaceCulled ? 0 : node.archetype.opacityIndex.map { node.firstValue(at: $0) } ?? 1
        if isRestyled || node.archetype.hasSublayers {
            node.rendering.updateSublayers()
        } else {
            node.layer.commitPlacement()
        }
        node.evaluation.endEvaluation(of: node.slots.stamp(of: .renderLayer), in: node, returningTo: caller)
    }

    @inline(never) private func updateStyle() { node.evaluate(.style) { node.style.apply(to: node.layer) } }

    @inline(never) private func updateSublayers() {
        let layer = node.layer
        let hasChildren = !node.template.children.isEmpty || node.template.svgPartContent != nil || node.stack != nil
        if hasChildren { updateChildren() }
        if hasLayersBehindChildren {
            if !hasChildren { layer.children = [] }
            let hasFace = Preserve3DContext(rootedAt: node) != nil && Preserve3DContext.hasFace(node)
            let isDecorated = node.template.traits.contains(.decorated) && !hasFace
            let merged = MergedShape(of: node)
            let behind = (merged?.layers ?? []) + (isDecorated ? decorations : [])
            layer.children = behind + layer.children + (merged?.overlays ?? [])
        }
        if node.template.mask != nil || node.role == .screen { updateMask() }
        layer.commit()
    }

    private var hasLayersBehindChildren: Bool {
        node.template.traits.contains(.decorated) || MergedShape(of: node) != nil
    }

    /// Commits the render layer again, after something inside it has changed since the last update.
    func recommit() {
        ChildLayers(of: node).recommitGroups()
        if node.template.svgPartContent != nil { SVGPartLayers.recommit(node.layer) }
        if let scrolling = node.scrolling {
            scrolling.contentLayer.commit()
            node.layer.children.first { $0.children.first === scrolling.contentLayer }?.commit()
        }
        node.extras?.childContainer?.commit()
        node.layer.commit()
    }

    /// The render layers of the node's content, which lie behind its children.
    var decorations: [Layer] {
        if let change = ContentChange(of: node), change.isInProgress { return change.layers }
        return node.content?.layers ?? []
    }

    private static func updateVisibleRect(of node: Node, through parentRect: Rect?) {
        guard parentRect != nil || node.subnodes?.rendering.visibleRect != nil, node.scrolling == nil else { return }
        ChildLayers(of: node).setVisibleRect(node.placement.contentRect(covering: parentRect))
    }

    private func updateChildren() {
        if let layers = node.firstFromFeatures({ $0.childLayers(of: node) }) { return node.layer.children = layers }
        guard !node.sharesSpace else {
            // The children have to be collected again if the layer stops sharing its space.
            for key in [DerivedValueKey.paintOrder, .childLayers] { node.markStale(key) }
            return node.layer.children = Preserve3DContext(rootedAt: node)?.layers ?? []
        }
        let children = ChildLayers(of: node)
        guard let scrolling = node.scrolling else {
            guard hasLayersBehindChildren else { return children.populate(node.layer) }
            let container = node.extraCaches.childContainer ?? node.makeLayer("children")
            node.extraCaches.childContainer = container
            children.populate(container)
            return node.layer.children = [container]
        }
        children.setVisibleRect(scrolling.cullingRect)
        children.populate(scrolling.contentLayer)
        node.layer.children = scrolling.layers
    }

    private func updateMask() {
        let ownMask = node.mask.flatMap { $0.isDrawn ? $0 : nil }
        ownMask?.rendering.update()
        node.layer.mask = ownMask?.layer
        guard let cutout = node.entry?.transitionMask else { return }
        node.layer.mask = cutout
        guard let ownMask else { return }
        let both = node.makeLayer("masks")
        both.children = [ownMask.layer]
        both.mask = cutout
        both.commit()
        node.layer.mask = both
    }
}

extension Node {
    package var rendering: RenderTreeUpdater { RenderTreeUpdater(node: self) }

    /// Creates an extra render layer that belongs to this node.
    func makeLayer(_ role: StaticString, _ ordinal: Int = 0) -> Layer { Layer(id: layer.id.part(role, ordinal)) }
}
