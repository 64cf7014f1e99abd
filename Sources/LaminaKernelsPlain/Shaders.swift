import LaminaGraphics
import LaminaKernels

/// Works out the colour of each pixel, a row at a time.
protocol Shader {
    var isOpaque: Bool { get }
    mutating func begin(row y: Int)
    /// For eight pixels from `x` on.
    func colors(at x: Int) -> Channels
    /// Whole vectors that are all covered to one level.
    func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16)
}

struct ColorShader: Shader {
    let color: UInt32

    @inline(__always) var isOpaque: Bool { color >> 24 == 255 }
    @inline(__always) func begin(row y: Int) {}
    @inline(__always) func colors(at x: Int) -> Channels { Channels(color: color) }
}

struct GradientShader: Shader {
    private let gradient: GradientSource
    private let stops: UnsafeBufferPointer<GradientStop>
    /// Most gradients have just two stops, which are kept at hand.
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

    /// Beyond its two ends a gradient stays as it is there, whatever stops lie further out.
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
        return (across * across + down * down).root + across * gradient.lean
    }

    /// The angle of each point, from 0 to 1, by a polynomial for the first eighth of a turn.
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

/// A radial gradient of two colours. Such glows are large, and mostly fade to nothing well inside their box.
struct GlowShader: Shader {
    var gradient: GradientShader

    @inline(__always) var isOpaque: Bool { gradient.isOpaque }
    @inline(__always) mutating func begin(row y: Int) { gradient.begin(row: y) }
    @inline(__always) func colors(at x: Int) -> Channels { gradient.glow(at: x) }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        let lit = gradient.litColumns.intersection(Columns(start: start, end: end))
        guard !lit.isEmpty else { return }
        blend(into: line, from: start &+ (lit.start &- start) & ~7, to: lit.end, level: level, colors: colors)
    }
}

extension GradientShader {
    @inline(__always) fileprivate func glow(at x: Int) -> Channels {
        let columns = Floats(columnsFrom: x)
        let across = columns * gradient.across.perColumn + start.x
        let down = columns * gradient.down.perColumn + start.y
        let position = ((across * across + down * down).root + across * gradient.lean).atMost(1)
        return firstColors.0.mixed(with: firstColors.1, by: Self.weight(of: second, at: position).doubled)
    }

    /// Those of the row outside which a glow is clear.
    @inline(__always) fileprivate var litColumns: Columns {
        guard second.color == 0, gradient.lean == 0, (1 - second.start) * second.rate >= 32767 else { return .all }
        let step = SIMD2(Double(gradient.across.perColumn), Double(gradient.down.perColumn))
        let origin = SIMD2(Double(start.x), Double(start.y))
        let square = step.dot(step)
        let room = square * 1.01 - origin.cross(step) * origin.cross(step)
        guard room > 0 else { return .none }
        let (middle, reach) = (-origin.dot(step) / square, room.squareRoot() / square)
        return Columns(start: (middle - reach).floored, end: (middle + reach).floored &+ 2)
    }
}

/// A gradient that runs down the picture: one colour a row.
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

/// Colours that were worked out beforehand and are the same in every row.
struct ColumnShader: Shader {
    private let row: UnsafeMutableRawPointer
    let isOpaque: Bool

    @inline(__always) init(_ shader: some Shader, in area: PixelRect, workspace: Workspace) {
        var shader = shader
        row = UnsafeMutableRawPointer(workspace.rows.base)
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
    /// Samples a `Bitmap` between four texels.
    @inline(__always) func colors(across: Floats, down: Floats) -> Channels {
        let column = across.split(last: Float(width &- 1))
        let row = down.split(last: Float(height &- 1))
        let offsets = row.index &* stride &+ column.index &<< 2
        let upper = colors(at: offsets, weight: column.weight)
        return upper.mixed(with: colors(at: offsets, weight: column.weight, rowsDown: 1), by: row.weight)
    }

    /// Samples a `Bitmap` between two columns.
    @inline(__always) fileprivate func colors(at offsets: Integers, weight: Words, rowsDown: Int = 0) -> Channels {
        let (left, right) = (base + rowsDown &* Int(stride)).gatherPairs(offsets)
        return Channels(left).mixed(with: Channels(right), by: weight)
    }
}

/// An image under any map.
struct ImageShader: Shader {
    let image: ImageSource
    unowned(unsafe) let workspace: Workspace
    var start: SIMD3<Float> = .zero

    @inline(__always) var isOpaque: Bool { image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD3(image.across.value(inRow: y), image.down.value(inRow: y), image.depth?.value(inRow: y) ?? 1)
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        let (across, down) = place(at: x)
        return image.tinted(image.texture.colors(across: across, down: down))
    }

    /// Finding all places first keeps each loop short, so that the processor can work on several turns of it at once.
    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        guard level > 0 else { return }
        let texture = image.texture
        let offsets = UnsafeMutableRawPointer(workspace.rows.base)
        let weights = (across: offsets + 4 &* workspace.rows.stride, down: offsets + 8 &* workspace.rows.stride)
        for x in stride(from: start, to: end, by: 8) {
            let (across, down) = place(at: x)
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

    @inline(__always) private func place(at x: Int) -> (across: Floats, down: Floats) {
        let columns = Floats(columnsFrom: x)
        var across = columns * image.across.perColumn + start.x
        var down = columns * image.down.perColumn + start.y
        if let ramp = image.depth {
            // What lies behind the eye goes to texel 0, in the clear rim of a picture that is seen in perspective.
            let depth = columns * ramp.perColumn + start.z
            let factor = (1 / depth).replacing(with: 0, where: depth .<= 0)
            across *= factor
            down *= factor
        }
        return (across, down)
    }
}

/// An upright image. Each row of texels is stretched once, and serves all the rows of pixels beside it.
struct UprightImageShader: Shader {
    /// A stretched row, with its channels apart.
    private struct Row {
        let even: UnsafeMutableRawPointer
        let odd: UnsafeMutableRawPointer
        var index: Int = -1

        @inline(__always) func colors(at x: Int) -> Channels {
            Channels(even: cast((even + x &* 4).pixels), odd: cast((odd + x &* 4).pixels))
        }
    }

    private let image: ImageSource
    private let columns: Columns
    /// For each column: its texel, that texel's place in its window, and the weight of the next.
    private let table:
        (texels: UnsafeMutableRawPointer, places: UnsafeMutableRawPointer, weights: UnsafeMutableRawPointer)
    /// How many windows of eight texels hold those of eight pixels; 0 if two do not.
    private let windows: Int
    private var upper: Row
    private var lower: Row
    private var weight: Words = .zero

    @inline(__always) init(_ image: ImageSource, in area: PixelRect, workspace: Workspace) {
        func row(_ index: Int) -> UnsafeMutableRawPointer {
            UnsafeMutableRawPointer(workspace.rows.base + index &* workspace.rows.stride)
        }
        self.image = image
        columns = Columns(area)
        table = (row(0), row(1), row(2))
        upper = Row(even: row(3), odd: row(4))
        lower = Row(even: row(5), odd: row(6))
        let step = image.across.perColumn
        windows = !picksQuickly || step < 0 || step > 2.2 ? 0 : step < 0.99 ? 1 : 2
        let firstLanes = windows == 1 ? Integers.zero : Integers(0, 0, 0, 0, 4, 4, 4, 4)
        for x in stride(from: area.left, to: area.right, by: 8) {
            let column = (Floats(columnsFrom: x) * step + image.across.start).split(
                last: Float(image.texture.width &- 1))
            let texels: Pixels = cast(column.index)
            (table.texels + x &* 4).pixels = texels
            (table.places + x &* 4).pixels = texels &- texels.lanes(at: firstLanes)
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
            stretch(into: upper)
        }
        if lower.index != index &+ 1 {
            lower.index = index &+ 1
            stretch(into: lower)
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

    @inline(never) private func stretch(into row: Row) {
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
            let places: Integers = cast((table.places + offset).pixels)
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
