internal import CVectors

// These overloads are more specific than the standard library's operators, which loop over the lanes, and so take
// precedence.

extension SIMD8 where Scalar == Float {
    @inline(__always) static func + (left: Self, right: Self) -> Self { floats_add(left, right) }
    @inline(__always) static func + (left: Self, right: Float) -> Self { left + Self(repeating: right) }
    @inline(__always) static func + (left: Float, right: Self) -> Self { Self(repeating: left) + right }
    @inline(__always) static func - (left: Self, right: Self) -> Self { floats_subtract(left, right) }
    @inline(__always) static func - (left: Self, right: Float) -> Self { left - Self(repeating: right) }
    @inline(__always) static func - (left: Float, right: Self) -> Self { Self(repeating: left) - right }
    @inline(__always) static func * (left: Self, right: Self) -> Self { floats_multiply(left, right) }
    @inline(__always) static func * (left: Self, right: Float) -> Self { left * Self(repeating: right) }
    @inline(__always) static func * (left: Float, right: Self) -> Self { Self(repeating: left) * right }
    @inline(__always) static func / (left: Self, right: Self) -> Self { floats_divide(left, right) }
    @inline(__always) static func / (left: Self, right: Float) -> Self { left / Self(repeating: right) }
    @inline(__always) static func / (left: Float, right: Self) -> Self { Self(repeating: left) / right }
    @inline(__always) static func .< (left: Self, right: Float) -> SIMDMask<Integers> { left .< Self(repeating: right) }
    @inline(__always) static func .<= (left: Self, right: Float) -> SIMDMask<Integers> {
        left .<= Self(repeating: right)
    }
    @inline(__always) static func .> (left: Self, right: Float) -> SIMDMask<Integers> { left .> Self(repeating: right) }
    @inline(__always) static func *= (left: inout Self, right: Self) { left = left * right }

    @inline(__always) func replacing(with value: Float, where mask: SIMDMask<Integers>) -> Self {
        replacing(with: Self(repeating: value), where: mask)
    }
}

extension SIMD16 where Scalar == UInt16 {
    @inline(__always) static func & (left: Self, right: Self) -> Self { cast(bits_and(cast(left), cast(right))) }
    @inline(__always) static func & (left: Self, right: Scalar) -> Self { left & Self(repeating: right) }
    @inline(__always) static func | (left: Self, right: Self) -> Self { cast(bits_or(cast(left), cast(right))) }
    @inline(__always) static func | (left: Self, right: Scalar) -> Self { left | Self(repeating: right) }
    @inline(__always) static func &+ (left: Self, right: Scalar) -> Self { left &+ Self(repeating: right) }
    @inline(__always) static func &- (left: Self, right: Scalar) -> Self { left &- Self(repeating: right) }
    @inline(__always) static func &* (left: Self, right: Scalar) -> Self { left &* Self(repeating: right) }
    @inline(__always) static func &- (left: Scalar, right: Self) -> Self { Self(repeating: left) &- right }
    @inline(__always) static func &<< (lanes: Self, count: Int32) -> Self { words_shift_left(lanes, count) }
    @inline(__always) static func &>> (lanes: Self, count: Int32) -> Self { words_shift_right(lanes, count) }
}

extension SIMD8 where Scalar == UInt32 {
    @inline(__always) static func & (left: Self, right: Self) -> Self { cast(bits_and(cast(left), cast(right))) }
    @inline(__always) static func & (left: Self, right: Scalar) -> Self { left & Self(repeating: right) }
    @inline(__always) static func | (left: Self, right: Self) -> Self { cast(bits_or(cast(left), cast(right))) }
    @inline(__always) static func | (left: Self, right: Scalar) -> Self { left | Self(repeating: right) }
    @inline(__always) static func &+ (left: Self, right: Scalar) -> Self { left &+ Self(repeating: right) }
    @inline(__always) static func &- (left: Self, right: Scalar) -> Self { left &- Self(repeating: right) }
    @inline(__always) static func &* (left: Self, right: Scalar) -> Self { left &* Self(repeating: right) }
    @inline(__always) static func &- (left: Scalar, right: Self) -> Self { Self(repeating: left) &- right }
    @inline(__always) static func &<< (lanes: Self, count: Int32) -> Self { pixels_shift_left(lanes, count) }
    @inline(__always) static func &>> (lanes: Self, count: Int32) -> Self { pixels_shift_right(lanes, count) }
}

extension SIMD8 where Scalar == Int32 {
    @inline(__always) static func & (left: Self, right: Self) -> Self { cast(bits_and(cast(left), cast(right))) }
    @inline(__always) static func & (left: Self, right: Scalar) -> Self { left & Self(repeating: right) }
    @inline(__always) static func | (left: Self, right: Self) -> Self { cast(bits_or(cast(left), cast(right))) }
    @inline(__always) static func | (left: Self, right: Scalar) -> Self { left | Self(repeating: right) }
    @inline(__always) static func &+ (left: Self, right: Scalar) -> Self { left &+ Self(repeating: right) }
    @inline(__always) static func &- (left: Self, right: Scalar) -> Self { left &- Self(repeating: right) }
    @inline(__always) static func &* (left: Self, right: Scalar) -> Self { left &* Self(repeating: right) }
    @inline(__always) static func &- (left: Scalar, right: Self) -> Self { Self(repeating: left) &- right }
    @inline(__always) static func &<< (lanes: Self, count: Int32) -> Self {
        cast(pixels_shift_left(cast(lanes), count))
    }
    @inline(__always) static func &>> (lanes: Self, count: Int32) -> Self { integers_shift_right(lanes, count) }
}
