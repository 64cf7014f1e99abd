import LaminaGraphics
import LaminaKernels

/// Red, green and blue of eight pixels.
private struct FloatRGB {
    var red: Floats
    var green: Floats
    var blue: Floats

    @inline(__always) func map(_ change: (Floats) -> Floats) -> FloatRGB {
        FloatRGB(red: change(red), green: change(green), blue: change(blue))
    }

    @inline(__always) func joined(with other: FloatRGB, _ join: (Floats, Floats) -> Floats) -> FloatRGB {
        FloatRGB(red: join(red, other.red), green: join(green, other.green), blue: join(blue, other.blue))
    }

    @inline(__always) func weighted(_ weights: SIMD3<Float>) -> Floats {
        let two: Floats = red * weights.x + green * weights.y
        return two + blue * weights.z
    }

    @inline(__always) var minChannel: Floats { red.atMost(green).atMost(blue) }
    @inline(__always) var maxChannel: Floats { red.atLeast(green).atLeast(blue) }
    @inline(__always) var luminosity: Floats { weighted(SIMD3(0.3, 0.59, 0.11)) }

    /// The grey whose linear light is the mean of the three channels. All values run from 0 to 1.
    @inline(__always) var lightness: Floats {
        // This cubic stays within 0.002 of sRGB's curve, and Newton's method inverts it.
        let (cubic, square, linear): (Float, Float, Float) = (0.3053, 0.6822, 0.0125)
        @inline(__always) func light(_ level: Floats) -> Floats {
            let inner: Floats = level * cubic + square
            return (inner * level + linear) * level
        }
        let mean = map(light).weighted(SIMD3(repeating: 1 / 3))
        var level = mean.root
        for _ in 0..<3 {
            let inner: Floats = level * (3 * cubic) + 2 * square
            let slope: Floats = inner * level + linear
            level = level - (light(level) - mean) / slope
        }
        return level.atMost(Floats(repeating: 1))
    }

    @inline(__always) func withSaturation(of other: FloatRGB) -> FloatRGB {
        let minimum = minChannel
        let factor = (other.maxChannel - other.minChannel) / (maxChannel - minimum).atLeast(1e-6)
        return map { ($0 - minimum) * factor }
    }

    @inline(__always) func withLuminosity(of other: FloatRGB) -> FloatRGB {
        let target = other.luminosity
        let current = luminosity
        let maxScaleBelow = target / (current - minChannel).atLeast(1e-6)
        let maxScaleAbove = (1 - target) / (maxChannel - current).atLeast(1e-6)
        let factor = maxScaleBelow.atMost(maxScaleAbove).atMost(1)
        return map { target + ($0 - current) * factor }
    }

    /// Applies the blend formulas of W3C Compositing and Blending to straight colours from 0 to 1.
    @inline(__always) func blended(over back: FloatRGB, mode: BlendMode) -> FloatRGB {
        @inline(__always) func hardLight(_ top: Floats, _ bottom: Floats) -> Floats {
            let light: Floats = 1 - 2 * (1 - top) * (1 - bottom)
            return light.replacing(with: 2 * top * bottom, where: top .<= 0.5)
        }
        @inline(__always) func softLight(_ top: Floats, _ bottom: Floats) -> Floats {
            let curve: Floats = ((16 * bottom - 12) * bottom + 4) * bottom
            let lighter = bottom.root.replacing(with: curve, where: bottom .<= 0.25) - bottom
            return bottom + (2 * top - 1) * lighter.replacing(with: bottom * (1 - bottom), where: top .<= 0.5)
        }
        switch mode {
        case .normal, .plus, .plusLighter, .plusDarker: return self
        case .multiply: return joined(with: back) { $0 * $1 }
        case .screen: return joined(with: back) { $0 + $1 - $0 * $1 }
        case .overlay: return joined(with: back) { hardLight($1, $0) }
        case .darken: return joined(with: back) { $0.atMost($1) }
        case .lighten: return joined(with: back) { $0.atLeast($1) }
        case .colorDodge: return joined(with: back) { ($1 / (1 - $0).atLeast(1e-9)).atMost(1) }
        case .colorBurn: return joined(with: back) { 1 - ((1 - $1) / $0.atLeast(1e-9)).atMost(1) }
        case .hardLight: return joined(with: back, hardLight)
        case .softLight: return joined(with: back, softLight)
        case .difference: return joined(with: back) { ($0 - $1).magnitude }
        case .exclusion: return joined(with: back) { $0 + $1 * (1 - 2 * $0) }
        case .hue: return withSaturation(of: back).withLuminosity(of: back)
        case .saturation: return back.withSaturation(of: self).withLuminosity(of: back)
        case .color: return withLuminosity(of: back)
        case .luminosity: return back.withLuminosity(of: self)
        }
    }
}

/// Eight premultiplied pixels, each channel from 0 to 255.
private struct FloatChannels {
    var colors: FloatRGB
    var alpha: Floats

    @inline(__always) init(_ pixels: Pixels) {
        colors = FloatRGB(
            red: Floats(whole: pixels & 255), green: Floats(whole: pixels &>> 8 & 255),
            blue: Floats(whole: pixels &>> 16 & 255))
        alpha = Floats(whole: pixels &>> 24)
    }

    @inline(__always) var pixels: Pixels {
        let clampedAlpha = alpha.atMost(255)
        @inline(__always) func byte(_ channel: Floats) -> Pixels { channel.atLeast(0).atMost(clampedAlpha).nearest }
        let low = byte(colors.red) | byte(colors.green) &<< 8
        return low | byte(colors.blue) &<< 16 | clampedAlpha.nearest &<< 24
    }

    /// The unpremultiplied colours. Dividing, instead of multiplying by a reciprocal, makes a full channel exactly 1.
    @inline(__always) private var straight: FloatRGB { colors.map { $0 / alpha.atLeast(1) } }

    /// Applies the filters. As in CSS, each result is clamped before the next filter.
    @inline(__always) mutating func apply(_ filter: PreparedFilter) {
        let alpha = alpha
        @inline(__always) func bounded(_ channel: Floats) -> Floats { channel.atLeast(0).atMost(alpha) }
        if filter.brightness != 1 { colors = colors.map { bounded($0 * filter.brightness) } }
        if filter.contrast != 1 { colors = colors.map { bounded(($0 - alpha * 0.5) * filter.contrast + alpha * 0.5) } }
        if let rows = filter.hue {
            colors = FloatRGB(
                red: colors.weighted(rows.0), green: colors.weighted(rows.1), blue: colors.weighted(rows.2)
            )
            .map(bounded)
        }
        if filter.saturation != 1 {
            let luma = colors.weighted(PreparedFilter.lumaWeights)
            colors = colors.map { bounded(luma + ($0 - luma) * filter.saturation) }
        }
        if filter.duotone.amount > 0 { apply(filter.duotone) }
    }

    @inline(__always) private mutating func apply(_ duotone: Duotone) {
        let lightness = duotone.black == duotone.white ? .zero : straight.lightness
        @inline(__always) func toned(_ channel: Floats, shift: UInt32) -> Floats {
            let black = Float(duotone.black >> shift & 255) / 255
            let white = Float(duotone.white >> shift & 255) / 255
            let tone: Floats = (lightness * (white - black) + black) * alpha
            return channel + (tone - channel) * duotone.amount
        }
        colors = FloatRGB(
            red: toned(colors.red, shift: 0), green: toned(colors.green, shift: 8), blue: toned(colors.blue, shift: 16))
    }

    @inline(__always) mutating func blend(over behind: FloatChannels, mode: BlendMode) {
        let front = alpha * (1 / 255)
        let back = behind.alpha * (1 / 255)
        switch mode {
        case .normal:
            colors = colors.joined(with: behind.colors) { $0 + $1 * (1 - front) }
        case .plus, .plusLighter, .plusDarker:
            alpha = alpha + behind.alpha
            let excess = mode == .plusDarker ? (alpha - 255).atLeast(0) : .zero
            colors = colors.joined(with: behind.colors) { $0 + $1 - excess }
            return
        default:
            let unblended = colors.joined(with: behind.colors) { $0 * (1 - back) + $1 * (1 - front) }
            let both = alpha * back
            colors = unblended.joined(with: straight.blended(over: behind.straight, mode: mode)) { $0 + $1 * both }
        }
        alpha = alpha + behind.alpha * (1 - front)
    }
}

/// A `ColorFilter` converted to single precision, with its hue matrix precomputed.
private struct PreparedFilter {
    static var lumaWeights: SIMD3<Float> { SIMD3(0.213, 0.715, 0.072) }
    let brightness: Float
    let contrast: Float
    let saturation: Float
    /// The rows of the matrix of CSS's `hue-rotate()`.
    let hue: (SIMD3<Float>, SIMD3<Float>, SIMD3<Float>)?

    let duotone: Duotone

    init(_ filter: ColorFilter) {
        duotone = filter.duotone
        brightness = Float(filter.brightness)
        contrast = Float(filter.contrast)
        saturation = Float(filter.saturation)
        let turn = SIMD2<Float>(Transform(scale: .one, degrees: filter.hueRotation).xAxis)
        func row(_ identityRow: SIMD3<Float>, _ sine: SIMD3<Float>) -> SIMD3<Float> {
            Self.lumaWeights + (identityRow - Self.lumaWeights) * turn.x + sine * turn.y
        }
        let red = row(SIMD3(1, 0, 0), SIMD3(-0.213, -0.715, 0.928))
        let green = row(SIMD3(0, 1, 0), SIMD3(0.143, 0.14, -0.283))
        let blue = row(SIMD3(0, 0, 1), SIMD3(-0.787, 0.715, 0.072))
        hue = filter.hueRotation == 0 ? nil : (red, green, blue)
    }
}

extension ThreadScratch.Canvas {
    /// Filters a non-isolated group in place: subtracts the contribution of `behind` from each pixel, filters the rest,
    /// and adds that contribution back.
    @inline(never) func filter(
        _ area: PixelRect, drawnOver behind: ThreadScratch.Canvas, alpha: ThreadScratch.Canvas, by filter: ColorFilter
    ) {
        let filter = PreparedFilter(filter)
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right, by: 8) {
                var result = FloatChannels(address(x, y).pixels)
                var group = FloatChannels(alpha.address(x, y).pixels)
                let groupAlpha = group.alpha
                let transmittance: Floats = 1 - groupAlpha * (1 / 255)
                group.colors = result.colors.joined(with: FloatChannels(behind.address(x, y).pixels).colors) {
                    ($0 - $1 * transmittance).atLeast(0).atMost(groupAlpha)
                }
                result.colors = result.colors.joined(with: group.colors) { $0 - $1 }
                group.apply(filter)
                result.colors = result.colors.joined(with: group.colors) { $0 + $1 }
                let laneMask: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels = result.pixels & laneMask | address(x, y).pixels & ~laneMask
            }
        }
    }
    /// Filters an offscreen canvas and blends it into this one.
    @inline(never) func merge(
        _ area: PixelRect, from source: ThreadScratch.Canvas, blend: BlendMode, filter: ColorFilter
    ) {
        let isSimple = filter.isNeutral && (blend == .normal || blend == .plus)
        let filter = PreparedFilter(filter)
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right, by: 8) {
                let pixels: Pixels = cast((cast(source.address(x, y).pixels) as Words).keepingFirst(area.right &- x))
                if pixels.isZero { continue }
                if isSimple {
                    let front = Channels(pixels)
                    let behind = address(x, y).pixels
                    address(x, y).pixels = blend == .normal ? front.over(behind) : front.plus(Channels(behind)).pixels
                    continue
                }
                var colors = FloatChannels(pixels)
                colors.apply(filter)
                colors.blend(over: FloatChannels(address(x, y).pixels), mode: blend)
                // Pixels past the area's end must not change, even those that are not valid premultiplied colours.
                let laneMask: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels = colors.pixels & laneMask | address(x, y).pixels & ~laneMask
            }
        }
    }
}
