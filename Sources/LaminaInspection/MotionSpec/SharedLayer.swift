import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Describes one end of a shared-element transition.
package struct SharedLayer: Sendable {
    package let source: LayerSource
    package let key: String
    package let isKeyFixed: Bool
    /// The constant parts of the key, which are the same for every item.
    package let keyParts: [String]
    package let bounds: Rect
    package let radius: Double
    /// The timing with which the element moves when both ends are on the same screen.
    package let motion: Timing?

    init?(of node: Node) {
        guard let key = node.text(.shared),
            let binding = node.template.bindingIndex(of: .shared).map({ node.template.bindings[$0] })
        else { return nil }
        self.key = key
        source = LayerSource(of: node)
        isKeyFixed = binding.isFixed
        keyParts = binding.components.first?.fixedParts ?? [key]
        bounds = node.placement.finiteSceneBounds
        radius = min(node.number(.radius), node.size.min() / 2)
        motion = node.template.bindings.lazy.compactMap(\.motion).first?.resolve(in: node)
    }
}

/// Describes an action that navigates to a screen, with the transition that it uses.
package struct NavigationRoute: Sendable {
    package let from: String?
    package let to: String
    package let transition: String

    static func all(of node: Node) -> [NavigationRoute] {
        node.template.handlers.flatMap(\.actions).flatMap(\.withNested).compactMap { action in
            guard case .navigate(let navigation) = action.effect,
                [.push, .present, .replace].contains(navigation.verb),
                let name = navigation.screen?.text(in: node), let screen = node.world.scene.screens[name]
            else { return nil }
            let screenTransition = screen.bindingIndex(of: .transition).flatMap {
                screen.bindings[$0].components.first?.constantText
            }
            let stacks = (node.selfAndAncestors.filter { $0.stack != nil } + [node.world.rootStackHost]).compactMap {
                $0?.text(.transition)
            }
            let push = stacks.first ?? node.world.scene.settings.platform.pushTransition
            let defaultTransition = navigation.verb == .present ? "sheet" : push
            return NavigationRoute(
                from: LayerSource(of: node).screen, to: name,
                transition: navigation.transition?.text(in: node) ?? screenTransition ?? defaultTransition)
        }
    }
}
