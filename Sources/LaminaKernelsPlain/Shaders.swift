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
    fileprivate let gradient: GradientSource
    private let stops: UnsafeBufferPointer<GradientStop>
    /// Most gradients have only two stops, so the first two are stored inline.
    fileprivate let second: GradientStop
    fileprivate let firstColors: (Channels, Channels)
    fileprivate var start: SIMD2<Float> = .zero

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
    private var gradient: GradientShader
    /// The square of each column's distance from the centre, if that is the same in every row.
    private let squares: UnsafeMutableRawPointer?

    @inline(__always) init(_ gradient: GradientShader, columns: ColumnSpan, scratch: ThreadScratch) {
        self.gradient = gradient
        let source = gradient.gradient
        guard source.across.perRow == 0, source.down.perColumn == 0, source.focalOffset == 0 else {
            squares = nil
            return
        }
        let row = scratch.row(0, from: columns.start)
        for x in stride(from: columns.start, to: columns.end, by: 8) {
            let across = Floats(columnsFrom: x) * source.across.perColumn + source.across.start
            (row + x &* 4).pixels = cast(across * across)
        }
        squares = row
    }

    @inline(__always) var isOpaque: Bool { gradient.isOpaque }
    @inline(__always) mutating func begin(row y: Int) { gradient.begin(row: y) }
    @inline(__always) func colors(at x: Int) -> Channels { gradient.twoStopRadialColors(at: x) }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        let visible = gradient.visibleColumns.intersection(ColumnSpan(start: start, end: end))
        guard !visible.isEmpty else { return }
        let first = start &+ (visible.start &- start) & ~7
        guard let squares else { return blend(into: line, from: first, to: visible.end, level: level, colors: colors) }
        let (stop, ends) = (gradient.second, gradient.firstColors)
        let rowSquare = gradient.start.y * gradient.start.y
        // The weight grows with the position, so one limit on it also stands for the gradient's end.
        let maxWeight = Floats(repeating: (1 - stop.start) * stop.rate).atLeast(0).atMost(32767)
        blend(into: line, from: first, to: visible.end, level: level) { x in
            let position = ((cast((squares + x &* 4).pixels) as Floats) + rowSquare).root
            let weight = ((position - stop.start) * stop.rate).atLeast(0).atMost(maxWeight).nearest
            return ends.0.mixed(with: ends.1, by: weight.doubled)
        }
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

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        if level == 255, isOpaque, start < end { return line.fill(with: color.pixels[0], from: start, to: end) }
        blend(into: line, from: start, to: end, level: level, colors: colors)
    }
}

/// Shades every row with the same precomputed colours, as for a horizontal linear gradient.
struct ColumnShader: Shader {
    private let row: UnsafeMutableRawPointer
    let isOpaque: Bool

    @inline(__always) init(_ shader: some Shader, columns: ColumnSpan, row y: Int, scratch: ThreadScratch) {
        var shader = shader
        row = scratch.row(0, from: columns.start)
        isOpaque = shader.isOpaque
        shader.begin(row: y)
        for x in stride(from: columns.start, to: columns.end, by: 8) {
            (row + x &* 4).pixels = shader.colors(at: x).pixels
        }
    }

    @inline(__always) func begin(row y: Int) {}
    @inline(__always) func colors(at x: Int) -> Channels { Channels((row + x &* 4).pixels) }
}
