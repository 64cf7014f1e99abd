import CLittleCMS
import LaminaGraphics

/// Converts an image's colours to sRGB with Little CMS. Colours outside the sRGB gamut are clipped.
final class ColorProfile: @unchecked Sendable {
    /// The transform is created without a cache, so threads can share it.
    private let transform: cmsHTRANSFORM

    /// Opens an ICC profile. Returns nil if no conversion is needed: the profile is equivalent to sRGB, or is broken or
    /// for another colour model, in which case browsers ignore it too.
    convenience init?(_ bytes: [UInt8], isCMYK: Bool = false) {
        guard !bytes.isEmpty, let profile = cmsOpenProfileFromMem(bytes, UInt32(clamping: bytes.count)) else {
            return nil
        }
        self.init(taking: profile, isCMYK: isCMYK)
    }

    /// A transfer function from an encoded value to linear light, both from 0 to 1.
    enum ToneCurve {
        case sRGB
        case gamma(Double)
        case sampled((Double) -> Double)
    }

    /// Builds an RGB profile. `chromaticities` holds the x and y of white, red, green and blue; unless it has eight
    /// values, sRGB's are used.
    static func make(toneCurve: ToneCurve, chromaticities: [Double]) -> ColorProfile? {
        let numbers = chromaticities.count == 8 ? chromaticities : [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06]
        let points = (0..<4).map { cmsCIExyY(x: numbers[2 * $0], y: numbers[2 * $0 + 1], Y: 1) }
        var white = points[0]
        var primaries = cmsCIExyYTRIPLE(Red: points[1], Green: points[2], Blue: points[3])
        let curve =
            switch toneCurve {
            case .sRGB: cmsBuildParametricToneCurve(nil, 4, [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])
            case .gamma(let gamma): cmsBuildGamma(nil, gamma)
            case .sampled(let light):
                cmsBuildTabulatedToneCurveFloat(nil, 256, (0...255).map { Float(min(light(Double($0) / 255), 1)) })
            }
        defer { cmsFreeToneCurve(curve) }
        return cmsCreateRGBProfile(&white, &primaries, [curve, curve, curve]).flatMap {
            ColorProfile(taking: $0, isCMYK: false)
        }
    }

    private init?(taking profile: cmsHPROFILE, isCMYK: Bool) {
        let sRGBProfile = cmsCreate_sRGBProfile()
        defer { for each in [profile, sRGBProfile] { cmsCloseProfile(each) } }
        let format =
            isCMYK
            ? lamina_ink_format : cmsGetColorSpace(profile) == cmsSigGrayData ? lamina_grey_format : lamina_rgba_format
        guard
            let transform = cmsCreateTransform(
                profile, format, sRGBProfile, lamina_rgba_format, UInt32(INTENT_PERCEPTUAL), UInt32(cmsFLAGS_NOCACHE))
        else { return nil }
        self.transform = transform
        guard isCMYK || changesColors(ofGreys: format == lamina_grey_format) else { return nil }
    }

    deinit { cmsDeleteTransform(transform) }

    private func changesColors(ofGreys isGrey: Bool) -> Bool {
        let colors: [UInt32] = isGrey ? [] : [0x20_40E0, 0x40_E020, 0xE0_2040, 0x00_FFFF]
        let probes = [0x10_1010, 0x40_4040, 0x80_8080, 0xD0_D0D0] + colors
        var results = probes
        cmsDoTransform(transform, probes, &results, UInt32(probes.count))
        return !zip(probes, results).allSatisfy { $0.isNear($1, within: 1) }
    }

    /// Converts `bitmap` in place. It must have straight alpha, which is left unchanged.
    func convert(_ bitmap: Bitmap) {
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            cmsDoTransform(transform, row.baseAddress, row.baseAddress, UInt32(row.count))
        }
    }
}
