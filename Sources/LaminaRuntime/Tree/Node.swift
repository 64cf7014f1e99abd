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
    package let world: World
    /// The layer that the node contributes to the render tree.
    package let layer: Layer
    let archetype: Archetype
    /// The same object as `world.evaluation`, stored here for fast access.
    let evaluation: EvaluationContext
    /// The time at which the node's screen entered the navigation stack.
    let screenEntryTime: Time
    /// The cached numbers and stamps, in the slots that the `SlotLayout` assigns.
    var storage: WordBuffer
    var subnodes: Subnodes?
    var extras: ExtraCaches?
    var state: NodeState = NodeState()
    package let role: Role
    /// True if the node's properties were recorded before the current event, so that a change in them is a jump.
    var isRecorded: Bool = false
    var isBackfaceCulled: Bool = false
    var isOutOfSight: Bool = false
    /// True if the node lies in a screen that invalidation does not reach, so that its values last only until the next
    /// event.
    var isDormant: Bool
    var siblingIndex: Int32 = 0
    /// The parent's index in the `NodeTree`, or −1 for the root.
    let parentTreeIndex: Int32

    init(id: NodeID, archetype: Archetype, parent: Node?, layerID: LayerID, screenEntryTime: Time, world: World) {
        self.id = id
        self.archetype = archetype
        self.parent = parent
        self.screenEntryTime = screenEntryTime
        self.world = world
        template = archetype.template
        role = archetype.role
        evaluation = world.evaluation
        parentTreeIndex = parent?.id.treeIndex ?? -1
        isDormant = parent?.isDormant ?? false
        layer = Layer(id: layerID)
        storage = WordBuffer(count: archetype.slots.initialCount)
        setWords(template.initialValues, at: 0)
    }

    // MARK: Mounting

    /// Creates a child. The caller has to mount it, and to add it to the node's children.
    func makeChild(_ child: Archetype, layerID: LayerID) -> Node {
        let node = world.tree.add(child, parent: self, layerID: layerID, screenEntryTime: screenEntryTime, world: world)
        node.presence.inheritFrozenValues(from: presence)
        return node
    }

    /// Creates a subnode that is not a child. The caller has to mount it.
    package func makeSubnode(
        _ template: LayerTemplate, as role: Role, layerID: LayerID = .root, screenEntryTime: Time? = nil
    ) -> Node {
        let node = world.tree.add(
            archetype.subtype(template, as: role, in: evaluation.graph), parent: self, layerID: layerID,
            screenEntryTime: screenEntryTime ?? self.screenEntryTime, world: world)
        node.presence.inheritFrozenValues(from: presence)
        allocatedSubnodes.add(node)
        return node
    }

    var allocatedSubnodes: Subnodes {
        let existing = subnodes ?? Subnodes()
        subnodes = existing
        return existing
    }

    /// Initialises the node's variables, except the slots in `given`, and mounts its mask and text spans.
    package func mount(given: [Int: Value] = [:]) {
        variables.start(given: given)
        if let mask = template.mask { makeSubnode(mask, as: .mask, layerID: layer.id.part("mask")).mount() }
        for span in template.spans { makeSubnode(span, as: .span).mount() }
    }

    /// Unmounts the node's descendants and releases them. Its own variables stay, for any `then` action that is still
    /// pending.
    package func unmount() {
        guard !state.isUnmounted else { return }
        state.isUnmounted = true
        recordWrite(to: .mounting)
        forEachSubnode(.existing) { $0.unmount() }
        if state.keyed.contains(.matchedGeometry) { MatchedGeometry(of: self).cancelAll() }
        self[.entry] = nil
        self[.screenTransition] = nil
        self[.stack] = nil
        markValuesStale()
        releaseNodes()
        if role != .child { parent?.subnodes?.remove(self) }
        world.tree.retire(self)
    }

    /// Releases the references to other nodes. Nodes retain their parents, so these would form retain cycles.
    func releaseNodes() {
        subnodes = nil
        extras?.nodesByName = [:]
        extras?.flight = nil
    }

    // MARK: Ancestors

    /// Returns the ancestor, or this node, whose template is nested `depth` levels deep.
    @inline(__always) package func ancestor(atDepth depth: some BinaryInteger) -> Node {
        template.depth <= depth ? self : properAncestor(atDepth: Int(depth))
    }

    private func properAncestor(atDepth depth: Int) -> Node {
        guard let parent else { return self }
        return parent.template.depth <= depth ? parent : parent.properAncestor(atDepth: depth)
    }

    /// This node followed by its ancestors, innermost first.
    package var selfAndAncestors: some Sequence<Node> { sequence(first: self) { $0.parent } }

    /// Returns true if this node is `other` or one of its descendants.
    func lies(inside other: Node) -> Bool { selfAndAncestors.contains { $0 === other } }

    /// The nearest node, this one included, that sets `appearance`.
    var appearanceOwner: Node? {
        archetype.appearanceLevel.flatMap { level in selfAndAncestors.first { $0.archetype.level == level } }
    }
}

extension Node: Equatable {
    package static func == (left: Node, right: Node) -> Bool { left === right }
}
