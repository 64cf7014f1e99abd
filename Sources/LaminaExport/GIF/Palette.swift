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

/// A colour, or a difference of two, in whole levels. Separate registers are quicker here than one vector.
struct Levels {
    var red: Int32
    var green: Int32
    var blue: Int32

    init(red: Int32 = 0, green: Int32 = 0, blue: Int32 = 0) {
        self.red = red
        self.green = green
        self.blue = blue
    }

    init(pixel: UInt32) {
        self.init(red: Int32(pixel & 255), green: Int32(pixel >> 8 & 255), blue: Int32(pixel >> 16 & 255))
    }

    /// From three signed 16-bit lanes.
    init(packed: UInt64) {
        self.init(
            red: Int32(Int16(truncatingIfNeeded: packed)), green: Int32(Int16(truncatingIfNeeded: packed >> 16)),
            blue: Int32(Int16(truncatingIfNeeded: packed >> 32)))
    }

    var packed: UInt64 {
        func lane(_ level: Int32) -> UInt64 { UInt64(UInt16(truncatingIfNeeded: level)) }
        return lane(red) | lane(green) << 16 | lane(blue) << 32
    }

    @inline(__always) func combined(with other: Levels, _ combine: (Int32, Int32) -> Int32) -> Levels {
        Levels(red: combine(red, other.red), green: combine(green, other.green), blue: combine(blue, other.blue))
    }

    /// Squared.
    func distance(to pixel: UInt32) -> Int32 {
        let other = Levels(pixel: pixel)
        let reds = red &- other.red
        let greens = green &- other.green
        let blues = blue &- other.blue
        return reds &* reds &+ greens &* greens &+ blues &* blues
    }
}

/// The colours of one frame. An entry is a colour with its index in place of the alpha.
final class Palette: Sendable {
    /// One index is kept for transparency.
    static let capacity: Int = 255
    private static let tableSize: Int = 1024

    let colors: [UInt32]
    /// The entries of the colours that keep their exact value, by open addressing.
    private let exact: [UInt32]
    /// The cuts that made the other colours.
    private let tree: [ColorClusters.Cut]
    private let exactCount: Int
    /// The colours again, four to a vector, for searching them all.
    private let quads: [(red: Tone, green: Tone, blue: Tone)]

    /// The `exact` colours are never traded for a near one.
    init(exact: [UInt32], others: [UInt32] = [], tree: [ColorClusters.Cut] = []) {
        colors = exact + others
        self.tree = tree
        exactCount = exact.count
        var table = [UInt32](repeating: .max, count: Self.tableSize)
        for (index, color) in exact.enumerated() {
            var slot = Self.slot(of: color)
            while table[slot] != .max { slot = (slot + 1) % Self.tableSize }
            table[slot] = Self.entry(color, index: index)
        }
        self.exact = table
        let tones = (exact + others).map(Tone.init(pixel:))
        quads = stride(from: 0, to: tones.count, by: 4).map { start in
            func channel(_ lane: Int) -> Tone { Tone((0..<4).map { tones[min(start + $0, tones.count - 1)][lane] }) }
            return (channel(0), channel(1), channel(2))
        }
    }

    static func entry(_ color: UInt32, index: Int) -> UInt32 {
        color & 0xFF_FFFF | UInt32(truncatingIfNeeded: index) << 24
    }
    private static func slot(of color: UInt32) -> Int { Int((color &* 0x9E37_79B1) >> 22) }

    @inline(__always) func exactEntry(of color: UInt32) -> UInt32? {
        var slot = Self.slot(of: color)
        while case let entry = exact[slot], entry != .max {
            if (entry ^ color) << 8 == 0 { return entry }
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
        let red = Float(levels.red)
        let green = Float(levels.green)
        let blue = Float(levels.blue)
        // The index rides in the fraction, below the whole-numbered distance. A float holds both up to 65,536.
        var best = Tone(repeating: .infinity)
        var indices = Tone(0, 1, 2, 3) / 256
        for quad in quads {
            let reds = quad.red - red
            let greens = quad.green - green
            let blues = quad.blue - blue
            let squares: Tone = reds * reds + greens * greens
            let ranked: Tone = (squares + blues * blues) + indices
            best.replace(with: ranked, where: ranked .< best)
            indices += 4 / 256
        }
        let least = min(min(best.x, best.y), min(best.z, best.w))
        let index =
            least < 65_536
            ? min(Int(least * 256) & 255, colors.count - 1)
            : colors.indices.min { levels.distance(to: colors[$0]) < levels.distance(to: colors[$1]) } ?? 0
        return Self.entry(colors[index], index: index)
    }
}
