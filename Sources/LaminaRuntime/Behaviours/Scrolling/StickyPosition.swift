import LaminaGraphics
import LaminaModel

/// Pins a layer to the start of its scroller until a later sticky layer, or the end of its parent, pushes it away.
struct StickyPosition {
    struct State: Sendable {
        /// The additive animations that smooth jumps in the sticky offset.
        fileprivate var animations: [AdditiveAnimation]
    }

    /// The layer's position before an event.
    struct Before {
        fileprivate let offset: Double
        fileprivate let distanceFromStart: Double
    }

    let node: Node

    private var scrolling: Scrolling? { node.parent?.selfAndAncestors.lazy.compactMap { $0.scrolling }.first }

    /// Returns the distance by which the layer is displaced from its layout position.
    func offset(_ axis: Axis) -> Double {
        guard let scrolling, scrolling.mainAxis == axis else { return 0 }
        let additiveOffset =
            node[.stickyPosition]?.animations.reduce(0) {
                $0 + $1.offset(0, in: node.evaluation)
            } ?? 0
        guard node.flag(.sticky), case let distance = distanceScrolledPast(in: scrolling), distance > 0 else {
            return additiveOffset
        }
        return min(distance, max(limit(axis) - node.position(axis) - node.size(axis), 0)) + additiveOffset
    }

    /// True while the layer is pinned over content that has scrolled under it.
    var isStuck: Bool { scrolling.map { offset($0.mainAxis) > 0 } ?? false }

    /// Returns the position, in the siblings' coordinates, that the layer's trailing edge cannot pass. Sticky layers
    /// that are side by side do not push each other.
    func limit(_ axis: Axis) -> Double {
        guard let parent = node.parent else { return .infinity }
        let start = node.restingPosition(axis)
        let length = node.size(axis) - node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: axis))
        let next = parent.children.dropFirst(Int(node.siblingIndex) + 1).first {
            $0.isShown && $0.flag(.sticky) && $0.restingPosition(axis) > start + length / 2
        }
        return next?.position(axis) ?? (parent === scrolling?.node ? .infinity : parent.size(axis))
    }

    private func distanceScrolledPast(in scrolling: Scrolling) -> Double {
        let axis = scrolling.mainAxis
        let start = node.selfAndAncestors.prefix { $0 !== scrolling.node }.reduce(0) { $0 + $1.position(axis) }
        return (scrolling.offset(axis) + scrolling.origin(axis)) / scrolling.zoomScale - start
    }

    // MARK: Events

    private var current: Before? {
        guard let scrolling, node.isDrawn else { return nil }
        let offset = offset(scrolling.mainAxis)
        return Before(offset: offset, distanceFromStart: offset - distanceScrolledPast(in: scrolling))
    }

    func captureBefore() { node.extraCaches.stickyPosition = current }

    /// Smooths a jump in the sticky offset after an event. Returns true if there was one.
    func captureAfter() -> Bool {
        guard let before = node.extraCaches.stickyPosition.take(), let after = current, let axis = scrolling?.mainAxis
        else {
            return false
        }
        // A change of offset that only compensates for a jump in the scrolling, or in the layer's own position, is not
        // visible.
        let (jump, visibleJump) = (before.offset - after.offset, before.distanceFromStart - after.distanceFromStart)
        let animatedJump = jump.clamped(min(visibleJump, 0), max(visibleJump, 0))
        guard abs(animatedJump) > Motion.tolerance,
            let timing = node.motion.timing(
                forStepIn: node.template.bindings[LayerTemplate.bindingIndex(ofPosition: axis)])
        else { return false }
        let now = node.evaluation.now
        let running = node[.stickyPosition]?.animations.filter { now < $0.end } ?? []
        node[.stickyPosition] = State(
            animations: running + [
                AdditiveAnimation(targetIndex: 0, differences: [animatedJump], timing: timing, start: now)
            ])
        return true
    }
}

extension StateKey<StickyPosition.State> {
    static let stickyPosition: Self = Self()
}
