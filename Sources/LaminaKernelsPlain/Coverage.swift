import LaminaGraphics
import LaminaKernels

/// Works out how much of each pixel a shape covers, a row at a time.
protocol Coverage {
    /// Moves to a row. Gives the columns that may be covered, and some among them that are all covered alike.
    mutating func begin(row y: Int) -> (touched: Columns, even: Columns)
    /// In 255ths, for eight pixels from `x` on.
    func coverage(at x: Int) -> Words
}

struct WholeCoverage: Coverage {
    @inline(__always) func begin(row y: Int) -> (touched: Columns, even: Columns) { (.all, .all) }
    @inline(__always) func coverage(at x: Int) -> Words { Words(repeating: 255) }
}

struct BoxCoverage: Coverage {
    private let box: BoxShape
    /// Finding a row's solid stretch costs more than it saves on a narrow box.
    private let isNarrow: Bool
    private var acrossStart: Float = 0
    private var downStart: Float = 0

    @inline(__always) init(_ box: BoxShape, in area: PixelRect) {
        self.box = box
        isNarrow = area.width <= 40
    }

    @inline(__always) mutating func begin(row y: Int) -> (touched: Columns, even: Columns) {
        acrossStart = box.across.value(inRow: y)
        downStart = box.down.value(inRow: y)
        return isNarrow ? (.all, .none) : (box.touchedColumns(inRow: y), box.evenColumns(inRow: y))
    }

    @inline(__always) func coverage(at x: Int) -> Words { share(at: x).coverage }

    @inline(__always) func share(at x: Int) -> Floats {
        let columns = Floats(columnsFrom: x)
        let across = columns * box.across.perColumn + acrossStart
        let down = columns * box.down.perColumn + downStart
        let insideAcross = box.halfWidth - across.magnitude
        let insideDown = box.halfHeight - down.magnitude
        // The caps make a box thinner than a pixel cover just its own area.
        let shareAcross = (insideAcross + 0.5).atLeast(0).atMost(min(2 * box.halfWidth, 1))
        let shareDown = (insideDown + 0.5).atLeast(0).atMost(min(2 * box.halfHeight, 1))
        let sides = shareAcross * shareDown
        guard box.isPlain else { return cutCorners(of: sides, (across, down), inside: (insideAcross, insideDown)) }
        let radius = max(box.reaches.0, 0.5)
        let (right, up) = (radius - insideAcross, radius - insideDown)
        let corner = ((radius + 0.5) - (right * right + up * up).root).atLeast(0)
        return sides.replacing(with: sides.atMost(corner), where: right.atMost(up) .> 0)
    }

    /// Unequal, elliptical or continuous corners. The distance to the edge is the implicit function over its slope.
    @inline(__always)
    private func cutCorners(of sides: Floats, _ position: (Floats, Floats), inside: (Floats, Floats)) -> Floats {
        func pick(_ values: (Float, Float, Float, Float)) -> Floats {
            let top = Floats(repeating: values.0).replacing(with: values.1, where: position.0 .> 0)
            let bottom = Floats(repeating: values.3).replacing(with: values.2, where: position.0 .> 0)
            return top.replacing(with: bottom, where: position.1 .> 0)
        }
        let reach = pick(box.reaches)
        let (reachAcross, reachDown) = (reach.atLeast(0.5), (reach * box.aspect).atLeast(0.5))
        let depth = (reachAcross - inside.0).atMost(reachDown - inside.1).atLeast(0)
        if (cast(depth) as Pixels).isZero { return sides }
        let (perAcross, perDown) = (1 / reachAcross, 1 / reachDown)
        let (right, up) = (1 - inside.0 * perAcross, 1 - inside.1 * perDown)
        let square = right * right + up * up
        // How far a continuous corner bulges past the circle of its reach, fitted over sin² of twice the angle.
        let sine = 2 * right * up / square
        let angle = sine * sine
        let higher: Floats = 0.079763 - 0.046885 * angle
        let bulge: Floats = angle * (0.112 + angle * higher)
        let smoothness = box.smoothness
        let amount = pick((Float(smoothness[0]), Float(smoothness[1]), Float(smoothness[2]), Float(smoothness[3])))
        let edge: Floats = 1 + bulge * amount * (1 / 255 as Float)
        let (slopeAcross, slopeDown) = (right * perAcross, up * perDown)
        let slope = (slopeAcross * slopeAcross + slopeDown * slopeDown).root
        let length = square.root
        let corner = (0.5 - (length - edge) * length / slope).atLeast(0)
        return sides.replacing(with: sides.atMost(corner), where: depth .> 0)
    }
}

struct RingCoverage: Coverage {
    var outer: BoxCoverage
    var inner: BoxCoverage

    @inline(__always) mutating func begin(row y: Int) -> (touched: Columns, even: Columns) {
        let (around, hole) = (outer.begin(row: y), inner.begin(row: y))
        return (around.touched, hole.touched.isEmpty ? around.even : around.even.intersection(hole.even))
    }

    @inline(__always) func coverage(at x: Int) -> Words {
        (outer.share(at: x) - inner.share(at: x)).atLeast(0).coverage
    }
}

struct TextureCoverage: Coverage {
    private let shape: TextureShape
    private let last: SIMD2<Float>
    private var start: SIMD2<Float> = .zero

    @inline(__always) init(_ shape: TextureShape) {
        self.shape = shape
        last = SIMD2(Float(shape.texture.width - 1), Float(shape.texture.height - 1))
    }

    @inline(__always) mutating func begin(row y: Int) -> (touched: Columns, even: Columns) {
        start = SIMD2(shape.across.value(inRow: y), shape.down.value(inRow: y))
        let (end, middle) = (last + shape.stretch + 0.5, last / 2)
        let touched = shape.across.columns(inRow: y, from: -0.5, to: end.x)
            .intersection(shape.down.columns(inRow: y, from: -0.5, to: end.y))
        guard shape.stretch.x > 0 else { return (touched, .none) }
        let (lower, upper) = (middle + 0.25, middle + shape.stretch - 0.25)
        let even = shape.across.columns(inRow: y, from: lower.x, to: upper.x)
        if shape.down.perColumn == 0 { return (touched, even) }
        return (touched, even.intersection(shape.down.columns(inRow: y, from: lower.y, to: upper.y)))
    }

    @inline(__always) func coverage(at x: Int) -> Words {
        func folded(_ ramp: Ramp, _ axis: Int) -> (index: Integers, weight: Words) {
            let position = Floats(columnsFrom: x) * ramp.perColumn + start[axis]
            let middle = last[axis] / 2
            let beyond = (position - (middle + shape.stretch[axis])).atLeast(0)
            return (position.atMost(middle) + beyond).split(last: last[axis])
        }
        return shape.texture.alpha(across: folded(shape.across, 0), down: folded(shape.down, 1))
    }
}

extension Texture {
    /// Samples an `AlphaMap` between texels.
    @inline(__always) func alpha(across: (index: Integers, weight: Words), down: (index: Integers, weight: Words))
        -> Words
    {
        let offsets = down.index &* stride &+ across.index
        return Self.alpha(
            upper: base.gather(offsets), lower: (base + Int(stride)).gather(offsets), across: across.weight,
            down: down.weight)
    }

    /// Blends the two low bytes of each lane, in two rows.
    @inline(__always) static func alpha(upper: Pixels, lower: Pixels, across: Words, down: Words) -> Words {
        let pairs: Words = cast(upper & 0xFFFF | lower &<< 16)
        let rows: Pixels = cast(mix(pairs & 255, pairs &>> 8, by: across))
        return mix((rows & 0xFFFF).doubled, (rows &>> 16).doubled, by: down)
    }
}

struct HollowCoverage: Coverage {
    var box: BoxCoverage
    var hole: TextureCoverage

    @inline(__always) mutating func begin(row y: Int) -> (touched: Columns, even: Columns) {
        let around = box.begin(row: y)
        return (around.touched, around.even.intersection(hole.begin(row: y).even))
    }

    @inline(__always) func coverage(at x: Int) -> Words {
        (box.coverage(at: x) &* (255 &- hole.coverage(at: x))).dividedBy255
    }
}
