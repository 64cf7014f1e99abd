import LaminaGraphics
import LaminaScene

/// One kind of what a layer shows between its fill and its children.
protocol LayerContent {
    var drawn: Content? { get }
    /// Nil where the layer's children have a say too.
    func naturalSize(_ axis: Axis) -> Double?
    /// How far it goes from the layer's corner, where it has no natural size.
    func reach(_ axis: Axis) -> Double
    /// Whether it can be made narrower than its natural width.
    var wraps: Bool { get }
    /// Whether `fill` paints it, and not the box.
    var takesFill: Bool { get }
}

extension LayerContent {
    func reach(_ axis: Axis) -> Double { 0 }
    var wraps: Bool { false }
    var takesFill: Bool { false }
}

extension Node {
    var content: (any LayerContent)? {
        switch template.content {
        case .text: TextLayer(node: self)
        case .icon: IconLayer(node: self)
        case .image: ImageLayer(node: self)
        case .lottie: LottieLayer(node: self)
        case .path: PathLayer(node: self)
        case nil: nil
        }
    }
}
