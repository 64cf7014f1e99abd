import LaminaGraphics

/// The colour table of one GIF frame.
final class Palette: Sendable {
    /// The maximum number of colours. One index is reserved for transparency.
    static let capacity: Int = 255
    private static var tableSize: Int { 4096 }

    let colors: [UInt32]
    /// The mean squared distance from the colours that the palette was fitted to.
    let error: Float
    /// An open-addressing hash table of the colours that are reproduced exactly. Each slot packs a colour above its
    /// index plus one.
    private let exact: PixelBuffer<UInt32> = PixelBuffer(width: Palette.tableSize, height: 1)
    /// The colours, scaled for ranking. The last one is repeated to fill the last pair.
    private let quadPairs: [(ColorQuad, ColorQuad)]

    /// Creates a palette. The `exact` colours are never replaced by an approximation.
    init(exact: [UInt32], others: [UInt32] = [], error: Float = 0) {
        let colors = exact + others
        self.colors = colors
        self.error = error
        let table = self.exact.row(0)
        for (index, color) in exact.enumerated() {
            var slot = Self.slot(of: color)
            while table[slot] != 0 { slot = (slot + 1) % Self.tableSize }
            table[slot] = color << 8 | UInt32(index + 1)
        }
        func quad(from start: Int) -> ColorQuad {
            let indices = Quad(0, 1, 2, 3) &+ Int32(start)
            return ColorQuad(pixels: Self.pixels(at: indices, of: colors)).scaledForRanking
        }
        quadPairs = stride(from: 0, to: colors.count, by: 8).map { (quad(from: $0), quad(from: $0 + 4)) }
    }

    /// Returns the index of a colour that is reproduced exactly, or -1 for any other colour.
    @inline(__always) func exactIndex(of color: UInt32) -> Int {
        var slot = Self.slot(of: color)
        // The loop has one condition, which is seldom true, because a branch on the result would be unpredictable.
        while _slowPath(min(exact.base[slot], (exact.base[slot] ^ color << 8) >> 8) != 0) {
            slot = (slot &+ 1) & (Self.tableSize - 1)
        }
        return Int(exact.base[slot] & 255) &- 1
    }

    /// Returns the nearest colour among every eighth index, for each of the eight remainders. Similar colours tend to
    /// have neighbouring indices, so these are close to the eight nearest. The palette must not be empty.
    func candidates(near color: UInt32) -> (CandidateQuad, CandidateQuad) {
        let target = ColorQuad(pixels: Quad(pixel: color)).scaledForRanking
        var best = (Quad(repeating: Quad.maxRank), Quad(repeating: Quad.maxRank))
        var start = Quad(repeating: Quad.minRank)
        for pair in quadPairs {
            best.0 = best.0.lanewiseMin((pair.0 - target).squaredLengths &+ start)
            best.1 = best.1.lanewiseMin((pair.1 - target).squaredLengths &+ start)
            start &+= Quad(repeating: 8)
        }
        return (candidates(ranked: best.0 &+ Quad(0, 1, 2, 3)), candidates(ranked: best.1 &+ Quad(4, 5, 6, 7)))
    }

    /// Returns the squared distance to the nearest colour. The palette must not be empty.
    func squaredDistance(to color: UInt32) -> Int32 {
        let target = ColorQuad(pixels: Quad(pixel: color)).scaledForRanking
        let (first, second) = candidates(near: color)
        return (first.ranks(for: target).lanewiseMin(second.ranks(for: target)).minLane - Quad.minRank) >> 12
    }

    @inline(__always) private func candidates(ranked ranks: Quad) -> CandidateQuad {
        let indices = ranks.and(Quad(repeating: 4095))
        let last = Quad(repeating: Int32(truncatingIfNeeded: colors.count &- 1))
        let validIndices = indices.exceeds(last).selecting(last, else: indices)
        return CandidateQuad(pixels: Self.pixels(at: validIndices, of: colors), numbers: validIndices)
    }

    @inline(__always) private static func pixels(at indices: Quad, of colors: [UInt32]) -> Quad {
        @inline(__always) func pixel(_ lane: Int) -> Int32 {
            Int32(bitPattern: colors[min(Int(indices[lane]), colors.count &- 1)])
        }
        return Quad(pixel(0), pixel(1), pixel(2), pixel(3))
    }

    @inline(__always) private static func slot(of color: UInt32) -> Int { Int((color &* 0x9E37_79B1) >> 20) }
}
