import LaminaGraphics
import LaminaModel

/// The 3D space of a layer with `preserve3D`. Each child is a plane in it, and a child that also has `preserve3D` adds
/// its own children. The root's render layer is not turned in 3D, because its children would vanish when it is seen
/// edge-on. It holds all the planes instead, each with its whole projection, and what the root itself draws is one
/// more.
struct Preserve3DContext {
    /// The place of a node in its space.
    struct Position {
        /// The transform from the node's coordinates to those of the root's render layer.
        let matrix: Transform3D
        /// True if the transform mirrors the node, which does not turn its back to the viewer.
        let isMirrored: Bool

        var showsBack: Bool { matrix.flattened.determinant * (isMirrored ? -1 : 1) <= 1e-9 }
    }

    struct Cache {
        var position: Position = Position(matrix: Transform3D(), isMirrored: false)
        /// For a root, the render layer that draws its own plane.
        fileprivate var face: Layer?
    }

    /// The properties with which a layer draws something of its own.
    private static let surfaceProperties: PropertySet = [
        .fill, .borderWidth, .borderColor, .backdropBlur, .backdropSaturation, .innerShadowColor, .innerShadowRadius,
    ]
    /// The properties that need a layer's children in one picture, and so keep them out of an outer space.
    private static let flatteningProperties: PropertySet = [
        .blur, .blend, .saturation, .brightness, .contrast, .hueRotate, .merge, .shared,
    ]

    let root: Node

    init?(rootedAt node: Node) {
        guard node.sharesSpace, !node.isInSpace else { return nil }
        root = node
    }

    /// Returns true if a layer with `preserve3D` inside a space adds its children to that space.
    fileprivate static func extendsSpace(_ node: Node) -> Bool {
        !node.template.declared.intersects(flatteningProperties) && node.template.mask == nil && !node.style.clips
    }

    /// Returns true if a layer that shares its space is also a plane in it.
    static func hasFace(_ node: Node) -> Bool {
        let template = node.template
        return template.content != nil || template.traits.contains(.glass)
            || template.declared.intersects(surfaceProperties)
    }

    /// Returns the drawn layers of the space: the planes from back to front, and the groups that draw nothing
    /// themselves, outermost first.
    func members() -> (planes: [Node], groups: [Node]) {
        var (planes, groups): ([Node], [Node]) = ([], [])
        func gather(_ node: Node) {
            guard node.sharesSpace else { return planes.append(node) }
            if Self.hasFace(node) { planes.append(node) } else { groups.append(node) }
            for child in PaintOrder(parent: node).children(where: { _ in true }) { gather(child) }
        }
        gather(root)
        let order = DepthOrder(planes.map { DepthOrder.Plane(size: $0.size, at: $0.placement.positionInSpace.matrix) })
        return (order.indices.map { planes[$0] }, groups)
    }

    /// Takes what the root itself draws from its render layer, which has just been styled.
    func takeStyle(from layer: Layer) {
        guard Self.hasFace(root) else { return }
        let face = root.makeLayer("face")
        layer.moveSurface(to: face)
        // A transition dims a whole screen.
        if root.role != .screen { (face.dim, layer.dim) = (layer.dim, 0) }
        root.extraCaches.space.face = face
    }

    /// The children of the root's render layer.
    var layers: [Layer] {
        var layers = members().planes.compactMap { $0 === root ? face : layer(of: $0) }
        if let scrolling = root.scrolling { layers += scrolling.indicatorLayers }
        return root.has(.matchedGeometry) ? layers + MatchedGeometry(of: root).layers : layers
    }

    private var face: Layer? {
        guard let face = root.extraCaches.space.face, !root.placement.hidesFace else { return nil }
        let placement = root.placement.positionInSpace.matrix.flattened
        face.transform = placement.affine ?? .identity
        face.projection = placement.affine == nil ? placement : nil
        face.children = root.template.traits.contains(.decorated) ? root.rendering.decorations : []
        face.commit()
        return face
    }

    /// The planes of a group may lie between those of another, so each takes the group's opacity by itself.
    private func layer(of plane: Node) -> Layer? {
        plane.rendering.update()
        guard let layer = plane.sharedElement.layerInPlace else { return nil }
        let groups = plane.selfAndAncestors.dropFirst().prefix { $0 !== root }
        guard groups.contains(where: { $0.archetype.opacityIndex != nil }) else { return layer }
        let faded = plane.makeLayer("faded")
        faded.opacity = groups.reduce(1) { $0 * $1.number(.opacity) }
        faded.children = [layer]
        faded.commit()
        return faded
    }
}

extension Node {
    /// True if the node's children are planes of a 3D space.
    @inline(__always) var sharesSpace: Bool {
        archetype.mayShareSpace && flag(.preserve3D) && (!isInSpace || Preserve3DContext.extendsSpace(self))
    }

    /// True if the node's parent shares its space with it.
    var isInSpace: Bool { archetype.mayBeInSpace && parent?.sharesSpace == true }

    /// The node whose render layer holds this one's: the root of its space, or else its parent.
    var container: Node? { isInSpace && parent?.isInSpace == true ? parent?.container : parent }
}
