import LaminaGraphics
import LaminaScene

/// One end of a shared element's flight.
package struct SharedLayer: Sendable {
    package let place: LayerPlace
    package let key: String
    package let isKeyFixed: Bool
    /// These parts of the key are the same for every item.
    package let keyParts: [String]
    package let bounds: Rect
    package let radius: Double
    /// By which it flies on one screen.
    package let motion: Timing?

    init?(of node: Node) {
        guard let key = node.text(.shared),
            let binding = node.template.place(of: .shared).map({ node.template.bindings[$0] })
        else { return nil }
        self.key = key
        place = LayerPlace(of: node)
        isKeyFixed = binding.isFixed
        keyParts = binding.components.first?.fixedParts ?? [key]
        bounds = node.placement.finiteSceneBounds
        radius = min(node.number(.radius), node.size.min() / 2)
        motion = node.template.bindings.lazy.compactMap(\.motion).first?.resolve(in: node)
    }
}

/// An action that brings a screen in.
package struct Route: Sendable {
    package let from: String?
    package let to: String
    package let transition: String

    static func all(of node: Node) -> [Route] {
        node.template.handlers.flatMap(\.actions).flatMap(\.withNested).compactMap { action in
            guard case .navigate(let navigation) = action.effect,
                [.push, .present, .replace].contains(navigation.verb),
                let name = navigation.screen?.text(in: node), let screen = node.world.scene.screens[name]
            else { return nil }
            let own = screen.place(of: .transition).flatMap { screen.bindings[$0].components.first?.constantText }
            let stacks = (node.lineage.filter { $0.stack != nil } + [node.world.frontHost]).compactMap {
                $0?.text(.transition)
            }
            let usual = navigation.verb == .present ? "sheet" : stacks.first ?? "ios"
            return Route(
                from: LayerPlace(of: node).screen, to: name,
                transition: navigation.transition?.text(in: node) ?? own ?? usual)
        }
    }
}
