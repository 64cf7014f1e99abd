import LaminaModel

/// Routes a key press to the focused text field, or else to the frontmost layer that has a handler for it.
struct KeyRouter {
    let world: World

    func press(_ name: String) {
        if world.textInputClient?.press(name) == true { return }
        guard let (node, handler) = receiver(of: name) else { return world.textInputClient?.pressUnhandled(name) ?? () }
        world.actions.run(handler.actions, on: node)
    }

    func receiver(of name: String) -> (node: Node, handler: Handler)? {
        var found: (Node, Handler)?
        world.root.forEachNode(.drawn, containing: .input) { node in
            let handler = node.template.handlers.first { $0.trigger == .key && $0.parameter?.constantText == name }
            if let handler, node.isShown, node.isInFront { found = (node, handler) }
        }
        return found
    }
}
