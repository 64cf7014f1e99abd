import LaminaGraphics

/// A figure's contours in one frame. Modifiers change them in place, for all the styles that paint them.
final class Outline {
    var contours: [Path.Contour] { didSet { made = nil } }
    private var made: Path?

    init(_ contours: [Path.Contour]) { self.contours = contours }

    var path: Path {
        let path = made ?? Path(contours: contours)
        made = path
        return path
    }
}

/// Turns shapes into layers.
final class ShapeProjector {
    private typealias Placed = (outline: Outline, transform: Transform)

    /// What will be drawn once all modifiers have had their turn.
    private enum Plan {
        case paint(Style, [Placed])
        case group([Plan], Transform, opacity: Double, BlendMode)
        case done(Layer)
    }

    /// The plans are front to back.
    private typealias Contents = (plans: [Plan], outlines: [Placed])
    private var stillContents: [ObjectIdentifier: Contents] = [:]

    func layer(of group: ShapeGroup, at frame: Double) -> Layer? {
        layer(of: placed(contents(of: group, at: frame).plans, by: group, at: frame).plan, at: frame)
    }

    /// All its figures as one, for a letter.
    func path(of group: ShapeGroup) -> Path { Self.path(of: contents(of: group, at: 0).outlines) }

    private func placed(_ plans: [Plan], by group: ShapeGroup, at frame: Double) -> (plan: Plan, transform: Transform) {
        let transform = group.pose?.transform(at: frame) ?? .identity
        return (.group(plans, transform, opacity: group.pose?.opacity(at: frame) ?? 1, group.blend), transform)
    }

    private func contents(of group: ShapeGroup, at frame: Double) -> Contents {
        if group.isStill, let known = stillContents[ObjectIdentifier(group)] { return known }
        var (plans, outlines): Contents = ([], [])
        for item in group.items {
            switch item {
            case .figure(let figure):
                outlines.append((Outline(figure.contours(at: frame)), .identity))
            case .style(let style):
                plans.append(.paint(style, outlines))
            case .modifier(let modifier):
                var seen: Set<ObjectIdentifier> = []
                modifier.apply(
                    to: outlines.map(\.outline).filter { seen.insert(ObjectIdentifier($0)).inserted }, at: frame)
            case .repeater(let repeater):
                let copies = repeater.copies(at: frame)
                plans = plans.isEmpty ? [] : copies.map { .group(plans, $0.transform, opacity: $0.opacity, .normal) }
                outlines = copies.flatMap { copy in outlines.map { ($0.outline, copy.transform * $0.transform) } }
            case .group(let inner):
                let contents = contents(of: inner, at: frame)
                let (plan, transform) = placed(contents.plans, by: inner, at: frame)
                if !contents.plans.isEmpty { plans.append(plan) }
                for placed in contents.outlines { outlines.append((placed.outline, transform * placed.transform)) }
            }
        }
        guard group.isStill else { return (plans, outlines) }
        let still: Contents = (plans.compactMap { layer(of: $0, at: frame).map(Plan.done) }, outlines)
        stillContents[ObjectIdentifier(group)] = still
        return still
    }

    private func layer(of plan: Plan, at frame: Double) -> Layer? {
        switch plan {
        case .done(let layer):
            return layer
        case .paint(let style, let outlines):
            return style.layer(of: Self.path(of: outlines), at: frame)
        case .group(let plans, let transform, let opacity, let blend):
            guard opacity > 0 else { return nil }
            let children = plans.reversed().compactMap { layer(of: $0, at: frame) }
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

    private static func path(of outlines: [Placed]) -> Path {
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
