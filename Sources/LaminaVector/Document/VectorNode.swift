import LaminaGraphics

/// A node of a vector document. It draws one thing, or does one thing to its children, and then applies its opacity and
/// its transform. Nodes never change, and one may have several parents, as when it also shows through glass.
final class VectorNode {
    enum Operation {
        case group
        case shape(Shape)
        /// A bitmap with its top left corner at the origin, and one unit for each pixel.
        case image(Bitmap)
        /// A clip to an outline that has a single contour.
        case clip(Outline)
        case mask(VectorNode, MaskMode)
        case blur(Blur)
        /// The shadows of the children's silhouette, which are drawn behind them. The first is on top.
        case shadows([Signal<Shadow>], hidesChildren: Bool)
        case filter(Signal<ColorFilter>)
        /// A blend, which isolates the children even if its mode is normal. `backdrop` is a copy of what lies behind,
        /// for a format that has no other way to reach that.
        case blend(BlendMode, backdrop: VectorNode?)
        /// The sum of the children and another node, as in a cross-fade. Only SVG has it.
        case sum(VectorNode)
    }

    struct Blur {
        var sigma: Signal<Double>
        /// True if the result is made opaque, as a backdrop is where the blur reaches past the picture's edge.
        var isOpaque: Bool = false
        /// The part of a backdrop that is needed. It is nil for any other blur.
        var backdropRegion: Rect?
        var refraction: Refraction?
    }

    /// The bending of a blurred backdrop by the rim of a pane. Only SVG has it.
    struct Refraction {
        /// The displacements, which are stretched over the pane.
        let map: Bitmap
        let size: Signal<Size>
        /// The displacement at the very edge.
        let bend: Signal<Double>
    }

    /// The properties that every node has, whatever it does.
    struct Attributes {
        var spans: Spans
        /// The layer that a warning about the node names.
        var site: LayerID
        var name: String?
        var transform: Signal<TransformParts>?
        var opacity: Signal<Double>?

        /// The same time and site, with nothing else set.
        var plain: Attributes { Attributes(spans: spans, site: site) }

        func during(_ spans: Spans) -> Attributes { Attributes(spans: spans, site: site) }
    }

    let attributes: Attributes
    let operation: Operation
    /// The children, from back to front.
    let children: [VectorNode]
    /// The bounds of all that the node ever draws, before its transform.
    let bounds: Rect
    /// The same after its transform.
    let boundsInParent: Rect
    /// The number of copies of backdrops that a player draws for this node, counting a shared one each time.
    let backdropCount: Int

    init(_ operation: Operation, _ children: [VectorNode] = [], _ attributes: Attributes) {
        self.attributes = attributes
        self.operation = operation
        self.children = children
        let bounds = operation.bounds(around: children.reduce(.nothing) { $0.union($1.boundsInParent) })
        self.bounds = bounds
        boundsInParent = attributes.transform?.union { $0.transform.apply(to: bounds) } ?? bounds
        let own = (operation.copiesBackdrop ? 1 : 0) + (operation.operand?.backdropCount ?? 0)
        backdropCount = children.reduce(own) { $0 + $1.backdropCount }
    }

    var spans: Spans { attributes.spans }

    /// Returns a node that applies an operation to the children, or no node if there are none.
    static func make(_ operation: Operation, _ children: [VectorNode], _ attributes: Attributes) -> [VectorNode] {
        guard !children.isEmpty else { return [] }
        guard case .group = operation, children.count == 1 else { return [VectorNode(operation, children, attributes)] }
        // A group and its only child become one node, unless both need the same attribute.
        let child = children[0]
        let inner = child.attributes
        let isPlain = attributes.transform == nil && attributes.opacity == nil && attributes.name == nil
        if isPlain, attributes.spans.contains(inner.spans) { return [child] }
        guard inner.transform == nil || attributes.transform == nil, inner.opacity == nil || attributes.opacity == nil,
            inner.name == nil || attributes.name == nil, inner.spans == attributes.spans
        else { return [VectorNode(operation, children, attributes)] }
        var merged = inner
        merged.name = inner.name ?? attributes.name
        merged.transform = inner.transform ?? attributes.transform
        merged.opacity = inner.opacity ?? attributes.opacity
        return [VectorNode(child.operation, child.children, merged)]
    }

    /// Returns the node with its children and its operand transformed, or itself if none of them changes.
    func mappingSubnodes(_ transform: (VectorNode) -> VectorNode) -> VectorNode {
        let mapped = children.map(transform)
        let operand = operation.operand.map(transform)
        guard operand !== operation.operand || !mapped.elementsEqual(children, by: ===) else { return self }
        return VectorNode(operation.replacingOperand(by: operand), mapped, attributes)
    }

    /// Returns true if the condition holds for the operation of this node, or of a descendant.
    func contains(where condition: (Operation) -> Bool) -> Bool {
        condition(operation) || children.contains { $0.contains(where: condition) }
    }
}

extension VectorNode.Operation {
    /// The node that the operation reads besides the children.
    var operand: VectorNode? {
        switch self {
        case .mask(let mask, _): mask
        case .blend(_, let backdrop): backdrop
        case .sum(let other): other
        default: nil
        }
    }

    var copiesBackdrop: Bool {
        switch self {
        case .blur(let blur): blur.backdropRegion != nil
        case .blend(_, let backdrop): backdrop != nil
        default: false
        }
    }

    var isBlur: Bool { if case .blur = self { true } else { false } }

    var bitmap: Bitmap? {
        switch self {
        case .image(let bitmap): bitmap
        case .blur(let blur): blur.refraction?.map
        default: nil
        }
    }

    var blendMode: BlendMode? { if case .blend(let mode, _) = self { mode } else { nil } }

    fileprivate func replacingOperand(by operand: VectorNode?) -> Self {
        switch self {
        case .mask(let mask, let mode): .mask(operand ?? mask, mode)
        case .blend(let mode, _): .blend(mode, backdrop: operand)
        case .sum(let other): .sum(operand ?? other)
        default: self
        }
    }

    fileprivate func bounds(around inside: Rect) -> Rect {
        let reach = Layer.blurExtentInSigmas
        switch self {
        case .group, .filter, .blend: return inside
        case .sum(let other): return inside.union(other.boundsInParent)
        case .shape(let shape): return shape.bounds
        case .image(let bitmap): return Rect(size: bitmap.size)
        case .clip(let outline): return inside.intersection(outline.bounds)
        case .mask(let mask, let mode): return mode.isInverted ? inside : inside.intersection(mask.boundsInParent)
        case .blur(let blur):
            let spread = inside.grown(by: reach * blur.sigma.maximum { $0 })
            return blur.backdropRegion?.intersection(spread) ?? spread
        case .shadows(let shadows, _):
            return shadows.reduce(inside) { bounds, shadow in
                bounds.union(
                    shadow.union { inside.moved(by: $0.offset).grown(by: reach * $0.radius + max($0.spread, 0)) })
            }
        }
    }
}

extension MaskMode {
    var isInverted: Bool { self == .invertedAlpha || self == .invertedLuminance }
    var readsLuminance: Bool { self == .luminance || self == .invertedLuminance }
}
