import LaminaGraphics

/// The layers of a file or of a precomposition, front to back.
final class Composition: Sendable {
    let layers: [LottieLayerModel]
    /// The cost of drawing the composition, in the units of `LottieLimits.maxComplexity`.
    let complexity: Int
    let nestingDepth: Int
    /// True if any layer has a blend mode other than normal.
    let hasBlendModes: Bool

    init(layers: [LottieLayerModel], complexity: Int, nestingDepth: Int) {
        self.layers = layers
        self.complexity = complexity
        self.nestingDepth = nestingDepth
        hasBlendModes = layers.contains { $0.blend != .normal }
    }
}

/// A layer as the Lottie file describes it, as opposed to a `Layer` of the render tree.
final class LottieLayerModel: @unchecked Sendable {
    enum Content {
        case empty
        case solid(Size, PremultipliedColor)
        case image(Picture, Size)
        case shapes(ShapeGroup)
        case text(LottieTextModel)
        case composition(Composition, Size?, TimeMapping)
    }

    /// Maps a frame of the enclosing composition to a frame of a precomposition.
    enum TimeMapping {
        case linear(start: Double, stretch: Double)
        case remapped(seconds: Animated<Vector>, framesPerSecond: Double)

        subscript(frame: Double) -> Double {
            switch self {
            case .linear(let start, let stretch): (frame - start) / stretch
            case .remapped(let seconds, let rate): seconds.number(at: frame) * rate
            }
        }
    }

    // These properties never change once the file has been read, which makes the class safe to share between threads.
    let transform: LottieTransform
    var frames: Range<Double> = 0..<0
    var content: Content = .empty
    var effects: [LottieEffect] = []
    var masks: [LottieMask] = []
    /// True if the content, effects and masks are the same in every frame.
    var isStatic: Bool = false
    /// False if the layer is hidden or serves only as a track matte.
    var isVisible: Bool = true
    var blend: BlendMode = .normal
    /// The index of the parent layer in the composition.
    var parent: Int?
    /// The track matte: the index of its layer in the composition, and how it is applied.
    var matte: (index: Int, mode: MaskMode)?

    init(transform: LottieTransform) { self.transform = transform }
}
