import LaminaGraphics
import LaminaModel

/// The minimum and maximum of a layer's size along one axis.
package struct SizeLimits {
    package var minimum: Double
    package var maximum: Double

    package init(minimum: Double = 0, maximum: Double = .infinity) {
        self.minimum = minimum
        self.maximum = maximum
    }

    /// Reads a node's limits. With `isForParent`, limits that depend on the parent's size are ignored, because the
    /// parent is being sized from this node.
    init(of node: Node, along axis: Axis, isForParent: Bool = false) {
        self.init()
        guard node.template.traits.contains(.sizeConstrained) else { return }
        func limit(_ property: Property) -> Double? {
            guard node.template.declared.contains(property) else { return nil }
            return isForParent && Self.dependsOnParent(property, of: node, axis) ? nil : node.number(property)
        }
        minimum = limit(axis == .horizontal ? .minWidth : .minHeight) ?? 0
        maximum = limit(axis == .horizontal ? .maxWidth : .maxHeight) ?? .infinity
    }

    /// Returns true if either of the node's limits depends on its parent's size.
    static func dependOnParent(of node: Node, along axis: Axis) -> Bool {
        guard node.template.traits.contains(.sizeConstrained) else { return false }
        let properties: [Property] = axis == .horizontal ? [.minWidth, .maxWidth] : [.minHeight, .maxHeight]
        return properties.contains { dependsOnParent($0, of: node, axis) }
    }

    private static func dependsOnParent(_ property: Property, of node: Node, _ axis: Axis) -> Bool {
        node.template.bindingIndex(of: property).map { node.sizing.dependsOnParentSize(bindingIndex: $0, axis: axis) }
            ?? false
    }

    /// Clamps a length. As in CSS, the minimum wins if the limits conflict.
    package func applied(to length: Double) -> Double { max(min(length, maximum), minimum) }
}
