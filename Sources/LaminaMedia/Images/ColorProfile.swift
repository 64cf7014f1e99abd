import CLittleCMS
import LaminaGraphics

/// Converts an image's colours to sRGB, through Little CMS. What lies outside sRGB is clipped to it.
final class ColorProfile: @unchecked Sendable {
    /// It has no cache, so threads may share it.
    private let transform: cmsHTRANSFORM

    /// Nil if the profile is broken or is not for such pixels, as browsers then ignore it, or if it is sRGB's own.
    convenience init?(_ bytes: [UInt8], isInk: Bool = false) {
        guard !bytes.isEmpty, let profile = cmsOpenProfileFromMem(bytes, UInt32(clamping: bytes.count)) else {
            return nil
        }
        self.init(taking: profile, isInk: isInk)
    }

    /// Maps a stored level to light, both from 0 to 1.
    enum ToneCurve {
        case sRGB
        case gamma(Double)
        case sampled((Double) -> Double)
    }

    /// `chromaticities` are the x and y of white, red, green and blue, or else sRGB's.
    static func made(toneCurve: ToneCurve, chromaticities: [Double]) -> ColorProfile? {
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
            ColorProfile(taking: $0, isInk: false)
        }
    }

    private init?(taking profile: cmsHPROFILE, isInk: Bool) {
        let standard = cmsCreate_sRGBProfile()
        defer { for each in [profile, standard] { cmsCloseProfile(each) } }
        let format =
            isInk
            ? lamina_ink_format : cmsGetColorSpace(profile) == cmsSigGrayData ? lamina_grey_format : lamina_rgba_format
        guard
            let transform = cmsCreateTransform(
                profile, format, standard, lamina_rgba_format, UInt32(INTENT_PERCEPTUAL), UInt32(cmsFLAGS_NOCACHE))
        else { return nil }
        self.transform = transform
        guard isInk || changesColors(ofGreys: format == lamina_grey_format) else { return nil }
    }

    deinit { cmsDeleteTransform(transform) }

    private func changesColors(ofGreys isGrey: Bool) -> Bool {
        let colors: [UInt32] = isGrey ? [] : [0x20_40E0, 0x40_E020, 0xE0_2040, 0x00_FFFF]
        let probes = [0x10_1010, 0x40_4040, 0x80_8080, 0xD0_D0D0] + colors
        var results = probes
        cmsDoTransform(transform, probes, &results, UInt32(probes.count))
        return !zip(probes, results).allSatisfy { $0.isNear($1, within: 1) }
    }

    /// The bitmap has straight alpha, which stays as it is.
    func convert(_ bitmap: Bitmap) {
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            cmsDoTransform(transform, row.baseAddress, row.baseAddress, UInt32(row.count))
        }
    }
}
