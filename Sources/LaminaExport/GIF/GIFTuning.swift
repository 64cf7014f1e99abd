import Glibc

/// How far the encoder may stray from the true colours, for a quality from 1 to 100. Distances are squared.
struct GIFTuning: Sendable {
    static let standardQuality: Int = 80
    /// How many pixels ahead must be still for a still pixel to be left rather than named.
    static var stillReach: Int { 40 }

    /// Within this, a colour is taken because it lengthens an LZW match.
    let tolerance: Int32
    /// A match need not be much closer than the palette is: this many times its error is added to the tolerance.
    private let leniency: Float
    /// The tolerance is halved this often where an error would show most.
    let strictness: Int
    /// An error hides in an edge: so many 256ths of the contrast with the pixel before are added to the tolerance.
    let masking: Int32
    /// Leaving a pixel as it is serves every colour, so it has a head start of so many 16ths of the tolerance.
    let headStart: Int32
    /// The most colours that are fitted to one frame.
    let colorCount: Int
    /// The mean error at which a palette has colours enough.
    let paletteError: Float
    /// What the neighbours of a pixel make up for: its error halved so often on the right, and so many 64ths below.
    let diffusion: (right: Int32, down: Int16, aslant: Int16)

    init(quality: Int) {
        let loss = Double(100 - quality)
        tolerance = Int32(loss * (8.5 + loss / 10))
        leniency = Float(min(loss * 0.15, 3))
        strictness = min(quality / 8, 3)
        headStart = Int32(2 + max(loss - 75, 0) / 2)
        masking = Int32(max(loss - 45, 0) * 5)
        colorCount = min(Int(15 * exp2((99 - loss) / 13)), Palette.capacity)
        paletteError = Float(0.1 + pow(loss / 20, 2.5))
        let share = max(1.25 - loss / 80, 0.1)
        diffusion = (quality < 12 ? 4 : quality < 38 ? 3 : 2, Int16(14 * share), Int16(8 * share))
    }

    func tolerance(withPaletteError error: Float) -> Int32 { tolerance + Int32(min(error, 400) * leniency) }
}
