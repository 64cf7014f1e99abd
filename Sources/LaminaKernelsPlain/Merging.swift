import LaminaGraphics
import LaminaKernels

/// Eight premultiplied pixels, each channel from 0 to 255.
private struct FloatChannels {
    var red: Floats
    var green: Floats
    var blue: Floats
    var alpha: Floats

    @inline(__always) init(_ pixels: Pixels) {
        red = Floats(whole: pixels & 255)
        green = Floats(whole: pixels &>> 8 & 255)
        blue = Floats(whole: pixels &>> 16 & 255)
        alpha = Floats(whole: pixels &>> 24)
    }

    @inline(__always) var pixels: Pixels {
        let most = alpha.atMost(255)
        @inline(__always) func byte(_ channel: Floats) -> Pixels { channel.atLeast(0).atMost(most).nearest }
        let low = byte(red) | byte(green) &<< 8
        return low | byte(blue) &<< 16 | most.nearest &<< 24
    }

    /// Moves each colour away from its grey, by the weights of CSS's `saturate()`.
    @inline(__always) mutating func saturate(by amount: Float) {
        var grey: Floats = red * 0.213 + green * 0.715
        grey += blue * 0.072
        @inline(__always) func moved(_ channel: Floats) -> Floats {
            (grey + (channel - grey) * amount).atLeast(0).atMost(alpha)
        }
        red = moved(red)
        green = moved(green)
        blue = moved(blue)
    }

    /// The formulas of the W3C's Compositing and Blending, in premultiplied form.
    @inline(__always) mutating func blend(over behind: FloatChannels, mode: BlendMode) {
        let unit: Float = 1 / 255
        let front = alpha
        let back = behind.alpha
        @inline(__always) func blended(_ top: Floats, _ bottom: Floats) -> Floats {
            let apart: Floats = top * (255 - back) + bottom * (255 - front)
            switch mode {
            case .normal: return top + bottom * (255 - front) * unit
            case .plus: return top + bottom
            case .screen: return top + bottom - top * bottom * unit
            case .multiply: return (apart + top * bottom) * unit
            case .overlay:
                let light: Floats = front * back - 2 * (back - bottom) * (front - top)
                let dark: Floats = 2 * top * bottom
                return (apart + light.replacing(with: dark, where: 2 * bottom .<= back)) * unit
            }
        }
        red = blended(red, behind.red)
        green = blended(green, behind.green)
        blue = blended(blue, behind.blue)
        alpha = mode == .plus ? front + back : front + back - front * back * unit
    }
}

extension Workspace.Canvas {
    @inline(never) func merge(_ area: PixelRect, from source: Workspace.Canvas, blend: BlendMode, saturation: Float) {
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right, by: 8) {
                let pixels: Pixels = cast((cast(source.address(x, y).pixels) as Words).keepingFirst(area.right &- x))
                if pixels.isZero { continue }
                if saturation == 1, blend == .normal || blend == .plus {
                    let front = Channels(pixels)
                    let behind = address(x, y).pixels
                    address(x, y).pixels = blend == .normal ? front.over(behind) : front.plus(Channels(behind)).pixels
                    continue
                }
                var colors = FloatChannels(pixels)
                if saturation != 1 { colors.saturate(by: saturation) }
                colors.blend(over: FloatChannels(address(x, y).pixels), mode: blend)
                // Past the area's end nothing may change, not even pixels that are not premultiplied.
                let kept: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels = colors.pixels & kept | address(x, y).pixels & ~kept
            }
        }
    }
}
