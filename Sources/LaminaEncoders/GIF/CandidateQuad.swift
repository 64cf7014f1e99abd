/// Four colours that are compared with a target at once, each with a 12-bit number such as its code or index.
struct CandidateQuad {
    /// Four colours that are too far from every real colour to be chosen.
    static var empty: CandidateQuad {
        CandidateQuad(lanes: ColorQuad(redAndBlue: Quad(repeating: (-200 << 6) & 0xFFFF), green: .zero))
    }

    /// The colours, scaled for ranking. The upper half of each green lane holds the number.
    private let lanes: ColorQuad

    private init(lanes: ColorQuad) { self.lanes = lanes }

    @inline(__always) init(pixels: Quad, numbers: Quad) {
        let colors = ColorQuad(pixels: pixels).scaledForRanking
        lanes = ColorQuad(redAndBlue: colors.redAndBlue, green: colors.green.or(numbers.shiftedLeft(by: 16)))
    }

    /// Returns the rank of each candidate for `target`, which is scaled for ranking.
    @inline(__always) func ranks(for target: ColorQuad) -> Quad {
        let colors = ColorQuad(redAndBlue: lanes.redAndBlue, green: lanes.green.and(Quad(repeating: 0xFFFF)))
        let numbers = lanes.green.shiftedRight(by: 16).or(Quad(repeating: Quad.minRank))
        return (colors - target).squaredLengths &+ numbers
    }

    /// Replaces one candidate in memory, without loading the others.
    @inline(__always) static func set(
        lane: Int, of quad: UnsafeMutablePointer<CandidateQuad>, to color: UInt32, number: Int
    ) {
        let words = UnsafeMutableRawPointer(quad)
        let redAndBlue = (color & 0xFF_00FF) << 6
        let green = (color & 0xFF00) >> 2 | UInt32(truncatingIfNeeded: number) << 16
        words.storeBytes(of: redAndBlue, toByteOffset: 4 &* lane, as: UInt32.self)
        words.storeBytes(of: green, toByteOffset: 4 &* lane &+ 16, as: UInt32.self)
    }
}
