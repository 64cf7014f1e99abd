import LaminaGraphics

/// Fixes conflation in the pixels where seams end. A seam patch accounts for only two boxes, so where three or four
/// meet, the background would still show through part of the pixel.
struct ConflationCorners {
    private var ends: [(pixel: Int64, lower: Int, upper: Int, normal: Point)] = []

    mutating func add(_ contact: AdjacentEdgeIndex.Contact, within bounds: PixelRect) {
        add(contact.ends.0, of: contact, within: bounds)
        add(contact.ends.1, of: contact, within: bounds)
    }

    private mutating func add(_ end: Point, of contact: AdjacentEdgeIndex.Contact, within bounds: PixelRect) {
        let area = PixelRect(covering: Rect(from: end, to: end).grown(by: 0.21)).intersection(bounds)
        guard !area.isEmpty else { return }
        for y in area.top..<area.bottom {
            for x in area.left..<area.right {
                let offset = Point(Double(x), Double(y)) + 0.5 - end
                guard max(abs(offset.dot(contact.normal)), abs(offset.cross(contact.normal))) < 0.5 else { continue }
                ends.append((Int64(y) << 32 | Int64(x), contact.lower, contact.upper, contact.normal))
            }
        }
    }

    /// Calls `body` with each such pixel, the lowest box in it, and the fraction of the pixel that this box has to
    /// fill. It then clears the recorded seam ends.
    mutating func drain(
        boxes: [ConflationFixer.PaintedBox], _ body: (PixelRect, ConflationFixer.PaintedBox, Double) -> Void
    ) {
        defer { ends.removeAll(keepingCapacity: true) }
        ends.sort { $0.pixel < $1.pixel }
        var rest = ends[...]
        while let first = rest.first {
            let seams = rest.prefix { $0.pixel == first.pixel }
            rest = rest.dropFirst(seams.count)
            guard seams.count > 1 else { continue }
            let (x, y) = (Int(first.pixel & 0xFFFF_FFFF), Int(first.pixel >> 32))
            // Boxes that lie on the same side of the junction hide one another, and so count once.
            var coverages = SIMD16<Double>.zero
            var uncovered = 1.0
            for seam in seams {
                let center = Point(Double(x), Double(y)) + 0.5
                let lower = Self.coverage(of: boxes[seam.lower], at: center, normal: first.normal)
                let upper = Self.coverage(of: boxes[seam.upper], at: center, normal: first.normal)
                coverages[lower.side] = max(coverages[lower.side], lower.fraction)
                coverages[upper.side] = max(coverages[upper.side], upper.fraction)
                uncovered *= max(
                    1 - lower.fraction * upper.fraction / max((1 - lower.fraction) * (1 - upper.fraction), 1e-9), 0)
            }
            for side in 0..<9 { uncovered *= 1 - coverages[side] }
            let excess = uncovered - max(1 - coverages.sum(), 0)
            guard excess > 0.002, let lowest = seams.lazy.map({ boxes[$0.lower] }).min(by: { $0.command < $1.command })
            else { continue }
            body(
                PixelRect(left: x, top: y, right: x + 1, bottom: y + 1), lowest,
                min(excess / uncovered / lowest.alpha, 1))
        }
    }

    /// Returns the fraction of a pixel that the box hides, and the box's position relative to the pixel as a cell of a
    /// 3 × 3 grid.
    private static func coverage(of paintedBox: ConflationFixer.PaintedBox, at center: Point, normal: Point) -> (
        fraction: Double, side: Int
    ) {
        let box = paintedBox.deviceBox.box
        let inside = paintedBox.deviceBox.transform.inverse.apply(to: center)
        guard box.contains(Point { inside[$0].clamped(box.size[$0] * 1e-6, box.size[$0] * (1 - 1e-6)) }) else {
            return (0, 0)
        }
        let toPixel = Transform(xAxis: normal, yAxis: Point(-normal.y, normal.x), origin: center).inverse
        let placed = (toPixel * paintedBox.deviceBox.transform).apply(to: box.rect)
        let common = placed.intersection(Rect(size: .zero).grown(by: 0.5))
        guard !common.isEmpty else { return (0, 0) }
        func side(_ axis: Axis) -> Int { placed.minimum[axis] > -0.5 ? 2 : placed.maximum[axis] < 0.5 ? 0 : 1 }
        return (
            common.size.x * common.size.y * paintedBox.alpha * paintedBox.opacity,
            side(.horizontal) * 3 + side(.vertical)
        )
    }
}
