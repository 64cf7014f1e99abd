import LaminaGraphics
import LaminaModel

/// The base class of what a feature caches on a node.
class FeatureCache {}

/// The caches that only a few nodes need. Like all caches, they follow from the state and are never part of a snapshot.
final class ExtraCaches {
    var texts: [Property: String] = [:]
    var beforeEvent: ChangeDetector.Records = ChangeDetector.Records()
    var font: Font?
    var shapedTexts: [TextProvider.CachedShaping] = []
    var morph: Morph.Cache = Morph.Cache()
    var route: Placement.MotionPath?
    var merging: MergedShape.Cache?
    var space: Preserve3DContext.Cache = Preserve3DContext.Cache()
    var textUnits: TextUnitProvider.Cache = TextUnitProvider.Cache()
    /// The render layer that contains the children of a node whose content has render layers of its own.
    var childContainer: Layer?
    var grid: GridLayout.Cache = GridLayout.Cache()
    var scrolling: Scrolling.Cache?
    var stickyPosition: StickyPosition.Before?
    var flight: SharedElement.Cache?
    var flightPlaceholder: Layer?
    /// On a stack's host, where the last frame drew each layer of the screens that a transition matches.
    var matchedBounds: [NodeID: Rect] = [:]
    /// The layers in this address scope by their ids, including hidden ones.
    var nodesByName: [String: [Node]] = [:]
    var features: [FeatureCache] = []
}

extension Node {
    /// The rarely needed caches, which are allocated on first use.
    var extraCaches: ExtraCaches {
        if let extras { return extras }
        let caches = ExtraCaches()
        extras = caches
        return caches
    }
}
