import LaminaGraphics

/// A rounded box under an affine transform. Its dimensions are in pixels, measured from its centre along its own two
/// axes.
package struct BoxShape {
    /// `across` and `down` give a pixel's x and y coordinates along the box's own axes.
    package let across: LinearFunction
    package let down: LinearFunction
    package let halfWidth: Float
    package let halfHeight: Float
    /// The extent of each corner along `across`, clockwise from the top left.
    package let cornerExtents: (Float, Float, Float, Float)
    /// The ratio of a corner's extent along `down` to its extent along `across`.
    package let aspect: Float
    /// The smoothness of each corner, from 0 for circular to 255 for fully continuous.
    package let smoothness: SIMD4<UInt8>
    /// True if all four corners are circular and have the same radius, which may be zero.
    package let hasEqualCircularCorners: Bool

    /// `inverse` maps pixels to the box's coordinates.
    package init(_ box: RoundedBox, inverse: Transform) {
        let pointsPerPixel = Point(
            Point(inverse.xAxis.x, inverse.yAxis.x).length, Point(inverse.xAxis.y, inverse.yAxis.y).length)
        let density = 1 / pointsPerPixel
        let half = box.size * density * 0.5
        across = LinearFunction(inverse, axis: .horizontal, scale: density.x, offset: -half.x)
        down = LinearFunction(inverse, axis: .vertical, scale: density.y, offset: -half.y)
        halfWidth = Float(half.x)
        halfHeight = Float(half.y)
        aspect = Float(density.y * pointsPerPixel.x)
        var extents = box.radii
        var smoothness = SIMD4<UInt8>.zero
        if box.isContinuous {
            for corner in 0..<4 where box.radii[corner] > 0 {
                extents[corner] = box.cornerExtent(ofRadius: box.radii[corner])
                smoothness[corner] = UInt8(box.smoothness(ofRadius: box.radii[corner]).clamped(0, 1) * 255 + 0.5)
            }
        }
        self.smoothness = smoothness
        extents *= density.x
        cornerExtents = (Float(extents[0]), Float(extents[1]), Float(extents[2]), Float(extents[3]))
        let areCornersEqual =
            cornerExtents.0 == cornerExtents.1 && cornerExtents.1 == cornerExtents.2
            && cornerExtents.2 == cornerExtents.3
        hasEqualCircularCorners =
            areCornersEqual && smoothness == .zero && Self.isCircular(radius: cornerExtents.0, aspect: aspect)
    }

    /// Returns true if a corner is stretched so little that no pixel shows it.
    package static func isCircular(radius: Float, aspect: Float) -> Bool { abs(aspect - 1) * radius < 0.004 }

    /// A safety margin for rounding, so that a pixel classified as solid would also be computed as solid.
    static func margin(_ across: LinearFunction, _ down: LinearFunction) -> Float {
        0.02 + 5e-7 * (abs(across.start) + abs(down.start))
    }

    private var margin: Float { Self.margin(across, down) }

    /// The largest corner extent on each axis. It is at least half a pixel, because antialiasing rounds off a sharper
    /// corner anyway.
    private var maxCornerExtent: SIMD2<Float> {
        let extent = max(max(cornerExtents.0, cornerExtents.1), max(cornerExtents.2, cornerExtents.3))
        return SIMD2(max(extent, 0.5), max(extent * aspect, 0.5))
    }

    /// True if the rows all cross the straight, upright sides of the box, and so have the same coverage.
    @inline(__always) package func hasEqualRows(_ rows: Range<Int>) -> Bool {
        guard across.perRow == 0, down.perColumn == 0 else { return false }
        let farthest = max(abs(down.value(inRow: rows.lowerBound)), abs(down.value(inRow: rows.upperBound &- 1)))
        return farthest <= halfHeight - maxCornerExtent.y - margin
    }

    /// Returns the columns of `area` that the box may touch.
    package func touchedColumns(in area: PixelRect) -> ColumnSpan {
        guard hasEqualCircularCorners, down.perColumn == 0, across.perRow == 0, cornerExtents.0 > 8 else {
            return touchedColumns(inSkewed: area)
        }
        let (first, last) = (down.value(inRow: area.top), down.value(inRow: area.bottom - 1))
        let nearest = first * last <= 0 ? 0 : min(abs(first), abs(last))
        let radius = cornerExtents.0 + 0.5 + margin
        let rise = max(nearest - (halfHeight - cornerExtents.0), 0)
        guard rise < radius else { return .none }
        return across.columns(
            inRow: area.top, within: halfWidth - cornerExtents.0 + (radius * radius - rise * rise).squareRoot())
    }

    /// Returns the columns of `area` that the box may touch, ignoring its rounded corners. This works under any
    /// transform.
    @inline(__always) private func touchedColumns(inSkewed area: PixelRect) -> ColumnSpan {
        let extent = SIMD2(halfWidth, halfHeight) + (0.5 + margin)
        return across.columns(anywhereIn: area, from: -extent.x, to: extent.x).intersection(
            down.columns(anywhereIn: area, from: -extent.y, to: extent.y)
        ).intersection(ColumnSpan(area))
    }

    /// Returns columns of a row that the box is certain to cover fully.
    private func solidColumns(inRow y: Int) -> ColumnSpan {
        let extent = maxCornerExtent
        let edge = 0.5 + margin
        guard down.perColumn == 0 else {
            let inset = 0.293 * max(extent.x, extent.y) + edge
            return across.columns(inRow: y, within: halfWidth - inset)
                .intersection(down.columns(inRow: y, within: halfHeight - inset))
        }
        let depth = abs(down.value(inRow: y)) - (halfHeight - extent.y)
        if depth <= -margin { return across.columns(inRow: y, within: halfWidth - edge) }
        let radius = 1 - edge / min(extent.x, extent.y)
        let rise = max(depth, 0) / extent.y
        guard rise < radius else { return .none }
        let chord = extent.x * (radius * radius - rise * rise).squareRoot()
        return across.columns(inRow: y, within: halfWidth - extent.x + chord)
    }

    /// Returns columns over which each row of `area` has constant coverage: the solid ones, or those along a horizontal
    /// top or bottom edge.
    package func uniformColumns(in area: PixelRect) -> ColumnSpan {
        let solid = solidColumns(throughout: area)
        guard solid.isEmpty, down.perColumn == 0 else { return solid }
        let extent = halfWidth - maxCornerExtent.x - margin
        return across.columns(throughout: area, from: -extent, to: extent)
    }

    /// Returns columns that are solid in every row of `area`. The box is convex, so testing the first and last rows is
    /// enough.
    package func solidColumns(throughout area: PixelRect) -> ColumnSpan {
        solidColumns(inRow: area.top).intersection(solidColumns(inRow: area.bottom - 1))
    }
}

extension ContentHash {
    package mutating func add(_ box: BoxShape) {
        add(box.across, box.down)
        add(box.halfWidth, box.halfHeight)
        add(SIMD4(box.cornerExtents.0, box.cornerExtents.1, box.cornerExtents.2, box.cornerExtents.3))
        add(box.aspect, unsafeBitCast(box.smoothness, to: Float.self))
    }
}
