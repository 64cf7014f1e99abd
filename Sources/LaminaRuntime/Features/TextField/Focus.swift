import LaminaGraphics
import LaminaModel

/// Manages which text field has the keyboard focus.
struct Focus {
    struct State: Sendable {
        let field: NodeID
        let since: Time
        var editingState: TextEditingState
        /// The time at which the caret last moved.
        var lastEdit: Time
        /// The scroll offset of the text after the last edit.
        var scroll: Point = .zero
        /// True if the field has yet to be scrolled into view after an edit.
        var needsReveal: Bool = true
    }

    let world: World

    /// The focus is stored on the root, so that what reads it is invalidated like any other reader of state.
    var state: State? {
        get { world.root[.focus] }
        nonmutating set { world.root[.focus] = newValue }
    }

    var node: Node? { state.flatMap { world.tree[$0.field] } }
    var field: TextField? { node.flatMap { $0.isUnmounted ? nil : TextField(of: $0) } }

    /// Returns true if the focused field is `outer` or one of its descendants.
    func isIn(_ outer: Node) -> Bool { node?.lies(inside: outer) == true }

    /// Moves the focus to a field, or clears it if `field` is nil.
    func move(to field: TextField?) {
        let old = node
        guard old !== field?.node else { return }
        world.animate {
            state = field.map {
                State(field: $0.node.id, since: world.now, editingState: TextEditingState($0.text), lastEdit: world.now)
            }
        }
        if field == nil { FocusReveal.release(in: world) }
        if let old { dispatch(.unfocus, from: old) }
        if let field, node === field.node { dispatch(.focus, from: field.node) }
    }

    /// Sends an event to the nearest layer, from the field upwards, that handles it. Returns true if there is one.
    @discardableResult
    func dispatch(_ trigger: Trigger, from field: Node) -> Bool {
        guard let listener = field.selfAndAncestors.first(where: { $0.template.handles(trigger) }) else { return false }
        world.actions.fire(trigger, on: listener)
        return true
    }

    /// Handles Escape and Tab when neither the field nor a handler has used the key.
    func press(_ name: String) {
        guard let current = node else { return }
        if name == "escape" { return move(to: nil) }
        guard name == "tab" || name == "shift+tab" else { return }
        var fields: [Node] = []
        world.root.forEachNode(containing: .input) {
            if $0.template.editedText != nil, Self.isReachable($0) { fields.append($0) }
        }
        guard let index = fields.firstIndex(of: current) else { return }
        move(to: TextField(of: fields[(index + (name == "tab" ? 1 : fields.count - 1)) % fields.count]))
    }

    private static func isReachable(_ node: Node) -> Bool {
        !node.isUnmounted && node.isInFront && node.selfAndAncestors.allSatisfy { $0.isShown }
    }

    /// Clears the focus if the field has been hidden or covered.
    func update() { if let node, !Self.isReachable(node) { move(to: nil) } }

    /// Scrolls the field into view if it has just been focused or edited.
    func revealIfNeeded() {
        guard state?.needsReveal == true, let field else { return }
        state?.needsReveal = false
        FocusReveal(field: field).run()
    }

    /// Restores the focus on the matching node after a hot reload.
    func resume(_ old: State, on newNode: Node) {
        guard newNode.template.editedText != nil else { return }
        state = State(
            field: newNode.id, since: old.since, editingState: old.editingState, lastEdit: old.lastEdit,
            scroll: old.scroll,
            needsReveal: false)
    }
}

extension StateKey<Focus.State> {
    static let focus: Self = Self()
}

extension World {
    var focus: Focus { Focus(world: self) }
}
