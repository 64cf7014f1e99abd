import LaminaGraphics
import LaminaModel
import LaminaRuntime

extension SceneInspector {
    /// Returns the middle of the first layer on the top screen whose tap pushes a screen, or goes back if that is nil.
    package func pointOfTap(leadingTo screen: String?, in bounds: Rect) -> Point? {
        let tappable = layers.first { layer in
            guard layer.node.isInFront, !layer.isFadedOut, bounds.contains(layer.bounds.center) else { return false }
            let actions = layer.template.handlers.filter { $0.trigger == .tap }.flatMap(\.actions).flatMap(\.withNested)
            return actions.contains { action in
                guard case .navigate(let navigation) = action.effect else { return false }
                guard let screen else { return [.pop, .popTo, .dismiss].contains(navigation.verb) }
                return navigation.screen?.text(in: layer.node) == screen
            }
        }
        return tappable?.bounds.center
    }
}
