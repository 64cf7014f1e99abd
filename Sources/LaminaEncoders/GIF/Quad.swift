internal import CVectors

/// Four pixels, distances or masks in one vector. A mask has all or none of a lane's bits set.
typealias Quad = SIMD4<Int32>

extension SIMD4 where Scalar == Int32 {
    /// The rank of index 0 at distance 0. A rank packs a squared distance above a 12-bit index, so the least rank
    /// identifies the nearest candidate. Ranks from this value up compare correctly as floats.
    @inline(__always) static var minRank: Int32 { 1 << 23 }
    /// A rank that is greater than that of any pair of colours.
    @inline(__always) static var maxRank: Int32 { 1 << 30 - 1 << 12 }

    @inline(__always) init(pixel: UInt32) { self.init(repeating: Int32(bitPattern: pixel)) }

    @inline(__always) init(at address: UnsafeRawPointer) { self = address.loadUnaligned(as: Quad.self) }

    @inline(__always) func store(at address: UnsafeMutableRawPointer) { address.storeBytes(of: self, as: Quad.self) }

    @inline(__always) func and(_ other: Quad) -> Quad { quad_and(self, other) }

    @inline(__always) func and(not other: Quad) -> Quad { quad_and(self, quad_xor(other, Quad(repeating: -1))) }

    @inline(__always) func or(_ other: Quad) -> Quad { quad_or(self, other) }

    @inline(__always) func equals(_ other: Quad) -> Quad { quad_equal(self, other) }

    @inline(__always) func exceeds(_ other: Quad) -> Quad { quad_greater(self, other) }

    @inline(__always) func shiftedLeft(by count: Int32) -> Quad { quad_shift_left(self, count) }

    @inline(__always) func shiftedRight(by count: Int32) -> Quad { quad_shift_right(self, count) }

    /// Takes `chosen` in the lanes that this mask has set, and `other` in the rest.
    @inline(__always) func selecting(_ chosen: Quad, else other: Quad) -> Quad {
        chosen.and(self).or(other.and(not: self))
    }

    /// One bit for each lane of a mask, with the first lane lowest.
    @inline(__always) var bits: Int { Int(quad_signs(self)) }

    /// These squared distances as the ranks of index 0.
    @inline(__always) var ranks: Quad { shiftedLeft(by: 12) &+ Quad(repeating: Quad.minRank) }

    /// Returns the lesser rank in each lane.
    @inline(__always) func lanewiseMin(_ other: Quad) -> Quad { quad_smaller(self, other) }

    /// The least of four ranks.
    @inline(__always) var minLane: Int32 {
        let two = lanewiseMin(Quad(self[2], self[3], self[0], self[1]))
        return two.lanewiseMin(Quad(two[1], two[0], two[3], two[2]))[0]
    }
}
