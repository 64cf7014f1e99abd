import LaminaGraphics

/// One detected motion, with every property series that shows it, such as the two sides of a plain card or all the
/// words on it.
struct DetectedMotion {
    private(set) var parts: [(series: PropertySeries, segment: Signal.Segment)]

    init(_ series: PropertySeries, _ segment: Signal.Segment) {
        var segment = segment
        // A fade that appears to have an initial velocity is following a finger.
        if series.property == .opacity, segment.fit.velocity != 0 { segment.isGood = false }
        parts = [(series, segment)]
    }

    /// The segment of the main part, the one that travels furthest.
    var segment: Signal.Segment { parts[0].segment }

    /// Merges `other` into this motion if it has the same timing, and returns whether it did.
    mutating func absorb(_ other: DetectedMotion) -> Bool {
        // The timing of a partly hidden motion is less certain.
        let tolerance = (other.segment.fit.isPartlyHidden ? 0.08 : 0.03) + 2 * other.segment.fit.error
        let isSame =
            segment.isGood && other.segment.isGood && segment.fit.maxDifference(to: other.segment.fit) < tolerance
        guard isSame, (parts[0].series.property == .opacity) == (other.parts[0].series.property == .opacity) else {
            return false
        }
        parts += other.parts
        return true
    }

    /// The property that changes. A side that moves alone, or away from the opposite side, means a change in size.
    var property: MovingProperty {
        let main = parts[0].series
        guard let axis = main.property.axis, main.isOneSided else { return main.property }
        let isFollowed = parts.dropFirst().contains {
            $0.series.property == main.property && $0.segment.fit.travel / segment.fit.travel > 0.8
        }
        return isFollowed ? main.property : axis == .horizontal ? .width : .height
    }

    func box(at time: Double) -> Rect { parts.reduce(.nothing) { $0.union($1.series.box(at: time)) } }

    /// Returns true if `point` lies on the element in `frame`, the frame before the motion: inside its bounds, or
    /// joined to them by a line that crosses no edge.
    func contains(_ point: Point, in frame: SmoothedFrame) -> Bool {
        if box(at: segment.fit.start).grown(by: 2).contains(point) { return true }
        return parts.contains { series, _ in
            guard let axis = series.property.axis else { return false }
            let box = series.box(at: segment.fit.start)
            var end = point
            end[axis] = point[axis].clamped(box.minimum[axis], box.maximum[axis])
            guard box.grown(by: 2).contains(end) else { return false }
            let direction = (end - point) / max((end - point).length, 1e-9)
            return stride(from: 0, to: (end - point).length - 4, by: 1).allSatisfy {
                frame.gradient(at: point + direction * $0, along: direction).length < 0.6 * series.contrast
            }
        }
    }

    /// Returns where a point on the element ends up after the motion.
    func positionAfterMotion(_ point: Point) -> Point {
        let (before, after) = (box(at: segment.fit.start), box(at: segment.fit.start + segment.fit.timing.duration))
        guard property != .opacity else { return point }
        guard !parts[0].series.isOneSided || property == parts[0].series.property else { return point }
        let fraction = Point {
            before.size[$0] > 4 ? ((point[$0] - before.minimum[$0]) / before.size[$0]).clamped(0, 1) : 0
        }
        return point + after.minimum - before.minimum + fraction * (after.size - before.size)
    }
}
