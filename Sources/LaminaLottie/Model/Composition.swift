import LaminaGraphics

/// The layers of a file or of a precomposition, front to back.
final class Composition: Sendable {
    let layers: [Stratum]
    /// How much there is to draw, and how deep it is nested.
    let parts: Int
    let height: Int
    /// Whether one of its layers has a blend mode.
    let blends: Bool

    init(layers: [Stratum], parts: Int, height: Int) {
        self.layers = layers
        self.parts = parts
        self.height = height
        blends = layers.contains { $0.blend != .normal }
    }
}

/// One of a file's layers, as opposed to one of the tree that is drawn.
final class Stratum: @unchecked Sendable {
    enum Content {
        case nothing
        case solid(Size, PremultipliedColor)
        case image(Picture, Size)
        case shapes(ShapeGroup)
        case text(Caption)
        case composition(Composition, Size?, Clock)
    }

    /// From the frames around a precomposition to its own.
    enum Clock {
        case steady(start: Double, stretch: Double)
        case remapped(seconds: Animated<Vector>, framesPerSecond: Double)

        subscript(frame: Double) -> Double {
            switch self {
            case .steady(let start, let stretch): (frame - start) / stretch
            case .remapped(let seconds, let rate): seconds.number(at: frame) * rate
            }
        }
    }

    // Nothing changes these once the file is read.
    let pose: Pose
    var frames: Range<Double> = 0..<0
    var content: Content = .nothing
    var effects: [Effect] = []
    var masks: [Mask] = []
    /// Whether its content, effects and masks are the same in every frame.
    var isStill: Bool = false
    /// False for one that is hidden, or serves only as a matte.
    var isShown: Bool = true
    var blend: BlendMode = .normal
    /// Places in its composition.
    var parent: Int?
    var matte: (place: Int, mode: MaskMode)?

    init(pose: Pose) { self.pose = pose }
}
