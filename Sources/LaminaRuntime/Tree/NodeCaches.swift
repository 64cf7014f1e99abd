import LaminaGraphics
import LaminaScene

/// What a node works out besides its properties.
enum Memo: Int, CaseIterable {
    case children, naturalWidth, naturalHeight, freeShare, linePositions, rowHeights, scrollRange, font
    case placement, style, order, interior, drawing

    static let count: Int = allCases.count

    static func naturalSize(_ axis: Axis) -> Memo { axis == .horizontal ? .naturalWidth : .naturalHeight }
}

/// What can be worked out again from a node's state. It is never saved.
struct NodeCaches {
    /// One for each binding, then one for each memo.
    var cells: [Cell]
    /// The numbers on show, as the template lays them out.
    var values: [Double]
    var children: [Node] = []
    var placeAmongSiblings: Int = 0
    /// The nearest node, this one included, that has an appearance of its own.
    var appearanceOwner: Node?
    var sizing: Sizing.Cache = Sizing.Cache()
    var drawing: Drawing.Cache = Drawing.Cache()
    fileprivate(set) var extras: ExtraCaches?

    init(for template: LayerTemplate) {
        cells = Array(repeating: .unknown, count: template.bindings.count + Memo.count)
        values = template.initialValues
    }

    /// Nodes hold their parents, so these would keep one another alive.
    mutating func dropNodes() {
        children = []
        appearanceOwner = nil
        drawing.children = []
        extras?.references = nil
        extras?.flight = nil
    }
}

/// The caches that only a few nodes need.
final class ExtraCaches {
    var texts: [Property: String] = [:]
    var beforeEvent: ValuesBeforeEvent = ValuesBeforeEvent()
    var font: Font?
    var lottie: LottieLayer.Cache?
    var shapedTexts: [TextLayer.Shaping] = []
    var morph: Morph.Cache = Morph.Cache()
    var route: Placement.Route?
    /// What each repeat among the children was last given.
    var listedItems: [ObjectIdentifier: [Value]] = [:]
    var pieces: PieceLayer.Cache = PieceLayer.Cache()
    var particles: ParticleLayers.Cache?
    /// Holds the children of a layer whose content has layers of its own.
    var childHolder: Layer?
    var tiling: Tiling.Cache = Tiling.Cache()
    var scrolling: Scrolling.Cache?
    var sticking: Sticking.Before?
    var flight: Flights.Cache?
    var placeInFlight: Layer?
    var references: References.Cache?
}

extension Node {
    /// Made when first needed.
    var extraCaches: ExtraCaches {
        if let extras = caches.extras { return extras }
        let extras = ExtraCaches()
        caches.extras = extras
        return extras
    }
}
