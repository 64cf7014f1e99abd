import LaminaGraphics

/// Chooses the index of each pixel of a span. Among the colours within tolerance, and the option of leaving the pixel
/// as it is, it picks one that extends the current LZW match. Each choice waits for the one before, so all that can be
/// done beforehand is left to `Ditherer`.
final class LossyMatcher {
    private let dictionary: LZWDictionary
    private let nearestColors: NearestColorGrid = NearestColorGrid()
    private var palette: Palette = Palette(exact: [])

    init(dictionary: LZWDictionary) { self.dictionary = dictionary }

    func beginStrip(palette: Palette) {
        self.palette = palette
        nearestColors.use(palette)
    }

    /// Encodes the first `count` pixels of `span`. `code` and the result are the code of the string matched so far.
    @inline(never) func encode(_ span: SpanBuffer, count: Int, after code: Int) -> Int {
        let palette = palette
        var code = code
        var pixel = span.first
        for _ in 0..<count {
            let exactIndex = palette.exactIndex(of: UInt32(bitPattern: pixel[.color]))
            // One test finds a changed pixel whose colour is not exact, because each branch here is costly.
            if exactIndex & ~Int(pixel[.isExact]) < 0 {
                code = appendApproximate(pixel, to: code)
            } else {
                code = appendExact(pixel, exactIndex: exactIndex, to: code)
            }
            pixel[.chosen] = Int32(bitPattern: dictionary.ending(of: code))
            pixel = pixel.advanced(by: 1)
        }
        return code
    }

    /// An unchanged pixel can be written as transparent, or as its displayed colour if the palette has that. Among
    /// changed pixels, writing the colour keeps the strings alike, which compresses better.
    @inline(__always) private func appendExact(_ pixel: SpanBuffer.Pixel, exactIndex: Int, to code: Int) -> Int {
        // Both masks are -1 or 0. A displayed pixel of 0 is transparent, which no palette colour can show.
        let isClear = (Int(UInt32(bitPattern: pixel[.color])) &- 1) >> 63
        let lacksColor = exactIndex >> 63 | isClear
        let index = exactIndex ^ (exactIndex ^ dictionary.transparentIndex) & lacksColor
        pixel[.isExact] = -1
        return dictionary.append(index, orTransparent: Int(pixel[.isDisplayed]), to: code)
    }

    @inline(__always) private func appendApproximate(_ pixel: SpanBuffer.Pixel, to code: Int) -> Int {
        let target = ColorQuad(
            redAndBlue: Quad(repeating: pixel[.targetRedAndBlue]), green: Quad(repeating: pixel[.targetGreen]))
        let transparentRank = pixel[.transparentRank]
        let rank = dictionary.rankOfNearestExtension(of: code, to: target, transparentRank: transparentRank)
        guard rank >= pixel[.rankLimit] else { return Int(rank & 4095) }
        let nearestRank = nearestColors.rankOfNearest(to: target, in: Int(pixel[.cell]))
        let bestRank = min(nearestRank, transparentRank &+ Int32(truncatingIfNeeded: dictionary.transparentIndex))
        return dictionary.append(Int(bestRank & 4095), to: code)
    }
}
