// This folder is compiled twice: as it is, and for AVX2 through the symbolic links in LaminaKernelsAVX2. Only this file
// may differ between the two. Many of the standard library's SIMD operations compile to scalar loops, so the kernels
// use these instead.

internal import CVectors

typealias Floats = SIMD8<Float>
typealias Integers = SIMD8<Int32>
typealias Pixels = SIMD8<UInt32>
/// Two 16-bit lanes for each of eight pixels.
typealias Words = SIMD16<UInt16>

#if AVX2
    let instructionSet: String = "AVX2"
    /// True if permuting lanes by index is a single instruction, and so faster than loading each lane separately.
    @inline(__always) var hasFastPermute: Bool { true }
#else
    let instructionSet: String = "plain"
    @inline(__always) var hasFastPermute: Bool { false }
#endif

@inline(__always) func cast<From: SIMD, To: SIMD>(_ vector: From) -> To { unsafeBitCast(vector, to: To.self) }

extension UnsafeRawPointer {
    @inline(__always) var pixels: Pixels { loadUnaligned(as: Pixels.self) }

    /// Prefetches the cache line at this address, which need not be valid.
    @inline(__always) func prefetch() { memory_prefetch(self) }

    /// Loads the four bytes at each offset.
    @inline(__always) func gather(_ offsets: Integers) -> Pixels {
        @inline(__always) func lane(_ index: Int) -> UInt32 {
            loadUnaligned(fromByteOffset: offsets.offset(index), as: UInt32.self)
        }
        return Pixels(lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7))
    }

    /// Loads the four bytes at each offset, and the four after them.
    @inline(__always) func gatherPairs(_ offsets: Integers) -> (Pixels, Pixels) { gatherPairs { offsets.offset($0) } }

    /// Like `gatherPairs(_:)`, but reads the offsets from memory, which is faster than extracting them from a vector.
    @inline(__always) func gatherPairs(offsetsAt offsets: UnsafeRawPointer) -> (Pixels, Pixels) {
        gatherPairs { Int(offsets.load(fromByteOffset: 4 &* $0, as: UInt32.self)) }
    }

    @inline(__always) private func gatherPairs(_ offset: (Int) -> Int) -> (Pixels, Pixels) {
        @inline(__always) func lane(_ index: Int) -> UInt64 {
            loadUnaligned(fromByteOffset: offset(index), as: UInt64.self)
        }
        // With this order, the shuffles below never cross the middle of a vector.
        let low = (cast(SIMD4(lane(0), lane(1), lane(4), lane(5))) as Pixels).settled
        let high = (cast(SIMD4(lane(2), lane(3), lane(6), lane(7))) as Pixels).settled
        return (
            Pixels(low[0], low[2], high[0], high[2], low[4], low[6], high[4], high[6]),
            Pixels(low[1], low[3], high[1], high[3], low[5], low[7], high[5], high[7])
        )
    }
}

extension SIMD8 where Scalar == Int32 {
    /// Extracts a non-negative lane. Lanes are moved out of the vector two at a time.
    @inline(__always) fileprivate func offset(_ index: Int) -> Int {
        let pair = (cast(self) as SIMD4<UInt64>)[index / 2]
        return Int(truncatingIfNeeded: index % 2 == 0 ? pair & 0xFFFF_FFFF : pair >> 32)
    }
}

extension SIMD4 where Scalar == UInt32 {
    /// Uses these sixteen bytes as a lookup table for each byte of `indices`, which must be from 0 to 15.
    @inline(__always) func bytes(at indices: Pixels) -> Pixels {
        #if AVX2
            cast(avx_pick_bytes(cast(Pixels(lowHalf: self, highHalf: self)), cast(indices)))
        #elseif arch(wasm32)
            cast(wasm_pick_bytes(cast(Pixels(lowHalf: self, highHalf: self)), cast(indices)))
        #else
            cast((cast(self) as SIMD16<UInt8>)[cast(indices) as SIMD32<UInt8>])
        #endif
    }
}

extension UnsafeMutableRawPointer {
    @inline(__always) var pixels: Pixels {
        get { loadUnaligned(as: Pixels.self) }
        nonmutating set { storeBytes(of: newValue, as: Pixels.self) }
    }

    @inline(__always) var fourPixels: SIMD4<UInt32> {
        get { loadUnaligned(as: SIMD4<UInt32>.self) }
        nonmutating set { storeBytes(of: newValue, as: SIMD4<UInt32>.self) }
    }

    /// Sets a span of this row, at least eight pixels long, to one colour.
    @inline(__always) func fill(with color: UInt32, from start: Int, to end: Int) {
        let pixels = Pixels(repeating: color)
        var x = start
        while x &+ 32 < end {
            for offset in 0..<4 { (self + 4 &* (x &+ 8 &* offset)).pixels = pixels }
            x &+= 32
        }
        for x in stride(from: x, to: end &- 8, by: 8) { (self + 4 &* x).pixels = pixels }
        // The last vector may overlap the previous one, so that no pixels have to be read.
        (self + 4 &* (end &- 8)).pixels = pixels
    }
}

/// Returns the even lanes of both vectors, and their odd lanes.
@inline(__always) func deinterleave(_ low: Pixels, _ high: Pixels) -> (Pixels, Pixels) {
    (
        Pixels(low[0], low[2], low[4], low[6], high[0], high[2], high[4], high[6]),
        Pixels(low[1], low[3], low[5], low[7], high[1], high[3], high[5], high[7])
    )
}

extension SIMD8 where Scalar == Float {
    /// Creates the column numbers `x` to `x + 7`.
    @inline(__always) init(columnsFrom x: Int) {
        #if AVX2
            self = avx_floats(Integers(0, 1, 2, 3, 4, 5, 6, 7) &+ Int32(truncatingIfNeeded: x))
        #else
            self = Floats(0, 1, 2, 3, 4, 5, 6, 7) + Float(x)
        #endif
    }

    /// Converts integers from 0 to 2²³ to floats.
    @inline(__always) init(whole: Pixels) { self = (cast(whole | 0x4B00_0000) as Floats) - 8_388_608 }

    @inline(__always) var magnitude: Floats { cast((cast(self) as Pixels) & 0x7FFF_FFFF) }

    /// Returns the lane-wise maximum. A NaN is replaced by the bound.
    @inline(__always) func atLeast(_ bound: Floats) -> Floats {
        #if AVX2
            avx_larger(self, bound)
        #elseif arch(wasm32)
            wasm_larger(bound, self)
        #else
            bound.replacing(with: self, where: self .> bound)
        #endif
    }

    @inline(__always) func atMost(_ bound: Floats) -> Floats {
        #if AVX2
            avx_smaller(self, bound)
        #elseif arch(wasm32)
            wasm_smaller(bound, self)
        #else
            bound.replacing(with: self, where: self .< bound)
        #endif
    }

    @inline(__always) func atLeast(_ bound: Float) -> Floats { atLeast(Floats(repeating: bound)) }
    @inline(__always) func atMost(_ bound: Float) -> Floats { atMost(Floats(repeating: bound)) }

    /// The lanes rounded to the nearest integers, for values from 0 to 2²³. Adding 2²³ leaves the result in the low
    /// bits.
    @inline(__always) var nearest: Pixels {
        #if AVX2
            cast(avx_nearest(self))
        #else
            (cast(self + 8_388_608) as Pixels) & 0x7F_FFFF
        #endif
    }

    /// A bit mask of the lanes whose sign bit is set.
    @inline(__always) var signs: UInt32 {
        #if AVX2
            UInt32(truncatingIfNeeded: avx_signs(self))
        #elseif arch(wasm32)
            UInt32(truncatingIfNeeded: wasm_signs(self))
        #else
            (0..<8).reduce(0) { $0 | (self[$1].bitPattern >> 31) << UInt32($1) }
        #endif
    }

    @inline(__always) var minLane: Float { folded { $0.atMost($1) } }
    @inline(__always) var maxLane: Float { folded { $0.atLeast($1) } }

    @inline(__always) private func folded(_ join: (Floats, Floats) -> Floats) -> Float {
        let four = join(self, Floats(lowHalf: highHalf, highHalf: lowHalf))
        let two = join(four, Floats(four[2], four[3], four[0], four[1], four[6], four[7], four[4], four[5]))
        return join(two, Floats(two[1], two[0], two[3], two[2], two[5], two[4], two[7], two[6]))[0]
    }

    @inline(__always) var root: Floats {
        #if AVX2
            avx_root(self)
        #elseif arch(wasm32)
            wasm_root(self)
        #elseif arch(x86_64)
            Floats(lowHalf: sse_root(lowHalf), highHalf: sse_root(highHalf))
        #else
            squareRoot()
        #endif
    }
}

extension SIMD8 where Scalar == UInt32 {
    @inline(__always) var isZero: Bool {
        #if AVX2
            return avx_is_zero(cast(self)) != 0
        #elseif arch(wasm32)
            return wasm_is_zero(cast(self)) != 0
        #else
            let quarters: SIMD4<UInt64> = cast(self)
            return quarters[0] | quarters[1] | quarters[2] | quarters[3] == 0
        #endif
    }

    @inline(__always) fileprivate var settled: Pixels {
        #if AVX2
            cast(avx_settled(cast(self)))
        #else
            self
        #endif
    }

    /// Each lane's low half in both of its halves.
    @inline(__always) var doubled: Words {
        #if AVX2 || arch(wasm32)
            shuffled(
                Pixels(
                    0x0100_0100, 0x0504_0504, 0x0908_0908, 0x0D0C_0D0C, 0x0100_0100, 0x0504_0504, 0x0908_0908,
                    0x0D0C_0D0C))
        #else
            cast(self & 0xFFFF | self &<< 16)
        #endif
    }

    /// Each lane's high half in both of its halves.
    @inline(__always) var highDoubled: Words {
        #if AVX2 || arch(wasm32)
            shuffled(
                Pixels(
                    0x0302_0302, 0x0706_0706, 0x0B0A_0B0A, 0x0F0E_0F0E, 0x0302_0302, 0x0706_0706, 0x0B0A_0B0A,
                    0x0F0E_0F0E))
        #else
            cast(self &>> 16 | self & 0xFFFF_0000)
        #endif
    }

    /// Each lane's first byte, times 256, in both of its halves.
    @inline(__always) var firstBytesRaised: Words {
        #if AVX2 || arch(wasm32)
            shuffled(
                Pixels(
                    0x0080_0080, 0x0480_0480, 0x0880_0880, 0x0C80_0C80, 0x0080_0080, 0x0480_0480, 0x0880_0880,
                    0x0C80_0C80))
        #else
            doubled &<< 8
        #endif
    }

    /// Each lane's third byte in all four of its bytes.
    @inline(__always) var thirdBytes: Words {
        #if AVX2 || arch(wasm32)
            shuffled(
                Pixels(
                    0x0202_0202, 0x0606_0606, 0x0A0A_0A0A, 0x0E0E_0E0E, 0x0202_0202, 0x0606_0606, 0x0A0A_0A0A,
                    0x0E0E_0E0E))
        #else
            highDoubled &* 257
        #endif
    }

    #if AVX2
        @inline(__always) private func shuffled(_ order: Pixels) -> Words {
            cast(avx_pick_bytes(cast(self), cast(order)))
        }
    #elseif arch(wasm32)
        @inline(__always) private func shuffled(_ order: Pixels) -> Words {
            cast(wasm_pick_bytes(cast(self), cast(order)))
        }
    #endif

    /// Permutes the lanes. The indices are taken modulo 8.
    @inline(__always) func lanes(at indices: Integers) -> Pixels {
        #if AVX2
            cast(avx_pick_lanes(cast(self), indices))
        #else
            self[indices]
        #endif
    }
}

extension SIMD16 where Scalar == UInt16 {
    /// Broadcasts each of eight bytes to both lanes of one pixel.
    @inline(__always) init(bytes: UInt64) {
        #if AVX2
            let order = Pixels(0, 1, 2, 3, 4, 5, 6, 7) &* 0x0001_0001 | 0x8000_8000
            self = cast(avx_pick_bytes(cast(SIMD4(repeating: bytes)), cast(order)))
        #else
            self = Pixels(truncatingIfNeeded: unsafeBitCast(bytes, to: SIMD8<UInt8>.self)).doubled
        #endif
    }

    /// Multiplies by `factor` / 2¹⁵ and rounds to nearest. The values must be from −8191 to 8191.
    @inline(__always) func times(_ factor: Words) -> Words { cast(shorts_scale(cast(self), cast(factor))) }

    /// The values, from 0 to 255, converted to Q15 factors for `times`.
    @inline(__always) var factor: Words { (self &* 257) &>> 1 }

    /// The values divided by 255 and rounded to nearest. They must be at most 255².
    @inline(__always) var dividedBy255: Words {
        let biased = self &+ 128
        #if AVX2
            return cast(avx_multiply_high(cast(biased), cast(Words(repeating: 257))))
        #else
            return (biased &+ biased &>> 8) &>> 8
        #endif
    }

    @inline(__always) var isZero: Bool { (cast(self) as Pixels).isZero }

    /// Keeps the first `count` pixels' lanes, and zeroes the rest.
    @inline(__always) func keepingFirst(_ count: Int) -> Words {
        let beyond = Integers(0, 1, 2, 3, 4, 5, 6, 7) &- Int32(truncatingIfNeeded: count)
        return self & cast(beyond &>> 31)
    }

    /// Keeps the lanes of the pixels from `start` up to `end`, and zeroes the rest.
    @inline(__always) func keeping(from start: Int, to end: Int) -> Words { keepingFirst(end) &- keepingFirst(start) }
}
