/// The colour spaces of CSS Color 4, which design tokens also use. Colours outside the sRGB gamut are clipped.
package enum ColorSpace: String, Sendable {
    case srgb, linear = "srgb-linear", hsl, hwb, lab, lch, oklab, oklch
    case displayP3 = "display-p3", a98 = "a98-rgb", proPhoto = "prophoto-rgb", rec2020, xyz = "xyz-d65", xyzD50 =
        "xyz-d50"

    private typealias Triple = SIMD3<Double>

    /// An RGB space: its transfer function to linear light, and the matrix from there to XYZ (D65 or D50).
    private struct RGBSpace {
        let base: ColorSpace
        let rows: [Triple]
        let curve: @Sendable (Double) -> Double
    }

    private static let rgbSpaces: [ColorSpace: RGBSpace] = [
        .displayP3: RGBSpace(
            base: .xyz,
            rows: [
                [0.486570949, 0.265667693, 0.198217285], [0.228974564, 0.691738522, 0.079286914],
                [0, 0.045113382, 1.043944369],
            ]
        ) { $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4) },
        .a98: RGBSpace(
            base: .xyz,
            rows: [
                [0.576669043, 0.185558238, 0.188228646], [0.297344975, 0.627363566, 0.075291458],
                [0.027031361, 0.070688853, 0.991337537],
            ]
        ) { pow($0, 563.0 / 256) },
        .proPhoto: RGBSpace(
            base: .xyzD50,
            rows: [
                [0.797766645, 0.135181297, 0.031347734], [0.288074829, 0.711835234, 0.000089937], [0, 0, 0.825104603],
            ]
        ) { $0 <= 1.0 / 32 ? $0 / 16 : pow($0, 1.8) },
        .rec2020: RGBSpace(
            base: .xyz,
            rows: [
                [0.636958048, 0.144616904, 0.168880975], [0.262700212, 0.677998072, 0.059301716],
                [0, 0.028072693, 1.060985058],
            ]
        ) { $0 < 0.081242858 ? $0 / 4.5 : pow(($0 + 0.099296827) / 1.099296827, 1 / 0.45) },
    ]

    /// Converts components in this space to an sRGB colour.
    package func color(_ components: SIMD3<Double>, alpha: Double) -> Color {
        let rgb: Triple
        switch self {
        case .srgb: rgb = components
        case .hsl:
            let saturation = components.y / 100
            let lightness = components.z / 100
            rgb =
                lightness + (Self.saturatedColor(hue: components.x) * 2 - 1) * saturation
                * min(lightness, 1 - lightness)
        case .hwb:
            let white = components.y / 100
            let black = components.z / 100
            rgb =
                white + black >= 1
                ? Triple(repeating: white / (white + black))
                : Self.saturatedColor(hue: components.x) * (1 - white - black) + white
        default:
            rgb = Self.applyTransfer(linearRGB(components)) {
                $0 <= 0.0031308 ? 12.92 * $0 : 1.055 * pow($0, 1 / 2.4) - 0.055
            }
        }
        return Color(red: rgb.x, green: rgb.y, blue: rgb.z, alpha: alpha)
    }

    private static func saturatedColor(hue: Double) -> Triple {
        let turn = hue / 360 - (hue / 360).rounded(.down)
        return Triple(abs(turn * 6 - 3) - 1, 2 - abs(turn * 6 - 2), 2 - abs(turn * 6 - 4)).clamped(
            lowerBound: .zero, upperBound: .one)
    }

    /// Applies a transfer function to each component, mirroring it for negative values.
    private static func applyTransfer(_ components: Triple, _ curve: (Double) -> Double) -> Triple {
        Triple((0..<3).map { components[$0] < 0 ? -curve(-components[$0]) : curve(components[$0]) })
    }

    private static func multiply(_ rows: [Triple], _ vector: Triple) -> Triple {
        Triple(rows.map { ($0 * vector).sum() })
    }

    private func linearRGB(_ components: Triple) -> Triple {
        switch self {
        case .srgb, .hsl, .hwb, .linear: return components
        case .xyz:
            return Self.multiply(
                [
                    [3.240969942, -1.537383178, -0.498610760], [-0.969243636, 1.875967502, 0.041555057],
                    [0.055630080, -0.203976959, 1.056971514],
                ], components)
        case .xyzD50:
            let bradford: [Triple] = [
                [0.955473421, -0.023098455, 0.063259243], [-0.028369709, 1.009995398, 0.021041441],
                [0.012314015, -0.020507649, 1.330365926],
            ]
            return ColorSpace.xyz.linearRGB(Self.multiply(bradford, components))
        case .displayP3, .a98, .proPhoto, .rec2020:
            guard let space = Self.rgbSpaces[self] else { return components }
            return space.base.linearRGB(Self.multiply(space.rows, Self.applyTransfer(components, space.curve)))
        case .lch, .oklch:
            let angle = components.z * .pi / 180
            return (self == .lch ? ColorSpace.lab : .oklab).linearRGB(
                Triple(components.x, components.y * cos(angle), components.y * sin(angle)))
        case .lab:
            let middle = (components.x + 16) / 116
            func labInverse(_ root: Double) -> Double {
                root > 6.0 / 29 ? pow(root, 3) : (116.0 * root - 16.0) * (27.0 / 24389)
            }
            let relativeXYZ = [
                labInverse(middle + components.y / 500), labInverse(middle), labInverse(middle - components.z / 200),
            ]
            return ColorSpace.xyzD50.linearRGB(Triple(relativeXYZ) * Triple(0.964295676, 1, 0.825104603))
        case .oklab:
            let cones = Self.multiply(
                [
                    [1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728],
                    [1, -0.0894841775, -1.291485548],
                ], components)
            let rows: [Triple] = [
                [4.0767416621, -3.3077115913, 0.2309699292], [-1.2684380046, 2.6097574011, -0.3413193965],
                [-0.0041960863, -0.7034186147, 1.707614701],
            ]
            return Self.multiply(rows, cones * cones * cones)
        }
    }

    /// The components that CSS writes as 100%.
    private var fullScale: Triple {
        switch self {
        case .hsl, .hwb: [360, 100, 100]
        case .lab: [100, 125, 125]
        case .lch: [100, 150, 360]
        case .oklab: [1, 0.4, 0.4]
        case .oklch: [1, 0.4, 360]
        default: .one
        }
    }

    /// Parses a CSS colour function, such as `oklch(60% 0.2 255 / 0.5)`. Returns nil if the text is not one.
    package static func color(function text: String) -> Color? {
        let text = text.trimmed.lowercased()
        guard text.hasSuffix(")"), let open = text.firstIndex(of: "(") else { return nil }
        var words = text[open...].dropFirst().dropLast().split { $0 == "," || $0 == "/" || $0.isWhitespace }.map(
            String.init)
        var name = String(text[..<open])
        if name == "color", !words.isEmpty {
            name = words[0] == "xyz" ? words.removeFirst() + "-d65" : words.removeFirst()
        }
        func number(_ word: String, fullScale: Double) -> Double? {
            guard word != "none" else { return 0 }
            let (unit, factor) =
                [("%", fullScale / 100), ("deg", 1), ("turn", 360), ("rad", 180 / .pi)].first { word.hasSuffix($0.0) }
                ?? (
                    "", 1
                )
            return Double(word.dropLast(unit.count)).flatMap { $0.isFinite ? $0 * factor : nil }
        }
        let isRGB = name == "rgb" || name == "rgba"

        guard let space = isRGB ? .srgb : ColorSpace(rawValue: name == "hsla" ? "hsl" : name),
            (3...4).contains(words.count)
        else { return nil }
        let fullScale = space.fullScale * (isRGB ? 255 : 1)
        let components = zip(words, [fullScale.x, fullScale.y, fullScale.z, 1]).compactMap(number)
        guard components.count == words.count else { return nil }
        return space.color(
            Triple(components[..<3]) / (isRGB ? 255 : 1), alpha: components.count == 4 ? components[3] : 1)
    }
}
