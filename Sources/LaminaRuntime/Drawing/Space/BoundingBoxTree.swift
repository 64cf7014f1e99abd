import LaminaGraphics

/// A bounding volume hierarchy, which finds the rectangles that overlap without testing every pair.
struct BoundingBoxTree {
    private struct Branch {
        let bounds: Rect
        /// The part of `order` that the branch holds.
        let range: Range<Int>
        /// The index of the first branch that follows this one's descendants.
        var end: Int = 0
    }

    private static var leafSize: Int { 8 }

    private let boxes: [Rect]
    /// The indices of the boxes, arranged so that those of each branch are consecutive.
    private var order: [Int]
    /// The branches in depth-first order.
    private var branches: [Branch] = []

    init(_ boxes: [Rect]) {
        self.boxes = boxes
        order = boxes.indices.filter { !boxes[$0].isEmpty }
        addBranch(over: order.indices)
    }

    /// Returns, for each box, the later ones that it overlaps, in order. Returns nil if there are over `limit` pairs.
    func overlaps(atMost limit: Int) -> [[Int]]? {
        var overlaps: [[Int]] = []
        var count = 0
        for index in boxes.indices {
            let later = indices(overlapping: boxes[index]).filter { $0 > index }
            count += later.count
            guard count <= limit else { return nil }
            overlaps.append(later.sorted())
        }
        return overlaps
    }

    /// Each level halves the range, so the recursion stays shallow.
    private mutating func addBranch(over range: Range<Int>) {
        let boxes = boxes
        let index = branches.count
        let bounds = order[range].reduce(Rect.nothing) { $0.union(boxes[$1]) }
        branches.append(Branch(bounds: bounds, range: range))
        if range.count > Self.leafSize {
            let centers = order[range].reduce(Rect.nothing) { $0.including(boxes[$1].center) }
            let axis = centers.size.x > centers.size.y ? 0 : 1
            let sorted = order[range].sorted { boxes[$0].center[axis] < boxes[$1].center[axis] }
            order.replaceSubrange(range, with: sorted)
            let middle = range.lowerBound + range.count / 2
            addBranch(over: range.lowerBound..<middle)
            addBranch(over: middle..<range.upperBound)
        }
        branches[index].end = branches.count
    }

    private func indices(overlapping box: Rect) -> [Int] {
        var found: [Int] = []
        var next = 0
        while next < branches.count {
            let branch = branches[next]
            let isMissed = branch.bounds.intersection(box).isEmpty
            next = isMissed ? branch.end : next + 1
            guard !isMissed, branch.range.count <= Self.leafSize else { continue }
            for index in order[branch.range] where !boxes[index].intersection(box).isEmpty { found.append(index) }
        }
        return found
    }
}
