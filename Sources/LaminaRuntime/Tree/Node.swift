import LaminaGraphics
import LaminaScene

/// A layer in a running scene: an identity, what it remembers, and what has been worked out from that.
///
/// What a layer does is up to small types that each look at a node in one role, such as `Sizing` or `Scrolling`.
final class Node {
    /// How its parent holds it.
    enum Role {
        case root, screen, child, span, mask
        /// A copy of a child as that was, which only a flight holds.
        case double
    }

    let id: NodeID
    let template: LayerTemplate
    let parent: Node?
    let role: Role
    /// When its screen entered the stack.
    let birth: Time
    let world: World
    /// The world's, at hand for a frame.
    let moment: Moment
    var state: NodeState
    var caches: NodeCaches

    init(id: NodeID, template: LayerTemplate, parent: Node?, role: Role, birth: Time, state: NodeState, world: World) {
        self.id = id
        self.template = template
        self.parent = parent
        self.role = role
        self.birth = birth
        self.state = state
        self.world = world
        moment = world.moment
        caches = NodeCaches(for: template)
        guard !state.isDismantled else { return }
        caches.appearanceOwner = template.declared.contains(.appearance) ? self : parent?.caches.appearanceOwner
    }

    /// A new node inside this one, which has yet to be started.
    func make(_ template: LayerTemplate, as role: Role, birth: Time? = nil) -> Node {
        let node = world.tree.add(template, parent: self, role: role, birth: birth ?? self.birth, world: world)
        node.presence.inheritPast(from: presence)
        return node
    }

    /// Gives the variables their first values, but for those in `given`.
    func start(given: [Int: Value] = [:]) {
        variables.start(given: given)
        func started(_ template: LayerTemplate, as role: Role) -> NodeID {
            let node = make(template, as: role)
            node.start()
            return node.id
        }
        state.mask = template.mask.map { started($0, as: .mask) }
        state.spans = template.spans.map { started($0, as: .span) }
    }

    /// Lets go of all inside it. Its own variables stay, for a `then` that is still to run.
    func dismantle() {
        guard !state.isDismantled else { return }
        state.isDismantled = true
        forEachPart(.made) { $0.dismantle() }
        if state.$swaps.exists { Swaps(of: self).abandon() }
        state.dropParts()
        caches.dropNodes()
        world.tree.retire(self)
    }

    func ancestor(atDepth depth: some BinaryInteger) -> Node {
        var node = self
        while node.template.depth > depth, let parent = node.parent { node = parent }
        return node
    }

    /// This node, then those around it.
    var lineage: some Sequence<Node> { sequence(first: self, next: \.parent) }

    func lies(inside other: Node) -> Bool { lineage.contains { $0 === other } }

    /// Works a remembered value out again unless it still holds.
    @inline(__always) func refresh(cell: Int, _ compute: () -> Void) {
        let known = caches.cells[cell]
        if moment.trusts(known) { return }
        guard !known.isBusy, moment.depth < Moment.deepest else { return Cycle(node: self, cell: cell).report() }
        caches.cells[cell] = .busy
        caches.cells[cell] = moment.workOut(compute)
    }

    @inline(__always) func refresh(_ memo: Memo, _ compute: () -> Void) { refresh(cell: cell(of: memo), compute) }

    func forget(_ memo: Memo) { caches.cells[cell(of: memo)] = .unknown }
    func isWorkingOut(_ memo: Memo) -> Bool { caches.cells[cell(of: memo)].isBusy }

    private func cell(of memo: Memo) -> Int { template.bindings.count + memo.rawValue }
}

extension Node: Equatable {
    static func == (left: Node, right: Node) -> Bool { left === right }
}
