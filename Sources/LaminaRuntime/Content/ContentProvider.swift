import LaminaGraphics
import LaminaModel

/// Provides one kind of content, such as text or an image, which a layer draws between its fill and its children.
protocol ContentProvider: AnyObject {
    /// The content that the node's own render layer draws.
    var drawn: Content? { get }
    /// Extra render layers for content that needs them. They lie behind the children.
    var layers: [Layer] { get }
    /// Returns the content's intrinsic size, or nil if the layer's children also affect the size.
    func naturalSize(_ axis: Axis) -> Double?
    /// Returns how far the content extends from the layer's origin. It is used when there is no natural size.
    func extent(_ axis: Axis) -> Double
    /// True if the content can be made narrower than its natural width.
    var wraps: Bool { get }
    /// True if `fill` paints the content instead of the layer's box.
    var usesFill: Bool { get }
    /// The timing of one loop, for content that plays by itself.
    var playbackTiming: Timing? { get }
}

extension ContentProvider {
    var layers: [Layer] { [] }
    func extent(_ axis: Axis) -> Double { 0 }
    var wraps: Bool { false }
    var usesFill: Bool { false }
    var playbackTiming: Timing? { nil }
}

extension Node {
    var content: (any ContentProvider)? { template.content != nil || template.isTextUnit ? content(showing: nil) : nil }

    /// Returns the node's content provider. If `version` is given, the provider shows it instead of the current
    /// content.
    func content(showing version: ContentChange.Version?) -> (any ContentProvider)? {
        if let provider = firstFromFeatures({ $0.makeContent(for: self) }) { return provider }
        return switch template.content {
        case .text: TextProvider(node: self, version: version)
        case .icon: IconProvider(node: self, version: version)
        case .image: ImageProvider(node: self, version: version)
        case .path: PathProvider(node: self)
        default: template.isTextUnit ? TextUnitProvider(node: self) : nil
        }
    }
}

extension Layer {
    /// Creates a layer with content. The caller has to commit it.
    convenience init(id: LayerID, showing content: Content?, size: Size) {
        self.init(id: id)
        self.content = content
        box = RoundedBox(size: size)
    }
}
