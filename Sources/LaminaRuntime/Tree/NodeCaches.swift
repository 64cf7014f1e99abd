import LaminaGraphics
import LaminaModel

/// Identifies a memoized value of a node other than a property.
enum DerivedValueKey: Int, CaseIterable {
    case children, naturalWidth, naturalHeight, growUnit, linePositions, rowHeights, scrollRange, font
    case placement, style, paintOrder, childLayers, renderLayer

    static let count: Int = allCases.count

    static func naturalSize(_ axis: Axis) -> DerivedValueKey { axis == .horizontal ? .naturalWidth : .naturalHeight }
}

/// The values that can be recomputed from a node's state. They are never part of a snapshot.
struct NodeCaches {
    /// The validity of each cached value: one stamp for each binding, then one for each `DerivedValueKey`.
    var stamps: [CacheStamp]
    /// The current numbers of all properties, at the offsets that the template assigns.
    var values: [Double]
    var children: [Node] = []
    var siblingIndex: Int = 0
    /// The nearest node, this one included, that sets `appearance`.
    var appearanceOwner: Node?
    var sizing: Sizing.Cache = Sizing.Cache()
    var rendering: RenderTreeUpdater.Cache = RenderTreeUpdater.Cache()
    fileprivate(set) var extras: ExtraCaches?

    init(for template: LayerTemplate) {
        stamps = Array(repeating: .dirty, count: template.bindings.count + DerivedValueKey.count)
        values = template.initialValues
    }

    /// Releases the references to other nodes. Nodes retain their parents, so these would form retain cycles.
    mutating func releaseNodes() {
        children = []
        appearanceOwner = nil
        rendering.children = []
        extras?.references = nil
        extras?.flight = nil
    }
}

/// The caches that only a few nodes need.
final class ExtraCaches {
    var texts: [Property: String] = [:]
    var beforeEvent: ValuesBeforeEvent = ValuesBeforeEvent()
    var font: Font?
    var lottie: LottieProvider.Cache?
    var shapedTexts: [TextProvider.CachedShaping] = []
    var morph: Morph.Cache = Morph.Cache()
    var route: Placement.MotionPath?
    /// The items that each repeat among the children was last reconciled with, keyed by the repeat's template.
    var lastRepeatItems: [ObjectIdentifier: [Value]] = [:]
    var textUnits: TextUnitProvider.Cache = TextUnitProvider.Cache()
    var particles: ParticleLayers.Cache?
    /// The render layer that contains the children of a node whose content has render layers of its own.
    var childContainer: Layer?
    var grid: GridLayout.Cache = GridLayout.Cache()
    var scrolling: Scrolling.Cache?
    var stickyPosition: StickyPosition.Before?
    var flight: SharedElement.Cache?
    var flightPlaceholder: Layer?
    var references: LayerReferenceResolver.Cache?
}

extension Node {
    /// The rarely needed caches, which are allocated on first use.
    var extraCaches: ExtraCaches {
        if let extras = caches.extras { return extras }
        let extras = ExtraCaches()
        caches.extras = extras
        return extras
    }
}
