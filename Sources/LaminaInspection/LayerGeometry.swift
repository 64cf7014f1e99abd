import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// A layer's box and its surroundings at one instant, as plain values.
package struct LayerGeometry {
    /// A layer beside or inside this one.
    package struct Neighbor {
        package let template: LayerTemplate
        /// The layer's bounds in its parent.
        package let bounds: Rect
        /// True if its parent's layout places it.
        package let isInFlow: Bool
    }

    private static let properties: [Property] =
        Property.box + [.translateX, .translateY, .rotate, .radius, .padding, .gap, .grow]

    package var size: Size
    /// The transform to the coordinates in which the layer and its siblings are placed, without any perspective.
    package var transform: Transform
    /// The same with perspective, if the layer has that.
    package var projection: Homography?
    /// The transform from those coordinates to the scene's.
    package let parentToScene: Homography
    package let anchor: Point
    /// The numbers of the properties that the canvas edits.
    package var values: [Property: [Double]] = [:]
    /// The layout that places the layer, and the layer's own.
    package let parentLayout: LayoutKind?
    package let layout: LayoutKind?
    package let parentBox: Rect
    /// The parent's box less its padding.
    package let parentContent: Rect

    fileprivate init(of node: Node) {
        node.placement.update()
        size = node.size
        let mirror = node.mirrorInParent
        transform = mirror * node.layer.transform
        projection = node.layer.projection.map { Homography(mirror) * $0 }
        parentToScene = node.placement.contentProjection * Homography(mirror)
        anchor = node.point(.anchor) ?? Point(0.5, 0.5)
        parentLayout = node.isInFlow ? node.parent?.layoutKind : nil
        layout = node.layoutKind
        parentBox = Rect(size: node.parent?.size ?? size)
        let padding = node.parent?.numbers(.padding) ?? []
        let sides = (0..<4).map { padding.isEmpty ? 0 : padding[$0 % padding.count] }
        parentContent = Rect(from: Point(sides[3], sides[0]), to: parentBox.maximum - Point(sides[1], sides[2]))
        for property in Self.properties {
            let numbers = node.numbers(property)
            values[property] = numbers.isEmpty ? [0] : numbers
        }
    }

    /// Returns a property's number. A single radius or padding stands for all corners or sides.
    package subscript(property: Property, component: Int = 0) -> Double {
        values[property].map { $0[component % $0.count] } ?? 0
    }

    /// The bounds of the box among its siblings.
    package var bounds: Rect { transform.apply(to: Rect(size: size)) }

    /// Converts a point of the layer to the scene. Returns nil if it lies behind the viewer.
    package func scenePoint(_ point: Point) -> Point? {
        (parentToScene * (projection ?? Homography(transform))).apply(to: point)
    }
}

extension Node {
    fileprivate var layoutKind: LayoutKind? { template.traits.contains(.layout) ? keyword(.layout) as LayoutKind : nil }
    fileprivate var isInFlow: Bool { role == .child && parent?.layoutKind != nil && !flag(.absolute) }

    fileprivate var shownChildren: [Node] { children.filter { !$0.flag(.hidden) } }

    fileprivate var asNeighbor: LayerGeometry.Neighbor {
        placement.update()
        let bounds = (mirrorInParent * layer.transform).apply(to: Rect(size: size))
        return LayerGeometry.Neighbor(template: template, bounds: bounds, isInFlow: isInFlow)
    }
}

extension InspectedLayer {
    package var geometry: LayerGeometry { LayerGeometry(of: node) }
    package var keyframeRuns: [KeyframeRun] { node.keyframeRuns }
    /// The layer's shown children, in its own coordinates.
    package var children: [LayerGeometry.Neighbor] { node.shownChildren.map(\.asNeighbor) }

    /// The layer's visible siblings.
    package var siblings: [LayerGeometry.Neighbor] {
        (node.parent?.shownChildren ?? []).filter { $0 !== node && ($0.isInFlow || $0.number(.opacity) > 0.01) }.map(
            \.asNeighbor)
    }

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
