import LaminaGraphics
import LaminaModel

/// Brings the focused field into view above the keyboard, as a phone does. First its sheet rises, then its scrollers
/// scroll, and if that is not enough its whole screen pans.
struct FocusReveal {
    /// The spring of the iOS keyboard.
    private static let timing: Timing = Timing(spring: Spring(response: 0.344, dampingFraction: 1))
    private static var margin: Double { 8 }
    /// The minimum distance between a raised sheet and the top of the scene, in points.
    private static var minSheetTopGap: Double { 57 }

    let field: TextField

    private var world: World { field.node.world }
    private var scrollers: [Scrolling] {
        field.node.selfAndAncestors.compactMap { $0.scrolling }.filter { $0.isEnabled && !$0.isHeld }
    }

    /// Animates everything that moved to avoid the keyboard back to its normal position.
    static func release(in world: World) {
        let shown = clearAvoidance(in: world)
        if !shown.isEmpty { animate(from: shown, in: world) }
    }

    func run() {
        var keyboards: [Node] = []
        world.root.forEachNode(.existing) { if $0.template.declared.contains(.keyboard) { keyboards.append($0) } }
        guard !keyboards.isEmpty || !scrollers.isEmpty else { return }
        let raised = Set(field.node.selfAndAncestors.filter { $0[.keyboardAvoidance]?.lift.to ?? 0 > 0 }.map { $0.id })
        var shown = Self.clearAvoidance(in: world)
        let goals = world.atRest { plan(under: keyboards, raised: raised) }
        for node in field.node.selfAndAncestors where node.has(.keyboardAvoidance) && shown[node.id] == nil {
            shown[node.id] = KeyboardAvoidance.State()
        }
        Self.animate(from: shown, in: world)
        for (scrolling, goal) in goals { scrolling.scroll(to: goal, timing: Self.timing) }
    }

    // MARK: Planning

    /// Sets each layer's keyboard avoidance to its final value, and returns the offsets that the scrollers have to
    /// scroll to.
    private func plan(under keyboards: [Node], raised: Set<NodeID>) -> [(Scrolling, Point)] {
        var area = self.revealRect
        let covering = keyboards.filter { keyboard in
            let box = keyboard.placement.layoutBounds
            return keyboard.flag(.keyboard) && keyboard.selfAndAncestors.allSatisfy { $0.isShown } && keyboard.isInFront
                && !field.node.lies(inside: keyboard) && box.minimum.y < world.scene.size.y
                && box.minimum.x < area.maximum.x && area.minimum.x < box.maximum.x
        }
        let top = covering.map { $0.placement.layoutBounds.minimum.y }.min() ?? .infinity
        let movable = field.node.selfAndAncestors.prefix { outer in !covering.contains { $0.lies(inside: outer) } }

        if top.isFinite, let sheet = movable.first(where: { $0.entry?.screenTransition?.transition.isSheet == true }),
            area.maximum.y > top || raised.contains(sheet.id)
        {
            lift(sheet, by: min(world.scene.size.y - top, sheet.placement.layoutBounds.minimum.y - Self.minSheetTopGap))
            area = self.revealRect
        }
        var goals: [(Scrolling, Point)] = []
        for scrolling in scrollers {
            addKeyboardInset(in: scrolling, above: top)
            let toScene = scrolling.node.placement.projection()
            guard toScene.isInvertible else { continue }
            let box = toScene.inverse.apply(to: area)
            let travel = ScrollViewport(of: scrolling).scrollDistance(
                toReveal: box, of: field.node, margin: Self.margin)
            guard travel.length > 0.5 else { continue }
            goals.append((scrolling, Point(along: scrolling.offset) + travel))
            area = toScene.apply(to: box.moved(by: -travel))
        }
        if area.maximum.y > top + 0.5, let outermost = Array(movable).last {
            lift(outermost, by: min(area.maximum.y + Self.margin, world.scene.size.y) - top)
        }
        return goals
    }

    /// The part of the field that has to be visible, in scene coordinates. For a tall field this is the caret's line.
    private var revealRect: Rect {
        let whole = Rect(size: field.node.size)
        let isTall = whole.size.y > world.scene.size.y / 4
        return field.node.placement.projection().apply(
            to: isTall ? TextFieldProvider(field: field).caret ?? whole : whole)
    }

    private func lift(_ node: Node, by distance: Double) {
        guard distance > 0 else { return }
        var state = node[.keyboardAvoidance] ?? KeyboardAvoidance.State()
        state.lift = ScalarAnimation(at: state.lift.to + distance)
        node[.keyboardAvoidance] = state
    }

    /// Adds a bottom inset to a scroller, so that its content can scroll clear of the keyboard.
    private func addKeyboardInset(in scrolling: Scrolling, above top: Double) {
        guard top.isFinite, scrolling.axes.contains(.vertical) else { return }
        let node = scrolling.node
        let height = node.size(.vertical)
        let covered = height - node.placement.point(fromScene: Point(node.placement.layoutBounds.center.x, top)).y
        let inset = covered - ScrollViewport(of: scrolling).insets(.vertical).end
        // A scroller that lies wholly under the keyboard has nowhere to scroll the field to.
        guard inset > 0, covered < height - revealRect.size.y else { return }
        var state = node[.keyboardAvoidance] ?? KeyboardAvoidance.State()
        state.inset = ScalarAnimation(at: inset)
        node[.keyboardAvoidance] = state
    }

    // MARK: Moving

    /// Removes the keyboard avoidance from all layers, and returns what each had.
    private static func clearAvoidance(in world: World) -> [NodeID: KeyboardAvoidance.State] {
        var shown: [NodeID: KeyboardAvoidance.State] = [:]
        world.root.forEachNode(.existing, containing: .input) { node in
            if node.has(.keyboardAvoidance) { shown[node.id] = node[.keyboardAvoidance].take() }
        }
        return shown
    }

    /// Animates each layer from its previous keyboard avoidance to its current one.
    private static func animate(from shown: [NodeID: KeyboardAvoidance.State], in world: World) {
        func retarget(_ old: ScalarAnimation, to goal: Double) -> ScalarAnimation {
            guard abs(old.to - goal) > 0.01 else { return old }
            let now = world.now
            return ScalarAnimation(
                from: old.value(at: now), to: goal, timing: timing, velocity: old.velocity(at: now), start: now)
        }
        for (id, old) in shown {
            guard let node = world.tree[id] else { continue }
            let goal = node[.keyboardAvoidance] ?? KeyboardAvoidance.State()
            node[.keyboardAvoidance] = KeyboardAvoidance.State(
                lift: retarget(old.lift, to: goal.lift.to), inset: retarget(old.inset, to: goal.inset.to))
        }
        world.recordChange()
    }
}
