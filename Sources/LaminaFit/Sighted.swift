import LaminaGraphics

/// One motion in a reel, with each trace that shows it: a plain card's two sides, say, or all the words on it.
struct Sighted {
    private(set) var parts: [(trace: Trace, piece: Signal.Piece)]

    init(_ trace: Trace, _ piece: Signal.Piece) {
        var piece = piece
        // A fade that seems to start with speed is one that follows a finger.
        if trace.property == .opacity, piece.fit.velocity != 0 { piece.isGood = false }
        parts = [(trace, piece)]
    }

    /// That of the part that goes furthest.
    var piece: Signal.Piece { parts[0].piece }

    /// Says whether the other has the same timing, and so has become a part of this one.
    mutating func absorb(_ other: Sighted) -> Bool {
        // The timing of what was partly out of sight is known less well.
        let tolerance = (other.piece.fit.isPartlyHidden ? 0.08 : 0.03) + 2 * other.piece.fit.error
        let isSame = piece.isGood && other.piece.isGood && piece.fit.gap(to: other.piece.fit) < tolerance
        guard isSame, (parts[0].trace.property == .opacity) == (other.parts[0].trace.property == .opacity) else {
            return false
        }
        parts += other.parts
        return true
    }

    /// A side that moves alone, or away from another, belongs to something that grows.
    var property: MovingProperty {
        let main = parts[0].trace
        guard let axis = main.property.axis, main.isOneSided else { return main.property }
        let isFollowed = parts.dropFirst().contains {
            $0.trace.property == main.property && $0.piece.fit.travel / piece.fit.travel > 0.8
        }
        return isFollowed ? main.property : axis == .horizontal ? .width : .height
    }

    func box(at time: Double) -> Rect { parts.reduce(.nothing) { $0.union($1.trace.box(at: time)) } }

    /// Whether a point of the frame before the motion is on the thing: within its edges, or with a clear way to one.
    func holds(_ point: Point, in still: Still) -> Bool {
        if box(at: piece.fit.start).grown(by: 2).contains(point) { return true }
        return parts.contains { trace, _ in
            guard let axis = trace.property.axis else { return false }
            let box = trace.box(at: piece.fit.start)
            var end = point
            end[axis] = point[axis].clamped(box.minimum[axis], box.maximum[axis])
            guard box.grown(by: 2).contains(end) else { return false }
            let way = (end - point) / max((end - point).length, 1e-9)
            return stride(from: 0, to: (end - point).length - 4, by: 1).allSatisfy {
                still.step(at: point + way * $0, along: way).length < 0.6 * trace.contrast
            }
        }
    }

    /// Where a point on the thing is after the motion.
    func carry(_ point: Point) -> Point {
        let (before, after) = (box(at: piece.fit.start), box(at: piece.fit.start + piece.fit.timing.length))
        guard property != .opacity else { return point }
        guard !parts[0].trace.isOneSided || property == parts[0].trace.property else { return point }
        let share = Point {
            before.size[$0] > 4 ? ((point[$0] - before.minimum[$0]) / before.size[$0]).clamped(0, 1) : 0
        }
        return point + after.minimum - before.minimum + share * (after.size - before.size)
    }
}
