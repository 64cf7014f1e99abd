import LaminaGraphics

/// A linear function of a pixel's column and row, taken at the pixel's centre.
package struct Ramp {
    package let perColumn: Float
    package let perRow: Float
    package let start: Float

    /// `slope · position + offset`, with the position in pixels.
    package init(slope: Point, offset: Double) {
        perColumn = Float(slope.x)
        perRow = Float(slope.y)
        start = Float(offset + (slope.x + slope.y) / 2)
    }

    /// One coordinate of where `map` sends a pixel, times `scale`, plus `offset`.
    package init(_ map: Transform, axis: Axis, scale: Double = 1, offset: Double = 0) {
        self.init(slope: Point(map.xAxis[axis], map.yAxis[axis]) * scale, offset: map.origin[axis] * scale + offset)
    }

    /// The value in column 0.
    package func value(inRow y: Int) -> Float { perRow * Float(y) + start }

    /// The columns of a row in which the value lies between the bounds.
    @inline(__always) package func columns(inRow y: Int, from lower: Float, to upper: Float) -> Columns {
        let base = value(inRow: y)
        if perColumn == 0 { return base >= lower && base <= upper ? .all : .none }
        guard lower <= upper else { return .none }
        let first = (lower - base) / perColumn
        let second = (upper - base) / perColumn
        // The bias makes truncation round down.
        @inline(__always) func floor(_ value: Float) -> Int { Int(Double(value.clamped(-1e6, 1e6)) + 2e6) &- 2_000_000 }
        return Columns(start: 0 &- floor(-min(first, second)), end: floor(max(first, second)) &+ 1)
    }

    @inline(__always) package func columns(inRow y: Int, within reach: Float) -> Columns {
        columns(inRow: y, from: -reach, to: reach)
    }

    /// The columns in which the value lies between the bounds in all rows of `area`.
    @inline(__always) package func columns(throughout area: PixelRect, from lower: Float, to upper: Float) -> Columns {
        columns(inRow: area.top, from: lower, to: upper).intersection(
            columns(inRow: area.bottom &- 1, from: lower, to: upper))
    }

    /// Columns that hold all in which the value lies between the bounds in some row of `area`.
    @inline(__always) package func columns(anywhereIn area: PixelRect, from lower: Float, to upper: Float) -> Columns {
        let drift = perRow * Float(area.height &- 1)
        return columns(inRow: area.top, from: lower - max(drift, 0), to: upper - min(drift, 0))
    }
}

/// A stretch of a row. `end` lies just outside it, and may lie before `start`.
package struct Columns {
    package var start: Int
    package var end: Int

    package static var all: Columns { Columns(start: -1 << 30, end: 1 << 30) }
    package static var none: Columns { Columns(start: 0, end: 0) }

    package init(start: Int, end: Int) {
        self.start = start
        self.end = end
    }

    package init(_ area: PixelRect) { self.init(start: area.left, end: area.right) }

    package var count: Int { end &- start }
    package var isEmpty: Bool { end <= start }

    package func intersection(_ other: Columns) -> Columns {
        Columns(start: max(start, other.start), end: min(end, other.end))
    }
}

extension Fingerprint {
    package mutating func add(_ first: Ramp, _ second: Ramp) {
        add(first.perColumn, second.perColumn)
        add(first.perRow, second.perRow)
        add(first.start, second.start)
    }
}
