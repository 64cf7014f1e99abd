/// Flags that summarise which features a layer uses. Most are implied by its properties; see `Property.traits`.
package struct LayerTraits: OptionSet, Sendable {
    package let rawValue: UInt32

    package init(rawValue: UInt32) { self.rawValue = rawValue }

    /// The layer may be translated, rotated or scaled away from its box.
    package static var transformed: LayerTraits { LayerTraits(rawValue: 1 << 0) }
    package static var border: LayerTraits { LayerTraits(rawValue: 1 << 1) }
    package static var shadow: LayerTraits { LayerTraits(rawValue: 1 << 2) }
    package static var innerShadow: LayerTraits { LayerTraits(rawValue: 1 << 3) }
    package static var glass: LayerTraits { LayerTraits(rawValue: 1 << 30) }
    /// The layer has `brightness`, `contrast` or `hueRotate`.
    package static var filtered: LayerTraits { LayerTraits(rawValue: 1 << 31) }
    package static var stroke: LayerTraits { LayerTraits(rawValue: 1 << 4) }
    package static var layout: LayerTraits { LayerTraits(rawValue: 1 << 5) }
    /// The layer may have a z-order among its siblings.
    package static var zOrdered: LayerTraits { LayerTraits(rawValue: 1 << 6) }
    package static var scrolling: LayerTraits { LayerTraits(rawValue: 1 << 7) }
    package static var dragging: LayerTraits { LayerTraits(rawValue: 1 << 8) }
    /// The layer has a stack of screens.
    package static var navigator: LayerTraits { LayerTraits(rawValue: 1 << 9) }
    /// The layer responds to the pointer even without a handler of its own.
    package static var takesInput: LayerTraits { LayerTraits(rawValue: 1 << 10) }
    package static var sticky: LayerTraits { LayerTraits(rawValue: 1 << 21) }
    package static var reorder: LayerTraits { LayerTraits(rawValue: 1 << 22) }
    package static var emitter: LayerTraits { LayerTraits(rawValue: 1 << 23) }
    /// Drawing the layer's content may need extra render layers.
    package static var decorated: LayerTraits { LayerTraits(rawValue: 1 << 24) }
    /// A sequence may animate the layer.
    package static var sequenced: LayerTraits { LayerTraits(rawValue: 1 << 25) }
    /// The layer has a minimum or a maximum size.
    package static var sizeConstrained: LayerTraits { LayerTraits(rawValue: 1 << 20) }
    /// The layer is the scene's stage, which its parent neither draws nor hit-tests.
    package static var stage: LayerTraits { LayerTraits(rawValue: 1 << 19) }
    /// The layer must be visited after each event.
    package static var observed: LayerTraits { LayerTraits(rawValue: 1 << 11) }
}
