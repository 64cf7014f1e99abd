import LaminaGraphics

/// The way in which content follows the ink of its pose.
struct InkAlignment {
    /// The most by which the proportions of two texts may differ, for one to be stretched onto the other.
    private static var maxDistortion: Double { 1.2 }
    /// The most that the centre or the right edge of two texts may move, for them to count as aligned there.
    private static var maxDrift: Double { 4 }

    /// 1 stretches the content to the ink. With 0 it keeps its proportions, and scales only with the font.
    private var stretch: Double = 1
    /// The point of the ink at which content that does not fill it is placed, in fractions.
    private var anchor: Point = .zero

    init() {}

    /// Creates the fit for two texts. Those that differ keep to their left edge, unless they are aligned otherwise.
    init(ofText from: MatchPose, becoming to: MatchPose) {
        let distortion = (from.ink.size.x * to.ink.size.y) / (from.ink.size.y * to.ink.size.x)
        stretch = distortion < Self.maxDistortion && distortion > 1 / Self.maxDistortion ? 1 : 0
        let (start, end) = (from.transform.apply(to: from.ink), to.transform.apply(to: to.ink))
        // Rounding errors must not decide between edges that move equally far.
        let limit = min(abs(end.minimum.x - start.minimum.x) - 1e-6, Self.maxDrift)
        if abs(end.maximum.x - start.maximum.x) < limit { anchor.x = 1 }
        if abs(end.center.x - start.center.x) < limit { anchor.x = 0.5 }
    }

    func interpolated(towards other: InkAlignment, by fraction: Double) -> InkAlignment {
        var fit = self
        fit.stretch += (other.stretch - stretch) * fraction
        fit.anchor += (other.anchor - anchor) * fraction
        return fit
    }

    /// Returns the transform that takes content from one ink to another. `zoom` is the ratio of the fonts' sizes.
    func transform(from own: Rect, to ink: Rect, zoom: Double = 1) -> Transform {
        let ratios = Size { own.size[$0] > 1e-6 ? ink.size[$0] / own.size[$0] : 1 }
        let scale = pointwiseMax(zoom + (ratios - zoom) * stretch, Size(repeating: 1e-6))
        let origin = ink.minimum + (ink.size - own.size * scale) * anchor
        return Transform(scale: scale, translation: origin - own.minimum * scale)
    }
}
