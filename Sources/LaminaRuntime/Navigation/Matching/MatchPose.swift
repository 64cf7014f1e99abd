import LaminaGraphics

/// The geometry of a layer or an SVG element that a matching transition interpolates. Paint is not a part of it, since
/// the screens cross-fade.
struct MatchPose {
    private typealias Share = (value: Double, share: Double)

    /// The transform from the box's coordinates to those of the stack.
    var transform: Transform
    /// The rotation in `transform`, with its full turns.
    var degrees: Double
    /// The point about which the box is turned, in fractions of it, or nil if it is not turned.
    var pivot: Point?
    var size: Size
    var radii: SIMD4<Double>
    /// The rectangle to which a path, a picture or the first line of a text is fitted, in the box's coordinates.
    var ink: Rect
    /// The size of a text's font, or 0 for anything else.
    var fontSize: Double = 0
    /// The width of the border or the stroke, or 0 if there is none.
    var lineWidth: Double
    /// How much of an interpolated pose comes from those that have a font size, and from those that have a line.
    private var shares: (fontSize: Double, lineWidth: Double) = (1, 1)
    var blur: Double
    /// The rectangle that the ancestors' clips leave visible, in the stack's coordinates.
    var visibleRect: Rect

    var box: RoundedBox { RoundedBox(size: size, radii: radii) }
    var bounds: Rect { transform.apply(to: Rect(size: size)) }

    /// −1 if the box is mirrored, so that what lies in it turns the other way, and otherwise 1.
    private var handedness: Double { transform.determinant < 0 ? -1 : 1 }

    /// Measures a layer in its parent's coordinates.
    init(of layer: Layer, visibleRect: Rect) {
        transform = layer.transform
        degrees = layer.degrees
        size = layer.box.size
        pivot = layer.degrees != 0 && size.min() > 0 ? layer.anchor / size : nil
        radii = layer.box.radii
        ink = layer.box.rect
        lineWidth = layer.border?.width ?? 0
        blur = layer.blur
        self.visibleRect = visibleRect
        switch layer.content {
        case .shape(let shape):
            if !shape.path.contours.isEmpty { ink = shape.path.bounds }
            lineWidth = shape.stroke?.style.width ?? lineWidth
        case .text(let text):
            // The line's height is left out, since it does not change the size of the letters.
            let height = text.shaped.runs.first?.fontSize ?? 0
            let middle = text.shaped.lines.first?.box.center.y ?? text.shaped.size.y / 2
            let line = Rect(origin: Point(0, middle - height / 2), size: Size(text.shaped.size.x, height))
            ink = text.placement.apply(to: line)
            fontSize = ink.size.y
        default: break
        }
    }

    /// Returns the pose in the coordinates of another's box.
    func relative(to outer: MatchPose) -> MatchPose {
        var pose = self
        pose.transform = outer.transform.inverse * transform
        pose.degrees = (degrees - outer.degrees) * outer.handedness
        return pose
    }

    /// Reverses `relative(to:)`.
    func placed(in outer: MatchPose) -> MatchPose {
        var pose = self
        pose.transform = outer.transform * transform
        pose.degrees = outer.degrees + degrees * outer.handedness
        return pose
    }

    /// Interpolates towards another pose. `fraction` may lie outside 0...1 when a spring overshoots.
    func interpolated(towards other: MatchPose, by fraction: Double) -> MatchPose {
        func mix<Vector: SIMD<Double>>(_ from: Vector, _ to: Vector) -> Vector { from + (to - from) * fraction }
        func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * fraction }
        func mix(_ from: Rect, _ to: Rect) -> Rect {
            Rect(origin: mix(from.minimum, to.minimum), size: pointwiseMax(mix(from.size, to.size), .zero))
        }
        /// What only one side has keeps its value while it fades, and counts for less in a further interpolation.
        func mixIfBoth(_ from: Share, _ to: Share) -> Share {
            let (start, end) = (from.value > 0 ? from.share : 0, to.value > 0 ? to.share : 0)
            let progress = fraction.clamped(0, 1)
            let share = start * (1 - progress) + end * progress
            guard start > 0, end > 0 else { return (end > 0 ? to.value : from.value, share) }
            let weight = end * progress / share + (fraction - progress) * start * end
            return (max(from.value + (to.value - from.value) * weight, 0), share)
        }
        var pose = self
        pose.pivot = pivot ?? other.pivot
        let anchor = pose.pivot ?? Point(0.5, 0.5)
        var parts = TransformParts(transform, anchor: anchor * size, near: degrees)
        let goal = TransformParts(other.transform, anchor: anchor * other.size, near: other.degrees)
        pose.size = pointwiseMax(mix(size, other.size), .zero)
        parts.anchor = anchor * pose.size
        parts.position = mix(parts.position, goal.position)
        parts.scale = mix(parts.scale, goal.scale)
        parts.shear = mix(parts.shear, goal.shear)
        parts.degrees = mix(parts.degrees, goal.degrees)
        pose.transform = parts.transform
        pose.degrees = parts.degrees
        pose.radii = mix(radii, other.radii)
        pose.ink = mix(ink, other.ink)
        let font = mixIfBoth((fontSize, shares.fontSize), (other.fontSize, other.shares.fontSize))
        let line = mixIfBoth((lineWidth, shares.lineWidth), (other.lineWidth, other.shares.lineWidth))
        pose.fontSize = font.value
        pose.lineWidth = line.value
        pose.shares = (font.share, line.share)
        pose.blur = max(mix(blur, other.blur), 0)
        pose.visibleRect = mix(visibleRect, other.visibleRect)
        return pose
    }
}
