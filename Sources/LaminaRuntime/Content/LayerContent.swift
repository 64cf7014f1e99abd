import LaminaGraphics
import LaminaScene

/// One kind of what a layer shows between its fill and its children.
protocol LayerContent {
    var drawn: Content? { get }
    /// What takes layers of its own. They lie behind the children.
    var layers: [Layer] { get }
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
    var layers: [Layer] { [] }
    func reach(_ axis: Axis) -> Double { 0 }
    var wraps: Bool { false }
    var takesFill: Bool { false }
}

extension Node {
    var content: (any LayerContent)? { template.content != nil || template.isPiece ? content(showing: nil) : nil }

    /// With a face, it shows that in place of what the layer says now.
    func content(showing face: ContentChange.Face?) -> (any LayerContent)? {
        switch template.content {
        case .lottie: LottieLayer(node: self)
        case .text where template.input != nil: Field(of: self).map(FieldLayer.init)
        case .text: TextLayer(node: self, face: face)
        case .icon: IconLayer(node: self, face: face)
        case .image: ImageLayer(node: self, face: face)
        case .path: PathLayer(node: self)
        case nil: template.isPiece ? PieceLayer(node: self) : nil
        }
    }
}

extension Layer {
    /// It has yet to be committed.
    convenience init(showing content: Content?, size: Size) {
        self.init()
        self.content = content
        box = RoundedBox(size: size)
    }
}
