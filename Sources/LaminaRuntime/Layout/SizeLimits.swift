import LaminaGraphics
import LaminaScene

/// The least and the most that a layer's size may be along an axis.
package struct SizeLimits {
    package var least: Double
    package var most: Double

    package init(least: Double = 0, most: Double = .infinity) {
        self.least = least
        self.most = most
    }

    /// With `isForParent`, those that go by the parent's size are left out, as that is about to go by this one.
    init(of node: Node, along axis: Axis, isForParent: Bool = false) {
        self.init()
        guard node.template.traits.contains(.limited) else { return }
        func limit(_ property: Property) -> Double? {
            guard node.template.declared.contains(property) else { return nil }
            return isForParent && Self.followsParent(property, of: node, axis) ? nil : node.number(property)
        }
        least = limit(axis == .horizontal ? .minWidth : .minHeight) ?? 0
        most = limit(axis == .horizontal ? .maxWidth : .maxHeight) ?? .infinity
    }

    static func followParent(of node: Node, along axis: Axis) -> Bool {
        guard node.template.traits.contains(.limited) else { return false }
        let properties: [Property] = axis == .horizontal ? [.minWidth, .maxWidth] : [.minHeight, .maxHeight]
        return properties.contains { followsParent($0, of: node, axis) }
    }

    private static func followsParent(_ property: Property, of node: Node, _ axis: Axis) -> Bool {
        node.template.place(of: property).map { node.sizing.followsParent(place: $0, axis: axis) } ?? false
    }

    /// As in CSS, the least wins.
    package func applied(to length: Double) -> Double { max(min(length, most), least) }
}
