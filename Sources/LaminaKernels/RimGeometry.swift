import LaminaGraphics

/// The outline of a pane in the texels of its rim's map, whose centres are at whole numbers.
package struct RimGeometry {
    /// A straight line, as the x and y of its start and of its end.
    package typealias Segment = SIMD4<Float>

    /// All sides of the pane's polygons, which decide what is inside.
    package let sides: [Segment]
    package let fillRule: FillRule
    /// The parts of those sides that lie between the inside and the outside.
    package let boundary: [Segment]
    package let width: Float

    package init(sides: [Segment], fillRule: FillRule, boundary: [Segment], width: Float) {
        self.sides = sides
        self.fillRule = fillRule
        self.boundary = boundary
        self.width = width
    }
}
