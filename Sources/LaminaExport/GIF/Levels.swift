internal import CVectors

/// A colour, or a difference of two: red, blue and green in the first three lanes of one vector.
struct Levels {
    private let lanes: SIMD8<Int16>

    @inline(__always) private init(lanes: SIMD8<Int16>) { self.lanes = lanes }

    @inline(__always) init(packed: UInt64) { lanes = unsafeBitCast(SIMD2(packed, 0), to: SIMD8<Int16>.self) }

    @inline(__always) init(pixel: UInt32) { self.init(packed: (UInt64(pixel) | UInt64(pixel) << 24) & 0xFF_00FF_00FF) }

    @inline(__always) var packed: UInt64 { unsafeBitCast(lanes, to: SIMD2<UInt64>.self)[0] }

    @inline(__always) static func + (left: Levels, right: Levels) -> Levels { Levels(lanes: left.lanes &+ right.lanes) }

    @inline(__always) static func - (left: Levels, right: Levels) -> Levels { Levels(lanes: left.lanes &- right.lanes) }

    @inline(__always) static func * (left: Levels, factor: Int16) -> Levels {
        Levels(lanes: left.lanes &* SIMD8(repeating: factor))
    }

    @inline(__always) static func >> (left: Levels, count: Int32) -> Levels {
        Levels(lanes: shorts_shift_right(left.lanes, count))
    }

    @inline(__always) func clamped(_ least: Int16, _ most: Int16) -> Levels {
        Levels(lanes: shorts_clamp(lanes, SIMD8(repeating: least), SIMD8(repeating: most)))
    }

    /// Squared.
    @inline(__always) func distance(to pixel: UInt32) -> Int32 {
        let squares = shorts_squares((self - Levels(pixel: pixel)).lanes)
        return squares[0] &+ squares[1]
    }

    /// Squared, to each of four pixels.
    @inline(__always) func distances(to pixels: Quad) -> Quad {
        func halves(_ quad: Quad) -> SIMD8<Int16> { unsafeBitCast(quad, to: SIMD8<Int16>.self) }
        let own = unsafeBitCast(lanes, to: Quad.self)
        let redAndBlue = halves(quad_and(pixels, Quad(repeating: 0xFF_00FF))) &- halves(Quad(repeating: own[0]))
        let shifted = unsafeBitCast(shorts_shift_right(halves(pixels), 8), to: Quad.self)
        let green = halves(quad_and(shifted, Quad(repeating: 0xFF))) &- halves(Quad(repeating: own[1]))
        return shorts_squares(redAndBlue) &+ shorts_squares(green)
    }
}

/// Four candidates at once. A rank is a distance above a number of 12 bits, so the least rank names the nearest.
typealias Quad = SIMD4<Int32>

extension SIMD4 where Scalar == Int32 {
    /// The rank of number 0 at no distance. From here on, ranks compare as floats do.
    @inline(__always) static var firstRank: Int32 { 1 << 23 }
    /// Further off than any two colours.
    @inline(__always) static var lastRank: Int32 { 1 << 30 }

    /// `numbers` are ranks at no distance.
    @inline(__always) func ranked(_ numbers: Quad) -> Quad { quad_shift_left(self, 12) &+ numbers }

    @inline(__always) func joined(with other: Quad) -> Quad { quad_or(self, other) }

    @inline(__always) func lesser(_ other: Quad) -> Quad { quad_smaller(self, other) }

    @inline(__always) var least: Int32 {
        let two = lesser(Quad(self[2], self[3], self[0], self[1]))
        return two.lesser(Quad(two[1], two[0], two[3], two[2]))[0]
    }
}
