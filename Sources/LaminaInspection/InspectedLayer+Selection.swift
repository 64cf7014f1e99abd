import LaminaGraphics
import LaminaModel
import LaminaRuntime

extension InspectedLayer {
    /// The templates of the layer and of its siblings, in order.
    package var siblingTemplates: [LayerTemplate] { node.parent?.template.children ?? [] }
    /// True if the layer or an ancestor has handlers, so that it can be `pressed`.
    package var canBePressed: Bool { node.selfAndAncestors.contains { $0.template.isInteractive } }

    package var scene: Scene { simulation.scene }

    /// Returns true if a point of the scene lies in the layer's box, whether or not the layer shows there.
    package func boxContains(_ point: Point) -> Bool {
        node.placement.projection().isInvertible
            && Rect(size: node.size).contains(node.placement.point(fromScene: point))
    }

    /// Returns the identity that the layer has once its template is at another index among its siblings'.
    package func identity(atIndex index: Int) -> String {
        guard address == nil, let mark = identity.lastIndex(of: "#") else { return identity }
        return identity[...mark] + "\(index).\(node.index)"
    }

    package func isChild(of other: InspectedLayer) -> Bool { node.parent === other.node }
    package func lies(inside other: InspectedLayer) -> Bool { node.selfAndAncestors.contains { $0 === other.node } }

    /// Runs `read` on the layer as it will be once every motion has ended.
    package func atRest<Result>(_ read: (InspectedLayer) -> Result) -> Result { node.world.atRest { read(self) } }

    /// Returns the same layer in a copy of its simulation, which stays at this instant.
    package func frozen() -> InspectedLayer? {
        SceneInspector(Snapshot(simulation).restore(script: nil)).layers.first { $0.identity == identity }
    }
}

extension [InspectedLayer] {
    /// Returns the layer that a click at a point in scene coordinates selects. A built-in component counts as one
    /// layer. So does a button with its label, until the button is selected.
    package func layerToSelect(at point: Point, selected: String?) -> InspectedLayer? {
        func parent(of layer: InspectedLayer) -> InspectedLayer? { last { layer.isChild(of: $0) } }
        guard var found = layer(at: point) else { return nil }
        while found.template.location.file.isBuiltIn || found.template.isTextUnit, let outer = parent(of: found) {
            found = outer
        }
        guard found.text != nil, !found.template.isInteractive, let button = parent(of: found), !button.isScreen,
            button.template.isInteractive || button.template.isInstance
        else { return found }
        let isEntered = first { $0.identity == selected }?.lies(inside: button) == true
        return isEntered ? found : button
    }
}
