import LaminaGraphics
import LaminaModel

/// Keeps a node's render `Layer` in sync with its properties. It updates only what is dirty.
package struct RenderTreeUpdater {
    struct Cache {
        let layer: Layer = Layer()
        /// The children that are drawn, back to front.
        var children: [Node] = []
        /// The part of the node's content that may be visible, used for culling inside a scroller.
        var visibleRect: Rect?
        var isBackfaceCulled: Bool = false
    }

    let node: Node

    /// Updates the node's render layer and its subtree. Inside a scroller, `visibleRect` is the part of the parent's
    /// content that may be visible.
    package func update(visibleRect: Rect? = nil) {
        if visibleRect != nil || node.caches.rendering.visibleRect != nil { updateVisibleRect(through: visibleRect) }
        node.memoize(.renderLayer) {
            let layer = node.layer
            node.placement.update()
            var isRestyled = false
            node.memoize(.style) {
                node.style.apply(to: layer)
                isRestyled = true
            }
            layer.opacity = node.caches.rendering.isBackfaceCulled ? 0 : node.number(.opacity)
            let hasChildren =
                !node.template.children.isEmpty || node.template.artwork != nil || node.state.$stack.exists
            let mayBeMasked = node.state.mask != nil || node.role == .screen
            let isDecorated = node.template.traits.contains(.decorated)
            guard isRestyled || hasChildren || mayBeMasked || isDecorated else { return layer.commitPlacement() }
            if hasChildren { updateChildren() }
            if isDecorated { layer.children = decorations + (hasChildren ? layer.children : []) }
            if mayBeMasked { updateMask() }
            layer.commit()
        }
    }

    /// Commits the render layer again, after something inside it has changed since the last update.
    func recommit() {
        if let scrolling = node.scrolling {
            scrolling.contentLayer.commit()
            node.layer.children.first { $0.children.first === scrolling.contentLayer }?.commit()
        }
        node.caches.extras?.childContainer?.commit()
        node.layer.commit()
    }

    /// The render layers of the node's content, which lie behind its children.
    private var decorations: [Layer] {
        if let change = ContentChange(of: node), change.isInProgress { return change.layers }
        return node.content?.layers ?? []
    }

    /// Converts the parent's visible rectangle to the node's coordinates, or turns culling off where that is not
    /// possible.
    private func updateVisibleRect(through parentRect: Rect?) {
        guard !node.template.children.isEmpty, node.scrolling == nil else { return }
        node.placement.update()
        let layer = node.layer
        let isFlat = layer.projection == nil && layer.transform.isInvertible && !node.sharedElement.isFlying
        setVisibleRect(
            isFlat && node.template.repeatSpec == nil ? parentRect.map(layer.transform.inverse.apply(to:)) : nil)
    }

    private func setVisibleRect(_ new: Rect?) {
        guard new != node.caches.rendering.visibleRect else { return }
        node.caches.rendering.visibleRect = new
        for key in [DerivedValueKey.paintOrder, .childLayers, .renderLayer] { node.invalidate(key) }
    }

    private func updateChildren() {
        if let emitter = Emitter(of: node) { return node.layer.children = ParticleLayers(emitter: emitter).layers }
        guard let scrolling = node.scrolling else {
            guard node.template.traits.contains(.decorated) else { return populate(node.layer) }
            let container = node.extraCaches.childContainer ?? node.makeLayer("children")
            node.extraCaches.childContainer = container
            populate(container)
            return node.layer.children = [container]
        }
        setVisibleRect(scrolling.cullingRect)
        populate(scrolling.contentLayer)
        node.layer.children = scrolling.layers
    }

    /// Updates the children and makes their render layers the sublayers of `container`.
    private func populate(_ container: Layer) {
        let visibleRect = node.caches.rendering.visibleRect
        var layersInPlace: [Layer] { node.caches.rendering.children.compactMap(\.sharedElement.layerInPlace) }
        node.memoize(.childLayers) {
            node.memoize(.paintOrder) {
                node.caches.rendering.children = node.drawnChildren.filter {
                    $0.rendering.mayBeVisible(in: visibleRect)
                }
                container.children = layersInPlace
            }
            node.caches.rendering.children.forEachBorrowed { $0.rendering.update(visibleRect: visibleRect) }
            if let stack = node.stack { container.children = stack.layers() + layersInPlace }
            if let plan = node.template.artwork {
                container.children = SVGPartLayers(node, plan: plan, drawn: node.caches.rendering.children).children
            }
            if node.state.$matchedGeometry.exists {
                container.children =
                    (node.stack == nil && node.template.artwork == nil ? layersInPlace : container.children)
                    + MatchedGeometry(of: node).layers
            }
            if container !== node.layer { container.commit() }
        }
    }

    /// Returns false if the node can be culled. Only copies of a repeat are culled, because a plain layer may contain
    /// rows far outside its own bounds.
    private func mayBeVisible(in visibleRect: Rect?) -> Bool {
        guard let visibleRect, node.template.repeatSpec != nil else { return true }
        node.placement.update()
        guard node.layer.projection == nil else { return true }
        return !node.layer.transform.apply(to: Rect(size: node.size)).grown(by: 1).intersection(visibleRect).isEmpty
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
    package var layer: Layer { caches.rendering.layer }

    /// Creates an extra render layer that belongs to this node.
    func makeLayer(_ role: StaticString, _ ordinal: Int = 0) -> Layer { Layer(id: layer.id.part(role, ordinal)) }
}
