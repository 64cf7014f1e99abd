import LaminaGraphics
import LaminaModel

/// Draws the SVG parts among a flight's endpoints as a matching transition would: their shapes follow the flight's box,
/// and the elements that they have in common move within it.
struct PartFlight {
    /// The layer of each part at the size of the flight's box.
    private(set) var layers: [NodeID: Layer] = [:]

    /// `overshoot` is how far a spring has carried the box past the first or the last endpoint.
    init(of endpoints: [(end: FlightEndpoint, weight: Double)], size: Size, overshoot: Double) {
        let parts = endpoints.filter { $0.end.node.template.svgPartContent?.part != nil && $0.end.scaleToHost > 1e-9 }
        let visibleRect = Rect(size: size).grown(by: size.max())
        let trees = parts.map {
            MatchTreeBuilder.tree(
                of: $0.end.node, at: Transform(scale: Size(repeating: $0.end.scaleToHost)), visibleRect: visibleRect)
        }
        var total = parts.first?.weight ?? 0
        for index in trees.indices.dropFirst() {
            total += parts[index].weight
            let fraction = total > 0 ? parts[index].weight / total : 0
            trees[index].match(with: trees[index - 1], by: fraction + (index == trees.count - 1 ? overshoot : 0))
        }
        for (part, tree) in zip(parts, trees) {
            tree.items[0].shown.size = size / part.end.scaleToHost
            tree.arrange()
            tree.showAllElements(at: 1 - part.weight + abs(overshoot))
            var renderer = MatchRenderer(of: tree)
            layers[part.end.node.id] = renderer.render()
        }
    }
}

extension [SVGSlices.Element] {
    /// Returns the opacity of the groups around a part, or nil if the part is not among the elements.
    func opacity(aroundPart name: String) -> Double? {
        for element in self {
            switch element {
            case .slice: continue
            case .part(let part): if part.name == name { return 1 }
            case .group(let inner, let opacity, _, _):
                if let around = inner.opacity(aroundPart: name) { return opacity * around }
            }
        }
        return nil
    }
}
