internal import CVectors

/// A colour or a difference of colours as 16-bit integers, with red, blue and green in the first three lanes of a SIMD
/// vector.
struct ColorVector {
    private let lanes: SIMD8<Int16>

    @inline(__always) private init(lanes: SIMD8<Int16>) { self.lanes = lanes }

    @inline(__always) init(packed: UInt64) { lanes = unsafeBitCast(SIMD2(packed, 0), to: SIMD8<Int16>.self) }

    @inline(__always) init(pixel: UInt32) { self.init(packed: (UInt64(pixel) | UInt64(pixel) << 24) & 0xFF_00FF_00FF) }

    @inline(__always) var packed: UInt64 { unsafeBitCast(lanes, to: SIMD2<UInt64>.self)[0] }

    @inline(__always) static func + (left: ColorVector, right: ColorVector) -> ColorVector {
        ColorVector(lanes: left.lanes &+ right.lanes)
    }

    @inline(__always) static func - (left: ColorVector, right: ColorVector) -> ColorVector {
        ColorVector(lanes: left.lanes &- right.lanes)
    }

    @inline(__always) static func * (left: ColorVector, factor: Int16) -> ColorVector {
        ColorVector(lanes: left.lanes &* SIMD8(repeating: factor))
    }

    @inline(__always) static func >> (left: ColorVector, count: Int32) -> ColorVector {
        ColorVector(lanes: shorts_shift_right(left.lanes, count))
    }

    @inline(__always) func clamped(_ minimum: Int16, _ maximum: Int16) -> ColorVector {
        ColorVector(lanes: shorts_clamp(lanes, SIMD8(repeating: minimum), SIMD8(repeating: maximum)))
    }

    /// Returns the squared distance to `pixel`.
    @inline(__always) func distance(to pixel: UInt32) -> Int32 {
        let squares = shorts_squares((self - ColorVector(pixel: pixel)).lanes)
        return squares[0] &+ squares[1]
    }

    /// Returns the squared distance to each of four pixels.
    @inline(__always) func distances(to pixels: CandidateQuad) -> CandidateQuad {
        func halves(_ quad: CandidateQuad) -> SIMD8<Int16> { unsafeBitCast(quad, to: SIMD8<Int16>.self) }
        let channelPairs = unsafeBitCast(lanes, to: CandidateQuad.self)
        let redAndBlue =
            halves(quad_and(pixels, CandidateQuad(repeating: 0xFF_00FF)))
            &- halves(CandidateQuad(repeating: channelPairs[0]))
        let shifted = unsafeBitCast(shorts_shift_right(halves(pixels), 8), to: CandidateQuad.self)
        let green =
            halves(quad_and(shifted, CandidateQuad(repeating: 0xFF)))
            &- halves(CandidateQuad(repeating: channelPairs[1]))
        return shorts_squares(redAndBlue) &+ shorts_squares(green)
    }
}

/// Four candidates that are compared at once. A rank packs a distance above a 12-bit index, so the minimum rank
/// identifies the nearest candidate.
typealias CandidateQuad = SIMD4<Int32>

extension SIMD4 where Scalar == Int32 {
    /// The rank of index 0 at distance 0. Ranks from this value up compare correctly as floats.
    @inline(__always) static var minRank: Int32 { 1 << 23 }
    /// A rank that is greater than that of any pair of colours.
    @inline(__always) static var maxRank: Int32 { 1 << 30 }

    /// Converts these distances to ranks. `numbers` holds each candidate's rank at distance 0.
    @inline(__always) func ranked(_ numbers: CandidateQuad) -> CandidateQuad { quad_shift_left(self, 12) &+ numbers }

    @inline(__always) func bitwiseOr(with other: CandidateQuad) -> CandidateQuad { quad_or(self, other) }

    @inline(__always) func lanewiseMin(_ other: CandidateQuad) -> CandidateQuad { quad_smaller(self, other) }

    @inline(__always) var minLane: Int32 {
        let two = lanewiseMin(CandidateQuad(self[2], self[3], self[0], self[1]))
        return two.lanewiseMin(CandidateQuad(two[1], two[0], two[3], two[2]))[0]
    }
}
