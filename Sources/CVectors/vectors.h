// Vector operations as single instructions. Swift spells its own as loops over lanes, which take minutes to optimise
// in kernels of this size, and it takes most of a minute to import immintrin.h.
#pragma once

#define VECTOR(element, count) element __attribute__((vector_size(sizeof(element) * count)))
#define INLINE static inline __attribute__((always_inline))

typedef VECTOR(float, 4) Floats4;
typedef VECTOR(float, 8) Floats8;
typedef VECTOR(int, 8) Integers8;
typedef VECTOR(unsigned, 8) Pixels8;
typedef VECTOR(unsigned short, 16) Words16;
typedef VECTOR(short, 16) Shorts16;
typedef VECTOR(short, 8) Shorts8;
typedef VECTOR(int, 4) Integers4;
typedef VECTOR(long long, 4) Longs4;
typedef VECTOR(char, 32) Bytes32;

#define OPERATOR(type, name, symbol) INLINE type name(type left, type right) { return left symbol right; }
#define SHIFT(type, name, symbol) INLINE type name(type lanes, int count) { return lanes symbol count; }

OPERATOR(Floats8, floats_add, +)
OPERATOR(Floats8, floats_subtract, -)
OPERATOR(Floats8, floats_multiply, *)
OPERATOR(Floats8, floats_divide, /)
OPERATOR(Integers8, bits_and, &)
OPERATOR(Integers8, bits_or, |)
SHIFT(Words16, words_shift_left, <<)
SHIFT(Words16, words_shift_right, >>)
SHIFT(Pixels8, pixels_shift_left, <<)
SHIFT(Pixels8, pixels_shift_right, >>)
SHIFT(Integers8, integers_shift_right, >>)

OPERATOR(Integers4, quad_and, &)
OPERATOR(Integers4, quad_or, |)
OPERATOR(Integers4, quad_xor, ^)
OPERATOR(Integers4, quad_equal, ==)
OPERATOR(Integers4, quad_greater, >)
SHIFT(Integers4, quad_shift_left, <<)
SHIFT(Integers4, quad_shift_right, >>)
SHIFT(Shorts8, shorts_shift_left, <<)
SHIFT(Shorts8, shorts_shift_right, >>)

#ifdef __x86_64__
// In each lane, the sum of the squares of its two halves.
INLINE Integers4 shorts_squares(Shorts8 values) { return __builtin_ia32_pmaddwd128(values, values); }
// For lanes whose bits are those of positive floats.
INLINE Integers4 quad_smaller(Integers4 left, Integers4 right) {
    return (Integers4)__builtin_ia32_minps((Floats4)left, (Floats4)right);
}
// The sign of each lane, as one bit.
INLINE int quad_signs(Integers4 lanes) { return __builtin_ia32_movmskps((Floats4)lanes); }
#else
INLINE Integers4 shorts_squares(Shorts8 values) {
    Integers4 low = (Integers4)values << 16 >> 16, high = (Integers4)values >> 16;
    return low * low + high * high;
}
INLINE Integers4 quad_smaller(Integers4 left, Integers4 right) { return __builtin_elementwise_min(left, right); }
INLINE int quad_signs(Integers4 lanes) { return __builtin_reduce_or(lanes >> 31 & (Integers4){1, 2, 4, 8}); }
#endif
INLINE Shorts8 shorts_clamp(Shorts8 values, Shorts8 least, Shorts8 most) {
    return __builtin_elementwise_min(__builtin_elementwise_max(values, least), most);
}

INLINE void memory_prefetch(const void *address) { __builtin_prefetch(address); }

#ifdef __wasm_simd128__
typedef VECTOR(signed char, 16) Bytes16;
// WebAssembly's vectors are half as wide as the kernels', so each operation is done on both halves.
#define HALF(type, vector, index) ((type *)&(vector))[index]
#define ON_HALVES(whole, half, name, operation) \
    INLINE whole name(whole left, whole right) { \
        whole result; \
        HALF(half, result, 0) = operation(HALF(half, left, 0), HALF(half, right, 0)); \
        HALF(half, result, 1) = operation(HALF(half, left, 1), HALF(half, right, 1)); \
        return result; \
    }
// Where the comparison fails, as it does for a NaN, these two give the left operand.
ON_HALVES(Floats8, Floats4, wasm_larger, __builtin_wasm_pmax_f32x4)
ON_HALVES(Floats8, Floats4, wasm_smaller, __builtin_wasm_pmin_f32x4)
ON_HALVES(Shorts16, Shorts8, wasm_scale, __builtin_wasm_q15mulr_sat_s_i16x8)
// Each half of the result is picked from the same half of the left operand.
ON_HALVES(Integers8, Bytes16, wasm_pick_bytes, __builtin_wasm_swizzle_i8x16)
INLINE Floats8 wasm_root(Floats8 values) { return __builtin_elementwise_sqrt(values); }
INLINE int wasm_signs(Floats8 values) {
    return __builtin_wasm_bitmask_i32x4(HALF(Integers4, values, 0))
        | __builtin_wasm_bitmask_i32x4(HALF(Integers4, values, 1)) << 4;
}
INLINE int wasm_is_zero(Integers8 bits) {
    return !__builtin_wasm_any_true_v128(HALF(Bytes16, bits, 0) | HALF(Bytes16, bits, 1));
}
#endif

// Each product over 2¹⁵, rounded to the nearest.
INLINE Shorts16 shorts_scale(Shorts16 values, Shorts16 factors) {
#ifdef __AVX2__
    return __builtin_ia32_pmulhrsw256(values, factors);
#elif defined(__wasm_simd128__)
    return wasm_scale(values, factors);
#else
    typedef VECTOR(int, 16) Wide;
    // The values have at most 13 bits, so there is room to shift them, and the upper half of the product will do.
    Wide product = __builtin_convertvector(values << 2, Wide) * __builtin_convertvector(factors, Wide);
    return (__builtin_convertvector(product >> 16, Shorts16) + 1) >> 1;
#endif
}

#ifdef __x86_64__
INLINE Floats4 sse_root(Floats4 values) { return __builtin_ia32_sqrtps(values); }
#endif

#ifdef __AVX2__
INLINE Floats8 avx_root(Floats8 values) { return __builtin_ia32_sqrtps256(values); }
INLINE Floats8 avx_larger(Floats8 values, Floats8 bound) { return __builtin_ia32_maxps256(values, bound); }
INLINE Floats8 avx_smaller(Floats8 values, Floats8 bound) { return __builtin_ia32_minps256(values, bound); }
INLINE Floats8 avx_floats(Integers8 values) { return __builtin_convertvector(values, Floats8); }
INLINE Integers8 avx_nearest(Floats8 values) { return __builtin_ia32_cvtps2dq256(values); }
// The vector as it is, but the optimiser cannot take it apart again to save a shuffle at the cost of ten.
INLINE Integers8 avx_settled(Integers8 lanes) {
    __asm__("" : "+x"(lanes));
    return lanes;
}
INLINE int avx_signs(Floats8 values) { return __builtin_ia32_movmskps256(values); }
INLINE int avx_is_zero(Longs4 bits) { return __builtin_ia32_ptestz256(bits, bits); }
INLINE Integers8 avx_pick_lanes(Integers8 lanes, Integers8 indices) { return __builtin_ia32_permvarsi256(lanes, indices); }

// Each half of the result is picked from the same half of `bytes`.
INLINE Integers8 avx_pick_bytes(Integers8 bytes, Integers8 indices) {
    return (Integers8)__builtin_ia32_pshufb256((Bytes32)bytes, (Bytes32)indices);
}

// The upper 16 bits of each unsigned product.
INLINE Shorts16 avx_multiply_high(Shorts16 left, Shorts16 right) { return __builtin_ia32_pmulhuw256(left, right); }
#endif
