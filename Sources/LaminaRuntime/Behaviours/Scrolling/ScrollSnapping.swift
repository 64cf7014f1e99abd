import LaminaGraphics
import LaminaModel

/// The offsets along one axis at which a scroller with `snap` can rest. They are numbered from the start.
struct ScrollSnapping {
    private enum Stops {
        /// Evenly spaced offsets. Those outside the range stand for its ends.
        case regular(first: Double, distance: Double)
        /// One offset for each child, in ascending order.
        case listed([Double])
    }

    /// The release speed, in points per second, from which a fling goes at least to the next stop.
    private static var minFlingSpeed: Double { 200 }
    /// The frequency of the slowest spring that ends a fling, in radians per second.
    private static var minFrequency: Double { 3 }

    private let stops: Stops
    private let range: Double

    init?(of scrolling: Scrolling, along axis: Axis) {
        let node = scrolling.node
        let distance = node.number(.snap) * scrolling.zoomScale
        guard distance > 1e-3 || node.flag(.snapsToChildren), scrolling.axes.contains(axis), !node.flag(.paging) else {
            return nil
        }
        let inset = node.sides(.inset, axis)
        let viewportLength = node.size(axis) - inset.start - inset.end
        let isCentered = node.keyword(.snapAlign) == SnapAlignment.center
        let range = scrolling.range[axis]
        self.range = range
        guard node.flag(.snapsToChildren) else {
            stops = .regular(first: isCentered ? (distance - viewportLength) / 2 : 0, distance: distance)
            return
        }
        let items = Self.items(in: node)
        let starts = ScrollViewport(of: scrolling).offsets(aligningStartsOf: items, along: axis)
        var offsets = zip(items, starts).map { item, start in
            let excess = item.size(axis) * scrolling.zoomScale - viewportLength
            return (start + (isCentered ? excess / 2 : 0)).clamped(0, range)
        }.sorted()
        guard let first = offsets.first, let last = offsets.last else { return nil }
        // Both ends stay within reach: the first child rests behind its padding, and a long last one can be read.
        if !isCentered { offsets = offsets.map { $0 == first ? 0 : $0 } + (last < range - 0.5 ? [range] : []) }
        stops = .listed(offsets)
    }

    /// Returns the children to snap to. Where one child holds all the others, as a row or a column does, they are its.
    private static func items(in parent: Node) -> [Node] {
        let shown = parent.children.filter { $0.isShown && !$0.flag(.sticky) }
        guard shown.count == 1, shown[0].template.repeatSpec == nil, case let inner = items(in: shown[0]),
            !inner.isEmpty
        else { return shown }
        return inner
    }

    func offset(at index: Int) -> Double {
        switch stops {
        case .regular(let first, let distance): (first + Double(index) * distance).clamped(0, range)
        case .listed(let offsets): offsets[index.clamped(0, offsets.count - 1)]
        }
    }

    /// Returns the numbers of the last stop before an offset and of the first one at or after it.
    private func neighbors(of offset: Double) -> (before: Int, after: Int) {
        switch stops {
        case .regular(let first, let distance):
            let after = ((offset.clamped(0, range) - first) / distance).ceiled
            return (after - 1, after)
        case .listed(let offsets):
            let after = offsets.partitionIndex { $0 >= offset }
            return (max(after - 1, 0), min(after, offsets.count - 1))
        }
    }

    func index(nearestTo goal: Double) -> Int {
        let (before, after) = neighbors(of: goal)
        return abs(offset(at: before) - goal) < abs(offset(at: after) - goal) ? before : after
    }

    /// Returns the stop nearest to `goal`. With a `direction` other than 0, it lies beyond `start` in that direction.
    func offset(nearestTo goal: Double, from start: Double, direction: Double) -> Double {
        let nearest = offset(at: index(nearestTo: goal))
        if direction > 0 { return max(nearest, offset(at: neighbors(of: start + 0.01).after)) }
        if direction < 0 { return min(nearest, offset(at: neighbors(of: start - 0.01).before)) }
        return nearest
    }

    /// Returns the trajectory to the stop that is nearest to the end of a free one. It starts at the same velocity.
    func trajectory(replacing free: ScrollTrajectory, from start: Double, velocity: Double) -> ScrollTrajectory {
        let isFlung = abs(velocity) >= Self.minFlingSpeed
        let goal = offset(nearestTo: free.target, from: start, direction: isFlung ? velocity : 0)
        if goal == free.target, goal == 0 || goal == range { return free }
        // At this frequency a critically damped spring neither speeds up nor overshoots.
        let gliding = isFlung && goal != start ? 2 * abs(velocity / (goal - start)) : .infinity
        let frequency = gliding.clamped(Self.minFrequency, ScrollTrajectory.pageTurn.frequency)
        let spring = Spring(response: 2 * .pi / frequency, dampingFraction: 1)
        return ScrollTrajectory(
            from: start, to: goal, within: range, timing: Timing(spring: spring), velocity: velocity, start: free.start)
    }
}
