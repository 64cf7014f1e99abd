/// An element of an SVG, in a form that can change its box without losing its shape. A rectangle keeps its radii, a
/// stroke its width and a shadow its blur.
package struct DrawingElement: Sendable {
    /// What an element draws below its children.
    package enum Body: Sendable {
        case nothing
        /// The element's rounded box, or else a path within it.
        case shape(Path?, fill: Paint?, fillRule: FillRule, stroke: StrokeStyle, strokePaint: Paint?)
        /// Anything else. `origin` is the box's corner in the picture's points. A photo covers the rounded box, and
        /// any other picture is stretched with it.
        case picture(Picture, origin: Point, isPhoto: Bool)
    }

    /// The id of the element, or of the nearest group around it that has one. It is empty if there is none.
    package var name: String = ""
    /// Tells apart the elements that have no id of their own, as in `fill 0`. It is empty for one that has.
    package var role: String = ""
    /// The transform from the box's coordinates to those of the parent's box.
    package var transform: Transform = .identity
    package var box: RoundedBox = RoundedBox(size: .zero)
    package var body: Body = .nothing
    /// True for text and its outlines, which are never stretched out of their proportions.
    package var isText: Bool = false
    /// The least alpha of the shape that fills the box, or nil if neither the element nor its first child is one.
    package var backgroundAlpha: Double?
    package var opacity: Double = 1
    package var blend: BlendMode = .normal
    package var clips: Bool = false
    package var blur: Double = 0
    /// The drop shadows, with the first on top. As in CSS, none shows through a background.
    package var shadows: [Shadow] = []
    package var innerShadows: [Shadow] = []
    /// The element whose alpha multiplies this one's, if there is one.
    package var mask: [DrawingElement] = []
    package var children: [DrawingElement] = []

    package init() {}
}
