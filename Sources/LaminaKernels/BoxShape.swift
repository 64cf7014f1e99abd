import LaminaGraphics

/// A rounded box under any affine map, measured in pixels along its own two axes from its centre.
package struct BoxShape {
    package let across: Ramp
    package let down: Ramp
    package let halfWidth: Float
    package let halfHeight: Float
    /// How far each corner reaches along `across`, clockwise from the top left.
    package let reaches: (Float, Float, Float, Float)
    /// A corner reaches this many times as far along `down`.
    package let aspect: Float
    /// For each corner, from 0 for a circular one to 255 for a wholly continuous one.
    package let smoothness: SIMD4<UInt8>
    /// Whether the corners are four equal circles.
    package let isPlain: Bool

    /// `inverse` maps pixels to the box's points.
    package init(_ box: RoundedBox, inverse: Transform) {
        let pointsPerPixel = Point(
            Point(inverse.xAxis.x, inverse.yAxis.x).length, Point(inverse.xAxis.y, inverse.yAxis.y).length)
        let density = 1 / pointsPerPixel
        let half = box.size * density * 0.5
        across = Ramp(inverse, axis: .horizontal, scale: density.x, offset: -half.x)
        down = Ramp(inverse, axis: .vertical, scale: density.y, offset: -half.y)
        halfWidth = Float(half.x)
        halfHeight = Float(half.y)
        aspect = Float(density.y * pointsPerPixel.x)
        var reach = box.radii
        var smoothness = SIMD4<UInt8>.zero
        if box.isContinuous {
            for corner in 0..<4 where box.radii[corner] > 0 {
                reach[corner] = box.reach(ofRadius: box.radii[corner])
                let share = (1 - box.radii[corner] / reach[corner]) / (1 - 1 / RoundedBox.continuousReach)
                smoothness[corner] = UInt8(share.clamped(0, 1) * 255 + 0.5)
            }
        }
        self.smoothness = smoothness
        reach *= density.x
        reaches = (Float(reach[0]), Float(reach[1]), Float(reach[2]), Float(reach[3]))
        let isEven = reaches.0 == reaches.1 && reaches.1 == reaches.2 && reaches.2 == reaches.3
        isPlain = isEven && smoothness == .zero && abs(aspect - 1) * reaches.0 < 0.004
    }

    /// Room for rounding, so that a pixel that is taken for solid would also be worked out as solid.
    private var margin: Float { 0.02 + 5e-7 * (abs(across.start) + abs(down.start)) }

    /// A corner is never sharper than half a pixel, which antialiasing would round off anyway.
    private var largestReach: SIMD2<Float> {
        let reach = max(max(reaches.0, reaches.1), max(reaches.2, reaches.3))
        return SIMD2(max(reach, 0.5), max(reach * aspect, 0.5))
    }

    package var isSpeck: Bool { isPlain && halfWidth + halfHeight <= 28 }

    /// The columns of `area` that the box may touch.
    package func touchedColumns(in area: PixelRect) -> Columns {
        guard isPlain, down.perColumn == 0, across.perRow == 0, reaches.0 > 8 else {
            return touchedColumns(inSkewed: area)
        }
        let (first, last) = (down.value(inRow: area.top), down.value(inRow: area.bottom - 1))
        let nearest = first * last <= 0 ? 0 : min(abs(first), abs(last))
        let radius = reaches.0 + 0.5 + margin
        let rise = max(nearest - (halfHeight - reaches.0), 0)
        guard rise < radius else { return .none }
        return across.columns(
            inRow: area.top, within: halfWidth - reaches.0 + (radius * radius - rise * rise).squareRoot())
    }

    /// The same without regard to its corners.
    @inline(__always) package func touchedColumns(inSkewed area: PixelRect) -> Columns {
        let reach = SIMD2(halfWidth, halfHeight) + (0.5 + margin)
        return across.columns(anywhereIn: area, from: -reach.x, to: reach.x).intersection(
            down.columns(anywhereIn: area, from: -reach.y, to: reach.y)
        ).intersection(Columns(area))
    }

    /// Columns of a row that the box surely covers whole.
    private func solidColumns(inRow y: Int) -> Columns {
        let reach = largestReach
        let edge = 0.5 + margin
        guard down.perColumn == 0 else {
            let inset = 0.293 * max(reach.x, reach.y) + edge
            return across.columns(inRow: y, within: halfWidth - inset)
                .intersection(down.columns(inRow: y, within: halfHeight - inset))
        }
        let depth = abs(down.value(inRow: y)) - (halfHeight - reach.y)
        if depth <= -margin { return across.columns(inRow: y, within: halfWidth - edge) }
        let radius = 1 - edge / min(reach.x, reach.y)
        let rise = max(depth, 0) / reach.y
        guard rise < radius else { return .none }
        let chord = reach.x * (radius * radius - rise * rise).squareRoot()
        return across.columns(inRow: y, within: halfWidth - reach.x + chord)
    }

    /// Columns that each row of `area` covers evenly: the solid ones, or those along a level top or bottom.
    package func evenColumns(in area: PixelRect) -> Columns {
        let solid = solidColumns(throughout: area)
        guard solid.isEmpty, down.perColumn == 0 else { return solid }
        let reach = halfWidth - largestReach.x - margin
        return across.columns(throughout: area, from: -reach, to: reach)
    }

    /// Columns that are solid in all rows of `area`. The box is convex, so the first and last rows tell.
    package func solidColumns(throughout area: PixelRect) -> Columns {
        solidColumns(inRow: area.top).intersection(solidColumns(inRow: area.bottom - 1))
    }
}

extension Fingerprint {
    package mutating func add(_ box: BoxShape) {
        add(box.across, box.down)
        add(box.halfWidth, box.halfHeight)
        add(SIMD4(box.reaches.0, box.reaches.1, box.reaches.2, box.reaches.3))
        add(box.aspect, unsafeBitCast(box.smoothness, to: Float.self))
    }
}
