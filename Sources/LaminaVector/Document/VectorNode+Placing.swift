import LaminaGraphics

extension VectorNode {
    /// Shows the children under a transform. `placements` may say where
    /// the transform's anchor is, and how far it has turned.
    static func placing(
        _ children: [VectorNode], at placements: Signal<RecordedLayer.Placement>, _ attributes: Attributes
    ) -> [VectorNode] {
        var attributes = attributes
        guard placements.values.contains(where: { $0.transform.isSheared }) else {
            attributes.transform = parts(of: placements)
            return make(.group, children, attributes)
        }
        // A shear is finite as long as the x axis has a length, so the axis that stays longer is made the x axis.
        let shortestAcross = -placements.maximum { -$0.transform.xAxis.length }
        let shortestDown = -placements.maximum { -$0.transform.yAxis.length }
        let turn = Transform(scale: .one, degrees: shortestAcross >= 0.5 * shortestDown ? 0 : 90)
        let steps = placements.map({ $0.factored(after: turn) }) { $0 == $1 }
        let turned = placing(children, by: Signal(constant: turn), attributes.plain)
        var shearing = attributes.plain
        shearing.transform = parts(of: steps.map { $0.shear })
        attributes.transform = parts(of: steps.map { $0.rest })
        return make(.group, make(.group, turned, shearing), attributes)
    }

    static func placing(
        _ children: [VectorNode], by transforms: Signal<Transform>, about anchor: Point = .zero,
        _ attributes: Attributes
    ) -> [VectorNode] {
        let placements = transforms.map {
            RecordedLayer.Placement(transform: $0, anchor: anchor, degrees: 0, opacity: 1)
        }
        return placing(children, at: placements, attributes)
    }

    /// Decomposes transforms so that the rotation goes on from sample to sample. Returns nil for the identity.
    private static func parts(of placements: Signal<RecordedLayer.Placement>) -> Signal<TransformParts>? {
        let first = placements.first.transform
        if placements.values.allSatisfy({ $0.transform == .identity }) { return nil }
        let onlyMoves = placements.values.allSatisfy {
            $0.transform.xAxis == first.xAxis && $0.transform.yAxis == first.yAxis
        }
        var declared = placements.first.degrees
        var degrees = declared
        return placements.map { placement in
            // A step of a whole turn, as at the end of a loop, cannot be seen, so the rotation simply goes on.
            degrees += (placement.degrees - declared).remainder(dividingBy: 360)
            let parts = TransformParts(placement.transform, anchor: onlyMoves ? .zero : placement.anchor, near: degrees)
            declared = placement.degrees
            degrees = parts.degrees
            return parts
        }
    }
}

extension Transform {
    fileprivate var isSheared: Bool { abs(xAxis.dot(yAxis)) > 1e-5 * xAxis.length * yAxis.length }
}

extension RecordedLayer.Placement {
    /// Returns the two steps that make this transform when they follow `turn`: a shear, and a transform without one.
    fileprivate func factored(after turn: Transform) -> (shear: Self, rest: Self) {
        let turned = transform * turn.inverse
        let pivot = turn.apply(to: anchor)
        let length = turned.xAxis.dot(turned.xAxis)
        let amount = length > 1e-12 ? (turned.xAxis.dot(turned.yAxis) / length).clamped(-50, 50) : 0
        let shear = Transform(xAxis: Point(1, 0), yAxis: Point(amount, 1), origin: Point(-amount * pivot.y, 0))
        return (
            Self(transform: shear, anchor: pivot, degrees: 0, opacity: 1),
            Self(transform: turned * shear.inverse, anchor: pivot, degrees: degrees, opacity: 1)
        )
    }
}
