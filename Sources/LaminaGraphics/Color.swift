/// Red, green, blue and alpha from 0 to 1, with the first three multiplied by alpha. Colours are blended in this form.
package typealias PremultipliedColor = SIMD4<Double>

/// An sRGB colour with straight alpha. Each component runs from 0 to 1.
package struct Color: Hashable, Sendable {
    package var red: Double
    package var green: Double
    package var blue: Double
    package var alpha: Double

    package static var clear: Color { Color(hex: 0, alpha: 0) }
    package static var black: Color { Color(hex: 0) }
    package static var white: Color { Color(hex: 0xFFFFFF) }

    package init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
        self.red = red.clamped(0, 1)
        self.green = green.clamped(0, 1)
        self.blue = blue.clamped(0, 1)
        self.alpha = alpha.clamped(0, 1)
    }

    /// Creates a colour from `0xRRGGBB`.
    package init(hex: UInt32, alpha: Double = 1) {
        self.init(
            red: Double(hex >> 16 & 255) / 255, green: Double(hex >> 8 & 255) / 255, blue: Double(hex & 255) / 255,
            alpha: alpha)
    }

    package init(premultiplied color: PremultipliedColor) {
        let factor = color.w > 0 ? 1 / color.w : 0
        self.init(red: color.x * factor, green: color.y * factor, blue: color.z * factor, alpha: color.w)
    }

    package var premultiplied: PremultipliedColor { PremultipliedColor(red, green, blue, 1) * alpha }

    /// The colour as `#rrggbb`, or as `#rrggbbaa` if it is not opaque.
    package var hex: String {
        let bytes = [red, green, blue, alpha].map { Int(($0 * 255).rounded()) }
        return "#" + bytes.dropLast(bytes[3] == 255 ? 1 : 0).map { String($0 + 256, radix: 16).dropFirst() }.joined()
    }
}

extension SIMD4 where Scalar == Double {
    /// The colour as a pixel of a `Bitmap`. Components are clamped, because an animation may overshoot.
    package var pixel: UInt32 {
        let alpha = w.clamped(0, 1)
        func byte(_ component: Double) -> UInt32 {
            UInt32(truncatingIfNeeded: Int(component.clamped(0, alpha) * 255 + 0.5))
        }
        return byte(x) | byte(y) << 8 | byte(z) << 16 | byte(alpha) << 24
    }
}
