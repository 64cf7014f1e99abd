import LaminaGraphics

/// Puts nodes into perspective, which neither format has. What is small enough gets the nearest affine transform, and
/// the outlines of the rest are projected point by point.
struct PerspectiveProjector {
    /// The number of tiles along each side of a bitmap, each of which gets its own affine transform.
    private static let maxTiles: Int = 6

    let context: BuildContext
    /// The distance by which an affine transform may miss a corner.
    private var tolerance: Double

    /// Creates a projector for coordinates of which a unit covers `zoom` units of the picture.
    init(context: BuildContext, zoom: Double) {
        self.context = context
        tolerance = 0.25 / zoom
    }

    /// Returns the node as it appears under a projection of its parent's coordinates.
    func project(_ node: VectorNode, by outer: Signal<Homography>) -> [VectorNode] {
        guard !node.bounds.isEmpty else { return [] }
        var projection = outer.during(node.spans)
        if let transform = node.attributes.transform {
            projection = projection.joined(with: transform).map { $0 * Homography($1.transform) }
        }
        var attributes = node.attributes
        attributes.transform = nil
        let center = node.bounds.center
        func linearized(_ operation: VectorNode.Operation, _ children: [VectorNode]) -> [VectorNode] {
            VectorNode.placing(
                [VectorNode(operation, children, attributes.plain)], by: projection.map { $0.linearized(at: center) },
                about: center, attributes)
        }
        func projected(_ nodes: [VectorNode]) -> [VectorNode] { nodes.flatMap { project($0, by: projection) } }
        let error = projection.maximum { $0.affineError(over: node.bounds) }
        guard error > tolerance else { return linearized(node.operation, node.children) }
        let residual = projection.map { $0.residual(at: center) }
        switch node.operation {
        case .group, .filter:
            return VectorNode.make(node.operation, projected(node.children), attributes)
        case .clip(let outline):
            return VectorNode.make(
                .clip(project(outline, by: projection, attributes)), projected(node.children), attributes)
        case .mask(let mask, let mode):
            return VectorNode.masking(projected(node.children), by: projected([mask]), mode: mode, attributes)
        case .blend(let mode, let backdrop):
            let copy = VectorNode.make(.group, projected(backdrop.map { [$0] } ?? []), attributes.plain).first
            return VectorNode.make(.blend(mode, backdrop: copy), projected(node.children), attributes)
        case .sum(let other):
            let moved = VectorNode.make(.group, projected([other]), attributes.plain).first
            return VectorNode.make(moved.map { .sum($0) } ?? .group, projected(node.children), attributes)
        case .blur(var blur):
            // A blur hides errors that are small beside it.
            var lenient = self
            lenient.tolerance = max(tolerance, -blur.sigma.maximum { -$0 } / 4)
            blur.backdropRegion = blur.backdropRegion.map { region in residual.union { $0.apply(to: region) } }
            let isClose = node.children.allSatisfy { child in
                projection.maximum { $0.affineError(over: child.boundsInParent) } <= lenient.tolerance
            }
            return linearized(
                .blur(blur), isClose ? node.children : node.children.flatMap { lenient.project($0, by: residual) })
        case .shadows:
            return linearized(node.operation, node.children.flatMap { project($0, by: residual) })
        case .image:
            return VectorNode.make(.group, tiles(of: node, by: projection, error: error), attributes)
        case .shape(var shape):
            if case .glyphs(let glyphs) = shape.outline, glyphs.count > 1 {
                let letters = glyphs.map {
                    VectorNode(.shape(Shape(outline: .glyphs([$0]), paint: shape.paint)), [], attributes.plain)
                }
                return VectorNode.make(.group, projected(letters), attributes)
            }
            guard shape.stroke != nil || shape.paint.first.gradient != nil else {
                shape.outline = project(shape.outline, by: projection, attributes)
                return [VectorNode(.shape(shape), [], attributes)]
            }
            // The affine part foreshortens the stroke and the gradient.
            shape.paint = project(shape.paint, by: residual, over: node.bounds, attributes)
            shape.outline = project(shape.outline, by: residual, attributes)
            return linearized(.shape(shape), [])
        }
    }

    private func project(_ outline: Outline, by projection: Signal<Homography>, _ attributes: VectorNode.Attributes)
        -> Outline
    {
        let path = outline.path.during(attributes.spans).joined(with: projection).mapPaths { path, projection in
            if path.bounds.corners.contains(where: { projection.depth(of: $0) < Homography.nearPlane }) {
                context.record(.behindViewer, at: attributes.site)
            }
            return path.mapped(by: projection.applyInFront)
        }
        return .path(path, outline.fillRule)
    }

    /// Moves a gradient's ends and stops to where they are projected. Its lines of equal colour stay parallel.
    private func project(
        _ paint: Signal<Paint>, by projection: Signal<Homography>, over bounds: Rect,
        _ attributes: VectorNode.Attributes
    ) -> Signal<Paint> {
        paint.joined(with: projection).map { paint, projection in
            guard let flat = paint.gradient else { return paint }
            var gradient = flat
            if flat.kind == .linear {
                // The line through the middle of the shape is the one that is made exact.
                let span = flat.to - flat.from
                let start = bounds.center - span * ((bounds.center - flat.from).dot(span) / span.dot(span))
                gradient.from = projection.applyInFront(start)
                gradient.to = projection.applyInFront(start + span)
                gradient.stops = flat.stops.map {
                    Gradient.Stop(
                        position: gradient.position(of: projection.applyInFront(start + span * $0.position)),
                        color: $0.color)
                }
            } else {
                gradient.from = projection.applyInFront(flat.from)
                gradient.to = gradient.from + flat.radius / max(projection.depth(of: flat.from), Homography.nearPlane)
            }
            let misses = (bounds.corners + [bounds.center]).map { point in
                let change =
                    flat.color(at: flat.position(of: point))
                    - gradient.color(at: gradient.position(of: projection.applyInFront(point)))
                return max(change.max(), -change.min())
            }
            if misses.contains(where: { $0 > 8.0 / 255 }) {
                context.record(.gradientInPerspective, at: attributes.site)
            }
            return .gradient(gradient)
        }
    }

    /// Divides a bitmap into tiles. The error of an affine transform falls with the square of their size.
    private func tiles(of node: VectorNode, by projection: Signal<Homography>, error: Double) -> [VectorNode] {
        let count = (error / (2 * tolerance)).squareRoot().ceiled.clamped(1, Self.maxTiles)
        let attributes = node.attributes.plain
        if error > 6 * tolerance * Double(count * count) { context.record(.imageInPerspective, at: attributes.site) }
        let image = VectorNode(node.operation, [], attributes)
        let size = node.bounds.size / Double(count)
        // Opaque tiles overlap, so that no gap opens between them.
        let isOpaque = node.operation.bitmap?.isOpaque == true
        return (0..<count * count).flatMap { index in
            let tile = Rect(origin: Point(Double(index % count), Double(index / count)) * size, size: size)
            let clipped = VectorNode.make(
                .clip(Outline(tile.grown(by: isOpaque ? 0.08 * size.min() : 0))), [image], attributes)
            return VectorNode.placing(
                clipped, by: projection.map { $0.linearized(at: tile.center) }, about: tile.center, attributes)
        }
    }
}

extension Homography {
    fileprivate func depth(of point: Point) -> Double { xAxis.z * point.x + yAxis.z * point.y + origin.z }

    /// Projects a point. One that lies behind the near plane is treated as if it were on it.
    fileprivate func applyInFront(_ point: Point) -> Point {
        let mapped = xAxis * point.x + yAxis * point.y + origin
        return Point(mapped.x, mapped.y) / max(mapped.z, Self.nearPlane)
    }

    /// Returns how far the nearest affine transform misses the corners of a rectangle.
    fileprivate func affineError(over rect: Rect) -> Double {
        let affine = linearized(at: rect.center)
        return rect.corners.reduce(0) { max($0, (applyInFront($1) - affine.apply(to: $1)).length) }
    }

    /// Returns the pure perspective that makes this projection when `linearized(at:)` follows it.
    fileprivate func residual(at center: Point) -> Homography {
        let slope = Point(xAxis.z, yAxis.z) / max(depth(of: center), Self.nearPlane)
        let perspective = Homography(xAxis: SIMD3(1, 0, slope.x), yAxis: SIMD3(0, 1, slope.y), origin: SIMD3(0, 0, 1))
        return Homography(Transform(translation: center)) * perspective * Homography(Transform(translation: -center))
    }
}

extension Gradient {
    /// Returns how far along a linear or circular gradient a point lies.
    fileprivate func position(of point: Point) -> Double {
        let span = to - from
        return kind == .linear ? (point - from).dot(span) / span.dot(span) : (point - from).length / radius
    }
}
