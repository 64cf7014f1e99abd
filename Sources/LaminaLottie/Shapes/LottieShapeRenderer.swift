import LaminaGraphics

/// The contours of one shape in one frame. Modifiers change them in place, so every style that paints the shape sees
/// the change.
final class MutableShapePath {
    var contours: [Path.Contour] { didSet { cachedPath = nil } }
    private var cachedPath: Path?

    init(_ contours: [Path.Contour]) { self.contours = contours }

    var path: Path {
        let path = cachedPath ?? Path(contours: contours)
        cachedPath = path
        return path
    }
}

/// Builds render layers from shape groups, caching those of static groups.
final class LottieShapeRenderer {
    private typealias TransformedPath = (outline: MutableShapePath, transform: Transform)

    /// A drawing operation that is deferred until all modifiers have been applied.
    private enum DrawOp {
        case paint(LottieShapeStyle, [TransformedPath])
        case group([DrawOp], Transform, opacity: Double, BlendMode)
        case rendered(Layer)
    }

    /// A group's drawing operations, front to back, and the paths that later styles and modifiers apply to.
    private typealias Contents = (ops: [DrawOp], outlines: [TransformedPath])
    private var staticContentCache: [ObjectIdentifier: Contents] = [:]

    func layer(of group: ShapeGroup, at frame: Double) -> Layer? {
        layer(of: grouped(contents(of: group, at: frame).ops, by: group, at: frame).op, at: frame)
    }

    /// Returns all of a group's geometry as one path, for use as a glyph.
    func path(of group: ShapeGroup) -> Path { Self.path(of: contents(of: group, at: 0).outlines) }

    private func grouped(_ plans: [DrawOp], by group: ShapeGroup, at frame: Double) -> (
        op: DrawOp, transform: Transform
    ) {
        let transform = group.transform?.matrix(at: frame) ?? .identity
        return (.group(plans, transform, opacity: group.transform?.opacity(at: frame) ?? 1, group.blend), transform)
    }

    private func contents(of group: ShapeGroup, at frame: Double) -> Contents {
        if group.isStatic, let cached = staticContentCache[ObjectIdentifier(group)] { return cached }
        var (plans, outlines): Contents = ([], [])
        for item in group.items {
            switch item {
            case .geometry(let geometry):
                outlines.append((MutableShapePath(geometry.contours(at: frame)), .identity))
            case .style(let style):
                plans.append(.paint(style, outlines))
            case .modifier(let modifier):
                var seen: Set<ObjectIdentifier> = []
                modifier.apply(
                    to: outlines.map { $0.outline }.filter { seen.insert(ObjectIdentifier($0)).inserted }, at: frame)
            case .repeater(let repeater):
                let copies = repeater.copies(at: frame)
                plans = plans.isEmpty ? [] : copies.map { .group(plans, $0.transform, opacity: $0.opacity, .normal) }
                outlines = copies.flatMap { copy in outlines.map { ($0.outline, copy.transform * $0.transform) } }
            case .group(let inner):
                let contents = contents(of: inner, at: frame)
                let (plan, transform) = grouped(contents.ops, by: inner, at: frame)
                if !contents.ops.isEmpty { plans.append(plan) }
                for entry in contents.outlines { outlines.append((entry.outline, transform * entry.transform)) }
            }
        }
        guard group.isStatic else { return (plans, outlines) }
        let staticContents: Contents = (plans.compactMap { layer(of: $0, at: frame).map(DrawOp.rendered) }, outlines)
        staticContentCache[ObjectIdentifier(group)] = staticContents
        return staticContents
    }

    private func layer(of plan: DrawOp, at frame: Double) -> Layer? {
        switch plan {
        case .rendered(let layer):
            return layer
        case .paint(let style, let outlines):
            return style.layer(of: Self.path(of: outlines), at: frame)
        case .group(let plans, let transform, let opacity, let blend):
            guard opacity > 0 else { return nil }
            let children = plans.indices.reversed().compactMap { index in
                let child = layer(of: plans[index], at: frame)
                child?.id = LayerID.root.copy(at: index)
                return child
            }
            if children.count < 2, children.isEmpty || (transform == .identity && opacity == 1 && blend == .normal) {
                return children.first
            }
            return Layer {
                $0.children = children
                $0.transform = transform
                $0.opacity = opacity
                $0.blend = blend
            }
        }
    }

    private static func path(of outlines: [TransformedPath]) -> Path {
        if outlines.count == 1, outlines[0].transform == .identity { return outlines[0].outline.path }
        return Path(
            contours: outlines.flatMap { outline, transform in
                transform == .identity
                    ? outline.contours
                    : outline.contours.map { contour in
                        Path.Contour(
                            curves: contour.curves.map { $0.mapped(by: transform.apply(to:)) },
                            isClosed: contour.isClosed)
                    }
            })
    }
}
