import Glibc
import LaminaGraphics
import LaminaScene

/// Where a node lies: in its parent, and in the scene.
struct Placement {
    /// The path that it travels on, as straight pieces.
    struct Route {
        let data: String
        let lines: [Polyline]
    }

    let node: Node

    func translation(_ axis: Axis) -> Double {
        var own = node.number(axis == .horizontal ? .translateX : .translateY) + node.dragging.movement(axis)
        if node.template.traits.contains(.sticky) { own += Sticking(node: node).offset(axis) }
        if axis == .vertical, let avoidance = KeyboardAvoidance(of: node) { own -= avoidance.lift }
        if node.state.$reordering.exists { own += Reordering(of: node)?.offset(axis) ?? 0 }
        guard node.role == .screen, let passage = node.entry?.passage, !passage.hasFlights, let pull = passage.pull
        else { return own }
        return own + (pull.travel[axis] - own) * pull.weight
    }

    var pivot: Point { (node.point(.anchor) ?? Point(0.5, 0.5)) * node.size }

    /// Brings the layer's transform up to date.
    func update() {
        node.refresh(.placement) {
            // Most layers are only placed.
            if node.role == .screen || node.state.$dragging.exists || node.state.$keyboardAvoidance.exists
                || node.template.traits.contains(.transformed)
            {
                transform()
            } else {
                node.layer.transform = Transform(translation: node.position)
            }
        }
    }

    private func transform() {
        let pivot = pivot
        var origin = node.position + pivot
        var degrees = node.number(.rotate)
        if let (point, direction) = route?.place(atFraction: node.number(.alongProgress)) {
            origin = point
            if node.flag(.alongTurn) { degrees += atan2(direction.y, direction.x) * 180 / .pi }
        }
        origin += Point(along: translation)
        let scale = Size(node.number(.scaleX), node.number(.scaleY)) * node.number(.scale)
        var flat = Transform(scale: scale, degrees: degrees)
        flat.origin = -flat.apply(toOffset: pivot)
        var transform = flat
        transform.origin += origin
        var projection: Projection?
        node.caches.drawing.isTurnedAway = false
        if let turn = turnInDepth {
            let whole = Projection(Transform(translation: origin)) * turn * Projection(flat)
            if let affine = whole.affine { transform = affine } else { projection = whole }
            node.caches.drawing.isTurnedAway = turn.determinant <= 1e-9 && node.word(.backface) == Backface.hidden
        }
        node.layer.transform = transform
        node.layer.projection = projection
    }

    private var route: [Polyline]? {
        guard node.template.place(of: .alongPath) != nil, let data = node.text(.alongPath) else { return nil }
        if let known = node.caches.extras?.route, known.data == data { return known.lines }
        let path = node.attempt { () throws(Diagnostic) in try Path.parse(data) { _ in node.location(of: .alongPath) } }
        let lines = path?.flattened(tolerance: 0.002) ?? []
        node.extraCaches.route = Route(data: data, lines: lines)
        return lines
    }

    /// About the anchor, with depth growing away from the eye.
    private var turnInDepth: Projection? {
        let aboutX = node.number(.rotateX)
        let aboutY = node.number(.rotateY)
        guard aboutX != 0 || aboutY != 0 else { return nil }
        let tilt = Transform(scale: .one, degrees: aboutX).xAxis
        let turn = Transform(scale: .one, degrees: aboutY).xAxis
        let behind = node.number(.anchorZ)
        let distance = node.number(.perspective)
        func turned(_ x: Double, _ y: Double, _ z: Double) -> SIMD3<Double> {
            let depth = z * tilt.x - y * tilt.y
            return SIMD3(x * turn.x - depth * turn.y, y * tilt.x + z * tilt.y, x * turn.y + depth * turn.x)
        }
        let foreshortening = SIMD3(1, 1, distance > 0 ? 1 / max(distance, 1) : 0)
        let center = (turned(0, 0, -behind) + SIMD3(0, 0, behind)) * foreshortening + SIMD3(0, 0, 1)
        return Projection(
            xAxis: turned(1, 0, 0) * foreshortening, yAxis: turned(0, 1, 0) * foreshortening, origin: center)
    }

    /// From its points to its parent's, with the parent's scrolling.
    var toParent: Projection {
        update()
        let own = node.layer.projection ?? Projection(node.layer.transform)
        guard node.role != .mask, let scrolling = node.parent?.scrolling else { return own }
        return Projection(scrolling.contentTransform) * own
    }

    /// The same without any perspective.
    var flatToParent: Transform { toParent.affine ?? node.layer.transform }

    /// From its points to those of an ancestor, or of the scene.
    func projection(to ancestor: Node? = nil) -> Projection {
        node.lineage.prefix { $0 !== ancestor }.reduce(Projection(.identity)) { $1.placement.toParent * $0 }
    }

    /// A point of the scene in its points.
    func point(fromScene point: Point) -> Point {
        let map = projection()
        return (map.isInvertible ? map.inverse.apply(to: point) : nil) ?? .zero
    }

    /// Its box in the scene, after transforms. A shared element, and all inside it, is where it flies.
    var sceneBounds: Rect { node.flights.sceneBounds ?? projection().apply(to: Rect(size: node.size)) }

    /// The same, but a point at the origin for a layer that is wholly behind the eye.
    var finiteSceneBounds: Rect {
        let bounds = sceneBounds
        return bounds.minimum.x.isFinite ? bounds : Rect(size: .zero)
    }
}

extension Node {
    var placement: Placement { Placement(node: self) }
}
