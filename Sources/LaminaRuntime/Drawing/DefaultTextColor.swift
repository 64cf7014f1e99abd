import LaminaGraphics
import LaminaModel

/// The colour of text and icons that set none. It is `label` on a fill that adapts to light and dark mode, and black on
/// any other.
struct DefaultTextColor {
    struct State: Sendable {
        /// The additive animations that smooth each change of whiteness, with the timing of the fill that caused it.
        fileprivate var animations: [AdditiveAnimation]
    }

    /// A fill with less alpha than this is ignored, and the fill behind it decides.
    private static var minAlpha: Double { 0.5 }

    let node: Node

    var color: PremultipliedColor {
        let mayBeDark = node.world.isDark || node.archetype.appearanceLevel != nil
        let white = mayBeDark ? whiteness.clamped(0, 1) : 0
        return PremultipliedColor(white, white, white, 1)
    }

    /// The current grey level, from 0 for black to 1 for white.
    private var whiteness: Double {
        let eased = node[.defaultTextColor]?.animations.reduce(0) {
            $0 + $1.offset(0, in: node.evaluation)
        }
        return restingWhiteness + (eased ?? 0)
    }

    private var restingWhiteness: Double {
        if let follows = fillFollowsAppearance { return follows && node.isDark ? 1 : 0 }
        guard let parent = node.parent else {
            return node.isDark && node.world.scene.background.followsAppearance(in: node) ? 1 : 0
        }
        // A layer that sets its own appearance uses `label` even where the fill around it stays light.
        guard node.isDark == parent.isDark else { return node.isDark && isOnAdaptiveFill ? 1 : 0 }
        return DefaultTextColor(node: parent).whiteness
    }

    private var isOnAdaptiveFill: Bool {
        node.selfAndAncestors.lazy.compactMap { DefaultTextColor(node: $0).fillFollowsAppearance }.first
            ?? node.world.scene.background.followsAppearance(in: node)
    }

    /// True if the layer's own fill adapts to the appearance, or nil if it has no fill that is opaque enough to count.
    private var fillFollowsAppearance: Bool? {
        let colors = node.template.bindingIndex(of: .fill).map { node.template.bindings[$0].components } ?? []
        if node.template.content != .path, colors.contains(where: { $0.color(in: node).alpha >= Self.minAlpha }) {
            return colors.contains { $0.followsAppearance(in: node) }
        }
        return node.template.traits.contains(.glass) && !node.template.declared.contains(.glassTint) ? true : nil
    }

    /// Captures the whiteness before an event, and afterwards starts an animation if it has changed.
    func detectChange() {
        guard let bindingIndex = node.template.bindingIndex(of: .fill),
            case let fill = node.template.bindings[bindingIndex], !fill.isFixed,
            fill.motion != nil || node.world.scratch.capture.affectsAllProperties
        else { return }
        let newWhiteness = restingWhiteness
        let before = node.extraCaches.beforeEvent.textWhiteness
        node.extraCaches.beforeEvent.textWhiteness = newWhiteness
        guard node.isComparedWithRecord, let before, abs(before - newWhiteness) > Motion.tolerance,
            let timing = node.motion.timing(forStepIn: fill)
        else { return }
        let now = node.evaluation.now
        let running = node[.defaultTextColor]?.animations.filter { now < $0.end } ?? []
        let step = AdditiveAnimation(
            targetIndex: bindingIndex, differences: [before - newWhiteness], timing: timing, start: now)
        node[.defaultTextColor] = State(animations: running + [step])
    }
}

extension StateKey<DefaultTextColor.State> {
    static let defaultTextColor: Self = Self()
}
