import LaminaGraphics

/// A long run of pixels in one row that all take the same index, and so need neither dithering nor a search.
struct PixelRun {
    /// The number of pixels that are tested at once. No run is shorter.
    private static var blockSize: Int { 16 }

    let columns: Range<Int>
    /// The palette index of a flat colour, or nil if the pixels did not change.
    let index: Int?

    /// Finds a run near the start of `columns`. It may miss one that is less than two blocks long.
    @inline(__always) static func first(in columns: Range<Int>, of row: FrameRow, palette: Palette) -> PixelRun? {
        var x = columns.lowerBound
        while x &+ blockSize <= columns.upperBound {
            let color = Quad(pixel: row.new[x])
            var isUnchanged = Quad(repeating: -1)
            var isFlat = Quad(repeating: -1)
            for quad in 0..<blockSize / 4 {
                let pixels = Quad(at: row.new + (x &+ quad &* 4))
                let isSame = pixels.equals(Quad(at: row.old + (x &+ quad &* 4)))
                isUnchanged = isUnchanged.and(isSame)
                isFlat = isFlat.and(pixels.equals(color)).and(not: isSame)
            }
            if isUnchanged.bits == 15 { return unchanged(around: x, in: columns, of: row) }
            if isFlat.bits == 15, row.new[x] != 0, case let index = palette.exactIndex(of: row.new[x]), index >= 0 {
                return flat(index, around: x, in: columns, of: row)
            }
            x &+= blockSize
        }
        return nil
    }

    @inline(__always) private static func unchanged(around x: Int, in columns: Range<Int>, of row: FrameRow) -> PixelRun
    {
        var start = x
        while start > columns.lowerBound, row.new[start &- 1] == row.old[start &- 1] { start &-= 1 }
        let end = end(from: x &+ blockSize, limit: columns.upperBound) { x in
            Quad(at: row.new + x).equals(Quad(at: row.old + x))
        }
        return PixelRun(columns: start..<end, index: nil)
    }

    @inline(__always) private static func flat(_ index: Int, around x: Int, in columns: Range<Int>, of row: FrameRow)
        -> PixelRun
    {
        let color = row.new[x]
        var start = x
        while start > columns.lowerBound, row.new[start &- 1] == color, row.old[start &- 1] != color { start &-= 1 }
        let end = end(from: x &+ blockSize, limit: columns.upperBound) { x in
            Quad(at: row.new + x).equals(Quad(pixel: color)).and(not: Quad(at: row.old + x).equals(Quad(pixel: color)))
        }
        return PixelRun(columns: start..<end, index: index)
    }

    /// Returns the first column that fails a test, which gives the mask for four columns at once.
    @inline(__always) private static func end(from start: Int, limit: Int, while test: (Int) -> Quad) -> Int {
        var x = start
        while x < limit {
            let passed = test(x).bits
            guard passed == 15 else { return min(x &+ (~passed).trailingZeroBitCount, limit) }
            x &+= 4
        }
        return limit
    }
}
