import LaminaGraphics

/// A linear function of a pixel's column and row (a plane equation), evaluated at the pixel's centre.
package struct LinearFunction: BitwiseCopyable {
    package let perColumn: Float
    package let perRow: Float
    package let start: Float

    /// Creates the function `slope · position + offset`, with the position in pixels.
    package init(slope: Point, offset: Double) {
        perColumn = Float(slope.x)
        perRow = Float(slope.y)
        start = Float(offset + (slope.x + slope.y) / 2)
    }

    /// Creates the function that gives one coordinate of a pixel under `map`, times `scale`, plus `offset`.
    package init(_ map: Transform, axis: Axis, scale: Double = 1, offset: Double = 0) {
        self.init(slope: Point(map.xAxis[axis], map.yAxis[axis]) * scale, offset: map.origin[axis] * scale + offset)
    }

    /// Returns the value in column 0 of a row.
    package func value(inRow y: Int) -> Float { perRow * Float(y) + start }

    /// Returns the columns of a row in which the value lies between the bounds.
    @inline(__always) package func columns(inRow y: Int, from lower: Float, to upper: Float) -> ColumnSpan {
        let base = value(inRow: y)
        if perColumn == 0 { return base >= lower && base <= upper ? .all : .none }
        guard lower <= upper else { return .none }
        let first = (lower - base) / perColumn
        let second = (upper - base) / perColumn
        // The bias makes truncation round down.
        @inline(__always) func floor(_ value: Float) -> Int { Int(Double(value.clamped(-1e6, 1e6)) + 2e6) &- 2_000_000 }
        return ColumnSpan(start: 0 &- floor(-min(first, second)), end: floor(max(first, second)) &+ 1)
    }

    @inline(__always) package func columns(inRow y: Int, within distance: Float) -> ColumnSpan {
        columns(inRow: y, from: -distance, to: distance)
    }

    /// Returns the columns in which the value lies between the bounds in every row of `area`.
    @inline(__always) package func columns(throughout area: PixelRect, from lower: Float, to upper: Float) -> ColumnSpan
    {
        columns(inRow: area.top, from: lower, to: upper).intersection(
            columns(inRow: area.bottom &- 1, from: lower, to: upper))
    }

    /// Returns a span that includes every column in which the value lies between the bounds in any row of `area`.
    @inline(__always) package func columns(anywhereIn area: PixelRect, from lower: Float, to upper: Float) -> ColumnSpan
    {
        let drift = perRow * Float(area.height &- 1)
        return columns(inRow: area.top, from: lower - max(drift, 0), to: upper - min(drift, 0))
    }
}

/// A range of pixel columns. `end` is exclusive, and may be less than `start` if the span is empty.
package struct ColumnSpan {
    package var start: Int
    package var end: Int

    package static var all: ColumnSpan { ColumnSpan(start: -1 << 30, end: 1 << 30) }
    package static var none: ColumnSpan { ColumnSpan(start: 0, end: 0) }

    package init(start: Int, end: Int) {
        self.start = start
        self.end = end
    }

    package init(_ area: PixelRect) { self.init(start: area.left, end: area.right) }

    package var count: Int { end &- start }
    package var isEmpty: Bool { end <= start }

    package func intersection(_ other: ColumnSpan) -> ColumnSpan {
        ColumnSpan(start: max(start, other.start), end: min(end, other.end))
    }
}

extension ContentHash {
    @inline(__always) package mutating func add(_ first: LinearFunction, _ second: LinearFunction) {
        add(first.perColumn, second.perColumn)
        add(first.perRow, second.perRow)
        add(first.start, second.start)
    }
}
