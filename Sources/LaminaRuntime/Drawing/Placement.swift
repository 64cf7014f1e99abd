import LaminaGraphics
import LaminaModel

/// Computes a node's transform to its parent's coordinates and to the scene's.
package struct Placement {
    /// The path that a node moves along, flattened to polylines and cached with its source text.
    struct MotionPath {
        let data: String
        let lines: [Polyline]
    }

    let node: Node

    /// Returns the node's translation, including the offsets from dragging, sticking, its features and an interactive
    /// transition.
    func translation(_ axis: Axis) -> Double {
        var offset = node.number(axis == .horizontal ? .translateX : .translateY) + node.dragging.translation(axis)
        if node.template.traits.contains(.sticky) { offset += StickyPosition(node: node).offset(axis) }
        for feature in node.features { offset += feature.translation(of: node, along: axis) ?? 0 }
        guard node.role == .screen, let transition = node.entry?.screenTransition, !transition.hasFlights,
            transition.transition.dragged == nil, let pull = transition.freeDrag
        else { return offset }
        return offset + (pull.travel[axis] - offset) * pull.weight
    }

    /// The anchor point in the node's coordinates.
    var pivot: Point { (node.point(.anchor) ?? Point(0.5, 0.5)) * node.size }

    /// Brings the layer's transform up to date.
    @inline(__always) package func update() { if !node.isValid(.placement) { Self.updateTransform(of: node) } }

    @inline(never) private static func updateTransform(of node: Node) {
        guard let caller = node.evaluation.beginEvaluation(of: node.slots.stamp(of: .placement), in: node) else {
            return
        }
        defer { node.evaluation.endEvaluation(of: node.slots.stamp(of: .placement), in: node, returningTo: caller) }
        // Most layers need only a translation.
        guard !node.has(.dragging), node.archetype.isOnlyTranslated || !node.placement.isTransformed else {
            return node.placement.transform()
        }
        let origin = Point(node.position(.horizontal), node.position(.vertical))
        node.layer.transform = Transform(xAxis: Point(1, 0), yAxis: Point(0, 1), origin: origin)
    }

    @inline(never) private var isTransformed: Bool {
        node.role == .screen || node.template.traits.contains(.transformed) || isMovedByFeature
            || node.archetype.mayBeInSpace || node.archetype.mirroring.changesTransform
    }

    var isMovedByFeature: Bool { node.anyFeature { $0.translation(of: node, along: .vertical) != nil } }

    /// The node's box among its siblings, or nil if it is in perspective or part of a 3D space.
    @inline(__always) var boundsInParent: Rect? {
        update()
        let size = Size(node.size(.horizontal), node.size(.vertical))
        let isFlat = node.layer.projection == nil && !node.archetype.mayBeInSpace && !node.archetype.mayShareSpace
        return isFlat ? node.layer.transform.apply(to: Rect(size: size)) : nil
    }

    /// Converts the part of the parent's content that may be visible to the node's coordinates. Returns nil, which
    /// turns culling off, where that is not possible.
    func contentRect(covering parentRect: Rect?) -> Rect? {
        guard let parentRect, node.template.repeatSpec == nil else { return nil }
        update()
        let layer = node.layer
        let isFlat = layer.projection == nil && layer.transform.isInvertible && !node.sharedElement.isFlying
        return isFlat ? layer.transform.inverse.apply(to: parentRect) : nil
    }

    @inline(never) private func transform() {
        let pivot = pivot
        var origin = node.position + pivot
        var degrees = node.number(.rotate)
        if let (point, direction) = motionPath?.sample(atFraction: node.number(.alongProgress)) {
            origin = point
            if node.flag(.alongTurn) { degrees += atan2(direction.y, direction.x) * 180 / .pi }
        }
        origin += Point(along: translation)
        let scale = Size(node.number(.scaleX), node.number(.scaleY)) * node.number(.scale)
        var flat = Transform(scale: scale, degrees: degrees)
        flat.origin = -flat.apply(toOffset: pivot)
        var transform = flat
        transform.origin += origin
        var outer = Transform(translation: origin)
        let mirroring = node.archetype.mirroring
        if mirroring.changesTransform {
            flat = flat * node.mirrorInItself
            outer = node.mirrorInParent * outer
            transform = outer * flat
        }
        var projection: Homography?
        node.isBackfaceCulled = false
        if node.isInSpace {
            let combined = placeInSpace(Transform3D(outer), flat: flat)
            if let affine = combined.affine { transform = affine } else { projection = combined }
            node.isBackfaceCulled = node.extraCaches.space.position.showsBack && hidesBack
        } else if node.sharesSpace {
            let matrix = Transform3D(flat.inverse) * (spatial ?? Transform3D()) * Transform3D(flat)
            node.extraCaches.space.position = Preserve3DContext.Position(
                matrix: flat.isInvertible ? matrix : Transform3D(), isMirrored: false)
        } else if let rotation = spatial?.flattened {
            let combined = Homography(outer) * rotation * Homography(flat)
            if let affine = combined.affine { transform = affine } else { projection = combined }
            node.isBackfaceCulled = rotation.determinant <= 1e-9 && hidesBack
        }
        node.layer.transform = transform
        node.layer.anchor = mirroring.flipsItself ? Point(node.size(.horizontal) - pivot.x, pivot.y) : pivot
        node.layer.degrees = mirroring.flipsInParent ? -degrees : degrees
        node.layer.projection = projection
    }

    /// Stores the node's position in its parent's space, and returns its projection.
    private func placeInSpace(_ translation: Transform3D, flat: Transform) -> Homography {
        guard let parent = node.parent else { return Homography(flat) }
        let outer = parent.placement.positionInSpace
        let scrolled = parent.scrolling.map { outer.matrix * Transform3D($0.contentTransform) } ?? outer.matrix
        let matrix = scrolled * translation * (spatial ?? Transform3D()) * Transform3D(flat)
        node.extraCaches.space.position = Preserve3DContext.Position(
            matrix: matrix, isMirrored: outer.isMirrored != (flat.determinant < 0))
        return matrix.flattened
    }

    /// The position of a node that is in a 3D space, or is the root of one.
    var positionInSpace: Preserve3DContext.Position {
        update()
        return node.extraCaches.space.position
    }

    private var hidesBack: Bool { node.keyword(.backface) == Backface.hidden }

    /// True if the own plane of a node that shares its space is turned away and hidden. Its children may still show.
    var hidesFace: Bool { positionInSpace.showsBack && hidesBack }

    /// The transform from the node's coordinates to those of its render layer. They differ only for the root of a
    /// space.
    var toLayer: Homography {
        Preserve3DContext(rootedAt: node) == nil ? Homography(.identity) : positionInSpace.matrix.flattened
    }

    private var motionPath: [Polyline]? {
        guard node.template.bindingIndex(of: .alongPath) != nil, let data = node.text(.alongPath) else { return nil }
        if let cached = node.extras?.route, cached.data == data { return cached.lines }
        let path = node.attempt { () throws(Diagnostic) in try Path.parse(data) { _ in node.location(of: .alongPath) } }
        let lines = path?.flattened(tolerance: 0.002) ?? []
        node.extraCaches.route = MotionPath(data: data, lines: lines)
        return lines
    }

    /// The 3D rotation about the anchor, the move in depth and the perspective, or nil if they have no effect.
    private var spatial: Transform3D? {
        let aboutX = node.number(.rotateX)
        let aboutY = node.number(.rotateY)
        let translateZ = node.number(.translateZ)
        guard aboutX != 0 || aboutY != 0 || translateZ != 0 || node.archetype.mayShareSpace else { return nil }
        let tilt = Transform(scale: .one, degrees: aboutX).xAxis
        let turn = Transform(scale: .one, degrees: aboutY).xAxis
        let anchorZ = node.number(.anchorZ)
        let distance = node.number(.perspective)
        func rotated(_ x: Double, _ y: Double, _ z: Double) -> SIMD3<Double> {
            let depth = z * tilt.x - y * tilt.y
            return SIMD3(x * turn.x - depth * turn.y, y * tilt.x + z * tilt.y, x * turn.y + depth * turn.x)
        }
        let foreshortening = distance > 0 ? 1 / max(distance, 1) : 0
        func seen(_ vector: SIMD3<Double>) -> SIMD4<Double> { SIMD4(vector, vector.z * foreshortening) }
        let center = rotated(0, 0, -anchorZ) + SIMD3(0, 0, anchorZ - translateZ)
        return Transform3D(
            xAxis: seen(rotated(1, 0, 0)), yAxis: seen(rotated(0, 1, 0)), zAxis: seen(rotated(0, 0, 1)),
            origin: seen(center) + SIMD4(0, 0, 0, 1))
    }

    /// The transform from the node's render layer to that of its `container`, including the parent's scroll offset.
    var toParent: Homography {
        update()
        let own = node.layer.projection ?? Homography(node.layer.transform)
        guard node.role != .mask, !node.isInSpace, let scrolling = node.parent?.scrolling else { return own }
        return Homography(scrolling.contentTransform) * own
    }

    /// An affine version of `toParent`, which leaves out any perspective.
    var affineToParent: Transform {
        guard node.isInSpace, let group = node.parent, group.isInSpace else {
            return toParent.affine ?? node.layer.transform
        }
        let outer = group.placement.toParent
        return (outer.isInvertible ? (outer.inverse * toParent).affine : nil) ?? node.layer.transform
    }

    /// Returns the transform from the node's coordinates to an ancestor's, or to the scene's if `ancestor` is nil.
    package func projection(to ancestor: Node? = nil) -> Homography {
        if let ancestor, ancestor.isInSpace, ancestor.sharesSpace {
            return ancestor.placement.projection().inverse * projection()
        }
        let containers = sequence(first: node) { $0.container }.prefix { $0 !== ancestor }
        return containers.reduce(toLayer) { $1.placement.toParent * $0 }
    }

    /// The transform to the scene from the coordinates in which the node and its siblings are placed.
    package var contentProjection: Homography {
        let outer = node.parent?.placement.projection() ?? Homography(.identity)
        return node.parent?.scrolling.map { outer * Homography($0.contentTransform) } ?? outer
    }

    /// Converts a point from scene coordinates to the node's.
    package func point(fromScene point: Point) -> Point {
        let map = projection()
        return (map.isInvertible ? map.inverse.apply(to: point) : nil) ?? .zero
    }

    /// The transform to the scene from the coordinates in which the node's children and formulas measure. Under `rtl`
    /// those are mirrored even where the node's picture is not.
    var logicalProjection: Homography {
        guard node.archetype.mirroring.isUprightInRightToLeft else { return projection() }
        return projection() * Homography(.mirror(across: node.size(.horizontal)))
    }

    func logicalPoint(fromScene point: Point) -> Point {
        let map = logicalProjection
        return (map.isInvertible ? map.inverse.apply(to: point) : nil) ?? .zero
    }

    /// Returns the pointer in the node's coordinates. A node whose own placement follows the pointer is taken without
    /// its transform, which would otherwise depend on itself.
    func pointer(_ axis: Axis) -> Double {
        let inScene = node.world.pointer.eventPosition
        guard node.template.placementReadsPointer else { return logicalPoint(fromScene: inScene)[axis] }
        var inParent = node.parent?.placement.logicalPoint(fromScene: inScene) ?? inScene
        if let scrolling = node.parent?.scrolling { inParent = scrolling.contentTransform.inverse.apply(to: inParent) }
        return inParent[axis] - node.position(axis)
    }

    /// The node's bounding box in scene coordinates. During a shared-element transition, it is the in-flight box of the
    /// element or descendant.
    package var sceneBounds: Rect { node.sharedElement.sceneBounds ?? layoutBounds }

    /// Like `sceneBounds`, but without any flight. It does not depend on whether a frame has been drawn.
    var layoutBounds: Rect { projection().apply(to: Rect(size: node.size)) }

    /// Like `sceneBounds`, but an empty rectangle at the origin for a layer that is entirely behind the viewer.
    package var finiteSceneBounds: Rect {
        let bounds = sceneBounds
        return bounds.minimum.x.isFinite ? bounds : Rect(size: .zero)
    }
}

extension Node {
    package var placement: Placement { Placement(node: self) }
}
