import LaminaGraphics

// These functions make, change or examine a colour.
extension Function {
    func color(of arguments: [Expression], in context: any ExpressionContext) -> Color {
        if self == .remap {
            guard let (from, to, fraction) = Self.segment(of: arguments, in: context) else { return .clear }
            let start = from.color(in: context).premultiplied
            return Color(premultiplied: start + (to.color(in: context).premultiplied - start) * fraction)
        }
        if makesColor { return color(fromComponents: arguments.map { $0.number(in: context) }) }
        let color = arguments[0].color(in: context)
        let amount = arguments[arguments.count - 1].number(in: context)
        func changed(_ change: (Double) -> Double) -> Color {
            Color(red: change(color.red), green: change(color.green), blue: change(color.blue), alpha: color.alpha)
        }
        switch self {
        case .alpha: return Color(red: color.red, green: color.green, blue: color.blue, alpha: amount)
        case .lighten: return changed { $0 + amount }
        case .darken: return changed { $0 * (1 - amount) }
        default:
            let start = color.premultiplied
            return Color(premultiplied: start + (arguments[1].color(in: context).premultiplied - start) * amount)
        }
    }

    /// True for the functions that make a colour from three numbers and perhaps an alpha.
    package var makesColor: Bool { self == .rgb || self == .hsl || self == .oklch }

    /// Finds one of those functions by any of its names in CSS, in any letter case.
    package init?(colorFunction name: String) {
        let lower = name.lowercased()
        guard let function = Function(rawValue: lower == "rgba" ? "rgb" : lower == "hsla" ? "hsl" : lower),
            function.makesColor
        else { return nil }
        self = function
    }

    func color(fromComponents parts: [Double]) -> Color {
        let alpha = parts.count == 4 ? parts[3] : 1
        switch self {
        case .hsl:
            let percentages = SIMD3(parts[0], parts[1].clamped(0, 1) * 100, parts[2].clamped(0, 1) * 100)
            return ColorSpace.hsl.color(percentages, alpha: alpha)
        case .oklch:
            return ColorSpace.oklch.color(SIMD3(parts[0].clamped(0, 1), Swift.max(parts[1], 0), parts[2]), alpha: alpha)
        default:
            return Color(red: parts[0] / 255, green: parts[1] / 255, blue: parts[2] / 255, alpha: alpha)
        }
    }

    /// The positions of the arguments that run from 0 to 1, and that people tend to give from 0 to 100.
    var fractionalArguments: [Int] { self == .hsl ? [1, 2] : self == .oklch ? [0] : [] }

    /// Evaluates `lightness`, `chroma` or `hue`, which are a colour's coordinates in OKLCH.
    func component(of color: Color) -> Double {
        func linear(_ value: Double) -> Double {
            value <= 0.04045 ? value / 12.92 : LaminaGraphics.pow((value + 0.055) / 1.055, 2.4)
        }
        let light = SIMD3(linear(color.red), linear(color.green), linear(color.blue))
        func cone(_ weights: SIMD3<Double>) -> Double { LaminaGraphics.pow((weights * light).sum(), 1.0 / 3) }
        let cones = SIMD3(
            cone(SIMD3(0.4122214708, 0.5363325363, 0.0514459929)),
            cone(SIMD3(0.2119034982, 0.6806995451, 0.1073969566)),
            cone(SIMD3(0.0883024619, 0.2817188376, 0.6299787005)))
        if self == .lightness { return (cones * SIMD3(0.2104542553, 0.7936177850, -0.0040720468)).sum() }
        let redness = (cones * SIMD3(1.9779984951, -2.4285922050, 0.4505937099)).sum()
        let yellowness = (cones * SIMD3(0.0259040371, 0.7827717662, -0.8086757660)).sum()
        let chroma = (redness * redness + yellowness * yellowness).squareRoot()
        // A grey has no hue, and rounding would give it an arbitrary one.
        guard chroma > 1e-6 else { return 0 }
        if self == .chroma { return chroma }
        let degrees = LaminaGraphics.atan2(yellowness, redness) * (180 / .pi)
        return degrees < 0 ? degrees + 360 : degrees
    }
}
