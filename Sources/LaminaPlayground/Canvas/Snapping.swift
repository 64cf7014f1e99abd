import LaminaGraphics
import LaminaInspection

/// Aligns a box with its siblings and its parent, and finds the guides and the distances that show it. All coordinates
/// are those in which the siblings are placed.
struct Snapping {
    /// A straight line between two points.
    struct Line: Equatable {
        let from: Point
        let to: Point

        var length: Double { (to - from).length }
    }

    /// Among more siblings than this, only the nearest count. Otherwise a box would stick everywhere.
    private static let maxSiblings: Int = 24
    /// Edges count as aligned within this distance, since a drag moves by half points at least.
    private static let tolerance: Double = 0.3

    private let siblings: [Rect]
    private let parent: Rect
    private let parentContent: Rect

    init(_ geometry: LayerGeometry, siblings: [LayerGeometry.Neighbor]) {
        self.siblings = siblings.map(\.bounds).filter { !$0.isEmpty }
        parent = geometry.parentBox
        parentContent = geometry.parentContent
    }

    private func targets(near box: Rect) -> [Rect] {
        guard siblings.count > Self.maxSiblings else { return [parent, parentContent] + siblings }
        let distances = siblings.map { ($0.center - box.center).length }
        let nearest = siblings.indices.sorted { distances[$0] < distances[$1] }.prefix(Self.maxSiblings)
        return [parent, parentContent] + nearest.map { siblings[$0] }
    }

    /// Returns, for each axis, the least shift within `reach` that puts one of a box's `marks` on an edge or a centre.
    /// A mark is a fraction of the box, such as 0.5 for its centre.
    func shifts(of box: Rect, marks: (Axis) -> [Double], reach: Double) -> (Axis) -> Double? {
        let targets = targets(near: box)
        let shifts = Axis.allCases.map { axis in
            let own = marks(axis).map { box.line(at: $0, along: axis) }
            let all = targets.flatMap { $0.lines(along: axis) }.flatMap { line in own.map { line - $0 } }
            return all.filter { abs($0) <= reach }.min { abs($0) < abs($1) }
        }
        return { shifts[$0 == .horizontal ? 0 : 1] }
    }

    /// Returns a line through each of a box's `marks` that is aligned, spanning all that it is aligned with.
    func guides(for box: Rect, marks: (Axis) -> [Double]) -> [Line] {
        let targets = targets(near: box)
        return Axis.allCases.flatMap { axis in
            marks(axis).compactMap { mark in
                let place = box.line(at: mark, along: axis)
                let aligned = targets.filter { $0.lines(along: axis).contains { abs($0 - place) < Self.tolerance } }
                guard !aligned.isEmpty else { return nil }
                let span = aligned.reduce(box) { $0.union($1) }
                return Line(along: axis.other, from: span.minimum[axis.other], to: span.maximum[axis.other], at: place)
            }
        }
    }

    /// Returns the gaps from a box's sides to the nearest sibling that each faces, or else to the parent's edge. Unless
    /// `areAll`, only the smaller gap on each axis counts, or both if they are equal.
    func distances(from box: Rect, areAll: Bool = false) -> [Line] {
        Axis.allCases.flatMap { axis in
            let place = box.center[axis.other]
            let facing = siblings.filter {
                $0.minimum[axis.other] < box.maximum[axis.other] && $0.maximum[axis.other] > box.minimum[axis.other]
            }
            let before =
                facing.map { $0.maximum[axis] }.filter { $0 <= box.minimum[axis] }.max() ?? parent.minimum[axis]
            let after = facing.map { $0.minimum[axis] }.filter { $0 >= box.maximum[axis] }.min() ?? parent.maximum[axis]
            let gaps = [(before, box.minimum[axis]), (box.maximum[axis], after)].filter { $1 - $0 >= 0 }
            let least = gaps.map { $1 - $0 }.min() ?? 0
            return gaps.filter { $1 - $0 >= 0.5 && (areAll || $1 - $0 < least + 1) }.map {
                Line(along: axis, from: $0, to: $1, at: place)
            }
        }
    }
}

extension Snapping.Line {
    fileprivate init(along axis: Axis, from start: Double, to end: Double, at place: Double) {
        self.init(from: Point { $0 == axis ? start : place }, to: Point { $0 == axis ? end : place })
    }
}

extension Rect {
    fileprivate func line(at fraction: Double, along axis: Axis) -> Double { minimum[axis] + size[axis] * fraction }
    fileprivate func lines(along axis: Axis) -> [Double] { [minimum[axis], center[axis], maximum[axis]] }
}
