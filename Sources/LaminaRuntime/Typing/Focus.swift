import LaminaGraphics
import LaminaScene

/// Which field takes what is typed.
struct Focus {
    struct State: Sendable {
        let field: NodeID
        let since: Time
        var draft: Draft
        /// When the caret last moved, and how far the text was then scrolled.
        var lastEdit: Time
        var scroll: Point = .zero
        /// Whether the field has yet to be brought into sight after an edit.
        var needsReveal: Bool = true
    }

    let world: World

    var node: Node? { world.state.focus.flatMap { world.tree[$0.field] } }
    var field: Field? { node.flatMap { $0.state.isDismantled ? nil : Field(of: $0) } }

    /// Whether the field is this layer, or lies inside it.
    func isIn(_ outer: Node) -> Bool { node?.lies(inside: outer) == true }

    func give(to field: Field?) {
        let old = node
        guard old !== field?.node else { return }
        world.animate {
            world.state.focus = field.map {
                State(field: $0.node.id, since: world.now, draft: Draft($0.text), lastEdit: world.now)
            }
        }
        if field == nil { FocusReveal.release(in: world) }
        if let old { tell(.unfocus, from: old) }
        if let field, node === field.node { tell(.focus, from: field.node) }
    }

    /// It goes to the nearest layer that has a handler for it. Says whether there is one.
    @discardableResult
    func tell(_ trigger: Trigger, from field: Node) -> Bool {
        guard let listener = field.lineage.first(where: { $0.template.handles(trigger) }) else { return false }
        world.actions.fire(trigger, on: listener)
        return true
    }

    /// For a key that neither the field nor a handler has a use for.
    func press(_ name: String) {
        guard let current = node else { return }
        if name == "escape" { return give(to: nil) }
        guard name == "tab" || name == "shift+tab" else { return }
        var fields: [Node] = []
        world.root.forEachNode { if $0.template.input != nil, Self.isReachable($0) { fields.append($0) } }
        guard let place = fields.firstIndex(of: current) else { return }
        give(to: Field(of: fields[(place + (name == "tab" ? 1 : fields.count - 1)) % fields.count]))
    }

    private static func isReachable(_ node: Node) -> Bool {
        !node.state.isDismantled && node.isInFront && node.lineage.allSatisfy(\.isShown)
    }

    /// A field that is hidden or covered loses the focus.
    func watch() { if let node, !Self.isReachable(node) { give(to: nil) } }

    /// Brings the field into sight if it has just been focused or edited.
    func revealIfNeeded() {
        guard world.state.focus?.needsReveal == true, let field else { return }
        world.state.focus?.needsReveal = false
        FocusReveal(field: field).run()
    }

    func resume(_ old: State, on heir: Node) {
        guard heir.template.input != nil else { return }
        world.state.focus = State(
            field: heir.id, since: old.since, draft: old.draft, lastEdit: old.lastEdit, scroll: old.scroll,
            needsReveal: false)
    }
}
