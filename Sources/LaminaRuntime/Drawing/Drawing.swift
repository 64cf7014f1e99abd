import LaminaGraphics
import LaminaScene

/// Keeps a node's `Layer` in step with what it shows. What still holds is not touched.
struct Drawing {
    struct Cache {
        let layer: Layer = Layer()
        /// Those that are drawn, back to front.
        var children: [Node] = []
        /// The part of it that may be in sight, if it is inside a scroller.
        var window: Rect?
        var isTurnedAway: Bool = false
    }

    let node: Node

    /// `window` is the part of the parent's content that may be in sight, inside a scroller.
    func update(window: Rect? = nil) {
        if window != nil || node.caches.drawing.window != nil { look(through: window) }
        node.refresh(.drawing) {
            let layer = node.layer
            node.placement.update()
            var isRestyled = false
            node.refresh(.style) {
                node.style.apply(to: layer)
                isRestyled = true
            }
            layer.opacity = node.caches.drawing.isTurnedAway ? 0 : node.number(.opacity)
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

    /// For a layer inside which something has changed since it was brought up to date.
    func commitAgain() {
        if let scrolling = node.scrolling {
            scrolling.contentLayer.commit()
            node.layer.children.first { $0.children.first === scrolling.contentLayer }?.commit()
        }
        node.caches.extras?.childHolder?.commit()
        node.layer.commit()
    }

    private var decorations: [Layer] {
        if let change = ContentChange(of: node), change.isUnderWay { return change.layers }
        return node.content?.layers ?? []
    }

    private func look(through outer: Rect?) {
        guard !node.template.children.isEmpty, node.scrolling == nil else { return }
        node.placement.update()
        let layer = node.layer
        let isFlat = layer.projection == nil && layer.transform.isInvertible && !node.flights.isFlying
        setWindow(isFlat && node.template.repetition == nil ? outer.map(layer.transform.inverse.apply(to:)) : nil)
    }

    private func setWindow(_ new: Rect?) {
        guard new != node.caches.drawing.window else { return }
        node.caches.drawing.window = new
        for memo in [Memo.order, .interior, .drawing] { node.forget(memo) }
    }

    private func updateChildren() {
        if let emitter = Emitter(of: node) { return node.layer.children = ParticleLayers(emitter: emitter).layers }
        guard let scrolling = node.scrolling else {
            guard node.template.traits.contains(.decorated) else { return fill(node.layer) }
            let holder = node.extraCaches.childHolder ?? Layer()
            node.extraCaches.childHolder = holder
            fill(holder)
            return node.layer.children = [holder]
        }
        setWindow(scrolling.window)
        fill(scrolling.contentLayer)
        node.layer.children = scrolling.layers
    }

    private func fill(_ holder: Layer) {
        let window = node.caches.drawing.window
        var layersInPlace: [Layer] { node.caches.drawing.children.compactMap(\.flights.layerInPlace) }
        node.refresh(.interior) {
            node.refresh(.order) {
                node.caches.drawing.children = node.drawnChildren.filter { $0.drawing.mayShow(in: window) }
                holder.children = layersInPlace
            }
            node.caches.drawing.children.forEachBorrowed { $0.drawing.update(window: window) }
            if let stack = node.stack { holder.children = stack.layers() + layersInPlace }
            if let plan = node.template.artwork {
                holder.children = ArtworkLayers(node, plan: plan, drawn: node.caches.drawing.children).children
            }
            if node.state.$swaps.exists {
                holder.children =
                    (node.stack == nil && node.template.artwork == nil ? layersInPlace : holder.children)
                    + Swaps(of: node).layers
            }
            if holder !== node.layer { holder.commit() }
        }
    }

    /// Only the copies of a repeat are left out, as a plain layer may hold rows far outside its own box.
    private func mayShow(in window: Rect?) -> Bool {
        guard let window, node.template.repetition != nil else { return true }
        node.placement.update()
        guard node.layer.projection == nil else { return true }
        return !node.layer.transform.apply(to: Rect(size: node.size)).grown(by: 1).intersection(window).isEmpty
    }

    private func updateMask() {
        let own = node.mask.flatMap { $0.isDrawn ? $0 : nil }
        own?.drawing.update()
        node.layer.mask = own?.layer
        guard let cutout = node.entry?.cutout else { return }
        node.layer.mask = cutout
        guard let own else { return }
        let both = Layer()
        both.children = [own.layer]
        both.mask = cutout
        both.commit()
        node.layer.mask = both
    }
}

extension Node {
    var drawing: Drawing { Drawing(node: self) }
    var layer: Layer { caches.drawing.layer }
}
