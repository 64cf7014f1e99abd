import LaminaGraphics
import LaminaModel

/// The hooks by which a feature changes what a layer shows, and where.
protocol ContentHooks: AnyObject, Sendable {
    /// Returns the layer's content, if the feature provides it.
    func makeContent(for node: Node) -> (any ContentProvider)?
    /// Returns the render layers to draw in place of the children's own.
    func childLayers(of node: Node) -> [Layer]?
    /// Returns a distance by which the layer is moved from where its properties place it.
    func translation(of node: Node, along axis: Axis) -> Double?
    /// Returns true while the layer is drawn above all its siblings.
    func isLifted(_ node: Node) -> Bool
    /// Adds to the style of the node's render layer.
    func applyStyle(of node: Node, to layer: Layer)
    /// Returns the part of the scene that an export shows, if the feature decides that.
    func visibleArea(in world: World) -> Rect?
    /// Returns the value of a built-in name that the feature supplies to every node.
    func number(_ input: Expression.Input, seenFrom node: Node) -> Double?
}

extension ContentHooks {
    func makeContent(for node: Node) -> (any ContentProvider)? { nil }
    func childLayers(of node: Node) -> [Layer]? { nil }
    func translation(of node: Node, along axis: Axis) -> Double? { nil }
    func isLifted(_ node: Node) -> Bool { false }
    func applyStyle(of node: Node, to layer: Layer) {}
    func visibleArea(in world: World) -> Rect? { nil }
    func number(_ input: Expression.Input, seenFrom node: Node) -> Double? { nil }
}
