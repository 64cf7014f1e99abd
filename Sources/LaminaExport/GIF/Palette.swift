import LaminaGraphics

/// Red, green and blue from 0 to 255, and a lane that stays 0.
typealias Tone = SIMD4<Float>

extension SIMD4 where Scalar == Float {
    init(pixel: UInt32) { self.init(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), 0) }

    var pixel: UInt32 {
        func byte(_ value: Float) -> UInt32 { UInt32(truncatingIfNeeded: Int32(value.clamped(0, 255) + 0.5)) }
        return byte(x) | byte(y) << 8 | byte(z) << 16 | 0xFF00_0000
    }

    var squaredLength: Float {
        let squares = self * self
        return squares.x + squares.y + squares.z
    }
}

/// The colours of one frame.
final class Palette: Sendable {
    /// One index is kept for transparency.
    static let capacity: Int = 255
    private static let tableSize: Int = 2048

    let colors: [UInt32]
    let tones: [Tone]
    /// The colours that keep their exact value, by open addressing. The index takes the place of the alpha.
    private let exact: [UInt32]

    /// The first `exactCount` colours are never traded for a near one.
    init(colors: [UInt32], exactCount: Int) {
        self.colors = colors
        tones = colors.map(Tone.init(pixel:))
        var exact = [UInt32](repeating: .max, count: Self.tableSize)
        for (index, color) in colors.prefix(exactCount).enumerated() {
            var slot = Self.slot(of: color)
            while exact[slot] != .max { slot = (slot + 1) % Self.tableSize }
            exact[slot] = color & 0xFF_FFFF | UInt32(index) << 24
        }
        self.exact = exact
    }

    private static func slot(of color: UInt32) -> Int { Int((color &* 0x9E37_79B1) >> 21) }

    func exactIndex(of color: UInt32) -> Int? {
        var slot = Self.slot(of: color)
        while case let entry = exact[slot], entry != .max {
            if (entry ^ color) << 8 == 0 { return Int(entry >> 24) }
            slot = (slot &+ 1) & (Self.tableSize - 1)
        }
        return nil
    }

    func nearestIndex(to tone: Tone) -> Int {
        var best = (index: 0, distance: Float.infinity)
        for (index, candidate) in tones.enumerated() {
            let distance = (candidate - tone).squaredLength
            if distance < best.distance { best = (index, distance) }
        }
        return best.index
    }
}
