import LaminaGraphics
import LaminaScene

/// Brings the field that has the focus into sight and above the keyboard, as a phone does. First its sheet rises,
/// then its scrollers scroll, and if that is not enough its whole screen pans.
struct FocusReveal {
    /// The spring of the iOS keyboard.
    private static let timing: Timing = Timing(spring: Spring(response: 0.344, dampingFraction: 1))
    private static var margin: Double { 8 }
    /// A sheet rises no higher than this below the top of the scene.
    private static var sheetGap: Double { 57 }

    let field: Field

    private var world: World { field.node.world }
    private var scrollers: [Scrolling] {
        field.node.lineage.compactMap(\.scrolling).filter { $0.isEnabled && !$0.isHeld }
    }

    /// Lets all that has made way for the keyboard go back.
    static func release(in world: World) {
        let shown = clearAvoidance(in: world)
        if !shown.isEmpty { animate(from: shown, in: world) }
    }

    func run() {
        var keyboards: [Node] = []
        world.root.forEachNode(.made) { if $0.template.declared.contains(.keyboard) { keyboards.append($0) } }
        guard !keyboards.isEmpty || !scrollers.isEmpty else { return }
        let raised = Set(field.node.lineage.filter { $0.state.keyboardAvoidance?.lift.to ?? 0 > 0 }.map(\.id))
        var shown = Self.clearAvoidance(in: world)
        let goals = world.atRest { plan(under: keyboards, raised: raised) }
        for node in field.node.lineage where node.state.$keyboardAvoidance.exists && shown[node.id] == nil {
            shown[node.id] = KeyboardAvoidance.State()
        }
        Self.animate(from: shown, in: world)
        for (scrolling, goal) in goals { scrolling.scroll(to: goal, timing: Self.timing) }
    }

    // MARK: Planning

    /// Puts each layer's avoidance where it will rest, and returns the offsets that scrollers have to go to.
    private func plan(under keyboards: [Node], raised: Set<NodeID>) -> [(Scrolling, Point)] {
        var area = self.area
        let covering = keyboards.filter { keyboard in
            let box = keyboard.placement.sceneBounds
            return keyboard.flag(.keyboard) && keyboard.lineage.allSatisfy(\.isShown) && keyboard.isInFront
                && !field.node.lies(inside: keyboard) && box.minimum.y < world.scene.size.y
                && box.minimum.x < area.maximum.x && area.minimum.x < box.maximum.x
        }
        let top = covering.map(\.placement.sceneBounds.minimum.y).min() ?? .infinity
        let movable = field.node.lineage.prefix { outer in !covering.contains { $0.lies(inside: outer) } }

        if top.isFinite, let sheet = movable.first(where: { $0.entry?.passage?.transition.isSheet == true }),
            area.maximum.y > top || raised.contains(sheet.id)
        {
            lift(sheet, by: min(world.scene.size.y - top, sheet.placement.sceneBounds.minimum.y - Self.sheetGap))
            area = self.area
        }
        var goals: [(Scrolling, Point)] = []
        for scrolling in scrollers {
            makeRoom(in: scrolling, above: top)
            let toScene = scrolling.node.placement.projection()
            guard toScene.isInvertible else { continue }
            let box = toScene.inverse.apply(to: area)
            let travel = ScrollViewport(of: scrolling).travel(toReveal: box, of: field.node, margin: Self.margin)
            guard travel.length > 0.5 else { continue }
            goals.append((scrolling, Point(along: scrolling.offset) + travel))
            area = toScene.apply(to: box.moved(by: -travel))
        }
        if area.maximum.y > top + 0.5, let outermost = Array(movable).last {
            lift(outermost, by: min(area.maximum.y + Self.margin, world.scene.size.y) - top)
        }
        return goals
    }

    /// The part of the field that has to be seen, in the scene's points. Of a tall field that is the caret's line.
    private var area: Rect {
        let whole = Rect(size: field.node.size)
        let isTall = whole.size.y > world.scene.size.y / 4
        return field.node.placement.projection().apply(to: isTall ? FieldLayer(field: field).caret ?? whole : whole)
    }

    private func lift(_ node: Node, by distance: Double) {
        guard distance > 0 else { return }
        var state = node.state.keyboardAvoidance ?? KeyboardAvoidance.State()
        state.lift = Glide(at: state.lift.to + distance)
        node.state.keyboardAvoidance = state
        world.invalidate()
    }

    private func makeRoom(in scrolling: Scrolling, above top: Double) {
        guard top.isFinite, scrolling.axes.contains(.vertical) else { return }
        let node = scrolling.node
        let height = node.size(.vertical)
        let covered = height - node.placement.point(fromScene: Point(node.placement.sceneBounds.center.x, top)).y
        let inset = covered - ScrollViewport(of: scrolling).insets(.vertical).end
        // A scroller that lies wholly under the keyboard has nowhere to scroll the field to.
        guard inset > 0, covered < height - area.size.y else { return }
        var state = node.state.keyboardAvoidance ?? KeyboardAvoidance.State()
        state.inset = Glide(at: inset)
        node.state.keyboardAvoidance = state
        world.invalidate()
    }

    // MARK: Moving

    /// Takes the avoidance off all layers, and returns what each had.
    private static func clearAvoidance(in world: World) -> [NodeID: KeyboardAvoidance.State] {
        var shown: [NodeID: KeyboardAvoidance.State] = [:]
        world.root.forEachNode(.made) { node in
            if node.state.$keyboardAvoidance.exists { shown[node.id] = node.state.keyboardAvoidance.take() }
        }
        return shown
    }

    /// Sets each layer moving from what it showed to the avoidance that it has now.
    private static func animate(from shown: [NodeID: KeyboardAvoidance.State], in world: World) {
        func glide(_ old: Glide, to goal: Double) -> Glide {
            guard abs(old.to - goal) > 0.01 else { return old }
            let now = world.now
            return Glide(
                from: old.value(at: now), to: goal, timing: timing, velocity: old.velocity(at: now), start: now)
        }
        for (id, old) in shown {
            guard let node = world.tree[id] else { continue }
            let goal = node.state.keyboardAvoidance ?? KeyboardAvoidance.State()
            node.state.keyboardAvoidance = KeyboardAvoidance.State(
                lift: glide(old.lift, to: goal.lift.to), inset: glide(old.inset, to: goal.inset.to))
        }
        world.invalidate()
    }
}
