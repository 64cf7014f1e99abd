import LaminaGraphics
import LaminaKernels

/// Computes the colour of each pixel, one row at a time.
protocol Shader {
    /// True if every pixel has the same colour, so that rows may be shaded in any order.
    static var isSolid: Bool { get }
    var isOpaque: Bool { get }
    mutating func begin(row y: Int)
    /// Returns the colours of the eight pixels that start at `x` in the current row.
    func colors(at x: Int) -> Channels
    /// Blends a span of whole vectors that all have the coverage `level`, from 0 to 255.
    func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16)
}

/// Shades with a solid colour.
struct ColorShader: Shader {
    let color: UInt32

    @inline(__always) static var isSolid: Bool { true }
    @inline(__always) var isOpaque: Bool { color >> 24 == 255 }
    @inline(__always) func begin(row y: Int) {}
    @inline(__always) func colors(at x: Int) -> Channels { Channels(color: color) }
}

/// Shades with a linear, radial or conic gradient that has any number of stops.
struct GradientShader: Shader {
    private let gradient: GradientSource
    private let stops: UnsafeBufferPointer<GradientStop>
    /// Most gradients have only two stops, so the first two are stored inline.
    private let second: GradientStop
    private let firstColors: (Channels, Channels)
    private var start: SIMD2<Float> = .zero

    @inline(__always) init(_ gradient: GradientSource, stops: UnsafeBufferPointer<GradientStop>) {
        self.gradient = gradient
        self.stops = UnsafeBufferPointer(rebasing: stops[gradient.stops.indices])
        second = self.stops[min(1, self.stops.count - 1)]
        firstColors = (Channels(color: self.stops[0].color), Channels(color: second.color))
    }

    @inline(__always) var isOpaque: Bool { gradient.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD2(gradient.across.value(inRow: y), gradient.down.value(inRow: y))
    }

    /// The position is clamped to the gradient's two ends, even if there are stops beyond them.
    @inline(__always) func colors(at x: Int) -> Channels {
        let position = position(at: x).saturated
        var colors = firstColors.0.mixed(with: firstColors.1, by: Self.weight(of: second, at: position).doubled)
        var index = 2
        while index < stops.count {
            let stop = stops[index]
            let weight = Self.weight(of: stop, at: position)
            if weight.isZero { break }
            colors = colors.mixed(with: Channels(color: stop.color), by: weight.doubled)
            index &+= 1
        }
        return colors
    }

    @inline(__always) private static func weight(of stop: GradientStop, at position: Floats) -> Pixels {
        ((position - stop.start) * stop.rate).atLeast(0).atMost(32767).nearest
    }

    @inline(__always) private func position(at x: Int) -> Floats {
        let columns = Floats(columnsFrom: x)
        let across = columns * gradient.across.perColumn + start.x
        if gradient.kind == .linear { return across }
        let down = columns * gradient.down.perColumn + start.y
        guard gradient.kind == .radial else { return turns(across, down) }
        return (across * across + down * down).root + across * gradient.focalOffset
    }

    /// Returns the angle of each point in turns, from 0 to 1. It approximates atan2 with a polynomial for the first
    /// octant.
    @inline(__always) private func turns(_ across: Floats, _ down: Floats) -> Floats {
        let width = across.magnitude
        let height = down.magnitude
        let ratio = width.atMost(height) / width.atLeast(height).atLeast(1e-20)
        let square = ratio * ratio
        var series: Floats = 0.023278 - 0.006205 * square
        series = square * series - 0.051117
        var angle: Floats = ratio * (0.15903 + square * series)
        angle.replace(with: 0.25 - angle, where: height .> width)
        angle.replace(with: 0.5 - angle, where: across .< 0)
        return angle.replacing(with: 1 - angle, where: down .< 0)
    }
}

/// The fast path for a radial gradient with two stops. These are typically large glows that fade out well inside their
/// box.
struct TwoStopRadialShader: Shader {
    var gradient: GradientShader

    @inline(__always) var isOpaque: Bool { gradient.isOpaque }
    @inline(__always) mutating func begin(row y: Int) { gradient.begin(row: y) }
    @inline(__always) func colors(at x: Int) -> Channels { gradient.twoStopRadialColors(at: x) }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        let visible = gradient.visibleColumns.intersection(ColumnSpan(start: start, end: end))
        guard !visible.isEmpty else { return }
        blend(into: line, from: start &+ (visible.start &- start) & ~7, to: visible.end, level: level, colors: colors)
    }
}

extension GradientShader {
    @inline(__always) fileprivate func twoStopRadialColors(at x: Int) -> Channels {
        let columns = Floats(columnsFrom: x)
        let across = columns * gradient.across.perColumn + start.x
        let down = columns * gradient.down.perColumn + start.y
        let position = ((across * across + down * down).root + across * gradient.focalOffset).atMost(1)
        return firstColors.0.mixed(with: firstColors.1, by: Self.weight(of: second, at: position).doubled)
    }

    /// The columns of the current row outside which a two-stop radial gradient is transparent.
    @inline(__always) fileprivate var visibleColumns: ColumnSpan {
        guard second.color == 0, gradient.focalOffset == 0, (1 - second.start) * second.rate >= 32767 else {
            return .all
        }
        let step = SIMD2(Double(gradient.across.perColumn), Double(gradient.down.perColumn))
        let origin = SIMD2(Double(start.x), Double(start.y))
        let square = step.dot(step)
        let discriminant = square * 1.01 - origin.cross(step) * origin.cross(step)
        guard discriminant > 0 else { return .none }
        let (middle, halfWidth) = (-origin.dot(step) / square, discriminant.squareRoot() / square)
        return ColumnSpan(start: (middle - halfWidth).floored, end: (middle + halfWidth).floored &+ 2)
    }
}

/// The fast path for a vertical linear gradient, which has one colour per row.
struct RowGradientShader: Shader {
    var gradient: GradientShader
    var color: Channels = Channels(color: 0)

    @inline(__always) var isOpaque: Bool { gradient.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        gradient.begin(row: y)
        color = gradient.colors(at: 0)
    }

    @inline(__always) func colors(at x: Int) -> Channels { color }
}

/// Shades every row with the same precomputed colours, as for a horizontal linear gradient.
struct ColumnShader: Shader {
    private let row: UnsafeMutableRawPointer
    let isOpaque: Bool

    @inline(__always) init(_ shader: some Shader, in area: PixelRect, scratch: ThreadScratch) {
        var shader = shader
        row = UnsafeMutableRawPointer(scratch.rows.base)
        isOpaque = shader.isOpaque
        shader.begin(row: area.top)
        for x in stride(from: area.left, to: area.right, by: 8) { (row + x &* 4).pixels = shader.colors(at: x).pixels }
    }

    @inline(__always) func begin(row y: Int) {}
    @inline(__always) func colors(at x: Int) -> Channels { Channels((row + x &* 4).pixels) }
}

extension ImageSource {
    @inline(__always) func tinted(_ colors: Channels) -> Channels {
        if isTinted { return Channels(color: tint).scaled(by: colors.alpha) }
        return tint >> 24 == 255 ? colors : colors.scaled(by: Words(repeating: UInt16(tint >> 24)))
    }
}

extension Texture {
    /// Samples a `Bitmap` bilinearly.
    @inline(__always) func colors(across: Floats, down: Floats) -> Channels {
        let column = across.split(last: Float(width &- 1))
        let row = down.split(last: Float(height &- 1))
        let offsets = row.index &* stride &+ column.index &<< 2
        let upper = colors(at: offsets, weight: column.weight)
        return upper.mixed(with: colors(at: offsets, weight: column.weight, rowsDown: 1), by: row.weight)
    }

    /// Samples a `Bitmap`, interpolating only between two columns.
    @inline(__always) fileprivate func colors(at offsets: Integers, weight: Words, rowsDown: Int = 0) -> Channels {
        let (left, right) = (base + rowsDown &* Int(stride)).gatherPairs(offsets)
        return Channels(left).mixed(with: Channels(right), by: weight)
    }
}

/// Shades with an image under any affine or perspective transform.
struct ImageShader: Shader {
    let image: ImageSource
    unowned(unsafe) let scratch: ThreadScratch
    var start: SIMD3<Float> = .zero

    @inline(__always) var isOpaque: Bool { image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD3(image.across.value(inRow: y), image.down.value(inRow: y), image.depth?.value(inRow: y) ?? 1)
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        let (across, down) = texelCoordinates(at: x)
        return image.tinted(image.texture.colors(across: across, down: down))
    }

    /// Computes all texel offsets first, which keeps each loop short enough for the processor to overlap several
    /// iterations.
    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        guard level > 0 else { return }
        let texture = image.texture
        let offsets = UnsafeMutableRawPointer(scratch.rows.base)
        let weights = (across: offsets + 4 &* scratch.rows.stride, down: offsets + 8 &* scratch.rows.stride)
        for x in stride(from: start, to: end, by: 8) {
            let (across, down) = texelCoordinates(at: x)
            let column = across.split(last: Float(texture.width &- 1))
            let row = down.split(last: Float(texture.height &- 1))
            (offsets + x &* 4).pixels = cast(row.index &* texture.stride &+ column.index &<< 2)
            (weights.across + x &* 4).pixels = cast(column.weight)
            (weights.down + x &* 4).pixels = cast(row.weight)
        }
        let below = texture.base + Int(texture.stride)
        for x in stride(from: start, to: end, by: 8) {
            let upper = texture.base.gatherPairs(offsetsAt: offsets + x &* 4)
            let lower = below.gatherPairs(offsetsAt: offsets + x &* 4)
            let weight: Words = cast((weights.across + x &* 4).pixels)
            (offsets + x &* 4).pixels =
                Channels(upper.0).mixed(with: Channels(upper.1), by: weight).mixed(
                    with: Channels(lower.0).mixed(with: Channels(lower.1), by: weight),
                    by: cast((weights.down + x &* 4).pixels)
                ).pixels
        }
        blend(into: line, from: start, to: end, level: level) { image.tinted(Channels((offsets + $0 &* 4).pixels)) }
    }

    @inline(__always) private func texelCoordinates(at x: Int) -> (across: Floats, down: Floats) {
        let columns = Floats(columnsFrom: x)
        var across = columns * image.across.perColumn + start.x
        var down = columns * image.down.perColumn + start.y
        if let depthFunction = image.depth {
            // Points behind the eye map to texel 0, which lies in the transparent border of a surface drawn in
            // perspective.
            let depth = columns * depthFunction.perColumn + start.z
            let factor = (1 / depth).replacing(with: 0, where: depth .<= 0)
            across *= factor
            down *= factor
        }
        return (across, down)
    }
}

/// The fast path for an axis-aligned image. Each row of texels is resampled horizontally once, and reused for all the
/// pixel rows that need it.
struct AxisAlignedImageShader: Shader {
    /// A horizontally resampled row of texels, with its even and odd channels stored separately.
    private struct Row {
        let even: UnsafeMutableRawPointer
        let odd: UnsafeMutableRawPointer
        var index: Int = -1

        @inline(__always) func colors(at x: Int) -> Channels {
            Channels(even: cast((even + x &* 4).pixels), odd: cast((odd + x &* 4).pixels))
        }
    }

    private let image: ImageSource
    private let columns: ColumnSpan
    /// For each column: its texel, that texel's lane in its window, and the weight of the next texel.
    private let table:
        (texels: UnsafeMutableRawPointer, laneIndices: UnsafeMutableRawPointer, weights: UnsafeMutableRawPointer)
    /// The number of eight-texel loads (windows) that cover eight pixels, or 0 if a gather is used instead.
    private let windows: Int
    private var upper: Row
    private var lower: Row
    private var weight: Words = .zero

    @inline(__always) init(_ image: ImageSource, in area: PixelRect, scratch: ThreadScratch) {
        func row(_ index: Int) -> UnsafeMutableRawPointer {
            UnsafeMutableRawPointer(scratch.rows.base + index &* scratch.rows.stride)
        }
        self.image = image
        columns = ColumnSpan(area)
        table = (row(0), row(1), row(2))
        upper = Row(even: row(3), odd: row(4))
        lower = Row(even: row(5), odd: row(6))
        let step = image.across.perColumn
        windows = !hasFastPermute || step < 0 || step > 2.2 ? 0 : step < 0.99 ? 1 : 2
        let firstLanes = windows == 1 ? Integers.zero : Integers(0, 0, 0, 0, 4, 4, 4, 4)
        for x in stride(from: area.left, to: area.right, by: 8) {
            let column = (Floats(columnsFrom: x) * step + image.across.start).split(
                last: Float(image.texture.width &- 1))
            let texels: Pixels = cast(column.index)
            (table.texels + x &* 4).pixels = texels
            (table.laneIndices + x &* 4).pixels = texels &- texels.lanes(at: firstLanes)
            (table.weights + x &* 4).pixels = cast(column.weight)
        }
    }

    @inline(__always) var isOpaque: Bool { image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        let row = Floats(repeating: image.down.value(inRow: y)).split(last: Float(image.texture.height &- 1))
        let index = Int(row.index[0])
        weight = row.weight
        if lower.index == index || upper.index == index &+ 1 { swap(&upper, &lower) }
        if upper.index != index {
            upper.index = index
            resample(into: upper)
        }
        if lower.index != index &+ 1 {
            lower.index = index &+ 1
            resample(into: lower)
        }
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        image.tinted(upper.colors(at: x).mixed(with: lower.colors(at: x), by: weight))
    }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        guard image.isTinted || image.tint >> 24 != 255 else {
            let (upper, lower, weight) = (upper, lower, weight)
            return blend(into: line, from: start, to: end, level: level) {
                upper.colors(at: $0).mixed(with: lower.colors(at: $0), by: weight)
            }
        }
        blend(into: line, from: start, to: end, level: level, colors: colors)
    }

    @inline(never) private func resample(into row: Row) {
        let texels = image.texture.base + row.index &* Int(image.texture.stride)
        let table = table
        @inline(__always) func fill(_ pairs: (_ offset: Int) -> (Pixels, Pixels)) {
            for offset in stride(from: columns.start &* 4, to: columns.end &* 4, by: 32) {
                let (left, right) = pairs(offset)
                let colors = Channels(left).mixed(with: Channels(right), by: cast((table.weights + offset).pixels))
                (row.even + offset).pixels = cast(colors.even)
                (row.odd + offset).pixels = cast(colors.odd)
            }
        }
        @inline(__always) func window(_ offset: Int, lane: Int) -> (Pixels, Pixels) {
            let start = texels + Int(table.texels.load(fromByteOffset: offset &+ 4 &* lane, as: Int32.self)) &* 4
            let places: Integers = cast((table.laneIndices + offset).pixels)
            return (start.pixels.lanes(at: places), (start + 4).pixels.lanes(at: places))
        }
        switch windows {
        case 1: fill { window($0, lane: 0) }
        case 2:
            fill {
                let low = window($0, lane: 0)
                let high = window($0, lane: 4)
                return (
                    Pixels(lowHalf: low.0.lowHalf, highHalf: high.0.highHalf),
                    Pixels(lowHalf: low.1.lowHalf, highHalf: high.1.highHalf)
                )
            }
        default: fill { texels.gatherPairs(cast((table.texels + $0).pixels &<< 2)) }
        }
    }
}
