import LaminaGraphics

/// The pixels in which seams end. A seam knows only two boxes, so where three or four meet some of the pixel stays open.
struct Junctions {
    private var ends: [(pixel: Int, lower: Int, upper: Int, normal: Point)] = []

    mutating func add(_ meeting: SideIndex.Meeting, within bounds: PixelRect) {
        add(meeting.ends.0, of: meeting, within: bounds)
        add(meeting.ends.1, of: meeting, within: bounds)
    }

    private mutating func add(_ end: Point, of meeting: SideIndex.Meeting, within bounds: PixelRect) {
        let area = PixelRect(covering: Rect(from: end, to: end).grown(by: 0.21)).intersection(bounds)
        guard !area.isEmpty else { return }
        for y in area.top..<area.bottom {
            for x in area.left..<area.right {
                let offset = Point(Double(x), Double(y)) + 0.5 - end
                guard max(abs(offset.dot(meeting.normal)), abs(offset.cross(meeting.normal))) < 0.5 else { continue }
                ends.append((y << 32 | x, meeting.lower, meeting.upper, meeting.normal))
            }
        }
    }

    /// Gives each such pixel with its lowest piece, and the share of it that this one has to fill.
    mutating func drain(pieces: [Seams.Piece], _ body: (PixelRect, Seams.Piece, Double) -> Void) {
        defer { ends.removeAll(keepingCapacity: true) }
        ends.sort { $0.pixel < $1.pixel }
        var rest = ends[...]
        while let first = rest.first {
            let seams = rest.prefix { $0.pixel == first.pixel }
            rest = rest.dropFirst(seams.count)
            guard seams.count > 1 else { continue }
            let (x, y) = (first.pixel & 0xFFFF_FFFF, first.pixel >> 32)
            // Boxes that lie on the same side of the junction hide one another, and so count once.
            var covers = SIMD16<Double>.zero
            var open = 1.0
            for seam in seams {
                let center = Point(Double(x), Double(y)) + 0.5
                let lower = Self.cover(of: pieces[seam.lower], at: center, normal: first.normal)
                let upper = Self.cover(of: pieces[seam.upper], at: center, normal: first.normal)
                covers[lower.side] = max(covers[lower.side], lower.share)
                covers[upper.side] = max(covers[upper.side], upper.share)
                open *= max(1 - lower.share * upper.share / max((1 - lower.share) * (1 - upper.share), 1e-9), 0)
            }
            for side in 0..<9 { open *= 1 - covers[side] }
            let excess = open - max(1 - covers.sum(), 0)
            guard excess > 0.002, let lowest = seams.lazy.map({ pieces[$0.lower] }).min(by: { $0.command < $1.command })
            else { continue }
            body(PixelRect(left: x, top: y, right: x + 1, bottom: y + 1), lowest, min(excess / open / lowest.alpha, 1))
        }
    }

    /// How much of a pixel the piece hides, and in which of nine ways it lies against it.
    private static func cover(of piece: Seams.Piece, at center: Point, normal: Point) -> (share: Double, side: Int) {
        let box = piece.place.box
        let inside = piece.place.transform.inverse.apply(to: center)
        guard box.contains(Point { inside[$0].clamped(box.size[$0] * 1e-6, box.size[$0] * (1 - 1e-6)) }) else {
            return (0, 0)
        }
        let toPixel = Transform(xAxis: normal, yAxis: Point(-normal.y, normal.x), origin: center).inverse
        let placed = (toPixel * piece.place.transform).apply(to: box.rect)
        let common = placed.intersection(Rect(size: .zero).grown(by: 0.5))
        guard !common.isEmpty else { return (0, 0) }
        func side(_ axis: Axis) -> Int { placed.minimum[axis] > -0.5 ? 2 : placed.maximum[axis] < 0.5 ? 0 : 1 }
        return (common.size.x * common.size.y * piece.alpha * piece.opacity, side(.horizontal) * 3 + side(.vertical))
    }
}
