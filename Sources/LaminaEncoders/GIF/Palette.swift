import LaminaGraphics

/// Red, green and blue from 0 to 255. The fourth lane is 0, or a weight during quantisation.
typealias QuantizerColor = SIMD4<Float>

extension SIMD4 where Scalar == Float {
    init(pixel: UInt32) { self.init(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), 0) }

    var pixel: UInt32 {
        func byte(_ value: Float) -> UInt32 { UInt32(truncatingIfNeeded: Int32(value.clamped(0, 255) + 0.5)) }
        return byte(x) | byte(y) << 8 | byte(z) << 16 | 0xFF00_0000
    }
}

/// The colour table of one GIF frame. An "entry" is a colour with its index in place of the alpha.
final class Palette: Sendable {
    /// The maximum number of colours. One index is reserved for transparency.
    static let capacity: Int = 255
    private static var tableSize: Int { 4096 }

    let colors: [UInt32]
    /// The mean squared distance from the colours that the palette was fitted to.
    let error: Float
    /// An open-addressing hash table of the entries whose colours are reproduced exactly. They are stored with their
    /// bits inverted.
    private let exact: PixelBuffer<UInt32> = PixelBuffer(width: Palette.tableSize, height: 1)
    /// The k-d tree that produced the remaining colours.
    private let tree: [PaletteQuantizer.TreeNode]
    private let exactCount: Int
    /// The colours packed four to a vector, for exhaustive search.
    private let quads: [CandidateQuad]

    /// Creates a palette. The `exact` colours are never replaced by an approximation.
    init(exact: [UInt32], others: [UInt32] = [], tree: [PaletteQuantizer.TreeNode] = [], error: Float = 0) {
        self.error = error
        colors = exact + others
        self.tree = tree
        exactCount = exact.count
        let table = self.exact.row(0)
        for (index, color) in exact.enumerated() {
            var slot = Self.slot(of: color)
            while table[slot] != 0 { slot = (slot + 1) % Self.tableSize }
            table[slot] = ~Self.entry(color, index: index)
        }
        let all = (exact + others).map(Int32.init(bitPattern:))
        quads = stride(from: 0, to: all.count, by: 4).map { start in
            func color(_ lane: Int) -> Int32 { all[min(start + lane, all.count - 1)] }
            return CandidateQuad(color(0), color(1), color(2), color(3))
        }
    }

    static func entry(_ color: UInt32, index: Int) -> UInt32 {
        color & 0xFF_FFFF | UInt32(truncatingIfNeeded: index) << 24
    }
    private static func slot(of color: UInt32) -> Int { Int((color &* 0x9E37_79B1) >> 20) }

    @inline(__always) func exactEntry(of color: UInt32) -> UInt32? {
        var slot = Self.slot(of: color)
        while case let entry = ~exact.base[slot], entry != .max {
            if entry | 0xFF00_0000 == color { return entry }
            slot = (slot &+ 1) & (Self.tableSize - 1)
        }
        return nil
    }

    /// Finds a nearby entry in the k-d tree, falling back to an exhaustive search if its squared distance exceeds
    /// `maxDistance`.
    @inline(__always) func nearEntry(to target: ColorVector, maxDistance: Int32) -> UInt32 {
        guard !tree.isEmpty else { return nearestEntry(to: target) }
        let packed = target.packed
        var node = tree[0]
        while node.firstChild != 0 {
            let isAbove = Int16(truncatingIfNeeded: packed &>> UInt64(node.shift)) > node.level
            node = tree[Int(node.firstChild) &+ (isAbove ? 1 : 0)]
        }
        let index = exactCount &+ Int(node.level)
        return target.distance(to: colors[index]) <= maxDistance
            ? Self.entry(colors[index], index: index) : nearestEntry(to: target)
    }

    @inline(never) private func nearestEntry(to target: ColorVector) -> UInt32 {
        var best = CandidateQuad(repeating: CandidateQuad.maxRank)
        var indices = CandidateQuad(0, 1, 2, 3) &+ CandidateQuad(repeating: CandidateQuad.minRank)
        for quad in quads {
            best = best.lanewiseMin(target.distances(to: quad).ranked(indices))
            indices &+= CandidateQuad(repeating: 4)
        }
        let index = Int(best.minLane & 4095)
        return Self.entry(colors[index], index: index)
    }
}
