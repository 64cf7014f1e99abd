import LaminaGraphics
import LaminaKernels

/// A texel's index, and the weight of the next, for each of eight pixels.
typealias TexelPosition = (index: Integers, weight: Words)

/// Computes coverage by sampling a `TextureShape`, such as a blurred shadow.
struct TextureCoverage: Coverage {
    private let shape: TextureShape
    private let sampler: AlphaSampler
    private let last: SIMD2<Float>
    private var row: Int = 0
    /// A soft shadow is sampled only once every 2 to the power of this many rows, and interpolated in between.
    private let rowSpacingLog2: Int
    /// True if each pair of rows shares one value, which is enough for a faint shadow.
    private let pairsRows: Bool

    /// Chooses the sampling shortcuts so that each causes an error of less than one 8-bit level when the shadow is
    /// drawn at `alpha`.
    @inline(__always) init(_ shape: TextureShape, alpha: Float = 255) {
        let step = max(abs(shape.across.perRow), abs(shape.down.perRow))
        pairsRows = step <= 0.2 && step * alpha <= 12
        rowSpacingLog2 = step > 0.2 ? 0 : pairsRows && step <= 0.16 ? 3 : 2
        self.shape = shape
        sampler = AlphaSampler(steps: SIMD2(shape.across.perColumn, shape.down.perColumn))
        last = SIMD2(Float(shape.texture.width - 1), Float(shape.texture.height - 1))
    }

    @inline(__always) func spans(in area: PixelRect) -> (touched: ColumnSpan, uniform: ColumnSpan) {
        // A row is interpolated from sampled rows above and below it, which may extend further.
        let sampledArea = PixelRect(
            left: area.left, top: (area.top >> rowSpacingLog2) << rowSpacingLog2, right: area.right,
            bottom: ((area.bottom &- 1) >> rowSpacingLog2 &+ 1) << rowSpacingLog2 &+ 1)
        let area = rowSpacingLog2 == 0 ? area : sampledArea
        let end = last + shape.stretch + 0.5
        let middle = last / 2
        let touched = shape.across.columns(anywhereIn: area, from: -0.5, to: end.x).intersection(
            shape.down.columns(anywhereIn: area, from: -0.5, to: end.y))
        guard shape.stretch.x > 0 else { return (touched, .none) }
        let lower = middle + 0.25
        let upper = middle + shape.stretch - 0.25
        let even = shape.across.columns(throughout: area, from: lower.x, to: upper.x)
        if shape.down.perColumn == 0 { return (touched, even) }
        return (touched, even.intersection(shape.down.columns(throughout: area, from: lower.y, to: upper.y)))
    }

    @inline(__always) mutating func begin(row y: Int) { row = y }

    @inline(__always) func coverage(at x: Int) -> Words {
        let columns = Floats(columnsFrom: x)
        let upper = sample(columns, row: (row >> rowSpacingLog2) << rowSpacingLog2)
        return rowSpacingLog2 == 0
            ? upper : mix(upper, sample(columns, row: (row >> rowSpacingLog2 &+ 1) << rowSpacingLog2), by: weight(row))
    }

    @inline(__always) mutating func scanColumn(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        let columns = Floats(columnsFrom: x)
        if rowSpacingLog2 == 0 {
            for y in rows { body(y..<y &+ 1, sample(columns, row: y)) }
            return
        }
        var y = rows.lowerBound
        var upper = sample(columns, row: (y >> rowSpacingLog2) << rowSpacingLog2)
        while y < rows.upperBound {
            let next = (y >> rowSpacingLog2 &+ 1) << rowSpacingLog2
            let lower = sample(columns, row: next)
            let end = min(next, rows.upperBound)
            if (upper | lower).isZero { y = end }
            while y < end {
                if pairsRows, y & 1 == 0, y &+ 1 < end {
                    body(y..<y &+ 2, mix(upper, lower, by: weight(y)))
                    y &+= 2
                } else {
                    body(y..<y &+ 1, mix(upper, lower, by: weight(y)))
                    y &+= 1
                }
            }
            upper = lower
        }
    }

    /// Returns the interpolation weight of the sampled row below row `y`.
    @inline(__always) private func weight(_ y: Int) -> Words {
        let halves = (pairsRows ? (y & ~1) &* 2 &+ 1 : y &* 2) & (2 &<< rowSpacingLog2 &- 1)
        return Words(repeating: UInt16(truncatingIfNeeded: halves &<< (14 &- rowSpacingLog2)))
    }

    @inline(__always) private func sample(_ columns: Floats, row y: Int) -> Words {
        let across = columns * shape.across.perColumn + shape.across.value(inRow: y)
        let down = columns * shape.down.perColumn + shape.down.value(inRow: y)
        return sampler.alpha(
            of: shape.texture, across: Self.fold(across, last: last.x, stretch: shape.stretch.x),
            down: Self.fold(down, last: last.y, stretch: shape.stretch.y))
    }

    /// Converts a stretched coordinate to a texel position. The whole stretched part maps to the middle of the texture.
    @inline(__always) private static func fold(_ position: Floats, last: Float, stretch: Float) -> TexelPosition {
        (position.atMost(last / 2) + (position - (last / 2 + stretch)).atLeast(0)).split(last: last)
    }
}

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
