import LaminaGraphics

/// Red, green and blue from 0 to 255, and a lane that stays 0.
typealias Tone = SIMD4<Float>

extension SIMD4 where Scalar == Float {
    init(pixel: UInt32) { self.init(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), 0) }

    var pixel: UInt32 {
        func byte(_ value: Float) -> UInt32 { UInt32(truncatingIfNeeded: Int32(value.clamped(0, 255) + 0.5)) }
        return byte(x) | byte(y) << 8 | byte(z) << 16 | 0xFF00_0000
    }
}

/// The colours of one frame. An entry is a colour with its index in place of the alpha.
final class Palette: Sendable {
    /// One index is kept for transparency.
    static let capacity: Int = 255
    private static var tableSize: Int { 4096 }

    let colors: [UInt32]
    /// The mean squared distance from the colours that it was fitted to.
    let error: Float
    /// The entries of the colours that keep their exact value, by open addressing, with their bits flipped.
    private let exact: Plane<UInt32> = Plane(width: Palette.tableSize, height: 1)
    /// The cuts that made the other colours.
    private let tree: [ColorClusters.Cut]
    private let exactCount: Int
    /// The colours again, four to a vector, for searching them all.
    private let quads: [Quad]

    /// The `exact` colours are never traded for a near one.
    init(exact: [UInt32], others: [UInt32] = [], tree: [ColorClusters.Cut] = [], error: Float = 0) {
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
            return Quad(color(0), color(1), color(2), color(3))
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

    /// Follows the cuts, and searches all colours only if that leads further off than `enough`, squared.
    @inline(__always) func nearEntry(to levels: Levels, enough: Int32) -> UInt32 {
        guard !tree.isEmpty else { return nearestEntry(to: levels) }
        let packed = levels.packed
        var cut = tree[0]
        while cut.below != 0 {
            let isAbove = Int16(truncatingIfNeeded: packed &>> UInt64(cut.shift)) > cut.level
            cut = tree[Int(cut.below) &+ (isAbove ? 1 : 0)]
        }
        let index = exactCount &+ Int(cut.level)
        return levels.distance(to: colors[index]) <= enough
            ? Self.entry(colors[index], index: index) : nearestEntry(to: levels)
    }

    @inline(never) private func nearestEntry(to levels: Levels) -> UInt32 {
        var best = Quad(repeating: Quad.lastRank)
        var indices = Quad(0, 1, 2, 3) &+ Quad(repeating: Quad.firstRank)
        for quad in quads {
            best = best.lesser(levels.distances(to: quad).ranked(indices))
            indices &+= Quad(repeating: 4)
        }
        let index = Int(best.least & 4095)
        return Self.entry(colors[index], index: index)
    }
}
