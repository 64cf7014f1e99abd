extension Path {
    /// Returns the outline of boxes that melt together. Two of them touch at a gap of half the spacing.
    package static func merging(_ boxes: [PlacedBox], spacing: Double) -> Path {
        guard let field = MergeField(boxes, spacing: spacing) else { return Path(contours: [], isTraced: true) }
        // The grid has to resolve the narrowest gap that stays open, and the thinnest box.
        var tracer = ContourTracer(field, cellSide: min(spacing / 4, field.minThickness / 2).clamped(0.75, 2.5))
        let contours = tracer.polygons().map { points in
            let curves = points.indices.map { Cubic(lineFrom: points[$0], to: points[($0 + 1) % points.count]) }
            return Contour(curves: curves, isClosed: true)
        }
        return Path(contours: contours, isTraced: true)
    }
}
