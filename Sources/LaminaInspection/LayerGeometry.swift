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
}
