import LaminaGraphics
import LaminaKernels

/// The division of a shape's rows into an edge, a middle of constant coverage, and another edge. The middle and the
/// edge before it are whole vectors.
struct Sweep {
    /// The columns that may be covered.
    let touched: ColumnSpan
    /// The column at which the first vector starts.
    let start: Int
    /// It is empty, and lies at the end, if the rows have no such span.
    let middle: ColumnSpan
    let rows: Range<Int>
    let hasEqualRows: Bool

    /// Returns nil if the shape covers nothing in the area.
    @inline(__always) init?(_ shape: some Coverage, in area: PixelRect) {
        let spans = shape.spans(in: area)
        touched = spans.touched.intersection(ColumnSpan(area))
        guard !touched.isEmpty else { return nil }
        // In a long row, an extra vector costs less than vectors that straddle cache lines.
        start = touched.count >= 96 ? touched.start & ~7 : touched.start
        var middle = spans.uniform.intersection(touched)
        middle.start = start &+ (middle.start &- start &+ 7) & ~7
        middle.end = middle.start &+ middle.count & ~7
        self.middle = middle.count < 16 ? ColumnSpan(start: touched.end, end: touched.end) : middle
        rows = area.top..<area.bottom
        hasEqualRows = shape.hasEqualRows(rows)
    }

    /// The columns that the vectors span.
    @inline(__always) var columns: ColumnSpan { ColumnSpan(start: start, end: touched.end) }
    /// The rows whose coverage has to be computed.
    @inline(__always) var distinctRows: Range<Int> { hasEqualRows ? rows.lowerBound..<rows.lowerBound &+ 1 : rows }

    /// Returns the lanes of the vector at `x` that may be painted.
    @inline(__always) func laneMask(at x: Int) -> Words {
        Words(repeating: .max).keeping(from: touched.start &- x, to: touched.end &- x)
    }

    /// Calls `body` with the first column of each vector of the edges, and of the middle's first vector.
    @inline(__always) func forEachDistinctVector(_ body: (_ x: Int) -> Void) {
        var x = start
        while x < touched.end {
            body(x)
            x = x == middle.start ? middle.end : x &+ 8
        }
    }
}

/// A shape's coverage in one band, stored so that shapes and shaders need not be compiled in every combination.
struct CoverageTable {
    let sweep: Sweep
    private let origin: UnsafeMutableRawPointer
    private let rowStride: Int

    @inline(never) init?(_ shape: some Coverage, in area: PixelRect, scratch: ThreadScratch) {
        guard let sweep = Sweep(shape, in: area) else { return nil }
        let rowStride = sweep.hasEqualRows ? 0 : 4 &* scratch.coverages.stride
        let origin = UnsafeMutableRawPointer(scratch.coverages.base) - (area.top &* rowStride &+ 4 &* sweep.start)
        sweep.forEachDistinctVector { x in
            let laneMask = sweep.laneMask(at: x)
            shape.scanColumn(at: x, rows: sweep.distinctRows) { rows, coverage in
                for y in rows { (origin + (y &* rowStride &+ 4 &* x)).pixels = cast(coverage & laneMask) }
            }
        }
        self.sweep = sweep
        self.origin = origin
        self.rowStride = rowStride
    }

    /// Paints the shape row by row.
    @inline(never) func paint(on canvas: ThreadScratch.Canvas, with shader: some Shader) {
        var shader = shader
        let (start, middle, end) = (sweep.start, sweep.middle, sweep.touched.end)
        for y in sweep.rows {
            let line = canvas.address(0, y)
            let coverages = origin + y &* rowStride
            shader.begin(row: y)
            @inline(__always) func paintEdge(from start: Int, to end: Int) {
                for x in stride(from: start, to: end, by: 8) {
                    let coverage: Words = cast((coverages + 4 &* x).pixels)
                    if !coverage.isZero { shader.blend(into: line, at: x, coverage: coverage) }
                }
            }
            paintEdge(from: start, to: middle.start)
            guard !middle.isEmpty else { continue }
            let level = coverages.load(fromByteOffset: 4 &* middle.start, as: UInt16.self)
            shader.blend(into: line, from: middle.start, to: middle.end, level: level)
            paintEdge(from: middle.end, to: end)
        }
    }
}

extension ThreadScratch.Canvas {
    /// Paints a shape in one colour. An edge is only a few vectors wide, so scanning down it makes the longer inner
    /// loop, and per-column values are computed once.
    @inline(never) func paint(_ shape: some Coverage, color: UInt32, in area: PixelRect) {
        guard let sweep = Sweep(shape, in: area) else { return }
        let colors = Channels(color: color)
        sweep.forEachDistinctVector { x in
            guard x != sweep.middle.start, !sweep.hasEqualRows else {
                return paintRepeating(shape, color: color, at: x, of: sweep)
            }
            let laneMask = sweep.laneMask(at: x)
            shape.scanColumn(at: x, rows: sweep.rows) { rows, coverage in
                let scaled = colors.scaled(by: coverage & laneMask)
                for y in rows { address(x, y).pixels = scaled.over(address(x, y).pixels) }
            }
        }
    }

    /// Paints a vector whose coverage repeats: along the middle, down the rows, or both.
    @inline(__always) private func paintRepeating(_ shape: some Coverage, color: UInt32, at x: Int, of sweep: Sweep) {
        let end = x == sweep.middle.start ? sweep.middle.end : x &+ 8
        let laneMask = sweep.laneMask(at: x)
        shape.scanColumn(at: x, rows: sweep.distinctRows) { rows, coverage in
            guard !coverage.isZero else { return }
            let colors = Channels(color: color).scaled(by: coverage & laneMask)
            let rows = sweep.hasEqualRows ? sweep.rows : rows
            blend(colors, columns: ColumnSpan(start: x, end: end), rows: rows)
        }
    }

    /// Blends the same eight pixels into each vector of an area. If it is wider than one vector, they are all equal.
    @inline(__always) private func blend(_ colors: Channels, columns: ColumnSpan, rows: Range<Int>) {
        let (pixels, transmittance) = (colors.pixels, colors.transmittance)
        if columns.count > 8, transmittance.isZero {
            for y in rows { address(0, y).fill(with: pixels[0], from: columns.start, to: columns.end) }
            return
        }
        for y in rows {
            for x in stride(from: columns.start, to: columns.end, by: 8) {
                // No channel of a premultiplied colour exceeds its alpha, so no sum carries into the next byte.
                address(x, y).pixels = pixels &+ Channels(address(x, y).pixels).times(transmittance).pixels
            }
        }
    }
}
