import Glibc

/// How far the GIF encoder may deviate from the true colours, derived from a quality of 1 to 100. Distances are
/// squared.
struct GIFQualityParameters: Sendable {
    static let defaultQuality: Int = 80
    /// The number of unchanged pixels that must lie ahead for an unchanged pixel to be written as transparent rather
    /// than as its colour.
    static var minUnchangedRun: Int { 40 }

    /// The distance within which a colour is accepted because it extends an LZW match.
    let tolerance: Int32
    /// The multiple of the palette's error that is added to the tolerance, since a match need not be much closer than
    /// the palette itself.
    private let paletteErrorWeight: Float
    /// The number of times that the tolerance is halved where an error would be most visible.
    let strictness: Int
    /// The contrast masking factor. Edges hide errors, so this many 256ths of the contrast with the previous pixel are
    /// added to the tolerance.
    let masking: Int32
    /// The bias towards leaving a pixel as it is, in 16ths of the tolerance. The transparent index compresses well
    /// because it can stand for any colour.
    let transparentBias: Int32
    /// The maximum number of colours fitted to one frame.
    let maxColors: Int
    /// The mean squared error at which a palette needs no more colours.
    let targetPaletteError: Float
    /// The error diffusion weights: a right shift for the pixel on the right, and 64ths for the pixel below and for
    /// each diagonal one.
    let diffusion: (right: Int32, down: Int16, aslant: Int16)

    init(quality: Int) {
        let loss = Double(100 - quality)
        tolerance = Int32(loss * (8.5 + loss / 10))
        paletteErrorWeight = Float(min(loss * 0.15, 3))
        strictness = min(quality / 8, 3)
        transparentBias = Int32(2 + max(loss - 75, 0) / 2)
        masking = Int32(max(loss - 45, 0) * 5)
        maxColors = min(Int(15 * exp2((99 - loss) / 13)), Palette.capacity)
        targetPaletteError = Float(0.1 + pow(loss / 20, 2.5))
        let strength = max(1.25 - loss / 80, 0.1)
        diffusion = (quality < 12 ? 4 : quality < 38 ? 3 : 2, Int16(14 * strength), Int16(8 * strength))
    }

    func tolerance(withPaletteError error: Float) -> Int32 { tolerance + Int32(min(error, 400) * paletteErrorWeight) }
}
