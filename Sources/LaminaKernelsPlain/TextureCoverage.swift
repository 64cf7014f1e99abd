import LaminaGraphics
import LaminaKernels

/// Computes coverage by sampling a `TextureShape`, such as a blurred shadow.
struct TextureCoverage: Coverage {
    private let shape: TextureShape
    private let sampler: AlphaSampler
    private let last: SIMD2<Float>
    /// For a texture that is not rotated, the texel row and the weight of the next for each sampled row of the band.
    private let rowPositions: (indices: UnsafeMutableRawPointer, weights: UnsafeMutableRawPointer)
    /// A soft shadow is sampled only once every 2 to the power of this many rows, and interpolated in between.
    private let rowSpacingLog2: Int
    /// True if each pair of rows shares one value, which is enough for a faint shadow.
    private let pairsRows: Bool

    /// Chooses the sampling shortcuts so that each causes an error of less than one 8-bit level when the shadow is
    /// drawn at `alpha`. Every scan has to start in row `top`.
    @inline(__always) init(_ shape: TextureShape, alpha: Float, top: Int, scratch: ThreadScratch) {
        let step = max(abs(shape.across.perRow), abs(shape.down.perRow))
        pairsRows = step <= 0.2 && step * alpha <= 12
        rowSpacingLog2 = step > 0.2 ? 0 : pairsRows && step <= 0.16 ? 3 : 2
        self.shape = shape
        sampler = AlphaSampler(steps: SIMD2(shape.across.perColumn, shape.down.perColumn))
        last = SIMD2(Float(shape.texture.width - 1), Float(shape.texture.height - 1))
        rowPositions = (scratch.row(0, from: 0), scratch.row(1, from: 0))
        guard isAxisAligned else { return }
        for first in stride(from: 0, to: ThreadScratch.bandHeight >> rowSpacingLog2, by: 8) {
            let rows = Floats(columnsFrom: top >> rowSpacingLog2 &+ first) * Float(1 &<< rowSpacingLog2)
            let position = Self.fold(
                rows * shape.down.perRow + shape.down.start, last: last.y, stretch: shape.stretch.y)
            (rowPositions.indices + 4 &* first).pixels = cast(position.index)
            (rowPositions.weights + 4 &* first).pixels = cast(position.weight)
        }
    }

    @inline(__always) private var isAxisAligned: Bool { shape.across.perRow == 0 && shape.down.perColumn == 0 }

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        // A row is interpolated from sampled rows above and below it, which may extend further.
        let sampledArea = PixelRect(
            left: area.left, top: (area.top >> rowSpacingLog2) << rowSpacingLog2, right: area.right,
            bottom: ((area.bottom &- 1) >> rowSpacingLog2 &+ 1) << rowSpacingLog2 &+ 1)
        let area = rowSpacingLog2 == 0 ? area : sampledArea
        let end = last + shape.stretch + 0.5
        let middle = last / 2
        let touched = shape.across.columns(anywhereIn: area, from: -0.5, to: end.x).intersection(
            shape.down.columns(anywhereIn: area, from: -0.5, to: end.y))
        guard shape.stretch.x > 0 else { return (touched, .none) }
        let lower = middle + 0.25
        let upper = middle + shape.stretch - 0.25
        let even = shape.across.columns(throughout: area, from: lower.x, to: upper.x)
        if shape.down.perColumn == 0 { return (touched, even) }
        return (touched, even.intersection(shape.down.columns(throughout: area, from: lower.y, to: upper.y)))
    }

    /// Rows are equal where the texture is stretched.
    @inline(__always) func hasEqualRows(_ rows: Range<Int>) -> Bool {
        guard isAxisAligned else { return false }
        let upper = shape.down.value(inRow: (rows.lowerBound >> rowSpacingLog2) << rowSpacingLog2)
        let lower = shape.down.value(inRow: ((rows.upperBound &- 1) >> rowSpacingLog2 &+ 1) << rowSpacingLog2)
        return min(upper, lower) >= last.y / 2 && max(upper, lower) <= last.y / 2 + shape.stretch.y
    }

    @inline(__always) func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        scanColumn(at: x, rows: rows, skipsEmptyRows: true, body)
    }

    @inline(__always)
    func scanColumn(at x: Int, rows: Range<Int>, skipsEmptyRows: Bool, _ body: (Range<Int>, Words) -> Void) {
        let columns = Floats(columnsFrom: x)
        guard isAxisAligned else {
            return scan(rows, skipsEmptyRows: skipsEmptyRows, body) { sample(columns, row: $0) }
        }
        // Each row of texels is interpolated across once, and serves all the pixel rows near it.
        let across = Self.fold(
            columns * shape.across.perColumn + shape.across.start, last: last.x, stretch: shape.stretch.x)
        let rowSampler = sampler.rowSampler(of: shape.texture, across: across)
        var (index, upper, lower) = (-2, Words.zero, Words.zero)
        var offset = 0
        scan(rows, skipsEmptyRows: skipsEmptyRows, body) { _ in
            let next = Int(rowPositions.indices.load(fromByteOffset: offset, as: Int32.self))
            let weight = Pixels(repeating: rowPositions.weights.load(fromByteOffset: offset, as: UInt32.self))
            offset &+= 4
            if next != index {
                upper = next == index &+ 1 ? lower : rowSampler.alpha(inRow: next)
                lower = rowSampler.alpha(inRow: next &+ 1)
                index = next
            }
            return mix(upper, lower, by: cast(weight))
        }
    }

    /// Calls `sample` on each sampled row in order, and `body` on the rows that are interpolated from them.
    @inline(__always) private func scan(
        _ rows: Range<Int>, skipsEmptyRows: Bool, _ body: (Range<Int>, Words) -> Void, sample: (_ y: Int) -> Words
    ) {
        if rowSpacingLog2 == 0 {
            for y in rows { body(y..<y &+ 1, sample(y)) }
            return
        }
        let weightPerRow = UInt16(truncatingIfNeeded: 1 &<< (15 &- rowSpacingLog2))
        var y = rows.lowerBound
        var upper = sample((y >> rowSpacingLog2) << rowSpacingLog2)
        while y < rows.upperBound {
            let next = (y >> rowSpacingLog2 &+ 1) << rowSpacingLog2
            let lower = sample(next)
            let end = min(next, rows.upperBound)
            if skipsEmptyRows, (upper | lower).isZero { y = end }
            var weight = weight(y)
            if pairsRows {
                if y & 1 == 1, y < end {
                    body(y..<y &+ 1, mix(upper, lower, by: weight))
                    (y, weight) = (y &+ 1, weight &+ 2 &* weightPerRow)
                }
                while y &+ 1 < end {
                    body(y..<y &+ 2, mix(upper, lower, by: weight))
                    (y, weight) = (y &+ 2, weight &+ 2 &* weightPerRow)
                }
            }
            while y < end {
                body(y..<y &+ 1, mix(upper, lower, by: weight))
                (y, weight) = (y &+ 1, weight &+ weightPerRow)
            }
            upper = lower
        }
    }

    /// Returns the interpolation weight of the sampled row below row `y`.
    @inline(__always) private func weight(_ y: Int) -> Words {
        let halves = (pairsRows ? (y & ~1) &* 2 &+ 1 : y &* 2) & (2 &<< rowSpacingLog2 &- 1)
        return Words(repeating: UInt16(truncatingIfNeeded: halves &<< (14 &- rowSpacingLog2)))
    }

    @inline(__always) private func sample(_ columns: Floats, row y: Int) -> Words {
        let across = columns * shape.across.perColumn + shape.across.value(inRow: y)
        let down = columns * shape.down.perColumn + shape.down.value(inRow: y)
        return sampler.alpha(
            of: shape.texture, across: Self.fold(across, last: last.x, stretch: shape.stretch.x),
            down: Self.fold(down, last: last.y, stretch: shape.stretch.y))
    }

    /// Converts a stretched coordinate to a texel position. The whole stretched part maps to the middle of the texture.
    @inline(__always) private static func fold(_ position: Floats, last: Float, stretch: Float) -> TexelPosition {
        (position.atMost(last / 2) + (position - (last / 2 + stretch)).atLeast(0)).split(last: last)
    }
}
