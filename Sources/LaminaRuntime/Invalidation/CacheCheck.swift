import LaminaGraphics
import LaminaModel

/// Compares each valid cached property and each render layer of a simulation with that of a copy which has no caches.
/// A difference means that a change did not reach something that depends on it.
package struct CacheCheck {
    /// A description of each difference.
    package private(set) var differences: [String] = []

    /// Checks the frame that the simulation has just made.
    package init(_ simulation: Simulation) {
        let fresh = Snapshot(simulation).restore(script: nil)
        fresh.world.measuresText = simulation.world.measuresText
        compare(simulation.world.root.layer, with: fresh.frame().root)
        let evaluation = simulation.world.evaluation
        simulation.world.root.forEachNode(.existing) { node in
            guard let twin = fresh.world.tree[node.id] else { return }
            for (index, binding) in node.template.bindings.enumerated()
            where evaluation.now < node[stamp: node.slots.stamp(ofBinding: index)].expiry {
                compare(binding.property, of: node, with: twin)
            }
        }
    }

    private mutating func compare(_ property: Property, of node: Node, with twin: Node) {
        let (cached, expected) = (node.numbers(property), twin.numbers(property))
        guard !Self.agree(cached, expected) || node.text(property) != twin.text(property) else { return }
        let found = node.text(property) ?? Self.list(cached)
        let wanted = twin.text(property) ?? Self.list(expected)
        let line = node.template.location.line
        differences.append("'\(property.key)' of the layer on line \(line) is cached as \(found), but is \(wanted)")
    }

    private mutating func compare(_ layer: Layer, with twin: Layer) {
        let (cached, expected) = (Self.numbers(of: layer), Self.numbers(of: twin))
        guard layer.id == twin.id, Self.agree(cached, expected), (layer.mask == nil) == (twin.mask == nil) else {
            return differences.append("a render layer has \(Self.list(cached)), but should have \(Self.list(expected))")
        }
        if let mask = layer.mask, let twinMask = twin.mask { compare(mask, with: twinMask) }
        for (child, twinChild) in zip(layer.children, twin.children) { compare(child, with: twinChild) }
    }

    private static func numbers(of layer: Layer) -> [Double] {
        let transform = layer.transform
        let points = [transform.xAxis, transform.yAxis, transform.origin, layer.box.size]
        let fill = layer.fill?.solidColor ?? .zero
        let extent = layer.extentInParent.isEmpty ? .zero : layer.extentInParent.size
        let counts = [layer.children.count, layer.shadows.count, layer.partCount].map { Double($0) }
        return (points + [extent]).flatMap { [$0.x, $0.y] } + [fill.x, fill.y, fill.z, fill.w] + counts
            + [layer.opacity, layer.box.largestRadius, layer.blur, layer.dim]
    }

    private static func agree(_ first: [Double], _ second: [Double]) -> Bool {
        first.elementsEqual(second) { $0 == $1 || abs($0 - $1) < 1e-6 }
    }

    private static func list(_ numbers: [Double]) -> String { numbers.map { $0.formatted }.joined(separator: ", ") }
}
