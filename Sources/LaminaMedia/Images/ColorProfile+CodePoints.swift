import Glibc
import LaminaGraphics

// The ITU-T H.273 code points for colour primaries and transfer functions, as used in a PNG's `cICP` chunk.
extension ColorProfile {
    private static let d65: [Double] = [0.3127, 0.329]
    private static let p3: [Double] = [0.68, 0.32, 0.265, 0.69, 0.15, 0.06]

    /// The x and y chromaticities of white, red, green and blue for each primaries code.
    static let chromaticitiesByCode: [UInt8: [Double]] = [
        1: d65 + [0.64, 0.33, 0.3, 0.6, 0.15, 0.06],
        4: [0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08],
        5: d65 + [0.64, 0.33, 0.29, 0.6, 0.15, 0.06],
        6: d65 + [0.63, 0.34, 0.31, 0.595, 0.155, 0.07],
        7: d65 + [0.63, 0.34, 0.31, 0.595, 0.155, 0.07],
        8: [0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049],
        9: d65 + [0.708, 0.292, 0.17, 0.797, 0.131, 0.046],
        11: [0.314, 0.351] + p3,
        12: d65 + p3,
        22: d65 + [0.63, 0.34, 0.295, 0.605, 0.155, 0.077],
    ]

    /// Returns the curve for a transfer function code, or nil if it is unknown. As in Chromium, the SDR television
    /// curves are treated as sRGB.
    static func toneCurve(code: UInt8) -> ToneCurve? {
        switch code {
        case 1, 6, 13, 14, 15: .sRGB
        case 4: .gamma(2.2)
        case 5: .gamma(2.8)
        case 8: .gamma(1)
        case 16: .sampled { perceptualQuantizer($0) / referenceWhite }
        case 18: .sampled { 1000 * pow(hybridLogGamma($0), 1.2) / referenceWhite }
        default: nil
        }
    }

    /// The luminance of graphics white in nits, from ITU-R BT.2408. Anything brighter is clipped.
    private static let referenceWhite: Double = 203

    /// Converts a PQ signal to nits (SMPTE ST 2084).
    private static func perceptualQuantizer(_ signal: Double) -> Double {
        let power = pow(signal, 1 / 78.84375)
        return 10_000 * pow(max(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power), 1 / 0.1593017578125)
    }

    /// Converts an HLG signal to linear scene light from 0 to 1 (ITU-R BT.2100).
    private static func hybridLogGamma(_ signal: Double) -> Double {
        signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    }
}
