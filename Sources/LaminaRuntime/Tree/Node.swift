import LaminaGraphics
import LaminaModel

/// A layer in a running scene: its identity, its persistent state, and the caches derived from that state. A node's
/// behaviour lives in small wrapper types that each handle one aspect of it, such as `Sizing` or `Scrolling`.
package final class Node {
    /// The node's relationship to its parent.
    package enum Role {
        case root, screen, child, span, mask
        /// A frozen copy of a child, drawn only during a shared-element transition.
        case frozenCopy
    }

    package let id: NodeID
    package let template: LayerTemplate
    package let parent: Node?
    package let role: Role
    /// The time at which the node's screen entered the navigation stack.
    let screenEntryTime: Time
    package let world: World
    /// The same object as `world.evaluation`, stored here for fast access.
    let evaluation: EvaluationContext
    package var state: NodeState
    var caches: NodeCaches

    init(
        id: NodeID, template: LayerTemplate, parent: Node?, role: Role, screenEntryTime: Time, state: NodeState,
        world: World
    ) {
        self.id = id
        self.template = template
        self.parent = parent
        self.role = role
        self.screenEntryTime = screenEntryTime
        self.state = state
        self.world = world
        evaluation = world.evaluation
        caches = NodeCaches(for: template)
        guard !state.isUnmounted else { return }
        caches.appearanceOwner = template.declared.contains(.appearance) ? self : parent?.caches.appearanceOwner
    }

    /// Creates a node inside this one. The caller has to mount it.
    package func makeSubnode(_ template: LayerTemplate, as role: Role, screenEntryTime: Time? = nil) -> Node {
        let node = world.tree.add(
            template, parent: self, role: role, screenEntryTime: screenEntryTime ?? self.screenEntryTime, world: world)
        node.presence.inheritFrozenValues(from: presence)
        return node
    }

    /// Initialises the node's variables, except the slots in `given`, and mounts its mask and text spans.
    package func mount(given: [Int: Value] = [:]) {
        variables.start(given: given)
        func mounted(_ template: LayerTemplate, as role: Role) -> NodeID {
            let node = makeSubnode(template, as: role)
            node.layer.id = layer.id.part("mask")
            node.mount()
            return node.id
        }
        state.mask = template.mask.map { mounted($0, as: .mask) }
        state.spans = template.spans.map { mounted($0, as: .span) }
    }

    /// Unmounts the node's descendants and releases them. Its own variables stay, for any `then` action that is still
    /// pending.
    package func unmount() {
        guard !state.isUnmounted else { return }
        state.isUnmounted = true
        forEachSubnode(.existing) { $0.unmount() }
        if state.$matchedGeometry.exists { MatchedGeometry(of: self).cancelAll() }
        state.releaseSubnodes()
        caches.releaseNodes()
        world.tree.retire(self)
    }

    /// Returns the ancestor, or this node, whose template is nested `depth` levels deep.
    package func ancestor(atDepth depth: some BinaryInteger) -> Node {
        var node = self
        while node.template.depth > depth, let parent = node.parent { node = parent }
        return node
    }

    /// This node followed by its ancestors, innermost first.
    package var selfAndAncestors: some Sequence<Node> { sequence(first: self, next: \.parent) }

    /// Returns true if this node is `other` or one of its descendants.
    func lies(inside other: Node) -> Bool { selfAndAncestors.contains { $0 === other } }

    /// Runs `compute` unless the cached value in `slot` is still valid. Reports an error if the value depends on itself
    /// or the dependency chain is too deep.
    @inline(__always) func memoize(slot: Int, _ compute: () -> Void) {
        let stamp = caches.stamps[slot]
        if evaluation.validate(stamp) { return }
        guard !stamp.isEvaluating, evaluation.depth < EvaluationContext.maxDepth else {
            return DependencyCycle(node: self, slot: slot).report()
        }
        caches.stamps[slot] = .evaluating
        caches.stamps[slot] = evaluation.evaluate(compute)
    }

    @inline(__always) func memoize(_ key: DerivedValueKey, _ compute: () -> Void) {
        memoize(slot: stampIndex(of: key), compute)
    }

    func invalidate(_ key: DerivedValueKey) { caches.stamps[stampIndex(of: key)] = .dirty }
    func isEvaluating(_ key: DerivedValueKey) -> Bool { caches.stamps[stampIndex(of: key)].isEvaluating }

    private func stampIndex(of key: DerivedValueKey) -> Int { template.bindings.count + key.rawValue }
}

extension Node: Equatable {
    package static func == (left: Node, right: Node) -> Bool { left === right }
}
