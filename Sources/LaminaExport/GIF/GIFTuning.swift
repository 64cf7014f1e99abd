/// How far the encoder may stray from the true colours, for a quality from 1 to 100. Distances are squared.
struct GIFTuning: Sendable {
    static let standardQuality: Int = 80
    /// How many pixels ahead must be still for a still pixel to be left rather than named.
    static var stillReach: Int { 96 }
    /// How many ways to lengthen a match are looked at.
    static var candidates: Int { 5 }

    /// Within this, a colour is taken because it lengthens an LZW match.
    let tolerance: Int32
    /// The 256ths of the contrast with the pixel before that are added to the tolerance, up to five times its size.
    let masking: Int32
    /// The mean error at which a palette has colours enough.
    let paletteError: Float
    /// The 64ths of a pixel's error that each of two neighbours makes up for.
    let diffusion: Int32

    init(quality: Int) {
        let loss = 100 - quality
        tolerance = Int32(loss * loss * 7 / 20)
        masking = Int32(loss + loss / 5)
        paletteError = 0.1 + Float(tolerance * tolerance) / 8000
        diffusion = Int32(max(28 - loss / 2, 4))
    }
}
