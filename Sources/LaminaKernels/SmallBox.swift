import LaminaGraphics

/// A small box in one colour, with four equal, circular corners. Dots and confetti come in thousands, so they have this
/// compact form and a kernel of their own.
package struct SmallBox: BitwiseCopyable {
    /// `across` and `down` give a pixel's coordinates along the box's own axes, from its centre.
    package let across: LinearFunction
    package let down: LinearFunction
    package let halfWidth: Float
    package let halfHeight: Float
    package let radius: Float
    package let color: UInt32

    /// Returns nil if the box is too large.
    @inline(__always) package init?(
        across: LinearFunction, down: LinearFunction, halfWidth: Float, halfHeight: Float, radius: Float, color: UInt32
    ) {
        guard halfWidth + halfHeight <= 28 else { return nil }
        self.across = across
        self.down = down
        self.halfWidth = halfWidth
        self.halfHeight = halfHeight
        self.radius = radius
        self.color = color
    }

    /// Returns nil if the box is too large, or has other corners.
    init?(_ box: BoxShape, color: UInt32) {
        guard box.hasEqualCircularCorners else { return nil }
        self.init(
            across: box.across, down: box.down, halfWidth: box.halfWidth, halfHeight: box.halfHeight,
            radius: box.cornerExtents.0, color: color)
    }

    /// Returns the columns of `area` that the box may touch.
    @inline(__always) package func touchedColumns(in area: PixelRect) -> ColumnSpan {
        let extent = SIMD2(halfWidth, halfHeight) + (0.5 + BoxShape.margin(across, down))
        return across.columns(anywhereIn: area, from: -extent.x, to: extent.x).intersection(
            down.columns(anywhereIn: area, from: -extent.y, to: extent.y)
        ).intersection(ColumnSpan(area))
    }
}

extension ContentHash {
    @inline(__always) package mutating func add(_ box: SmallBox) {
        add(box.across, box.down)
        add(box.halfWidth, box.halfHeight)
        add(bits: UInt64(box.radius.bitPattern) << 32 | UInt64(box.color))
    }
}
