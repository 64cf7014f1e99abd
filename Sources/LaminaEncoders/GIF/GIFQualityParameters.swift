import Glibc

/// How far the GIF encoder may deviate from the true colours, derived from a quality of 1 to 100. Distances are
/// squared.
struct GIFQualityParameters: Sendable {
    static let defaultQuality: Int = 80

    /// The distance within which a colour is accepted because it extends an LZW match.
    let tolerance: Int32
    /// The multiple of the palette's error that is added to the tolerance, since a match need not be much closer than
    /// the palette itself.
    private let paletteErrorWeight: Float
    /// The number that divides the tolerance where an error would be most visible.
    private let strictness: Int32
    /// The contrast masking factor. Edges hide errors, so this many 256ths of the contrast with the previous pixel are
    /// added to the tolerance.
    let masking: Int32
    /// The bias towards leaving a pixel as it is, in 16ths of the tolerance. The transparent index compresses well
    /// because it can stand for any colour.
    private let transparentBias: Int32
    /// The maximum number of colours fitted to one frame.
    let maxColors: Int
    /// The mean squared error at which a palette needs no more colours.
    let targetPaletteError: Float
    /// The squared error, summed over an image, that is worth one byte of its colour table.
    let errorPerByte: Float
    /// The error diffusion weights, in 64ths, for the pixel below and for each diagonal one.
    let diffusion: (down: Int16, aslant: Int16)

    init(quality: Int) {
        let loss = Double(100 - quality)
        tolerance = Int32(loss * (3.15 + loss * 0.15))
        paletteErrorWeight = Float(min(loss * 0.18, 3.6))
        strictness = min(1 << Int32(quality / 8), 6)
        transparentBias = Int32(1 + max(loss - 75, 0) / 2)
        masking = Int32(max(loss - 45, 0) * 5)
        maxColors = min(Int(15 * exp2((99 - loss) / 13)), Palette.capacity)
        targetPaletteError = Float(0.1 + pow(loss / 20, 2.5))
        errorPerByte = Float(loss * 5)
        let strength = max(1.25 - loss / 80, 0.1)
        diffusion = (Int16(14 * strength), Int16(15 * strength))
    }

    /// Returns the tolerance for the pixels where an error would be most visible, or for the others.
    func tolerance(withPaletteError error: Float, isStrict: Bool) -> ColorTolerance {
        let loose = tolerance + Int32(min(error, 400) * paletteErrorWeight)
        let distance = isStrict ? loose / strictness : loose
        return ColorTolerance(distance: distance, transparentBias: distance * transparentBias / 16)
    }
}

/// How near to its target a pixel's colour must be.
struct ColorTolerance {
    static let exact: ColorTolerance = ColorTolerance(distance: 0, transparentBias: 0)

    /// The squared distance within which a colour is accepted because it extends an LZW match.
    let distance: Int32
    /// The squared distance by which the displayed colour counts as nearer than it is.
    let transparentBias: Int32
}
