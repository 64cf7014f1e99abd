import LaminaGraphics
import LaminaKernels

/// A texel's index, and the weight of the next, for each of eight pixels.
typealias TexelPosition = (index: Integers, weight: Words)

/// Samples an `AlphaMap` bilinearly. Where eight pixels fall on only a few texels, it loads one small window instead of
/// gathering.
struct AlphaSampler {
    private enum Window { case square, twoRows, none }

    private let window: Window
    /// The lanes that hold the smallest column and the smallest row.
    private let minLanes: (across: Integers, down: Integers)

    /// `steps` is how far the position moves, in texels, from one pixel to the next.
    @inline(__always) init(steps: SIMD2<Float>) {
        let isLevel = steps.y == 0 && abs(steps.x) <= 1.9
        window =
            !hasFastPermute ? .none : isLevel ? .twoRows : max(abs(steps.x), abs(steps.y)) <= 0.28 ? .square : .none
        minLanes = (Integers(repeating: steps.x < 0 ? 7 : 0), Integers(repeating: steps.y < 0 ? 7 : 0))
    }

    @inline(__always) func alpha(of texture: Texture, across: TexelPosition, down: TexelPosition) -> Words {
        let stride = Int(texture.stride)
        guard hasFastPermute, window != .none else {
            let offsets = down.index &* texture.stride &+ across.index
            return Self.blend(
                upper: texture.base.gather(offsets), lower: (texture.base + stride).gather(offsets),
                across: across.weight, down: down.weight)
        }
        let left: Integers = cast((cast(across.index) as Pixels).lanes(at: minLanes.across))
        let top: Integers = cast((cast(down.index) as Pixels).lanes(at: minLanes.down))
        let corner = texture.base + (Int(top[0]) &* stride &+ Int(left[0]))
        let windowOffsets: Pixels = cast(across.index &- left &+ (down.index &- top) &<< 2)
        let pairs = (windowOffsets | windowOffsets &<< 8).doubled
        if window == .square {
            @inline(__always) func row(_ index: Int) -> UInt32 {
                corner.loadUnaligned(fromByteOffset: index &* stride, as: UInt32.self)
            }
            let texels = SIMD4(row(0), row(1), row(2), row(3)).bytes(at: cast(pairs) &+ 0x0504_0100)
            return Self.blend(texels, across: across.weight, down: down.weight)
        }
        let indices: Pixels = cast(pairs &+ 0x0100)
        return Self.blend(
            upper: corner.loadUnaligned(as: SIMD4<UInt32>.self).bytes(at: indices),
            lower: (corner + stride).loadUnaligned(as: SIMD4<UInt32>.self).bytes(at: indices), across: across.weight,
            down: down.weight)
    }

    /// Returns a sampler for eight pixels that all lie in one row of texels, whichever that is.
    @inline(__always) func rowSampler(of texture: Texture, across: TexelPosition) -> AlphaRowSampler {
        guard hasFastPermute, window != .none else {
            return AlphaRowSampler(texture: texture, left: nil, offsets: cast(across.index), weight: across.weight)
        }
        let left: Integers = cast((cast(across.index) as Pixels).lanes(at: minLanes.across))
        let offsets: Pixels = cast(across.index &- left)
        let pairs: Pixels = cast((offsets | offsets &<< 8).doubled &+ 0x0100)
        return AlphaRowSampler(texture: texture, left: Int(left[0]), offsets: pairs, weight: across.weight)
    }

    /// Blends the two low bytes of each lane, in two rows.
    @inline(__always) static func blend(upper: Pixels, lower: Pixels, across: Words, down: Words) -> Words {
        blend(upper & 0xFFFF | lower &<< 16, across: across, down: down)
    }

    /// Each lane holds the two upper texels, then the two lower ones.
    @inline(__always) private static func blend(_ texels: Pixels, across: Words, down: Words) -> Words {
        let pairs: Words = cast(texels)
        let rows: Pixels = cast(mix(pairs & 255, pairs &>> 8, by: across))
        return mix(rows.doubled, rows.highDoubled, by: down)
    }
}

/// Interpolates an `AlphaMap` across only, at the same eight positions in any row.
struct AlphaRowSampler {
    fileprivate let texture: Texture
    /// The first column of a window of sixteen texels that holds all the positions, if there is one.
    fileprivate let left: Int?
    /// The bytes to pick from the window, or without one the columns to gather.
    fileprivate let offsets: Pixels
    fileprivate let weight: Words

    @inline(__always) func alpha(inRow index: Int) -> Words {
        let row = texture.base + index &* Int(texture.stride)
        let pairs: Words =
            if let left {
                cast((row + left).loadUnaligned(as: SIMD4<UInt32>.self).bytes(at: offsets))
            } else {
                row.gather(cast(offsets)).doubled
            }
        return mix(pairs & 255, pairs &>> 8, by: weight)
    }
}
