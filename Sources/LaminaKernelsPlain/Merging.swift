import LaminaGraphics
import LaminaKernels

/// Red, green and blue of eight pixels.
private struct Colors {
    var red: Floats
    var green: Floats
    var blue: Floats

    @inline(__always) func map(_ change: (Floats) -> Floats) -> Colors {
        Colors(red: change(red), green: change(green), blue: change(blue))
    }

    @inline(__always) func joined(with other: Colors, _ join: (Floats, Floats) -> Floats) -> Colors {
        Colors(red: join(red, other.red), green: join(green, other.green), blue: join(blue, other.blue))
    }

    @inline(__always) func weighted(_ weights: SIMD3<Float>) -> Floats {
        let two: Floats = red * weights.x + green * weights.y
        return two + blue * weights.z
    }

    @inline(__always) var least: Floats { red.atMost(green).atMost(blue) }
    @inline(__always) var most: Floats { red.atLeast(green).atLeast(blue) }
    @inline(__always) var luminosity: Floats { weighted(SIMD3(0.3, 0.59, 0.11)) }

    /// The grey that has the mean light of the three channels. They count from 0 to 1.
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

    @inline(__always) func withSaturation(of other: Colors) -> Colors {
        let least = least
        let factor = (other.most - other.least) / (most - least).atLeast(1e-6)
        return map { ($0 - least) * factor }
    }

    @inline(__always) func withLuminosity(of other: Colors) -> Colors {
        let goal = other.luminosity
        let own = luminosity
        let roomBelow = goal / (own - least).atLeast(1e-6)
        let roomAbove = (1 - goal) / (most - own).atLeast(1e-6)
        let factor = roomBelow.atMost(roomAbove).atMost(1)
        return map { goal + ($0 - own) * factor }
    }

    /// The formulas of the W3C's Compositing and Blending, for straight colours from 0 to 1.
    @inline(__always) func blended(over back: Colors, mode: BlendMode) -> Colors {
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
    var colors: Colors
    var alpha: Floats

    @inline(__always) init(_ pixels: Pixels) {
        colors = Colors(
            red: Floats(whole: pixels & 255), green: Floats(whole: pixels &>> 8 & 255),
            blue: Floats(whole: pixels &>> 16 & 255))
        alpha = Floats(whole: pixels &>> 24)
    }

    @inline(__always) var pixels: Pixels {
        let most = alpha.atMost(255)
        @inline(__always) func byte(_ channel: Floats) -> Pixels { channel.atLeast(0).atMost(most).nearest }
        let low = byte(colors.red) | byte(colors.green) &<< 8
        return low | byte(colors.blue) &<< 16 | most.nearest &<< 24
    }

    /// Divided, and not multiplied by an inverse, so that a full channel is exactly 1.
    @inline(__always) private var straight: Colors { colors.map { $0 / alpha.atLeast(1) } }

    /// As in CSS, each filter's result is brought back into range before the next.
    @inline(__always) mutating func apply(_ filter: Filter) {
        let alpha = alpha
        @inline(__always) func bounded(_ channel: Floats) -> Floats { channel.atLeast(0).atMost(alpha) }
        if filter.brightness != 1 { colors = colors.map { bounded($0 * filter.brightness) } }
        if filter.contrast != 1 { colors = colors.map { bounded(($0 - alpha * 0.5) * filter.contrast + alpha * 0.5) } }
        if let rows = filter.hue {
            colors = Colors(red: colors.weighted(rows.0), green: colors.weighted(rows.1), blue: colors.weighted(rows.2))
                .map(bounded)
        }
        if filter.saturation != 1 {
            let grey = colors.weighted(Filter.grey)
            colors = colors.map { bounded(grey + ($0 - grey) * filter.saturation) }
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
        colors = Colors(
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
            let apart = colors.joined(with: behind.colors) { $0 * (1 - back) + $1 * (1 - front) }
            let both = alpha * back
            colors = apart.joined(with: straight.blended(over: behind.straight, mode: mode)) { $0 + $1 * both }
        }
        alpha = alpha + behind.alpha * (1 - front)
    }
}

/// A `ColorFilter` as the kernel wants it.
private struct Filter {
    static var grey: SIMD3<Float> { SIMD3(0.213, 0.715, 0.072) }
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
        func row(_ own: SIMD3<Float>, _ sine: SIMD3<Float>) -> SIMD3<Float> {
            Self.grey + (own - Self.grey) * turn.x + sine * turn.y
        }
        let red = row(SIMD3(1, 0, 0), SIMD3(-0.213, -0.715, 0.928))
        let green = row(SIMD3(0, 1, 0), SIMD3(0.143, 0.14, -0.283))
        let blue = row(SIMD3(0, 0, 1), SIMD3(-0.787, 0.715, 0.072))
        hue = filter.hueRotation == 0 ? nil : (red, green, blue)
    }
}

extension Workspace.Canvas {
    /// Takes the share of `behind` out of each pixel, filters the rest, and puts that share back.
    @inline(never) func filter(
        _ area: PixelRect, drawnOver behind: Workspace.Canvas, alpha: Workspace.Canvas, by filter: ColorFilter
    ) {
        let filter = Filter(filter)
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right, by: 8) {
                var result = FloatChannels(address(x, y).pixels)
                var own = FloatChannels(alpha.address(x, y).pixels)
                let ownAlpha = own.alpha
                let open: Floats = 1 - ownAlpha * (1 / 255)
                own.colors = result.colors.joined(with: FloatChannels(behind.address(x, y).pixels).colors) {
                    ($0 - $1 * open).atLeast(0).atMost(ownAlpha)
                }
                result.colors = result.colors.joined(with: own.colors) { $0 - $1 }
                own.apply(filter)
                result.colors = result.colors.joined(with: own.colors) { $0 + $1 }
                let kept: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels = result.pixels & kept | address(x, y).pixels & ~kept
            }
        }
    }
    @inline(never) func merge(_ area: PixelRect, from source: Workspace.Canvas, blend: BlendMode, filter: ColorFilter) {
        let isSimple = filter.isNeutral && (blend == .normal || blend == .plus)
        let filter = Filter(filter)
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
                // Past the area's end nothing may change, not even pixels that are not premultiplied.
                let kept: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels = colors.pixels & kept | address(x, y).pixels & ~kept
            }
        }
    }
}
