import LaminaGraphics
import LaminaModel

/// Draws the SVG parts among a flight's endpoints as a matching transition would: their shapes follow the flight's box,
/// and the elements that they have in common move within it.
struct PartFlight {
    /// The layer of each part at the size of the flight's box.
    private(set) var layers: [NodeID: Layer] = [:]

    /// `overshoot` is how far a spring has carried the box past the first or the last endpoint.
    init(of endpoints: [(end: FlightEndpoint, weight: Double)], size: Size, overshoot: Double) {
        let parts = endpoints.filter { $0.end.node.template.artwork?.part != nil && $0.end.scaleToHost > 1e-9 }
        let roots = parts.map { (node: $0.end.node, transform: Transform(scale: Size(repeating: $0.end.scaleToHost))) }
        let trees = MatchTreeBuilder.trees(of: roots, visibleRect: Rect(size: size).grown(by: size.max()))
        var total = parts.first?.weight ?? 0
        for index in trees.indices.dropFirst() {
            total += parts[index].weight
            let fraction = total > 0 ? parts[index].weight / total : 0
            trees[index].match(with: trees[index - 1], by: fraction + (index == trees.count - 1 ? overshoot : 0))
        }
        for (part, tree) in zip(parts, trees) {
            tree.items[0].shown.size = size / part.end.scaleToHost
            tree.arrange()
            var renderer = MatchRenderer(of: tree, resizesDrawings: true)
            let distance = 1 - part.weight + abs(overshoot)
            layers[part.end.node.id] = Self.settling(renderer.render(), into: part.end.node.layer, at: distance)
        }
    }

    /// Near its own end of the flight, a part gives way to its picture, whose pixels are not quite the same.
    private static func settling(_ moved: Layer, into resting: Layer, at distance: Double) -> Layer {
        guard case let weight = distance / ScreenMatching.settlingSpan, weight < 1 else { return moved }
        let elements = Layer.group(moved.children, id: moved.id)
        let picture = Layer.group(resting.children, id: moved.id.part("resting"))
        moved.children = [Layer.sum(elements, times: weight, picture, times: 1 - weight, id: moved.id.part("settling"))]
        moved.commit()
        return moved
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
