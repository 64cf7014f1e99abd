import LaminaGraphics
import LaminaModel

/// Draws a layer that has `merge`. The boxes of its children melt into one path, which takes over the layer's fill,
/// glass, border, shadows and dim.
struct MergedShape {
    struct Cache {
        /// A layer that holds what the shape has taken over.
        fileprivate var style: Layer = Layer()
        fileprivate var dim: Double = 0
        fileprivate var outline: (boxes: [PlacedBox], spacing: Double, path: Path)?
    }

    let node: Node

    init?(of node: Node) {
        guard node.template.bindingIndex(of: .merge) != nil else { return nil }
        self.node = node
    }

    private var cache: Cache {
        get { node.extraCaches.merging ?? Cache() }
        nonmutating set { node.extraCaches.merging = newValue }
    }

    /// Takes the shape's properties from the node's render layer, which has just been styled.
    func takeStyle(from layer: Layer) {
        let style = Layer()
        layer.moveSurface(to: style)
        cache.style = style
        // A transition dims a whole screen.
        guard node.role != .screen else { return }
        cache.dim = layer.dim
        layer.dim = 0
    }

    /// The render layers that lie over the children.
    var overlays: [Layer] {
        guard cache.dim > 0 else { return [] }
        let content = Self.content(outline, fill: .color(PremultipliedColor(0, 0, 0, cache.dim)))
        let dim = Layer(id: node.layer.id.part("dim"), showing: content, size: cache.style.box.size)
        dim.commit()
        return [dim]
    }

    /// The render layers that lie behind the children, whose own layers must be up to date.
    var layers: [Layer] {
        let style = cache.style
        let content = Layer(id: node.layer.id.part("content"), showing: style.content, size: style.box.size)
        content.commit()
        let path = outline
        guard !path.contours.isEmpty else { return [content] }
        let shape = Layer(copying: style)
        shape.id = node.layer.id.part("merged")
        (shape.fill, shape.border, shape.innerShadows) = (nil, nil, [])
        let hasInterior = style.border != nil || !style.innerShadows.isEmpty
        shape.content = Self.content(path, fill: hasInterior ? nil : style.fill)
        if hasInterior { shape.children = [interior(of: path, style: style)] }
        shape.commit()
        return [shape, content]
    }

    private var outline: Path {
        let (boxes, spacing) = (boxes, node.number(.merge))
        if let known = cache.outline, known.spacing == spacing, known.boxes == boxes { return known.path }
        let path = Path.merging(boxes, spacing: spacing)
        cache.outline = (boxes, spacing, path)
        return path
    }

    private var boxes: [PlacedBox] {
        guard !node.template.traits.contains(.emitter) else {
            return node.layer.children.map { PlacedBox($0.box, at: Homography($0.transform)) }
        }
        let visibleRect = node.scrolling?.cullingRect
        let children = PaintOrder(parent: node).children(
            where: { _ in true }, passing: { $0.mayBeVisible(in: visibleRect) })
        return children.compactMap { child in
            let placed = PlacedBox(child.style.box, at: child.placement.toParent)
            return child.isBackfaceCulled ? nil : placed
        }
    }

    /// Returns the fill, the inner shadows and the border. One mask cuts them all to the shape, so that the fill leaves
    /// no fringe around the border.
    private func interior(of path: Path, style: Layer) -> Layer {
        func part(_ role: StaticString, _ ordinal: Int = 0, showing content: Content) -> Layer {
            let layer = Layer(id: node.layer.id.part(role, ordinal), showing: content, size: style.box.size)
            layer.commit()
            return layer
        }
        let interior = part("interior", showing: Self.content(Path(around: path, margin: 2), fill: style.fill))
        interior.mask = part("outline", showing: Self.content(path, fill: .black))
        for (index, shadow) in style.innerShadows.enumerated().reversed() {
            // An inner shadow is the shadow of all that lies outside the shape.
            let margin = Layer.blurExtentInSigmas * shadow.radius + abs(shadow.spread) + shadow.offset.length + 2
            let outside = Path(contours: path.contours + Path(around: path, margin: margin).contours, isTraced: true)
            let caster = part("innerShadow", index, showing: Self.content(outside, fill: .black))
            caster.shadows = [shadow]
            caster.drawsOnlyShadows = true
            caster.commit()
            interior.children.append(caster)
        }
        if let border = style.border {
            var stroke = StrokeStyle()
            (stroke.width, stroke.join) = (2 * border.width, .round)
            let line = ShapeContent(path: path, fill: nil, fillRule: .evenodd, stroke: (stroke, border.paint))
            interior.children.append(part("border", showing: .shape(line)))
        }
        interior.commit()
        return interior
    }

    private static func content(_ path: Path, fill: Paint?) -> Content {
        .shape(ShapeContent(path: path, fill: fill, fillRule: .evenodd, stroke: nil))
    }
}

extension Path {
    /// Creates a rectangle on a coarse grid, which therefore seldom changes as the other path does.
    fileprivate convenience init(around path: Path, margin: Double) {
        let bounds = path.bounds.grown(by: margin)
        let corners = Rect(from: (bounds.minimum / 32).rounded(.down) * 32, to: (bounds.maximum / 32).rounded(.up) * 32)
            .corners
        let sides = corners.indices.map { Cubic(lineFrom: corners[$0], to: corners[($0 + 1) % 4]) }
        self.init(contours: [Contour(curves: sides, isClosed: true)])
    }
}
