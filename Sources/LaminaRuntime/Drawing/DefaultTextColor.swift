import LaminaGraphics
import LaminaScene

/// The colour of text and icons that are given none. It is `label` on a fill that follows the appearance, and black on
/// any other.
struct DefaultTextColor {
    struct State: Sendable {
        /// The steps that events have made in the whiteness, which ease away with the fill that made them.
        fileprivate var easings: [Easing]
    }

    /// A fill that is more transparent than this leaves the choice to what lies behind it.
    private static var leastAlpha: Double { 0.5 }

    let node: Node

    var color: PremultipliedColor {
        let mayBeDark = node.world.isDark || node.caches.appearanceOwner != nil
        let white = mayBeDark ? whiteness.clamped(0, 1) : 0
        return PremultipliedColor(white, white, white, 1)
    }

    private var whiteness: Double {
        let eased = node.state.defaultTextColor?.easings.reduce(0) {
            $0 + $1.differences[0] * $1.remainder(in: node.moment)
        }
        return restingWhiteness + (eased ?? 0)
    }

    private var restingWhiteness: Double {
        if let follows = fillFollowsAppearance { return follows && node.isDark ? 1 : 0 }
        guard let parent = node.parent else {
            return node.isDark && node.world.scene.background.followsAppearance(in: node) ? 1 : 0
        }
        // A layer that turns dark by itself has `label` even where the fill around it stays light.
        guard node.isDark == parent.isDark else { return node.isDark && isOnAdaptiveFill ? 1 : 0 }
        return DefaultTextColor(node: parent).whiteness
    }

    private var isOnAdaptiveFill: Bool {
        node.lineage.lazy.compactMap { DefaultTextColor(node: $0).fillFollowsAppearance }.first
            ?? node.world.scene.background.followsAppearance(in: node)
    }

    /// This is nil if the layer has no fill that counts.
    private var fillFollowsAppearance: Bool? {
        let colors = node.template.place(of: .fill).map { node.template.bindings[$0].components } ?? []
        if node.template.content != .path, colors.contains(where: { $0.color(in: node).alpha >= Self.leastAlpha }) {
            return colors.contains { $0.followsAppearance(in: node) }
        }
        return node.template.traits.contains(.glass) && !node.template.declared.contains(.glassTint) ? true : nil
    }

    /// Is called just before an event and just after it.
    func noticeStep() {
        guard let place = node.template.place(of: .fill), case let fill = node.template.bindings[place], !fill.isFixed,
            node.motion.mayEase(fill)
        else { return }
        let serial = node.world.scratch.look.serialBefore
        let share = restingWhiteness
        let before = node.extraCaches.beforeEvent.textWhiteness
        node.extraCaches.beforeEvent.textWhiteness = (serial, share)
        guard node.moment.phase == .afterEvent, let before, before.serial == serial,
            abs(before.share - share) > Motion.tolerance, let timing = node.motion.timing(forStepIn: fill)
        else { return }
        let now = node.moment.now
        let running = node.state.defaultTextColor?.easings.filter { now < $0.end } ?? []
        let step = Easing(place: place, differences: [before.share - share], timing: timing, start: now)
        node.state.defaultTextColor = State(easings: running + [step])
    }
}
