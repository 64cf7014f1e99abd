import LaminaGraphics
import LaminaKernels

/// A texel's index, and the weight of the next, for each of eight pixels.
typealias TexelPosition = (index: Integers, weight: Words)

struct TextureCoverage: Coverage {
    private let shape: TextureShape
    private let sampler: AlphaSampler
    private let last: SIMD2<Float>
    private var start: SIMD2<Float> = .zero

    private let pairsRows: Bool

    /// Two rows of a soft, faint shadow share their samples, where that is off by less than a level at `alpha`.
    @inline(__always) init(_ shape: TextureShape, alpha: Float = 255) {
        let step = max(abs(shape.across.perRow), abs(shape.down.perRow))
        pairsRows = step <= 0.2 && step * alpha <= 12
        self.shape = shape
        sampler = AlphaSampler(steps: SIMD2(shape.across.perColumn, shape.down.perColumn))
        last = SIMD2(Float(shape.texture.width - 1), Float(shape.texture.height - 1))
    }

    @inline(__always) func stretches(in area: PixelRect) -> (touched: Columns, even: Columns) {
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

    @inline(__always) mutating func begin(row y: Int) {
        let row = pairsRows ? y & ~1 : y
        start = SIMD2(shape.across.value(inRow: row), shape.down.value(inRow: row))
        if pairsRows { start += SIMD2(shape.across.perRow, shape.down.perRow) / 2 }
    }

    @inline(__always) func coverage(at x: Int) -> Words {
        let columns = Floats(columnsFrom: x)
        return sampler.alpha(
            of: shape.texture,
            across: Self.fold(columns * shape.across.perColumn + start.x, last: last.x, stretch: shape.stretch.x),
            down: Self.fold(columns * shape.down.perColumn + start.y, last: last.y, stretch: shape.stretch.y))
    }

    /// Upright, a row of texels is blended across once, and serves all the rows of pixels beside it.
    @inline(__always) mutating func goDown(at x: Int, rows: Range<Int>, _ body: (Range<Int>, Words) -> Void) {
        let isUpright = shape.across.perRow == 0 && shape.down.perColumn == 0
        let across = Self.fold(
            Floats(columnsFrom: x) * shape.across.perColumn + shape.across.start, last: last.x, stretch: shape.stretch.x
        )
        var held = Int32(-2)
        var upper = Words.zero
        var lower = Words.zero
        var y = rows.lowerBound
        while y < rows.upperBound {
            let end = min(pairsRows ? (y | 1) &+ 1 : y &+ 1, rows.upperBound)
            begin(row: y)
            if isUpright {
                let down = Self.fold(Floats(repeating: start.y), last: last.y, stretch: shape.stretch.y)
                if down.index[0] != held {
                    upper =
                        down.index[0] == held &+ 1
                        ? lower : sampler.alpha(of: shape.texture, across: across, down: (down.index, .zero))
                    lower = sampler.alpha(of: shape.texture, across: across, down: (down.index &+ 1, .zero))
                    held = down.index[0]
                }
                body(y..<end, mix(upper, lower, by: down.weight))
            } else {
                body(y..<end, coverage(at: x))
            }
            y = end
        }
    }

    /// All of the stretch falls on the middle of the map.
    @inline(__always) private static func fold(_ position: Floats, last: Float, stretch: Float) -> TexelPosition {
        (position.atMost(last / 2) + (position - (last / 2 + stretch)).atLeast(0)).split(last: last)
    }
}

/// Samples an `AlphaMap` between texels. Where eight pixels fall on few texels, one small window holds them all.
struct AlphaSampler {
    private enum Window { case square, twoRows, none }

    private let window: Window
    /// The lanes that hold the least column and the least row.
    private let leastLanes: (across: Integers, down: Integers)

    /// `steps` is how far the position moves, in texels, from one pixel to the next.
    @inline(__always) init(steps: SIMD2<Float>) {
        let isLevel = steps.y == 0 && abs(steps.x) <= 1.9
        window = !picksQuickly ? .none : isLevel ? .twoRows : max(abs(steps.x), abs(steps.y)) <= 0.28 ? .square : .none
        leastLanes = (Integers(repeating: steps.x < 0 ? 7 : 0), Integers(repeating: steps.y < 0 ? 7 : 0))
    }

    @inline(__always) func alpha(of texture: Texture, across: TexelPosition, down: TexelPosition) -> Words {
        let stride = Int(texture.stride)
        guard picksQuickly, window != .none else {
            let offsets = down.index &* texture.stride &+ across.index
            return Self.blend(
                upper: texture.base.gather(offsets), lower: (texture.base + stride).gather(offsets),
                across: across.weight, down: down.weight)
        }
        let left: Integers = cast((cast(across.index) as Pixels).lanes(at: leastLanes.across))
        let top: Integers = cast((cast(down.index) as Pixels).lanes(at: leastLanes.down))
        let corner = texture.base + (Int(top[0]) &* stride &+ Int(left[0]))
        let places: Pixels = cast(across.index &- left &+ (down.index &- top) &<< 2)
        let pairs = (places | places &<< 8).doubled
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
