import LaminaGraphics
import LaminaScene

/// Holds a layer at its scroller's start, until a sticky one further along, or the end of its parent, pushes it away.
struct Sticking {
    struct State: Sendable {
        /// The steps that events have made in where it is held.
        fileprivate var easings: [Easing]
    }

    /// Where the layer was before an event.
    struct Before {
        fileprivate let offset: Double
        fileprivate let distanceFromStart: Double
    }

    let node: Node

    private var scrolling: Scrolling? { node.parent?.lineage.lazy.compactMap(\.scrolling).first }

    func offset(_ axis: Axis) -> Double {
        guard let scrolling, scrolling.mainAxis == axis else { return 0 }
        let eased =
            node.state.sticking?.easings.reduce(0) { $0 + $1.differences[0] * $1.remainder(in: node.moment) } ?? 0
        guard node.flag(.sticky), case let wanted = distanceScrolledPast(in: scrolling), wanted > 0 else {
            return eased
        }
        return min(wanted, max(limit(axis) - node.position(axis) - node.size(axis), 0)) + eased
    }

    /// Whether it lies over content that has scrolled under it.
    var isStuck: Bool { scrolling.map { offset($0.mainAxis) > 0 } ?? false }

    /// Where its end is stopped, among its siblings. Sticky layers that lie side by side do not stop each other.
    func limit(_ axis: Axis) -> Double {
        guard let parent = node.parent else { return .infinity }
        let start = node.restingPosition(axis)
        let length = node.size(axis) - node.motion.easedAmount(at: LayerTemplate.place(ofSize: axis))
        let next = parent.children.dropFirst(node.caches.placeAmongSiblings + 1).first {
            $0.isShown && $0.flag(.sticky) && $0.restingPosition(axis) > start + length / 2
        }
        return next?.position(axis) ?? (parent === scrolling?.node ? .infinity : parent.size(axis))
    }

    private func distanceScrolledPast(in scrolling: Scrolling) -> Double {
        let axis = scrolling.mainAxis
        let start = node.lineage.prefix { $0 !== scrolling.node }.reduce(0) { $0 + $1.position(axis) }
        return (scrolling.offset(axis) + scrolling.origin(axis)) / scrolling.zoomScale - start
    }

    // MARK: Events

    private var current: Before? {
        guard let scrolling, node.isDrawn else { return nil }
        let offset = offset(scrolling.mainAxis)
        return Before(offset: offset, distanceFromStart: offset - distanceScrolledPast(in: scrolling))
    }

    func lookBefore() { node.extraCaches.sticking = current }

    /// Eases away a step in where it is held, and reports whether there was one.
    func lookAfter() -> Bool {
        guard let before = node.extraCaches.sticking.take(), let after = current, let axis = scrolling?.mainAxis else {
            return false
        }
        // An offset that only makes up for a step in the scrolling, or in the layer's own position, moves nothing.
        let (step, shownStep) = (before.offset - after.offset, before.distanceFromStart - after.distanceFromStart)
        let eased = step.clamped(min(shownStep, 0), max(shownStep, 0))
        guard abs(eased) > Motion.tolerance,
            let timing = node.motion.timing(forStepIn: node.template.bindings[LayerTemplate.place(ofPosition: axis)])
        else { return false }
        let now = node.moment.now
        let running = node.state.sticking?.easings.filter { now < $0.end } ?? []
        node.state.sticking = State(
            easings: running + [Easing(place: 0, differences: [eased], timing: timing, start: now)])
        return true
    }
}
